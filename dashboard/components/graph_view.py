"""A graph whose nodes can be clicked, laid out by the Graphviz that Streamlit ships.

Documents' text reaches it only as quoted DOT strings, which become SVG text and never markup.
"""

import hashlib
import re
import textwrap
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Literal

import streamlit as st

Colour = Literal["blue", "green", "amber", "purple", "red", "grey"]
Layout = Literal["across", "down", "columns"]

_LINE_WIDTH = 26
_MOST_LINES = 3
_LONGEST_TIP = 600
_UNPRINTABLE = re.compile(r"[\x00-\x09\x0b-\x1f\x7f\ud800-\udfff\ufffe\uffff]")
_LAYOUTS = {
    "across": "rankdir=LR ranksep=0.5 nodesep=0.12",
    "down": "rankdir=TB ranksep=0.45 nodesep=0.2",
    "columns": "rankdir=LR ranksep=1.7 nodesep=0.08 outputorder=edgesfirst",
}


@dataclass(frozen=True, slots=True)
class Node:
    id: str
    text: str  # may have several lines; long ones are wrapped and cut
    colour: Colour = "grey"
    chosen: bool = False
    tip: str = ""  # by default the whole text
    address: str = ""  # the view that a click opens


@dataclass(frozen=True, slots=True)
class Edge:
    start: str
    end: str
    text: str = ""
    dashed: bool = False
    arrow: bool = True


def graph_view(
    nodes: Sequence[Node], edges: Sequence[Edge], key: str, layout: Layout = "across"
) -> None:
    with st.container(key=f"graph-{key}"):
        st.graphviz_chart(_to_dot(nodes, edges, layout))


def _to_dot(nodes: Sequence[Node], edges: Sequence[Edge], layout: Layout) -> str:
    known = {node.id for node in nodes}
    lines = [
        f'graph [{_LAYOUTS[layout]} bgcolor=transparent pad=0.15 tooltip=" "]',
        'node [shape=box style="rounded,filled" fontname=Helvetica fontsize=10 height=0.3'
        ' margin="0.12,0.05"]',
        'edge [fontname=Helvetica fontsize=8 arrowsize=0.6 tooltip=" " labeltooltip=" "]',
        "edge [tailport=e headport=w]" if layout == "columns" else "",
        *map(_node, nodes),
        *(_edge(edge) for edge in edges if edge.start in known and edge.end in known),
    ]
    return "digraph {\n" + "\n".join(lines) + "\n}"


def _node(node: Node) -> str:
    classes = node.colour + (" chosen" if node.chosen else "")
    link = f" href={_quoted(node.address)}" if node.address else ""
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
    return "n" + hashlib.sha256(ascii(node_id).encode()).hexdigest()[:16]


def _wrapped(text: str) -> str:
    return "\n".join(
        textwrap.fill(line, _LINE_WIDTH, max_lines=_MOST_LINES, placeholder="…")
        for line in text.splitlines()[:_MOST_LINES]
    )


def _quoted(text: str) -> str:
    text = _UNPRINTABLE.sub(" ", text).replace("&", "&amp;")
    return '"' + text.replace("\\", "\\\\").replace('"', '\\"').replace("\n", "\\n") + '"'
