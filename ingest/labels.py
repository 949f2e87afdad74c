"""The formulas that a file states itself: an interchange file's labels, or a workbook's own."""

import json
from pathlib import Path
from typing import Any

from crossfoot.core.documents import Table
from crossfoot.core.errors import RefusedFileError
from crossfoot.core.formulas import RELATIONS, Formula, Operand
from crossfoot.core.labels import Labels
from crossfoot.core.refs import from_ref
from crossfoot.ingest.detection import detect
from crossfoot.ingest.formats.json_lines import read_records

Json = dict[str, Any]


def read_labels(path: Path, tables: list[Table]) -> list[Labels | None]:
    """For each of the tables that were read from the file: its labels, or None if it has none."""
    file_type = detect(path)
    if file_type == "xlsx":
        from crossfoot.ingest.formats.workbooks.stated_formulas import workbook_labels

        return workbook_labels(path, tables)
    if file_type != "interchange":
        return [None] * len(tables)
    records = (json.loads(record, strict=False) for _, record in read_records(path) if record)
    stated = [table for record in records for table in record["tables"]]
    return [_labels(raw, table, path) for raw, table in zip(stated, tables, strict=True)]


def _labels(raw: Json, table: Table, path: Path) -> Labels | None:
    if raw.get("formulas") is None:
        return None
    try:
        formulas = [_formula(formula) for formula in raw["formulas"]]
    except (KeyError, TypeError, ValueError) as error:
        cause = f"table {table.id} has a formula that isn't as the interchange format describes"
        raise RefusedFileError(path.name, cause) from error
    return Labels(formulas, {cell["ref"] for cell in raw["cells"] if cell.get("ignore")})


def _formula(raw: Json) -> Formula:
    operands = []
    for relation in RELATIONS[raw["type"]]:
        refs = raw.get(relation) or []
        operands += [Operand(relation, ref) for ref in ([refs] if isinstance(refs, str) else refs)]
    for ref in (raw["cell"], *(operand.cell for operand in operands)):
        from_ref(ref)
    return Formula(raw["cell"], raw["type"], tuple(operands), 1.0, "unchecked")
