"""The formulas that a file states itself: an interchange file's labels, or a workbook's own."""

from pathlib import Path

import msgspec

from crossfoot.core.documents import Table
from crossfoot.core.errors import RefusedFileError
from crossfoot.core.formulas import RELATIONS, Formula, Operand
from crossfoot.core.labels import Labels
from crossfoot.core.refs import to_ref
from crossfoot.ingest.formats.file_types import detect
from crossfoot.ingest.formats.workbooks.stated_formulas import workbook_labels
from crossfoot.ingest.interchange import schema
from crossfoot.ingest.interchange.json_lines import read_records
from crossfoot.ingest.interchange.reader import parse, typed_position
from crossfoot.ingest.reading import refusing


def read_labels(path: Path, tables: list[Table]) -> list[Labels | None]:
    """For each of the tables that were read from the file: its labels, or None if it has none."""
    with refusing(path):
        file_type = detect(path)
        if file_type == "xlsx":
            return workbook_labels(path, tables)
        if file_type != "interchange":
            return [None] * len(tables)
        stated = (table for _, record in read_records(path) for table in parse(record).tables)
        return [_labels(it, table, path) for it, table in zip(stated, tables, strict=True)]


def _labels(stated: schema.Table, table: Table, path: Path) -> Labels | None:
    if stated.formulas is None:
        return None
    try:
        formulas = [_formula(it) for it in msgspec.convert(stated.formulas, list[schema.Formula])]
    except ValueError as error:
        cause = f"table {table.id} has a formula that isn't as the interchange format describes"
        raise RefusedFileError(path.name, cause) from error
    rows, columns = table.row_count, table.column_count
    for formula in formulas:
        for ref in (formula.cell, *(operand.cell for operand in formula.operands)):
            row, column = typed_position(ref)
            if row >= rows or column >= columns:
                cause = f"table {table.id} has no cell {ref}, which a formula names"
                raise RefusedFileError(path.name, cause)
    return Labels(formulas, {_ref(it.ref) for it in stated.cells or [] if it.ignore})


def _formula(stated: schema.Formula) -> Formula:
    operands = []
    for relation in RELATIONS[stated.type]:
        refs = getattr(stated, relation) or []
        refs = [refs] if isinstance(refs, str) else refs
        operands += [Operand(relation, _ref(ref)) for ref in refs]
    if not operands:
        raise ValueError("no operands")
    return Formula(_ref(stated.cell), stated.type, tuple(operands), 1.0, "unchecked")


def _ref(typed: str) -> str:
    return to_ref(*typed_position(typed))
