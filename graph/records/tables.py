"""Tables as they were read, to the graph and back: cells, headers and their hierarchy."""

import heapq
import json
from collections.abc import Iterable, Iterator
from decimal import Decimal
from operator import itemgetter
from typing import Any

from crossfoot.core.documents import Cell, Table
from crossfoot.core.grid import Grid
from crossfoot.core.locations import Box
from crossfoot.core.numbers import Number, as_number
from crossfoot.core.rows import Row
from crossfoot.graph.database import Transaction
from crossfoot.graph.records.read_warnings import warning_properties, warnings_from
from crossfoot.graph.records.staging import Item
from crossfoot.graph.schema import ids

_CELLS_PER_STATEMENT = 5000
# Fields whose property has the same name and value.
_TABLE_FIELDS = (
    *("page", "sheet", "caption", "unit", "decimal_mark"),
    *("header_rows", "header_cols", "headers_stated", "header_repeats"),
)
_CELL_FIELDS = ("row", "column", "text")
# These are stored only where they differ from the default, which most cells have.
_CELL_DEFAULTS = {
    **{"rowspan": 1, "colspan": 1, "indent": 0, "page": None, "parent": None, "sheet_ref": None},
    **dict.fromkeys(("bold", "italic", "rule_above", "hidden", "missing"), False),
    "confidence": 1.0,
}


def write_tables(transaction: Transaction, document_id: str, tables: list[Table]) -> None:
    for batch in in_batches(tables):
        rows = [_table_row(document_id, position, table) for position, table in batch]
        transaction.run("documents/create_tables", id=document_id, rows=rows)


def in_batches(tables: list[Table]) -> Iterator[list[tuple[int, Table]]]:
    """Whole tables with their positions, so that a statement is neither tiny nor huge."""
    batch: list[tuple[int, Table]] = []
    cells = 0
    for position, table in enumerate(tables):
        batch.append((position, table))
        cells += len(table.cells)
        if cells >= _CELLS_PER_STATEMENT:
            yield batch
            batch, cells = [], 0
    if batch:
        yield batch


def table_nodes(document_id: str, tables: list[Table]) -> Iterator[Item]:
    """What `write_tables` makes, for staging. A plain cell's label goes without saying."""
    for position, table in enumerate(tables):
        table_id, headers = ids.table_id(document_id, position), _header_refs(table)
        yield ["Table"], _table_properties(table_id, position, table)
        for cell in table.cells:
            labels = ["Cell", "Header"] if cell.ref in headers else None
            yield labels, _cell_properties(cell, table_id)


def table_edges(document_id: str, tables: list[Table]) -> Iterator[Item]:
    """A cell's edges follow each other, so that a batch of them has few ends to look up."""
    for position, table in enumerate(tables):
        table_id, within = ids.table_id(document_id, position), _edges_within(table)
        yield document_id, "HAS_TABLE", table_id, {}
        cells = [ids.cell_id(table_id, cell.ref) for cell in table.cells]
        by_place = heapq.merge(
            ((at, table_id, "HAS_CELL", cell) for at, cell in enumerate(cells)),
            ((at, cells[at], "ROW_HEADER", cells[it]) for at, it in within["row_headers"]),
            ((at, cells[at], "COLUMN_HEADER", cells[it]) for at, it in within["column_headers"]),
            ((at, cells[it], "PARENT_OF", cells[at]) for it, at in within["hierarchy"]),
            key=itemgetter(0),
        )
        yield from ((start, kind, end, {}) for _, start, kind, end in by_place)


def _table_row(document_id: str, position: int, table: Table) -> Row:
    table_id = ids.table_id(document_id, position)
    return _edges_within(table) | {
        "properties": _table_properties(table_id, position, table),
        "cells": [_cell_properties(cell, table_id) for cell in table.cells],
    }


def _table_properties(table_id: str, position: int, table: Table) -> Row:
    others = {"id": table_id, "position": position, "name": table.id, "bbox": table.bbox}
    others |= warning_properties(table.warnings) | {"headings": table.headings}
    return {name: getattr(table, name) for name in _TABLE_FIELDS} | others


def _header_refs(table: Table) -> set[str]:
    """A heading across the body, such as "Percent", is a header by its place in the hierarchy."""
    parents = {cell.parent for cell in table.cells if cell.parent}
    return parents | {cell.ref for cell in table.cells if table.is_header(cell) or cell.parent}


def _edges_within(table: Table) -> Row:
    """Cells are named by their places in the table's list."""
    grid = Grid(table)
    place_of = {cell.ref: place for place, cell in enumerate(table.cells)}
    rows, columns = {cell.row for cell in table.cells}, {cell.column for cell in table.cells}
    of_row = {row: _innermost(grid.row_headers(row), place_of) for row in rows}
    of_column = {column: _innermost(grid.column_headers(column), place_of) for column in columns}
    headers = {place_of.get(ref) for ref in _header_refs(table)}
    edges: Row = {"headers": [], "row_headers": [], "column_headers": [], "hierarchy": []}
    for place, cell in enumerate(table.cells):
        if place in headers:
            edges["headers"].append(place)
        else:
            edges["row_headers"] += ([place, header] for header in of_row[cell.row])
            edges["column_headers"] += ([place, header] for header in of_column[cell.column])
        if cell.parent in place_of:
            edges["hierarchy"].append([place_of[cell.parent], place])
    return edges


def _innermost(headers: list[Cell], place_of: dict[str, int]) -> list[int]:
    """A cell has no edge to a header that PARENT_OF leads to from another of its headers."""
    parents = {header.parent for header in headers}
    return [place_of[header.ref] for header in headers if header.ref not in parents]


def _cell_properties(cell: Cell, table_id: str) -> Row:
    properties = {name: getattr(cell, name) for name in _CELL_FIELDS}
    for name, default in _CELL_DEFAULTS.items():
        if getattr(cell, name) != default:
            properties[name] = getattr(cell, name)
    ref = cell.ref
    properties |= {"id": ids.cell_id(table_id, ref), "ref": ref, "bbox": cell.bbox}
    return properties | _number_properties(cell.number) if cell.number else properties


def _number_properties(number: Number) -> Row:
    optional = {
        "percent": number.percent,
        "currency": number.currency,
        "suffix": number.suffix,
        "nil": number.nil,
        "factor": number.factor != 1 and number.factor,
        "spread": number.spread is not None and format(number.spread, "f"),
        # A property can't hold a list of maps.
        "others": [json.dumps(_number_properties(other)) for other in number.others],
    }
    return {
        "value": as_number(number.value),
        "exact": format(number.value, "f"),
        "decimals": number.decimals,
        **{name: value for name, value in optional.items() if value},
    }


def table_from(properties: Row, cells: Iterable[Row]) -> Table:
    return Table(
        cells=sorted(map(_cell_from, cells), key=lambda cell: (cell.row, cell.column)),
        id=properties["name"],
        bbox=_box_from(properties.get("bbox")),
        headings=tuple(properties.get("headings", ())),
        warnings=warnings_from(properties),
        **_present(properties, _TABLE_FIELDS),
    )


def _cell_from(properties: Row) -> Cell:
    return Cell(
        bbox=_box_from(properties.get("bbox")),
        number=_number_from(properties) if "exact" in properties else None,
        **_present(properties, (*_CELL_FIELDS, *_CELL_DEFAULTS, "role", "derived")),
    )


def _number_from(properties: Row) -> Number:
    return Number(
        value=Decimal(properties["exact"]),
        spread=Decimal(properties["spread"]) if "spread" in properties else None,
        others=tuple(_number_from(json.loads(other)) for other in properties.get("others", ())),
        **_present(properties, ("decimals", "percent", "currency", "suffix", "nil", "factor")),
    )


def _box_from(edges: list[float] | None) -> Box | None:
    return (edges[0], edges[1], edges[2], edges[3]) if edges else None


def _present(properties: Row, names: tuple[str, ...]) -> dict[str, Any]:
    return {name: properties[name] for name in names if name in properties}
