"""A workbook's own formulas as labels, where they are of the four types and stay in one table."""

import ast
import re
import warnings
from collections import defaultdict
from collections.abc import Iterator
from pathlib import Path

import openpyxl

from crossfoot.core.documents import Table
from crossfoot.core.formulas import RELATIONS, Formula, FormulaType, Operand
from crossfoot.core.labels import Labels
from crossfoot.core.refs import from_ref
from crossfoot.ingest.formats.workbooks.calculation import UnknownError, parse_formula
from crossfoot.ingest.formats.workbooks.sheet import Position

Signed = list[tuple[Position, int]]

_LARGEST_RANGE = 1000  # cells; far more than the network looks at


def workbook_labels(path: Path, tables: list[Table]) -> list[Labels | None]:
    """None for a table in which the author typed every figure."""
    formulas = _formulas_by_sheet(path)
    return [_labels(table, formulas[table.sheet or ""]) for table in tables]


def _formulas_by_sheet(path: Path) -> dict[str, dict[Position, str]]:
    formulas: dict[str, dict[Position, str]] = defaultdict(dict)
    with path.open("rb") as file, warnings.catch_warnings():
        warnings.simplefilter("ignore")  # of the parts that openpyxl would lose on saving
        for sheet in openpyxl.load_workbook(file, read_only=True).worksheets:
            sheet.reset_dimensions()  # type: ignore[attr-defined]
            for cell in (cell for row in sheet.rows for cell in row if cell.data_type == "f"):
                text = cell.value[1:] if isinstance(cell.value, str) else ""  # or an array formula
                formulas[sheet.title][from_ref(cell.coordinate)] = text
    return formulas


def _labels(table: Table, formulas: dict[Position, str]) -> Labels | None:
    figures = (cell for cell in table.cells if cell.number or cell.missing)
    refs = {from_ref(cell.sheet_ref): cell.ref for cell in figures if cell.sheet_ref}
    labels = Labels()
    for position in sorted(refs.keys() & formulas.keys()):
        try:
            kind, operands = _read(formulas[position], refs)
        except UnknownError:
            labels.ignored.add(refs[position])
        else:
            named = (Operand(RELATIONS[kind][sign < 0], refs[at]) for at, sign in operands)
            labels.formulas.append(Formula(refs[position], kind, tuple(named), 1.0, "unchecked"))
    return labels if labels.formulas or labels.ignored else None


def _read(text: str, refs: dict[Position, str]) -> tuple[FormulaType, Signed]:
    """The type and the operands, of which the second kind has the sign -1."""
    tree, references = parse_formula(text)
    ranges = [_positions(reference, refs) for reference in references]

    def terms(node: ast.expr) -> Signed:
        return list(_terms(node, 1, ranges))

    match _unwrapped(tree):
        case ast.Call(func=ast.Name(id="AVERAGE"), args=arguments):
            return "average", _several([term for it in arguments for term in terms(it)])
        case ast.BinOp(ast.BinOp(new, ast.Div(), old), ast.Sub(), ast.Constant(1)):
            return _rate(terms(new) + [(at, -sign) for at, sign in terms(old)], terms(old))
        case ast.BinOp(top, ast.Div(), base):
            return _rate(terms(_unwrapped(top)), terms(_unwrapped(base)))
        case whole:
            return "sum", _several(terms(whole))


def _positions(reference: re.Match[str], refs: dict[Position, str]) -> list[Position]:
    """The table's figures in a range. A reference that finds none leads out of the table."""
    top, left = from_ref(reference[4] + reference[6])
    bottom, right = from_ref(reference[8] + reference[10]) if reference[8] else (top, left)
    if reference[1] or reference[2] or (bottom - top + 1) * (right - left + 1) > _LARGEST_RANGE:
        raise UnknownError
    within = ((row, column) for row in range(top, bottom + 1) for column in range(left, right + 1))
    if not (found := [position for position in within if position in refs]):
        raise UnknownError
    return found


def _unwrapped(node: ast.expr) -> ast.expr:
    """Without what only changes how the result is shown."""
    match node:
        case (
            ast.Call(func=ast.Name(id="ROUND" | "IFERROR" | "ABS"), args=[inner, *_])
            | ast.UnaryOp(ast.UAdd(), inner)
            | ast.BinOp(inner, ast.Mult(), ast.Constant(100))
            | ast.BinOp(ast.Constant(100), ast.Mult(), inner)
        ):
            return _unwrapped(inner)
    return node


def _terms(
    node: ast.expr, sign: int, ranges: list[list[Position]]
) -> Iterator[tuple[Position, int]]:
    match node:
        case ast.Name(id=name) if name[0] == "r":
            yield from ((position, sign) for position in ranges[int(name[1:])])
        case ast.UnaryOp(ast.UAdd() | ast.USub() as operator, operand):
            yield from _terms(operand, -sign if isinstance(operator, ast.USub) else sign, ranges)
        case ast.BinOp(left, ast.Add() | ast.Sub() as operator, right):
            yield from _terms(left, sign, ranges)
            yield from _terms(right, -sign if isinstance(operator, ast.Sub) else sign, ranges)
        case ast.Call(func=ast.Name(id="SUM"), args=arguments):
            for argument in arguments:
                yield from _terms(argument, sign, ranges)
        case _:
            raise UnknownError


def _several(terms: Signed) -> Signed:
    if len(terms) < 2 or len(dict(terms)) < len(terms):
        raise UnknownError
    return terms


def _rate(top: Signed, base: Signed) -> tuple[FormulaType, Signed]:
    match top, base:
        case [(numerator, 1)], [(denominator, 1)]:
            return "ratio", [(numerator, 1), (denominator, -1)]
        case [(_, 1), (old, -1)], [(denominator, 1)] if old == denominator:
            return "growth", top
    raise UnknownError
