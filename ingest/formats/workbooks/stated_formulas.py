"""A workbook's own formulas as labels, where they are of the four types and stay in one table."""

import ast
from collections.abc import Iterator
from itertools import product
from pathlib import Path

from crossfoot.core.documents import Table
from crossfoot.core.formulas import RELATIONS, Formula, FormulaType, Operand
from crossfoot.core.labels import Labels
from crossfoot.core.refs import from_ref
from crossfoot.ingest.formats.workbooks.calculation import UnknownError, extent, parse_formula
from crossfoot.ingest.formats.workbooks.sheet import Position, Sheet, Uncomputed
from crossfoot.ingest.formats.workbooks.xlsx import sheets_with_formulas

Signed = list[tuple[Position, int]]

_LARGEST_RANGE = 1000  # cells; far more than the network looks at


def workbook_labels(path: Path, tables: list[Table]) -> list[Labels | None]:
    """Each table's labels, or None for one in which the author typed every figure."""
    sheets = {sheet.name: sheet for sheet in sheets_with_formulas(path)}
    return [_labels(table, sheets[table.sheet or ""]) for table in tables]


def _labels(table: Table, sheet: Sheet) -> Labels | None:
    figures = (cell for cell in table.cells if cell.number or cell.missing)
    refs = {from_ref(cell.sheet_ref): cell.ref for cell in figures if cell.sheet_ref}
    labels = Labels()
    for position, ref in sorted(refs.items()):
        formula, _ = sheet.cells[position]
        if not isinstance(formula, Uncomputed):
            continue
        try:
            tree, references = parse_formula(formula.formula)
            extents = (extent(it, (sheet.name.upper(), position), formula) for it in references)
            kind, operands = _read(tree, [_figures_in(*it, sheet, refs) for it in extents])
        except UnknownError:
            labels.ignored.add(ref)
        else:
            named = (Operand(RELATIONS[kind][sign < 0], refs[at]) for at, sign in operands)
            labels.formulas.append(Formula(ref, kind, tuple(named), 1.0, "unchecked"))
    return labels if labels.formulas or labels.ignored else None


def _figures_in(
    name: str, rows: range, columns: range, sheet: Sheet, refs: dict[Position, str]
) -> list[Position]:
    """The table's figures in a range. One that takes in any other number leads out of the table."""
    if name != sheet.name.upper() or len(rows) * len(columns) > _LARGEST_RANGE:
        raise UnknownError
    filled = [at for at in product(rows, columns) if at in sheet.cells]
    found = [at for at in filled if at in refs or not isinstance(sheet.cells[at][0], str)]
    if not found or any(at not in refs for at in found):
        raise UnknownError
    return found


def _read(tree: ast.expr, ranges: list[list[Position]]) -> tuple[FormulaType, Signed]:
    """The type and the operands, of which the second kind has the sign -1."""

    def terms(node: ast.expr) -> Signed:
        return list(_terms(node, 1, ranges))

    match _unwrapped(tree):
        case ast.Call(func=ast.Name(id="AVERAGE"), args=arguments) if all(
            isinstance(it, ast.Name) for it in arguments
        ):
            return "average", _several([term for it in arguments for term in terms(it)])
        case ast.BinOp(ast.BinOp(new, ast.Div(), old), ast.Sub(), ast.Constant(1)):
            return _rate(terms(new) + [(at, -sign) for at, sign in terms(old)], terms(old))
        case ast.BinOp(top, ast.Div(), base):
            return _rate(terms(_unwrapped(top)), terms(_unwrapped(base)))
        case whole:
            return "sum", _several(terms(whole))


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
