"""The answer to any query, as a table or as a graph."""

from itertools import pairwise
from typing import Any

import streamlit as st

from crossfoot.core import subgraph
from crossfoot.core.rows import Row, Rows
from crossfoot.core.subgraph import Subgraph
from crossfoot.dashboard.components import addresses, scores, widgets
from crossfoot.dashboard.components.graph_view import Colour, Edge, Node, graph_view
from crossfoot.dashboard.components.markup import Figure, Link, inline, listing
from crossfoot.output.flat_rows import flatten, to_json
from crossfoot.output.terminal import counted

IN_ADDRESS = ("as", "part", "node")
# A node with several of these labels is shown as the first.
COLOURS: dict[str, Colour] = {
    "Document": "purple",
    "Text": "grey",
    "Paragraph": "grey",
    "Reference": "grey",
    "Table": "purple",
    "Header": "amber",
    "Cell": "grey",
    "Finding": "red",
    "Score": "grey",
    "Method": "blue",
    "Dataset": "green",
    "Metric": "amber",
}
_CAPTIONS = ("source", "text", "printed", "caption", "name", "title")
_NAMING_COLUMNS = {
    "source": "Document",
    "table": "Table",
    "cell": "Cell",
    "method": "Method",
    "dataset": "Dataset",
    "metric": "Metric",
}
_ROWS_AT_ONCE = 50
_LONGEST_VALUE = 160
_MOST_NODES = 60
_MOST_EDGES = 150
_MOST_EDGES_NAMED = 40


def show(rows: Rows, graph: Subgraph, name: str) -> None:
    with st.container(horizontal=True, vertical_alignment="center"):
        form = widgets.switch("Show as", ["table", "graph"], "as", str.title)
        widgets.note(counted(len(rows), "row"))
        widgets.download(rows, name)
    widgets.note("\n".join(rows.notes))
    if form == "graph":
        _show_graph(graph)
    elif rows:
        _show_table(rows)


def _show_table(rows: Rows) -> None:
    shown = widgets.window(len(rows), "part", _ROWS_AT_ONCE)
    part = widgets.without_store_paths(rows.records[shown.start : shown.stop])
    flat = flatten(Rows(rows.columns, part))
    lines = ([_value(row, column) for column in flat.columns] for row in flat)
    st.html(f'<div class="answer">{listing(flat.columns, lines)}</div>')


def _value(row: Row, column: str) -> object:
    value = row[column]
    if isinstance(value, int | float) and not isinstance(value, bool):
        return Figure(str(value))
    if value is None:
        return None
    if column.endswith("table_id") and isinstance(value, str):
        ref = row.get(column.removesuffix("table_id") + "cell")
        return Link("open", addresses.of_cell(value, ref))
    return _shortened(value)


def _shortened(value: object) -> str:
    text = value if isinstance(value, str) else to_json(value)
    return text if len(text) <= _LONGEST_VALUE else text[:_LONGEST_VALUE] + "…"


def as_subgraph(rows: Rows, given: dict[str, Any]) -> Subgraph:
    """Named queries return names rather than nodes. This joins the names that share a row."""
    nodes: dict[str, subgraph.Node] = {}
    edges: dict[tuple[str, str], None] = {}
    for row in rows:
        named = given | {"source": None} | row  # The source that was given is an id.
        ids: list[str] = []
        for column, label in _NAMING_COLUMNS.items():
            if not named.get(column) or (column == "cell" and "table" not in named):
                continue
            within = ids[-1] if ids and column in ("table", "cell") else ""
            ids.append(f"{within}/{column}:{named[column]}")
            nodes[ids[-1]] = subgraph.Node(ids[-1], (label,), {"name": named[column]})
        edges |= dict.fromkeys(pairwise(ids))
    return Subgraph(list(nodes.values()), [subgraph.Relationship("", "", *it, {}) for it in edges])


def _show_graph(graph: Subgraph) -> None:
    shown = {it.id: it for it in graph.nodes[:_MOST_NODES]}
    if (wanted := st.query_params.get("node")) and wanted not in shown:
        widgets.warn_of("node", "The node in this address is no longer in this answer.")
    if not graph.nodes:
        widgets.empty(
            "Nothing to draw", "A graph needs nodes, relationships or paths in the answer."
        )
        return
    edges = [it for it in graph.relationships if it.start in shown and it.end in shown]
    edges = edges[:_MOST_EDGES]
    chosen = shown.get(wanted or "")
    left, right = st.columns([7, 3], gap="medium")
    with left:
        named = len(edges) <= _MOST_EDGES_NAMED
        graph_view(
            [_node(it, it is chosen) for it in shown.values()],
            [Edge(it.start, it.end, it.type if named else "") for it in edges],
            "answer",
        )
    with right, st.container(key="in-view"):
        drawn = f"{counted(len(shown), 'node')} and {counted(len(edges), 'relationship')}"
        if len(shown) + len(edges) < len(graph.nodes) + len(graph.relationships):
            drawn = f"The first {drawn}, of {len(graph.nodes):,} and {len(graph.relationships):,}"
        widgets.note(f"{drawn}. Click a node for its properties.")
        if chosen:
            _show_node(chosen)


def _label(node: subgraph.Node) -> str:
    return next((it for it in (*COLOURS, *node.labels) if it in node.labels), "Node")


def _node(node: subgraph.Node, chosen: bool) -> Node:
    label = _label(node)
    caption = next((node.properties[it] for it in _CAPTIONS if node.properties.get(it)), label)
    text = _shortened(caption)
    address = addresses.here(node=node.id)
    return Node(node.id, text, COLOURS.get(label, "grey"), chosen, f"{label}: {text}", address)


def _show_node(node: subgraph.Node) -> None:
    widgets.subheading(":".join(it for it in node.labels if it != "Crossfoot") or "Node")
    if address := _view_of(node):
        st.html(inline(Link("Open it →", address)))
    properties = widgets.without_store_paths(dict(node.properties))
    lines = ((key, _shortened(value)) for key, value in sorted(properties.items()))
    st.html(f'<div class="properties">{listing(("Property", "Value"), lines)}</div>')


def _view_of(node: subgraph.Node) -> str | None:
    if "Crossfoot" not in node.labels:
        return None
    own_id = node.properties["id"]
    if "Concept" in node.labels:
        return scores.concept_address(own_id)
    if "Cell" in node.labels:
        return addresses.of_cell(*own_id.rsplit("/", 1))
    return addresses.of_cell(own_id) if "Table" in node.labels else None
