"""The uses of the store. Importing this loads the Neo4j driver."""

from collections.abc import Callable
from pathlib import Path
from typing import TYPE_CHECKING, Concatenate, ParamSpec, TypeVar

from crossfoot.api import queries
from crossfoot.api.inputs import Export, export_documents
from crossfoot.api.server import open_database
from crossfoot.core.rows import Rows
from crossfoot.findings import decisions, overview
from crossfoot.findings.check import check_graph
from crossfoot.findings.comparing import compare_stored
from crossfoot.findings.unchecked import unchecked_in_graph
from crossfoot.graph import user_cypher
from crossfoot.graph.database import Database
from crossfoot.graph.records.decisions import decide, reject_formula
from crossfoot.graph.records.documents import read_page_labels, read_table
from crossfoot.graph.schema.outline import outline
from crossfoot.leaderboards import concepts, corrections, questions
from crossfoot.leaderboards.concepts import Neighbourhood
from crossfoot.leaderboards.lookup import find_concept
from crossfoot.leaderboards.questions import Leaderboard
from crossfoot.library import backups, documents, drafts, lookup, outcomes, rereading, uploads
from crossfoot.library.archive import BackupFile
from crossfoot.library.page_images import Original, original_of

if TYPE_CHECKING:
    from crossfoot.ingest.pdf.backends.rendering import Picture

# With the types that its methods take and give.
__all__ = ["BackupFile", "Graph", "Leaderboard", "Neighbourhood", "Original", "Picture"]

P = ParamSpec("P")
T = TypeVar("T")


def _method(use: Callable[Concatenate[Database, P], T]) -> Callable[Concatenate["Graph", P], T]:
    """A function that takes the database first, as a method with its other parameters."""
    return lambda graph, /, *args, **kwargs: use(graph._database, *args, **kwargs)


def _settled(use: Callable[Concatenate[Database, P], T]) -> Callable[Concatenate["Graph", P], T]:
    """A method that reads through a session, and so must itself wait for a large write."""
    return lambda graph, /, *args, **kwargs: graph._database.settled(
        lambda: use(graph._database, *args, **kwargs)
    )


class Graph:
    """An open graph: by default the one at NEO4J_URI, else the managed one."""

    def __init__(self, database: Database | None = None) -> None:
        self._database = database or open_database()

    def close(self) -> None:
        self._database.close()

    def list_documents(self) -> Rows:
        return self._database.rows("documents")

    def list_table_warnings(self) -> Rows:
        return self._database.rows("documents/table_warnings")

    def list_decisions(self) -> Rows:
        return self._database.rows("decisions")

    def list_corrections(self) -> Rows:
        return self._database.rows("corrections")

    def export(
        self, source: str, output: Path, password: str | None = None, force: bool = False
    ) -> Export:
        """A stored document, so with the user's decisions."""
        document_id = self.find_document(source)["id"]
        document, original = self.read_document(document_id)
        document.rejections = list(decisions.rejections_in(self._database, document_id))
        return export_documents([document], output, original, password, force)

    # Documents
    ingest = _method(documents.ingest)
    ingest_uploads = _method(documents.ingest_uploads)
    remove = _method(documents.remove)
    reread = _method(rereading.reread)
    read_earlier = _method(rereading.read_earlier)
    refresh = _method(documents.refresh)
    read_document = _method(lookup.read_document)
    find_table = _method(lookup.find_table)
    read_table = _method(read_table)
    page_labels = _method(read_page_labels)
    original_of = _method(original_of)
    find_document = _method(lookup.find_document)
    link_drafts = _method(drafts.link)
    unlink_draft = _method(drafts.unlink)
    previous_draft = _method(drafts.previous_draft)
    is_upload = staticmethod(uploads.is_upload)
    shown_path = staticmethod(uploads.shown)
    fate_of_file = _method(uploads.fate)

    # Files that were never read
    take_files = _method(outcomes.Intake.of_files)
    take_uploads = _method(outcomes.Intake.of_uploads)
    ingest_taken = _method(documents.ingest_taken)
    unread = _method(outcomes.unread)
    clear_outcomes = _method(outcomes.clear)
    clear_shown = _method(outcomes.clear_shown)
    outcomes = _method(outcomes.listed)

    # Findings
    check = _method(check_graph)
    document_overview = _method(overview.documents)
    table_overview = _method(overview.tables)
    compare = _method(compare_stored)
    unchecked = _method(unchecked_in_graph)
    decide = _method(decide)
    reject = _method(decisions.reject)
    reject_formula = _method(reject_formula)
    undo_decision = _method(decisions.undo)

    # Scores
    top = _method(questions.top)
    conflicts = _method(questions.conflicts)
    leaderboard = _method(questions.leaderboard)
    leaderboard_scores = _method(questions.leaderboard_scores)
    settings_of = _method(questions.settings_of)
    scores_version = _method(questions.scores_version)

    # Concepts
    find_concept = _method(find_concept)
    list_concepts = _method(concepts.list_concepts)
    spellings = _method(concepts.spellings)
    same_scores = _method(concepts.same_scores)
    neighbourhood = _method(concepts.neighbourhood)
    correct = _method(corrections.correct)
    correct_from_list = _method(corrections.correct_from_list)
    undo_correction = _method(corrections.undo)

    # Queries
    ask = _method(queries.ask)
    cypher = _settled(user_cypher.run)
    cypher_with_subgraph = _settled(user_cypher.run_with_subgraph)
    outline = _settled(outline)

    # Backups
    backup = _method(backups.backup)
    restore = _method(backups.restore)
    contents = _method(backups.contents)
    describe = staticmethod(backups.describe)
