"""Excel's named tables, whose formulas say `Sales[Q1]` where they mean `B2:B6`."""

import re
from dataclasses import dataclass

from crossfoot.core.refs import from_ref, to_ref
from crossfoot.ingest.formats.archive import Element
from crossfoot.ingest.formats.workbooks.sheet import Sheet, Uncomputed

_NAME = r"(?:'.|[^'\[\]])*+"  # in which an apostrophe escapes a bracket
_REFERENCE = re.compile(rf"(?<![\w.])([\w.]*+)\[({_NAME}(?:\[{_NAME}\]{_NAME})*+)\]")
_PART = re.compile(rf"\[({_NAME})\]")
_ESCAPE = re.compile(r"'(.)")


@dataclass(frozen=True, slots=True)
class ExcelTable:
    name: str  # in upper case, as are the columns' names
    sheet: str
    rows: range
    data_rows: range  # without its header and its totals
    columns: dict[str, int]


def excel_table(root: Element, sheet: str) -> ExcelTable:
    """Raises ValueError if the table doesn't say where it is."""
    (top, left), (bottom, _) = map(from_ref, root.get("ref", "").split(":"))
    names = (it.get("name", "").upper() for it in root.iterfind("{*}tableColumns/*"))
    header, totals = int(root.get("headerRowCount", 1)), int(root.get("totalsRowCount", 0))
    return ExcelTable(
        root.get("displayName", "").upper(),
        sheet,
        range(top, bottom + 1),
        range(top + header, bottom + 1 - totals),
        {name: column for column, name in enumerate(names, left)},
    )


def resolve_tables(sheet: Sheet, tables: list[ExcelTable]) -> None:
    """Rewrites the references to tables as plain ones. One that isn't understood stays."""
    for position, (value, style) in sheet.cells.items() if tables else ():
        if isinstance(value, Uncomputed) and "[" in value.formula:
            formula = _resolved(value.formula, sheet.name, *position, tables)
            sheet.cells[position] = (value._replace(formula=formula), style)


def _resolved(formula: str, sheet: str, row: int, column: int, tables: list[ExcelTable]) -> str:
    def is_meant(table: ExcelTable, name: str) -> bool:
        is_around = table.sheet == sheet and row in table.rows and column in table.columns.values()
        return table.name == name if name else is_around

    def plain(reference: re.Match[str]) -> str:
        table = next((it for it in tables if is_meant(it, reference[1].upper())), None)
        return (table and _range(table, reference[2].upper(), row)) or reference[0]

    return _REFERENCE.sub(plain, formula)


def _range(table: ExcelTable, inner: str, row: int) -> str | None:
    parts = _PART.findall(inner) or [inner.removeprefix("@")]
    areas = [it for it in parts if it.startswith("#")] + ["#THIS ROW"] * inner.startswith("@")
    names = [_ESCAPE.sub(r"\1", it) for it in parts if it and not it.startswith("#")]
    rows = {
        "": table.data_rows,
        "#DATA": table.data_rows,
        "#ALL": table.rows,
        "#TOTALS": range(table.data_rows.stop, table.rows.stop),
        "#THIS ROW": range(row, row + 1),
    }.get("".join(areas))
    columns = [table.columns[it] for it in names or table.columns if it in table.columns]
    if not rows or not columns or len(columns) < len(names):
        return None
    corners = to_ref(rows[0], min(columns)), to_ref(rows[-1], max(columns))
    # Fixed, so that they don't move with a shared formula.
    fixed = ":".join(re.sub(r"(\D+)", r"$\1$", it) for it in corners)
    return "'{}'!{}".format(table.sheet.replace("'", "''"), fixed)
