"""The formulas that a file states itself: an interchange file's labels, or a workbook's own."""

import json
from pathlib import Path
from typing import Any

from crossfoot.core.documents import Table
from crossfoot.core.errors import RefusedFileError
from crossfoot.core.formulas import RELATIONS, Formula, Operand
from crossfoot.core.labels import Labels
from crossfoot.core.refs import to_ref
from crossfoot.ingest.formats.file_types import detect
from crossfoot.ingest.formats.workbooks.stated_formulas import workbook_labels
from crossfoot.ingest.interchange.json_lines import read_records
from crossfoot.ingest.interchange.reader import typed_position
from crossfoot.ingest.reading import refusing

Json = dict[str, Any]


def read_labels(path: Path, tables: list[Table]) -> list[Labels | None]:
    """For each of the tables that were read from the file: its labels, or None if it has none."""
    with refusing(path):
        file_type = detect(path)
        if file_type == "xlsx":
            return workbook_labels(path, tables)
        if file_type != "interchange":
            return [None] * len(tables)
        records = (_parsed(record) for _, record in read_records(path))
        stated = (table for record in records for table in record["tables"])
        return [_labels(raw, table, path) for raw, table in zip(stated, tables, strict=True)]


def _parsed(record: str) -> Any:
    """NaN, which pandas writes for what is missing, is no value."""
    return json.loads(record, parse_constant=lambda _: None, strict=False)


def _labels(raw: Json, table: Table, path: Path) -> Labels | None:
    if raw.get("formulas") is None:
        return None
    try:
        formulas = [_formula(formula) for formula in raw["formulas"]]
    except (AttributeError, KeyError, TypeError, ValueError) as error:
        cause = f"table {table.id} has a formula that isn't as the interchange format describes"
        raise RefusedFileError(path.name, cause) from error
    rows, columns = table.row_count, table.column_count
    for formula in formulas:
        for ref in (formula.cell, *(operand.cell for operand in formula.operands)):
            row, column = typed_position(ref)
            if row >= rows or column >= columns:
                cause = f"table {table.id} has no cell {ref}, which a formula names"
                raise RefusedFileError(path.name, cause)
    cells = raw.get("cells") or []
    return Labels(formulas, {_ref(it["ref"]) for it in cells if it.get("ignore")})


def _formula(raw: Json) -> Formula:
    operands = []
    for relation in RELATIONS[raw["type"]]:
        refs = raw.get(relation) or []
        refs = [refs] if isinstance(refs, str) else refs
        operands += [Operand(relation, _ref(ref)) for ref in refs]
    if not operands:
        raise ValueError("no operands")
    return Formula(_ref(raw["cell"]), raw["type"], tuple(operands), 1.0, "unchecked")


def _ref(typed: str) -> str:
    return to_ref(*typed_position(typed))
