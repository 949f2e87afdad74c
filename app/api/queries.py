"""The named queries: from what a user typed to their parameters and their answer."""

from typing import Any

from crossfoot.core.corrections import CONCEPT_ROLES
from crossfoot.core.errors import UsageError
from crossfoot.core.rows import Rows
from crossfoot.cypher.catalogue import NamedQuery, Parameter, named_queries, statement
from crossfoot.graph.database import Database
from crossfoot.graph.user_cypher import DEFAULT_MAX_ROWS, DEFAULT_SECONDS
from crossfoot.leaderboards.lookup import find_concept
from crossfoot.leaderboards.questions import check_count
from crossfoot.library.corpus import staleness
from crossfoot.library.lookup import find_documents
from crossfoot.output.terminal import counted

# Also what a form for a query shows: its text, its parameters, and the limits of the user's own.
__all__ = [
    "DEFAULT_MAX_ROWS",
    "DEFAULT_SECONDS",
    "NamedQuery",
    "Parameter",
    "ask",
    "catalogue",
    "complete_parameters",
    "named_queries",
    "named_query",
    "statement",
]

_QUERIES_WITHOUT_SCORES = (
    *("documents", "findings", "formulas", "tables"),
    *("queried_figures", "unchecked_numbers"),
)


def named_query(name: str) -> NamedQuery:
    if name not in named_queries():
        raise UsageError(f"There is no query named {name}; there are {', '.join(named_queries())}.")
    return named_queries()[name]


def ask(database: Database, name: str, given: dict[str, Any]) -> Rows:
    parameters = complete_parameters(named_query(name), given)
    for role in CONCEPT_ROLES:
        if role in parameters:
            concept = find_concept(database, role, parameters[role])
            parameters[role] = concept.key if role == "method" else concept.id
    if "source" in parameters:
        found = find_documents(database, parameters["source"])
        parameters["source"] = found[0]["id" if len(found) == 1 else "path"]
    rows = database.rows(name, **parameters)
    if name == "audit_baselines":  # No rows must not read as a pass where nothing was compared.
        (counts,) = database.rows("evidence/audit_coverage", **parameters)
        rows.notes.append(
            f"Other papers also report {counts['reported_elsewhere']:,} of its "
            f"{counted(counts['baselines'], 'baseline score')}."
        )
    if name not in _QUERIES_WITHOUT_SCORES:
        rows.notes += staleness(database)
    return rows


def complete_parameters(query: NamedQuery, given: dict[str, Any]) -> dict[str, Any]:
    known = [parameter.name for parameter in query.parameters]
    for name in given.keys() - set(known):
        takes = ", ".join(known) or "none"
        raise UsageError(f"The query {query.name} has no parameter {name}; it takes {takes}.")
    for it in query.parameters:
        if it.name not in given and it.required:
            raise UsageError(f"The query {query.name} needs the parameter {it.name}: {it.meaning}.")
        wanted = str if it.required else type(it.default)
        if it.name in given and type(given[it.name]) is not wanted:
            like = "text" if it.required else f"like {str(it.default).lower()}"
            raise UsageError(f"The parameter {it.name} of {query.name} must be {like}.")
        if wanted is list and not all(isinstance(item, str) for item in given.get(it.name, ())):
            raise UsageError(f"The parameter {it.name} of {query.name} must be a list of texts.")
    check_count(given.get("k", 1))
    return {it.name: given.get(it.name, it.default) for it in query.parameters}


def catalogue() -> Rows:
    records = [
        {"name": it.name, "parameters": [p.name for p in it.parameters], "purpose": it.purpose}
        for it in named_queries().values()
    ]
    return Rows(["name", "parameters", "purpose"], records)
