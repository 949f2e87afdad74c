"""A table as a graph of cells, lines and headings, and the arrays that the network takes for it.

Cells are joined to their row and column rather than to each other, so edges grow with the table.
"""

from collections.abc import Sequence
from dataclasses import dataclass
from itertools import chain
from typing import Any

import numpy as np
from numpy.typing import NDArray

from crossfoot.model.formulas.network.features import (
    Features,
    Likeness,
    cell_features,
    line_features,
    shared,
)
from crossfoot.model.formulas.network.picture import ROW_HEIGHT, render
from crossfoot.model.formulas.network.words import pieces_of
from crossfoot.model.formulas.table.cues import Cue
from crossfoot.model.formulas.table.frames import Flags, Frame, Indices
from crossfoot.model.formulas.table.lines import Line

Arrays = dict[str, NDArray[Any]]

# Each kind of link, with the nodes at its two ends. Messages run along it both ways.
LINKS = {
    "row": ("line", "cell"),
    "column": ("line", "cell"),
    "next": ("line", "line"),
    "parent": ("line", "line"),
    "namesake": ("line", "line"),  # to the next line with the same label
    "sibling": ("line", "line"),  # to the next line at its level, past those indented further
    "section": ("line", "line"),  # to the next line that is set off as a result
    "echo": ("line", "line"),  # from the earlier line whose label is most like its own
    "heading": ("heading", "line"),
    "below": ("cell", "cell"),
    "beside": ("cell", "cell"),
}
_ECHO_REACH = 32  # lines
_BEFORE, _AFTER = 24, 8  # the lines on either side that the formula graph may link a line to
_MOST_NEARBY = 100_000  # such links; a longer table's reach less far


@dataclass(frozen=True)
class TableGraph:
    """Line nodes are the rows and then the columns. Cell nodes are the figures, row by row."""

    cell_at: Indices  # rows by columns; -1 where there is no figure
    pieces: Indices  # of its distinct texts, end to end
    piece_counts: Indices
    texts: dict[str, Indices]  # the numbers of those of lines, of their ancestors and of headings
    cells: Features
    lines: Features
    picture: Flags
    strips: Indices
    links: dict[str, Indices]  # two rows: from and to
    nearby: Indices  # two rows: a line, and one that it may be computed from
    likeness: Likeness

    def count(self, node: str) -> int:
        return len(self.cells) if node == "cell" else len(self.texts[node])


def table_graph(frames: tuple[Frame, Frame]) -> TableGraph:
    down, across = frames
    rows, columns, present = down.lines, across.lines, down.figures.present
    cell_at = np.where(present, present.cumsum().reshape(present.shape) - 1, -1)
    cell_rows, cell_columns = present.nonzero()
    cells = np.arange(len(cell_rows))
    likeness = Likeness.of(rows, columns)
    children = np.flatnonzero(likeness.parent >= 0)
    earlier = np.delete(np.arange(len(rows) + len(columns) - 1), len(rows) - 1)
    headings, under = _headings(rows, columns)
    links = {
        "row": np.array([cell_rows, cells]),
        "column": np.array([cell_columns + len(rows), cells]),
        "next": np.array([earlier, earlier + 1]),
        "parent": np.array([likeness.parent[children], children]),
        "namesake": _namesakes(likeness),
        "sibling": np.hstack([_siblings(rows), _siblings(columns) + len(rows)]),
        "section": np.hstack([_sections(rows), _sections(columns) + len(rows)]),
        "echo": _echoes(likeness),
        "heading": under,
        "below": _neighbours(cell_at),
        "beside": _neighbours(cell_at.T),
    }
    texts = {
        "line": [line.label for line in (*rows, *columns)],
        "ancestor": [*_ancestors(rows), *_ancestors(columns)],
        "heading": headings,
    }
    numbers: dict[str, int] = {}
    numbered = {
        name: np.array([numbers.setdefault(text, len(numbers)) for text in own])
        for name, own in texts.items()
    }
    pieces = [pieces_of(text) for text in numbers]
    return TableGraph(
        cell_at,
        np.fromiter(chain.from_iterable(pieces), dtype=np.intp),
        np.array([len(it) for it in pieces]),
        numbered,
        cell_features(down),
        np.vstack([line_features(down), line_features(across)]),
        *render(rows),
        links,
        _nearby(likeness),
        likeness,
    )


def _ancestors(lines: list[Line]) -> list[str]:
    return [line.group if line.parent is None else lines[line.parent].label for line in lines]


def _headings(rows: list[Line], columns: list[Line]) -> tuple[list[str], Indices]:
    """A heading stands over the lines up to the next that is indented no further."""
    texts = [""]  # so that no table is without such a node
    links = []
    for first, lines in ((0, rows), (len(rows), columns)):
        standing: list[tuple[int, int]] = []
        for node, line in enumerate(lines, first):
            for heading in line.headings:
                standing = [it for it in standing[-2:] if it[1] < heading.indent]
                standing.append((len(texts), heading.indent))
                texts.append(heading.text)
            standing = [it for it in standing if it[1] <= line.indent or line.headings]
            links += [(heading, node) for heading, _ in standing]
    return texts, _as_links(links)


def _siblings(lines: list[Line]) -> Indices:
    links = []
    waiting: list[int] = []  # the last line of each level that is still open
    for node, line in enumerate(lines):
        while waiting and lines[waiting[-1]].indent >= line.indent:
            if lines[earlier := waiting.pop()].indent == line.indent:
                links.append((earlier, node))
        waiting.append(node)
    return _as_links(links)


def _sections(lines: list[Line]) -> Indices:
    marked = np.flatnonzero(
        [it.ruled > 0.5 or it.label_bold or it.has(Cue.TOTAL | Cue.SUBTOTAL) for it in lines]
    )
    before = np.arange(marked.max(initial=0))
    return np.array([before, marked[marked.searchsorted(before, side="right")]])


def _echoes(likeness: Likeness) -> Indices:
    stems, nodes = likeness.label_stems, np.arange(len(likeness.name))
    earlier = nodes[:, None] - np.arange(1, min(len(nodes), _ECHO_REACH + 1))
    first = np.where(nodes < likeness.row_count, 0, likeness.row_count)
    alike = np.multiply(*shared(stems[:, None], stems[earlier])) * (earlier >= first[:, None])
    links: Indices = np.array([earlier[nodes, alike.argmax(axis=1)], nodes])[:, alike.any(axis=1)]
    return links


def _nearby(likeness: Likeness) -> Indices:
    nodes = np.arange(len(likeness.name))
    reach = max(_MOST_NEARBY // (2 * len(nodes)), 1)
    others = nodes[:, None] + np.r_[-min(_BEFORE, reach) : 0, 1 : min(_AFTER, reach) + 1]
    is_parallel = (others < likeness.row_count) == (nodes < likeness.row_count)[:, None]
    lines, steps = (is_parallel & (others >= 0) & (others < len(nodes))).nonzero()
    return np.array([lines, others[lines, steps]])


def _as_links(pairs: list[tuple[int, int]]) -> Indices:
    return np.array(pairs, dtype=np.intp).reshape(-1, 2).T


def _namesakes(likeness: Likeness) -> Indices:
    names = 2 * likeness.name + (np.arange(len(likeness.name)) < likeness.row_count)
    order = np.argsort(names, kind="stable")
    return np.array([order[:-1], order[1:]])[:, names[order[:-1]] == names[order[1:]]]


def _neighbours(cell_at: Indices) -> Indices:
    both = (cell_at[:-1] >= 0) & (cell_at[1:] >= 0)
    return np.array([cell_at[:-1][both], cell_at[1:][both]])


def table_inputs(graphs: Sequence[TableGraph]) -> Arrays:
    """Several tables as one graph."""
    firsts = {
        node: starts([it.count(node) for it in graphs]) for node in ("cell", "line", "heading")
    }
    heights = starts([graph.picture.shape[1] // ROW_HEIGHT for graph in graphs])
    inputs: Arrays = {
        "pieces": np.concatenate([graph.pieces for graph in graphs]),
        "piece_counts": np.concatenate([graph.piece_counts for graph in graphs]),
        "cells": np.vstack([graph.cells for graph in graphs]),
        "lines": np.vstack([graph.lines for graph in graphs]),
        "picture": np.concatenate([it.picture for it in graphs], axis=1, dtype=np.float32)[None],
        # A column has no strip.
        "strips": np.concatenate(
            [
                np.concatenate([graph.strips + top, np.full(graph.cell_at.shape[1], -1)])
                for graph, top in zip(graphs, heights, strict=True)
            ]
        ),
    }
    placed = list(zip(graphs, starts([len(it.piece_counts) for it in graphs]), strict=True))
    for name in graphs[0].texts:
        inputs[f"{name}_texts"] = np.concatenate([it.texts[name] + first for it, first in placed])
    for name, ends in LINKS.items():
        shifts = np.array([firsts[node] for node in ends]).T[:, :, None]
        shifted = zip(graphs, shifts, strict=True)
        inputs[f"{name}_links"] = np.hstack([it.links[name] + shift for it, shift in shifted])
    by_table = zip(graphs, firsts["line"], strict=True)
    inputs["nearby_links"] = np.hstack([it.nearby + first for it, first in by_table])
    inputs["nearby_features"] = np.vstack([it.likeness.step_features(*it.nearby) for it in graphs])
    return inputs | _sequences(graphs, firsts["line"])


def _sequences(graphs: Sequence[TableGraph], firsts: Indices) -> Arrays:
    """Each table's rows and its columns, as the two LSTMs run over them."""
    row_counts, column_counts = np.array([graph.cell_at.shape for graph in graphs]).T
    rows, is_row = padded(firsts, row_counts)
    columns, is_column = padded(firsts + row_counts, column_counts)
    places = np.empty(row_counts.sum() + column_counts.sum(), dtype=np.intp)
    places[rows[is_row]] = np.flatnonzero(is_row)
    places[columns[is_column]] = rows.size + np.flatnonzero(is_column)
    return {
        "rows": rows,
        "row_counts": row_counts,
        "columns": columns,
        "column_counts": column_counts,
        "line_places": places,
    }


def starts(counts: Sequence[int] | Indices) -> Indices:
    """Where each of some runs begins when they are laid end to end."""
    begun: Indices = np.cumsum(counts) - counts
    return begun


def padded(firsts: Indices, counts: Indices) -> tuple[Indices, Flags]:
    """Runs of consecutive numbers as the rows of a matrix, and which of its entries are real."""
    steps = np.arange(counts.max())
    real = steps < counts[:, None]
    return np.where(real, firsts[:, None] + steps, 0), real
