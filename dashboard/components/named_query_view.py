"""A named query with its parameters, its text and its answer."""

import json
from collections.abc import Mapping
from typing import Any

import streamlit as st

from crossfoot.api.queries import (
    NamedQuery,
    Parameter,
    complete_parameters,
    named_queries,
    statement,
)
from crossfoot.core.corrections import CONCEPT_ROLES
from crossfoot.core.errors import UsageError
from crossfoot.dashboard.components import addresses, query_results, widgets
from crossfoot.dashboard.components.markup import Link, inline


def address(name: str, parameters: Mapping[str, object]) -> str:
    typed = {
        key: it if isinstance(it, str) else json.dumps(it) for key, it in parameters.items() if it
    }
    return addresses.of_page("cypher", query=name, **typed)


def in_console(cypher: str, parameters: Mapping[str, object] | None = None) -> str:
    given = json.dumps(parameters, ensure_ascii=False) if parameters else None
    return addresses.of_page("cypher", view="console", cypher=cypher, parameters=given)


def show() -> None:
    queries = named_queries()
    of_any = {it.name for query in queries.values() for it in query.parameters}
    left, right = st.columns([2, 3], gap="medium")
    with left:
        resets = (*query_results.IN_ADDRESS, *of_any - {*CONCEPT_ROLES, "source"})
        query = queries[
            widgets.choose("Query", list(queries), "query", default="documents", resets=resets)
        ]
        widgets.note(query.purpose)
        typed = _fields(query)
    with right:
        code = [it for it in statement(query.name).splitlines() if not it.startswith("//")]
        with st.container(key="query-text"):
            st.code("\n".join(code), "cypher")
    if None in typed.values():
        widgets.empty("Nothing to ask about yet", "Add documents in the Library first.")
        return
    given = {it.name: _value(it, typed[it.name]) for it in query.parameters if typed[it.name] != ""}
    rows = widgets.graph().ask(query.name, given)
    with right:
        link = in_console("\n".join(code), complete_parameters(query, given))
        st.html(inline(Link("Edit it in the console →", link)))
    query_results.show(rows, query_results.as_subgraph(rows, given), query.name)


def _fields(query: NamedQuery) -> dict[str, Any]:
    """None for a parameter that the graph has no value for."""
    typed: dict[str, Any] = {}
    resets = ("part", "node")
    for it in query.parameters:
        label = f"\\${it.name}: {it.meaning}"
        if (options := _options(it.name, typed)) is None:
            default = "" if it.required else json.dumps(it.default)
            typed[it.name] = widgets.typed(label, it.name, default, resets).strip()
        elif options:
            describe = options.__getitem__
            typed[it.name] = widgets.choose(
                label,
                list(options),
                it.name,
                describe,
                resets=(*resets, "metric") if it.name == "dataset" else resets,
                noun="document" if it.name == "source" else it.name,
            )
        else:
            if st.query_params.get(it.name):
                widgets.nothing_left()
            typed[it.name] = None
    return typed


def _options(name: str, earlier: dict[str, Any]) -> dict[str, str] | None:
    graph = widgets.graph()
    if name == "source":
        return widgets.document_names(graph.list_documents().records)
    if name == "metric" and earlier.get("dataset"):
        boards = [it for it in graph.ask("leaderboards", {}) if it["dataset"] == earlier["dataset"]]
        if boards:
            return {it["metric"]: it["metric"] for it in boards}
    for role in CONCEPT_ROLES:
        if name == role:
            return {it["name"]: it["name"] for it in graph.list_concepts(role)}
    return None


def _value(parameter: Parameter, typed: str) -> Any:
    if parameter.required:
        return typed
    try:
        return json.loads(typed)
    except (ValueError, RecursionError):
        like = json.dumps(parameter.default)
        raise UsageError(f"The parameter {parameter.name} must be JSON, like {like}.") from None
