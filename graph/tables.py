"""Tables as they were read, to the graph and back: cells, headers and their hierarchy."""

import json
from collections.abc import Iterator
from decimal import Decimal
from typing import Any

from crossfoot.core.documents import Box, Cell, Table
from crossfoot.core.grid import Grid
from crossfoot.core.numbers import Number
from crossfoot.core.rows import Row
from crossfoot.core.wording import as_number
from crossfoot.graph import ids
from crossfoot.graph.database import Transaction

# Fields whose property has the same name and value.
_TABLE_FIELDS = (
    *("page", "sheet", "caption", "unit", "decimal_mark", "warnings"),
    *("header_rows", "header_cols", "headers_stated", "header_repeats"),
)
_CELL_FIELDS = ("row", "column", "text")
# These are stored only where they differ from the default, which most cells have.
_CELL_DEFAULTS = {
    **{"rowspan": 1, "colspan": 1, "indent": 0, "page": None, "parent": None, "sheet_ref": None},
    **dict.fromkeys(("bold", "italic", "rule_above", "hidden", "missing"), False),
}


def write_tables(transaction: Transaction, document_id: str, tables: list[Table]) -> None:
    table_rows: list[Row] = []
    header_rows: list[Row] = []
    cell_rows: list[Row] = []
    hierarchy: list[Row] = []
    for position, table in enumerate(tables):
        table_id = ids.table_id(document_id, position)
        properties = _table_properties(table) | {"id": table_id, "position": position}
        table_rows.append({"document": document_id, "properties": properties})
        for cell, row in _cell_rows(table, table_id):
            (cell_rows if "row_headers" in row else header_rows).append(row)
            if cell.parent:
                parent = ids.cell_id(table_id, cell.parent)
                hierarchy.append({"parent": parent, "child": row["properties"]["id"]})
    transaction.run_in_batches("store/create_tables", table_rows)
    transaction.run_in_batches("store/create_headers", header_rows)
    transaction.run_in_batches("store/create_cells", cell_rows)
    transaction.run_in_batches("store/create_hierarchy", hierarchy)


def _table_properties(table: Table) -> Row:
    plain = {name: getattr(table, name) for name in _TABLE_FIELDS}
    return plain | {"name": table.id, "bbox": table.bbox}


def _cell_rows(table: Table, table_id: str) -> Iterator[tuple[Cell, Row]]:
    grid = Grid(table)
    rows, columns = {cell.row for cell in table.cells}, {cell.column for cell in table.cells}
    of_row = {row: _innermost(grid.row_headers(row), table_id) for row in rows}
    of_column = {column: _innermost(grid.column_headers(column), table_id) for column in columns}
    parents = {cell.parent for cell in table.cells}
    for cell in table.cells:
        properties = _cell_properties(cell) | {"id": ids.cell_id(table_id, cell.ref)}
        row: Row = {"table": table_id, "properties": properties}
        # A heading across the body, such as "Percent", is a header by its place in the hierarchy.
        if not (table.is_header(cell) or cell.parent or cell.ref in parents):
            row |= {"row_headers": of_row[cell.row], "column_headers": of_column[cell.column]}
        yield cell, row


def _innermost(headers: list[Cell], table_id: str) -> list[str]:
    """A cell has no edge to a header that PARENT_OF leads to from another of its headers."""
    parents = {header.parent for header in headers}
    return [ids.cell_id(table_id, header.ref) for header in headers if header.ref not in parents]


def _cell_properties(cell: Cell) -> Row:
    properties = {name: getattr(cell, name) for name in _CELL_FIELDS}
    for name, default in _CELL_DEFAULTS.items():
        if getattr(cell, name) != default:
            properties[name] = getattr(cell, name)
    properties |= {"ref": cell.ref, "bbox": cell.bbox}
    return properties | _number_properties(cell.number) if cell.number else properties


def _number_properties(number: Number) -> Row:
    optional = {
        "percent": number.percent,
        "currency": number.currency,
        "suffix": number.suffix,
        "nil": number.nil,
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


def table_from(properties: Row, cells: list[Row]) -> Table:
    return Table(
        cells=sorted(map(_cell_from, cells), key=lambda cell: (cell.row, cell.column)),
        id=properties["name"],
        bbox=_box_from(properties.get("bbox")),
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
        **_present(properties, ("decimals", "percent", "currency", "suffix", "nil")),
    )


def _box_from(edges: list[float] | None) -> Box | None:
    return (edges[0], edges[1], edges[2], edges[3]) if edges else None


def _present(properties: Row, names: tuple[str, ...]) -> dict[str, Any]:
    return {name: properties[name] for name in names if name in properties}
