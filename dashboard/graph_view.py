"""A graph whose nodes can be clicked, laid out by the Graphviz that Streamlit ships.

Documents' text reaches it only as quoted DOT strings, which become SVG text and never markup.
"""

import re
import textwrap
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from importlib import resources
from typing import Literal

import streamlit as st

from crossfoot.dashboard.picking import pick_address, picks

Colour = Literal["blue", "green", "amber", "purple", "red", "grey"]
Layout = Literal["across", "down", "web"]

_LINE_WIDTH = 26
_MOST_LINES = 3
_LONGEST_TIP = 600
_UNPRINTABLE = re.compile(r"[\x00-\x09\x0b-\x1f\x7f\ud800-\udfff\ufffe\uffff]")
_LAYOUTS = {
    "across": "rankdir=LR ranksep=0.5 nodesep=0.12",
    "down": "rankdir=TB ranksep=0.45 nodesep=0.2",
    "web": 'layout=neato overlap=vpsc sep="+8" outputorder=edgesfirst',
}


@dataclass(frozen=True, slots=True)
class Node:
    id: str
    text: str  # may have several lines; long ones are wrapped and cut
    colour: Colour = "grey"
    chosen: bool = False
    tip: str = ""  # by default the whole text


@dataclass(frozen=True, slots=True)
class Edge:
    start: str
    end: str
    text: str = ""
    dashed: bool = False
    arrow: bool = True


def graph_view(
    nodes: Sequence[Node],
    edges: Sequence[Edge],
    key: str,
    on_click: Callable[[str], None] | None = None,
    layout: Layout = "across",
) -> None:
    """`on_click` gets a node's id before the page runs again, so it may change the address."""
    style = resources.files("crossfoot.dashboard").joinpath("graph_view.css").read_text("utf-8")
    st.html(f"<style>{style}</style>")
    with picks(f"graph-{key}", (node.id for node in nodes), on_click or (lambda _: None)):
        st.graphviz_chart(to_dot(nodes, edges, layout, clickable=on_click is not None))


def to_dot(nodes: Sequence[Node], edges: Sequence[Edge], layout: Layout, clickable: bool) -> str:
    known = {node.id for node in nodes}
    lines = [
        f'graph [{_LAYOUTS[layout]} bgcolor=transparent pad=0.15 tooltip=" "]',
        'node [shape=box style="rounded,filled" fontname=Helvetica fontsize=10 height=0.3'
        ' margin="0.12,0.05"]',
        'edge [fontname=Helvetica fontsize=8 arrowsize=0.6 tooltip=" " labeltooltip=" "]',
        *(_node(node, clickable) for node in nodes),
        *(_edge(edge) for edge in edges if edge.start in known and edge.end in known),
    ]
    return "digraph {\n" + "\n".join(lines) + "\n}"


def _node(node: Node, clickable: bool) -> str:
    classes = node.colour + (" chosen" if node.chosen else "")
    link = f' href="{pick_address(node.id)}"' if clickable else ""
    # Graphviz expands a tooltip's backslashes and entities twice, so it gets look-alikes.
    tip = (node.tip or node.text)[:_LONGEST_TIP].replace("\\", "∖").replace("&", "＆")
    texts = f"label={_quoted(_wrapped(node.text))} tooltip={_quoted(tip)}"
    return f'{_name(node.id)} [class="{classes}" {texts}{link}]'


def _edge(edge: Edge) -> str:
    looks = [f"label={_quoted(_wrapped(edge.text))}"] if edge.text else []
    looks += ["style=dashed"] if edge.dashed else []
    looks += [] if edge.arrow else ["dir=none"]
    return f"{_name(edge.start)} -> {_name(edge.end)} [{' '.join(looks)}]"


def _name(node_id: str) -> str:
    return pick_address(node_id).replace("#pick-", "n")


def _wrapped(text: str) -> str:
    return "\n".join(
        textwrap.fill(line, _LINE_WIDTH, max_lines=_MOST_LINES, placeholder="…")
        for line in text.splitlines()[:_MOST_LINES]
    )


def _quoted(text: str) -> str:
    text = _UNPRINTABLE.sub(" ", text).replace("&", "&amp;")
    return '"' + text.replace("\\", "\\\\").replace('"', '\\"').replace("\n", "\\n") + '"'
