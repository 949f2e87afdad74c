"""Writing documents in the interchange format: JSON Lines, one document a line."""

import gzip
from collections.abc import Iterable, Iterator
from contextlib import nullcontext, suppress
from dataclasses import asdict
from pathlib import Path
from typing import Any

import msgspec

from crossfoot.core.documents import Cell, Document, Table
from crossfoot.core.files import reporting_write_errors
from crossfoot.core.formulas import RELATIONS, Formula
from crossfoot.core.locations import Box
from crossfoot.core.numbers import as_number
from crossfoot.core.outputs import writing
from crossfoot.core.prose import Paragraph
from crossfoot.core.read_warnings import ReadWarning
from crossfoot.core.results import ConceptName, Result
from crossfoot.ingest.interchange import schema
from crossfoot.ingest.interchange.checksums import as_line


def write_file(documents: Iterable[Document], output: Path) -> None:
    """Replace `output` once all is written. With no document, what was there stays."""
    lines = to_lines(documents)
    packed = output.suffix.lower() == ".gz"
    with (
        reporting_write_errors(output),
        suppress(StopIteration),
        writing(output) as file,
        gzip.GzipFile(output, "wb", fileobj=file) if packed else nullcontext(file) as stream,
    ):
        stream.write(next(lines))
        stream.writelines(lines)


def to_lines(documents: Iterable[Document]) -> Iterator[bytes]:
    taken_ids: set[str] = set()
    for document in documents:
        yield as_line(msgspec.to_builtins(_document(document, taken_ids)))


def _free_id(wanted: str, taken: set[str]) -> str:
    """Files of one name in two folders would otherwise share their tables' ids."""
    free, copy = wanted, 1
    while free in taken:
        copy += 1
        free = f"{wanted}~{copy}"
    taken.add(free)
    return free


def _document(document: Document, taken_ids: set[str]) -> schema.Document:
    return schema.Document(
        source=document.source,
        title=document.title or None,
        text=document.text,
        paragraphs=[_paragraph(it) for it in document.paragraphs],
        references=[schema.Reference(**asdict(it)) for it in document.references] or None,
        page_count=document.page_count or None,
        page_labels=document.page_labels,
        unread_pages=[schema.UnreadPage(it.page, it.reason) for it in document.unread_pages],
        warnings=[str(it) for it in document.warnings],
        warning_details=[_details(it) for it in document.warnings],
        rounding=document.rounding,
        tables=[_table(table, taken_ids) for table in document.tables],
    )


def _paragraph(paragraph: Paragraph) -> schema.Paragraph:
    lines = zip(paragraph.boxes, paragraph.starts, strict=True)
    return schema.Paragraph(
        paragraph.text,
        list(paragraph.headings),
        paragraph.is_heading,
        paragraph.sheet,
        [schema.Line(box.page, box.bbox, start) for box, start in lines],
    )


def _details(warning: ReadWarning) -> schema.WarningDetails:
    return schema.WarningDetails(warning.kind, list(warning.cells), list(warning.pages))


def _table(table: Table, taken_ids: set[str]) -> schema.Table:
    return schema.Table(
        id=_free_id(table.id, taken_ids),
        page=table.page or None,
        bbox=_box(table.bbox),
        sheet=table.sheet or None,
        headings=list(table.headings),
        caption=table.caption or None,
        unit=table.unit or None,
        decimal_mark=table.decimal_mark,
        header_repeats=table.header_repeats,
        warnings=[str(it) for it in table.warnings],
        warning_details=[_details(it) for it in table.warnings],
        header_rows=table.header_rows,
        header_cols=table.header_cols,
        cells=[_cell(cell) for cell in table.cells],
        formulas=[_formula(formula) for formula in table.formulas],
        findings=[
            schema.Finding(it.formulas, it.suspects, it.expected, it.slip) for it in table.findings
        ],
        queries=[schema.Query(q.cell, q.reason, q.formula, q.probability) for q in table.queries],
        results=[_result(result) for result in table.results],
    )


def _cell(cell: Cell) -> schema.Cell:
    return schema.Cell(
        ref=cell.ref,
        text=cell.text,
        value=format(cell.number.value, "f") if cell.number else None,
        factor=cell.number.factor if cell.number and cell.number.factor != 1 else None,
        rowspan=cell.rowspan,
        colspan=cell.colspan,
        bold=cell.bold,
        italic=cell.italic,
        indent=cell.indent,
        rule_above=cell.rule_above,
        bbox=_box(cell.bbox),
        page=cell.page or None,
        sheet_ref=cell.sheet_ref or None,
        hidden=cell.hidden,
        missing=cell.missing,
        parent=cell.parent,
        role=cell.role,
        derived=cell.derived,
        confidence=cell.confidence if cell.confidence < 1 else None,
    )


def _box(box: Box | None) -> Box | None:
    return box and (round(box[0], 1), round(box[1], 1), round(box[2], 1), round(box[3], 1))


def _formula(formula: Formula) -> schema.Formula:
    operands: dict[str, Any]
    if formula.type not in ("ratio", "growth"):
        operands = {relation: formula.cells(relation) for relation in RELATIONS[formula.type]}
        operands["weights"] = operands.get("weights") or None
    else:
        operands = {operand.relation: operand.cell for operand in formula.operands}
    return schema.Formula(
        cell=formula.cell,
        type=formula.type,
        **operands,
        factor=None if formula.factor is None else format(formula.factor, "f"),
        confidence=round(formula.confidence, 3),
        status=formula.status,
        computed=None if formula.computed is None else format(formula.computed, "f"),
    )


def _result(result: Result) -> schema.Result:
    names = {"method": result.method, "dataset": result.dataset}
    return schema.Result(
        cell=result.cell,
        method=_printed(result.method),
        dataset=_printed(result.dataset),
        metric=_printed(result.metric),
        score=as_number(result.score),
        setting=result.setting.text or None,
        spread=None if result.spread is None else as_number(result.spread),
        citations={role: it.citation for role, it in names.items() if it and it.citation},
    )


def _printed(mention: ConceptName | None) -> str | None:
    return mention.printed if mention else None
