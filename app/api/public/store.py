"""The Python API for the graph. Rows are DataFrames, with their notes in `attrs["notes"]`."""

import os
from pathlib import Path
from typing import TYPE_CHECKING, Any, Self

from crossfoot.api.graph import Graph
from crossfoot.api.inputs import Inputs
from crossfoot.api.lists import read_seeds
from crossfoot.api.public.files import (
    FilePath,
    Paths,
    Size,
    comparison_frame,
    findings_frame,
    report_refusals,
    warn_of,
)
from crossfoot.api.queries import DEFAULT_MAX_ROWS, DEFAULT_SECONDS
from crossfoot.api.server import open_database
from crossfoot.core.corrections import Correction, Seeds
from crossfoot.core.documents import Document, Table
from crossfoot.core.errors import UsageError
from crossfoot.core.formulas import Rounding
from crossfoot.core.materiality import Materiality
from crossfoot.core.results import Role
from crossfoot.cypher.catalogue import statement
from crossfoot.graph.database import Address, Database, Driver, as_driver
from crossfoot.output.flat_rows import to_frame
from crossfoot.output.py2neo_values import to_py2neo

if TYPE_CHECKING:
    import pandas as pd


def connect(
    server: str | Driver | None = None,
    *,
    username: str = "neo4j",
    password: str | None = None,
    database: str | None = None,
) -> "Store":
    """The graph at a URI, or behind your own neo4j driver, which stays yours to close.

    With no `server`, it is the one at NEO4J_URI, else the managed one, started if need be.
    """
    if isinstance(server, str):
        return Store(open_database(Address(server, username, password, database)))
    if password or username != "neo4j" or (database and server is None):
        raise UsageError("A username, password or database needs the URI that it belongs to.")
    if server is None:
        return Store(open_database())
    address = Address("the address of your driver", database=database)
    return Store(open_database(address, as_driver(server)))


class Store:
    """An open graph, as `connect` gives it."""

    def __init__(self, database: Database) -> None:
        self._graph = Graph(database)

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *exception: object) -> None:
        self.close()

    def close(self) -> None:
        """Close the connection. A managed server stays up, and your own driver open."""
        self._graph.close()

    def ingest(
        self,
        paths: Paths,
        *,
        rounding: Rounding | None = None,
        password: str | None = None,
        pdf_reader: str = "auto",
        workers: int | None = 1,
        time_limit: float | None = None,
        scheduler: str | None = None,
        learn: bool = True,
        seeds: FilePath | None = None,
    ) -> "pd.DataFrame":
        """What became of each document. Refusals are raised as in `extract`, after the rest."""
        inputs = Inputs(
            paths,
            workers,
            time_limit,
            scheduler,
            password=password,
            pdf_reader=pdf_reader,
            rounding=rounding,
        )
        inputs.require_paths()
        rows = self._graph.ingest(inputs.files, inputs.reading, learn, _read_seeds(seeds))
        report_refusals(inputs)
        return to_frame(rows)

    def documents(self) -> "pd.DataFrame":
        return to_frame(self._graph.list_documents())

    def unread(self) -> "pd.DataFrame":
        """The files that were given and never read: refused, locked, or left by a stopped batch."""
        return to_frame(self._graph.unread())

    def clear_unread(self, *sources: FilePath) -> int:
        """Take the files of these names or paths off that list, or all. Returns how many."""
        return self._graph.clear_outcomes([os.fspath(it) for it in sources])

    def document(self, source: FilePath) -> Document:
        """The document with this name, path or id, with its tables, findings and queries."""
        return self._graph.read_document(os.fspath(source))[0]

    def table(self, name: str) -> Table:
        """A table by its name, such as `report.pdf#2`, or by a row's `table_id`."""
        return self._graph.read_table(self._graph.find_table(name))

    def remove(self, source: FilePath) -> None:
        """Delete the document with this name, path or id."""
        self._graph.remove(os.fspath(source))

    def link_drafts(self, old: FilePath, new: FilePath) -> None:
        """Say that the document `new` is a later draft of `old`, whatever their dates."""
        self._graph.link_drafts(os.fspath(old), os.fspath(new))

    def unlink_draft(self, source: FilePath) -> None:
        """Say that a document is no draft of those that it is linked with."""
        self._graph.unlink_draft(os.fspath(source))

    def refresh(self, *, seeds: FilePath | None = None) -> None:
        """Run the models again on the stored tables."""
        self._graph.refresh(_read_seeds(seeds))

    def reread(
        self,
        *sources: FilePath,
        rounding: Rounding | None = None,
        password: str | None = None,
        workers: int | None = 1,
    ) -> "pd.DataFrame":
        """Read these documents' files again, or those of all that an earlier release stored."""
        inputs = Inputs((), workers, password=password, rounding=rounding)
        rows = self._graph.reread([os.fspath(it) for it in sources], inputs.reading)
        inputs.raise_refusal()
        return to_frame(rows)

    def backup(self, file: FilePath, *, force: bool = False) -> None:
        """Write all that crossfoot has stored, with the uploaded files, to one file."""
        self._graph.backup(Path(file).expanduser(), force)

    def restore(self, file: FilePath, *, replace: bool = False) -> None:
        """Put a backup in the graph's place. Without `replace`, the graph must be empty."""
        self._graph.restore(Path(file).expanduser(), replace)

    def check(
        self,
        *,
        materiality: Size = None,
        all: bool = False,
        queries: bool = False,
        source: FilePath | None = None,
    ) -> "pd.DataFrame":
        """The findings of the latest drafts, or of one document. `all` adds the dismissed."""
        one = None if source is None else self._graph.find_document(os.fspath(source))["id"]
        return findings_frame(self._graph.check(Materiality.parse(materiality), all, one), queries)

    def compare(self, old: FilePath, new: FilePath, *, findings: bool = False) -> "pd.DataFrame":
        """As `crossfoot.compare`, but of two stored documents, so with your decisions."""
        return comparison_frame(self._graph.compare(os.fspath(old), os.fspath(new)), findings)

    def unchecked(self, source: FilePath | None = None) -> "pd.DataFrame":
        """The numbers that nothing guards, in one stored document or in all."""
        return to_frame(self._graph.unchecked(None if source is None else os.fspath(source)))

    def accept(self, finding: str, *, note: str = "", by: str | None = None) -> int:
        """Say that a finding or a query is a real error. Returns the decision's number."""
        return self._graph.decide(finding, "accepted", note, by)

    def dismiss(self, finding: str, *, note: str = "", by: str | None = None) -> int:
        """Say that a finding or a query needs no action. Returns the decision's number."""
        return self._graph.decide(finding, "dismissed", note, by)

    def reject(
        self,
        target: str,
        cell: str | None = None,
        operand: str | None = None,
        *,
        note: str = "",
        by: str | None = None,
    ) -> int:
        """Reject the formula of a finding or a query, or of a `cell` in the table `target`."""
        return self._graph.reject(target, cell, operand, note, by)

    def undo_decision(self, number: int) -> None:
        """Take a decision back. The named query `decisions` lists them."""
        self._graph.undo_decision(int(number))

    def export(
        self,
        source: FilePath,
        output: FilePath,
        *,
        password: str | None = None,
        force: bool = False,
    ) -> Path:
        """As `crossfoot.export`, but of a stored document, so with your decisions."""
        written = self._graph.export(os.fspath(source), Path(output), password, force)
        warn_of(written.remarks)
        return written.path

    def top(
        self, dataset: str, metric: str, *, k: int = 10, setting: str | None = None
    ) -> "pd.DataFrame":
        return to_frame(self._graph.top(dataset, metric, k, setting))

    def conflicts(self, *, all: bool = False) -> "pd.DataFrame":
        return to_frame(self._graph.conflicts(all))

    def correct(self, kind: str, role: Role, name: str, value: str = "", source: str = "") -> int:
        """Store a correction, given as a row of a corrections file. Returns its number."""
        return self._graph.correct(Correction(kind, role, name, value, source))

    def undo_correction(self, number: int) -> None:
        """Take a correction back. The named query `corrections` lists them."""
        self._graph.undo_correction(int(number))

    def query(
        self,
        name: str | None = None,
        *,
        cypher: str | None = None,
        params: dict[str, Any] | None = None,
        timeout: float = DEFAULT_SECONDS,
        max_rows: int = DEFAULT_MAX_ROWS,
    ) -> "pd.DataFrame":
        """A named query, or your own `cypher`, which is read-only and bounded by the two limits."""
        if name is not None and cypher is None:
            return to_frame(self._graph.ask(name, params or {}))
        if cypher is not None and name is None:
            return to_frame(self._graph.cypher(cypher, params or {}, timeout, max_rows))
        raise UsageError("Give either a query's name or cypher.")

    def to_py2neo(
        self,
        table: str | None = None,
        *,
        cypher: str | None = None,
        params: dict[str, Any] | None = None,
        timeout: float = DEFAULT_SECONDS,
        max_rows: int = DEFAULT_MAX_ROWS,
    ) -> Any:
        """A py2neo Subgraph of a table, or of the nodes and relationships that `cypher` returns."""
        if table is not None and cypher is None:
            cypher = statement("documents/table_subgraph")
            params = {"id": self._graph.find_table(table)}
        elif table is not None or cypher is None:
            raise UsageError("Give either a table's name or cypher.")
        rows, subgraph = self._graph.cypher_with_subgraph(cypher, params or {}, timeout, max_rows)
        warn_of(rows.notes)
        return to_py2neo(subgraph)


def _read_seeds(file: FilePath | None) -> Seeds | None:
    return None if file is None else read_seeds(Path(file))
