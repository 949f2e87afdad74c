"""A cell's neighbours in the graph: its headers, its operands and the results that it feeds."""

from collections.abc import Callable, Iterator
from itertools import islice

from crossfoot.core.display.wording import dismissed_formulas, labels_apart
from crossfoot.core.documents import Cell
from crossfoot.core.formulas import Formula, Operand
from crossfoot.core.grid import Grid
from crossfoot.dashboard.components.graph_view import Colour, Edge, Node

_MOST_OF_A_KIND = 14
_EDGE_TEXTS = {
    **{"plus": "adds", "minus": "subtracts", "numerator": "numerator"},
    **{"denominator": "denominator", "new": "new value", "old": "old value", "of": "averages"},
    "weights": "weighted by",
}
_OF = {"product": "multiplies", "weighted_average": "weighs"}
_COLOURS: dict[str, Colour] = {"holds": "green", "broken": "red"}

Neighbour = tuple[Cell, Colour, Edge]


def neighbourhood(
    cell: Cell, grid: Grid, address_of: Callable[[str], str]
) -> tuple[list[Node], list[Edge]]:
    """Formulas' edges point as they do in Neo4j: from a result to its operands."""
    nodes = {cell.ref: Node(cell.ref, cell.text, "blue", chosen=True)}
    edges = []
    for kind in (_headers, _dependents, _operands, _headed):
        neighbours = kind(cell, grid)
        for other, colour, edge in islice(neighbours, _MOST_OF_A_KIND):
            text = other.text
            if colour != "purple":
                text = f"{other.text}\n{labels_apart([other, cell], grid)[0]}"
            nodes.setdefault(
                other.ref, Node(other.ref, text, colour, address=address_of(other.ref))
            )
            edges.append(edge)
        if more := sum(1 for _ in neighbours):
            rest = Node(kind.__name__, f"{more:,} more")
            nodes[rest.id] = rest
            ends = (rest.id, cell.ref) if kind is _dependents else (cell.ref, rest.id)
            edges.append(Edge(*ends, dashed=True, arrow=False))
    return list(nodes.values()), edges


def _headers(cell: Cell, grid: Grid) -> Iterator[Neighbour]:
    headers = {cell.parent: "parent"} if cell.parent else {}
    if not grid.table.is_header(cell):
        headers |= {it.ref: "row" for it in grid.row_headers(cell.row)}
        headers |= {it.ref: "column" for it in grid.column_headers(cell.column)}
    for ref, text in headers.items():
        yield grid[ref], "purple", Edge(ref, cell.ref, text, dashed=True, arrow=False)


def _operands(cell: Cell, grid: Grid) -> Iterator[Neighbour]:
    for formula in (it for it in grid.table.formulas if it.cell == cell.ref):
        for it in formula.operands:
            yield grid[it.cell], "amber", Edge(cell.ref, it.cell, _edge_text(formula, it))


def _dependents(cell: Cell, grid: Grid) -> Iterator[Neighbour]:
    dismissed = dismissed_formulas(grid.table)
    for formula in grid.table.formulas:
        colour = "grey" if formula in dismissed else _COLOURS.get(formula.status, "grey")
        for it in (it for it in formula.operands if it.cell == cell.ref):
            yield grid[formula.cell], colour, Edge(formula.cell, cell.ref, _edge_text(formula, it))


def _edge_text(formula: Formula, operand: Operand) -> str:
    usual = _EDGE_TEXTS[operand.relation]
    return _OF.get(formula.type, usual) if operand.relation == "of" else usual


def _headed(header: Cell, grid: Grid) -> Iterator[Neighbour]:
    """The headers below a header, and the figures in its rows or columns."""
    table = grid.table
    rows = range(header.row, header.row + header.rowspan)
    columns = range(header.column, header.column + header.colspan)
    for cell in (it for it in table.cells if it.parent == header.ref):
        yield cell, "purple", Edge(header.ref, cell.ref, "parent of", dashed=True, arrow=False)
    if table.is_header(header):
        for cell in (it for it in table.cells if it.text and not table.is_header(it)):
            if cell.row in rows or cell.column in columns:
                yield cell, "grey", Edge(header.ref, cell.ref, dashed=True, arrow=False)
