"""Writing documents in the interchange format: JSON Lines, one document a line."""

import gzip
import json
import os
from collections.abc import Iterable, Iterator
from pathlib import Path
from typing import Any

from crossfoot.core.documents import Cell, Document, Table
from crossfoot.core.errors import UsageError
from crossfoot.core.formulas import Finding, Formula
from crossfoot.core.locations import Box
from crossfoot.core.numbers import as_number
from crossfoot.core.results import ConceptName, Result

Json = dict[str, Any]


def write_file(documents: Iterable[Document], output: Path) -> None:
    """Replace `output` once all is written. With no document, what was there stays."""
    partial = output.with_name(f".{output.name}.{os.getpid()}.partial")
    opener = gzip.open if output.suffix.lower() == ".gz" else open
    written = False
    try:
        with opener(partial, "wb") as file:
            for line in to_lines(documents):
                file.write(line)
                written = True
        if written:
            partial.replace(output)
    except OSError as error:
        raise UsageError(f"{output} can't be written: {error.strerror or error}.") from error
    finally:
        if partial.exists():
            partial.unlink()


def to_lines(documents: Iterable[Document]) -> Iterator[bytes]:
    taken_ids: set[str] = set()
    for document in documents:
        record = _document(document)
        for table in record["tables"]:
            table["id"] = _free_id(table["id"], taken_ids)
        # A lone surrogate has no UTF-8, and its backslash form is a valid JSON escape.
        yield json.dumps(record, ensure_ascii=False).encode("utf-8", "backslashreplace") + b"\n"


def _free_id(wanted: str, taken: set[str]) -> str:
    """Files of one name in two folders would otherwise share their tables' ids."""
    free, copy = wanted, 1
    while free in taken:
        copy += 1
        free = f"{wanted}~{copy}"
    taken.add(free)
    return free


def _stated(**fields: Any) -> Json:
    """The optional fields that differ from their defaults."""
    return {name: value for name, value in fields.items() if value}


def _document(document: Document) -> Json:
    return {
        "source": document.source,
        **_stated(
            title=document.title,
            text=document.text,
            page_count=document.page_count,
            unread_pages=[{"page": it.page, "reason": it.reason} for it in document.unread_pages],
            warnings=document.warnings,
        ),
        "tables": [_table(table) for table in document.tables],
    }


def _table(table: Table) -> Json:
    return {
        "id": table.id,
        **_stated(
            page=table.page,
            bbox=_box(table.bbox),
            sheet=table.sheet,
            caption=table.caption,
            unit=table.unit,
            decimal_mark=table.decimal_mark,
            header_repeats=table.header_repeats,
            warnings=table.warnings,
        ),
        "header_rows": table.header_rows,
        "header_cols": table.header_cols,
        "cells": [_cell(cell) for cell in table.cells],
        "formulas": [_formula(formula) for formula in table.formulas],
        "findings": [_finding(finding) for finding in table.findings],
        "results": [_result(result) for result in table.results],
    }


def _cell(cell: Cell) -> Json:
    return {"ref": cell.ref, "text": cell.text} | _stated(
        value=cell.number and format(cell.number.value, "f"),
        rowspan=cell.rowspan > 1 and cell.rowspan,
        colspan=cell.colspan > 1 and cell.colspan,
        bold=cell.bold,
        italic=cell.italic,
        indent=cell.indent,
        rule_above=cell.rule_above,
        bbox=_box(cell.bbox),
        page=cell.page,
        sheet_ref=cell.sheet_ref,
        hidden=cell.hidden,
        missing=cell.missing,
        parent=cell.parent,
        role=cell.role,
        derived=cell.derived,
    )


def _box(box: Box | None) -> list[float] | None:
    return [round(edge, 1) for edge in box] if box else None


def _formula(formula: Formula) -> Json:
    operands: Json
    if formula.type == "sum":
        operands = {"plus": formula.cells("plus"), "minus": formula.cells("minus")}
    elif formula.type == "average":
        operands = {"of": formula.cells("of")}
    else:
        operands = {operand.relation: operand.cell for operand in formula.operands}
    return {
        "cell": formula.cell,
        "type": formula.type,
        **operands,
        "confidence": round(formula.confidence, 3),
        "status": formula.status,
        **_stated(computed=formula.computed is not None and format(formula.computed, "f")),
    }


def _finding(finding: Finding) -> Json:
    return {
        "formulas": finding.formulas,
        "suspects": finding.suspects,
        "expected": finding.expected,
        **_stated(slip=finding.slip),
    }


def _result(result: Result) -> Json:
    record: Json = {
        "cell": result.cell,
        "method": _printed(result.method),
        "dataset": _printed(result.dataset),
        "metric": _printed(result.metric),
        "score": as_number(result.score),
        **_stated(setting=result.setting.text),
    }
    if result.spread is not None:
        record["spread"] = as_number(result.spread)
    return record


def _printed(mention: ConceptName | None) -> str | None:
    return mention.printed if mention else None
