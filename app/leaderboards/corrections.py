"""The user's corrections and seed names: checking them, storing them and putting them to work."""

from collections.abc import Sequence
from dataclasses import replace

from crossfoot.core.corrections import Correction
from crossfoot.core.errors import UsageError
from crossfoot.graph.database import Database
from crossfoot.graph.records import knowledge
from crossfoot.graph.schema import versioning
from crossfoot.leaderboards.lookup import Concept, find_concept, some
from crossfoot.library.corpus import update
from crossfoot.library.lookup import find_documents
from crossfoot.output.terminal import say


def correct(database: Database, correction: Correction) -> int:
    """Stores a correction and returns its number. A name that the graph lacks is refused."""
    (number,) = _add(database, [_checked(database, correction)])
    return number


def correct_from_list(database: Database, corrections: Sequence[Correction]) -> None:
    """A list may be ahead of the papers, so a name that the graph lacks is only mentioned."""
    stored = database.read(knowledge.read_corpus).corrections
    _add(
        database, [it if it in stored else _checked_if_possible(database, it) for it in corrections]
    )


def _checked_if_possible(database: Database, correction: Correction) -> Correction:
    try:
        return _checked(database, correction)
    except UsageError as doubt:
        say(f"Kept, though it may change nothing yet ({correction.kind}): {doubt}")
        return correction


def undo(database: Database, number: int) -> None:
    if not knowledge.delete_correction(database, number):
        raise UsageError(f"There is no correction {number}; `crossfoot correct list` has them.")
    update(database)


def _add(database: Database, corrections: Sequence[Correction]) -> list[int]:
    versioning.set_up(database)
    numbers = knowledge.add_corrections(database, corrections)
    update(database)
    return numbers


def _checked(database: Database, correction: Correction) -> Correction:
    if correction.kind == "role":
        return _checked_role(database, correction)
    concept = find_concept(database, correction.role, correction.name)
    if correction.kind == "direction":
        return replace(correction, name=concept.spelling)
    uses = database.rows("evidence/concept_uses", label=correction.role.title(), key=concept.key)
    source = _source_meant(database, correction, concept, sorted({it["source"] for it in uses}))
    if correction.kind == "merge":
        into = find_concept(database, correction.role, correction.value)
        if into.local:
            raise UsageError(
                f"{correction.value} is local to a paper: split it off with its source first, and "
                "merge into the name that this gives."
            )
        if into.id == concept.id:
            raise UsageError(f"{correction.name} and {correction.value} are one concept already.")
        return replace(correction, name=concept.spelling, value=into.spelling, source=source)
    if source:
        return replace(correction, name=concept.spelling, source=source)
    spellings = sorted({use[form] for use in uses for form in ("printed", "name")})
    if correction.name not in spellings:
        raise UsageError(f"No paper spells it {correction.name}; they have {some(spellings)}.")
    return correction


def _source_meant(
    database: Database, correction: Correction, concept: Concept, sources: list[str]
) -> str:
    """Empty where the correction is for every paper, which one of a local name never is."""
    if correction.source:
        source = str(find_documents(database, correction.source)[0]["source"])
        if source not in sources:
            raise UsageError(f"{source} has no score for {correction.name}.")
        return source
    if concept.local and len(sources) > 1:
        raise UsageError(
            f"{correction.name} means something else in each of {some(sources)}: give the source."
        )
    return sources[0] if concept.local else ""


def _checked_role(database: Database, correction: Correction) -> Correction:
    from crossfoot.model.evidence.identity.corrections import Corrector

    fixed_role = Corrector([correction]).fixed_role
    if not any(fixed_role(row["text"]) for row in database.rows("evidence/paper_headers")):
        raise UsageError(f"No header in a paper's tables reads {correction.name}.")
    return correction
