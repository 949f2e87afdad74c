"""The page Cypher: the named queries, a read-only console and the schema."""

import json
from collections import defaultdict
from typing import Any

import streamlit as st

from crossfoot.api.queries import DEFAULT_MAX_ROWS, DEFAULT_SECONDS
from crossfoot.core.errors import UsageError
from crossfoot.core.rows import Rows
from crossfoot.core.subgraph import Subgraph
from crossfoot.dashboard.components import named_query_view, query_results, widgets
from crossfoot.dashboard.components.graph_view import Edge, Node, graph_view
from crossfoot.dashboard.components.markup import Link, inline, listing

_VIEWS = {"named": "Named queries", "console": "Console", "schema": "Schema"}
_ANSWER = "the console's answer"
_EXAMPLES = {
    "A figure and what it adds up": (
        "MATCH (total:Cell)-[:ADDS {position: 2}]->()\nWITH total LIMIT 1\n"
        "MATCH sum = (total)-[:ADDS|SUBTRACTS]->()-[:ROW_HEADER]->()\nRETURN sum"
    ),
    "Findings and their suspects": (
        "MATCH path = (:Document)-->(:Table)-->(:Finding)-[:SUSPECTS]->()\nRETURN path LIMIT 10"
    ),
    "The most reported methods": (
        "MATCH (method:Method)<--(:Score)-->(:Cell)<--(:Table)<--(paper:Document)\n"
        "RETURN method.name AS method, count(DISTINCT paper) AS papers\n"
        "ORDER BY papers DESC, method LIMIT 20"
    ),
}


def page() -> None:
    widgets.heading("Cypher", "Ask the graph. Nothing here can change it.")
    resets = query_results.IN_ADDRESS
    view = widgets.switch("View", list(_VIEWS), "view", _VIEWS.__getitem__, resets)
    {"named": named_query_view.show, "console": _show_console, "schema": _show_schema}[view]()


def _show_console() -> None:
    cypher, parameters = st.query_params.get("cypher", ""), st.query_params.get("parameters", "")
    # The fields are named after the address, so a link fills them, and a run leaves them alone.
    keys = [f"{name} for {cypher!r} {parameters!r}" for name in ("query", "parameters")]
    with st.form("console", border=False), st.container(key="console-fields"):
        height = min(max(130, 60 + 22 * cypher.count("\n")), 420)
        st.text_area(
            "Query", cypher, height, key=keys[0], placeholder="MATCH (d:Document) RETURN d"
        )
        with st.container(horizontal=True, vertical_alignment="bottom"):
            st.text_input("Parameters, as JSON", parameters, key=keys[1], placeholder='{"k": 3}')
            st.form_submit_button(
                "Run", on_click=_run, args=keys, type="primary", icon=":material/play_arrow:"
            )
    links = (Link(title, named_query_view.in_console(text)) for title, text in _EXAMPLES.items())
    st.html(f'<p class="note">Try: {" · ".join(map(inline, links))}</p>')
    if not cypher.strip():
        return
    try:
        rows, subgraph = _answer(cypher, parameters)
    except UsageError as refusal:
        st.html(f'<p class="warning refusal">{inline(str(refusal))}</p>')
    else:
        query_results.show(rows, subgraph, "answer")


def _run(cypher_key: str, parameters_key: str) -> None:
    st.session_state.pop(_ANSWER, None)
    typed = {"cypher": st.session_state[cypher_key], "parameters": st.session_state[parameters_key]}
    kept = {"view": "console", "as": st.query_params.get("as")}
    st.query_params.from_dict({name: it for name, it in (kept | typed).items() if it})


def _answer(cypher: str, parameters: str) -> tuple[Rows, Subgraph]:
    """Kept until Run is pressed, so that turning a page doesn't repeat a slow query."""
    asked = (cypher, parameters)
    if st.session_state.get(_ANSWER, [None])[0] != asked:
        with st.spinner("Running the query"):
            found = widgets.graph().cypher_with_subgraph(
                cypher, _parsed(parameters), DEFAULT_SECONDS, DEFAULT_MAX_ROWS
            )
        st.session_state[_ANSWER] = asked, *found
    _, rows, subgraph = st.session_state[_ANSWER]
    return rows, subgraph


def _parsed(parameters: str) -> dict[str, Any]:
    try:
        parsed = json.loads(parameters.strip() or "{}")
    except (ValueError, RecursionError):
        parsed = None
    if not isinstance(parsed, dict):
        raise UsageError('The parameters must be a JSON object, such as {"name": "GCN", "k": 3}.')
    return parsed


def _show_schema() -> None:
    labels, types = widgets.graph().outline()
    between: dict[tuple[str, str], list[str]] = defaultdict(list)
    for it in types:
        between[it["from"], it["to"]].append(it["type"])
    nodes = [
        Node(
            it["label"],
            f"{it['label']}\n{it['count']:,}",
            query_results.COLOURS.get(it["label"], "grey"),
            tip=it["meaning"],
            address=_sample(f"(:{it['label']})"),
        )
        for it in labels
    ]
    graph_view(nodes, [Edge(*ends, " ".join(kinds)) for ends, kinds in between.items()], "schema")
    widgets.note(
        "Click a label or a type for a sample. Every node also has the label Crossfoot and an id."
    )
    lines = (
        (
            Link(it["label"], _sample(f"(:{it['label']})")),
            *(it["count"], it["meaning"], ", ".join(it["properties"])),
        )
        for it in labels
    )
    st.html(listing(("Label", "Nodes", "Is", "Main properties"), lines))
    widgets.download(labels, "labels")
    edges = (
        (
            Link(it["type"], _sample(f"()-[:{it['type']}]->()")),
            *(it["count"], f"{it['from']} → {it['to']}", ", ".join(it["properties"])),
        )
        for it in types
    )
    st.html(listing(("Type", "Relationships", "Joins", "Properties"), edges))
    widgets.download(types, "relationships")


def _sample(pattern: str) -> str:
    cypher = f"MATCH path = {pattern}" if "->" in pattern else f"MATCH (node{pattern[1:]}"
    returned = "path" if "->" in pattern else "node"
    return named_query_view.in_console(f"{cypher}\nRETURN {returned} LIMIT 20")
