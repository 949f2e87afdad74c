"""Working out the plain formulas that a program wrote into a workbook without their values.

Only arithmetic and a few functions are known. A formula that uses anything else, or depends on
one that does, stays uncomputed: a wrong figure would be worse than none.
"""

import ast
import math
import operator
import re
from collections.abc import Callable, Iterator
from functools import lru_cache
from itertools import product
from statistics import fmean

from crossfoot.core.lexicon.terms import is_error
from crossfoot.core.refs import from_ref
from crossfoot.ingest.formats.workbooks.number_formats import round_half_up
from crossfoot.ingest.formats.workbooks.sheet import Position, Sheet, Uncomputed, membership

_LONGEST_FORMULA = 1000
_LOOKUPS_PER_CELL = 50  # so that running totals over a long sheet don't take quadratic time
_FREE_LOOKUPS = 1_000_000
_CORNER = r"(\$?)([A-Z]{1,3})(\$?)([1-9]\d{0,6})"
_REFERENCE = re.compile(
    rf"(?<![\w.])(?:'((?:[^']|'')+)'!|([\w.]+)!)?{_CORNER}(?::{_CORNER})?(?![\w(])"
)
_ARITHMETIC = re.compile(r"[-+*/(),.\w ]+")
_OPERATORS: dict[type[ast.operator], Callable[[float, float], float]] = {
    ast.Add: operator.add,
    ast.Sub: operator.sub,
    ast.Mult: operator.mul,
    ast.Div: operator.truediv,
}
_AGGREGATES: dict[str, Callable[[list[float]], float]] = {
    "SUM": math.fsum,
    "AVERAGE": fmean,
    "MIN": min,
    "MAX": max,
}
# By the first argument of `SUBTOTAL`. With 100 more, it leaves out rows hidden by hand as well.
_SUBTOTALS: dict[int, Callable[[list[float]], float]] = {
    1: fmean,
    2: len,
    4: max,
    5: min,
    9: math.fsum,
}

Address = tuple[str, Position]  # the sheet's name in upper case, and a place on it


class UnknownError(Exception):
    """The formula's value can't be told for sure."""


def calculate(sheets: list[Sheet]) -> int:
    """Replaces formulas by their values where it can, and says how many it replaced."""
    calculator = _Calculator(sheets)
    for sheet in sheets:
        for position, (value, _) in sheet.cells.items():
            if isinstance(value, Uncomputed):
                calculator.settle((sheet.name.upper(), position))
    return calculator.computed


class _Calculator:
    def __init__(self, sheets: list[Sheet]) -> None:
        self.computed = 0
        self._cells = {sheet.name.upper(): sheet.cells for sheet in sheets}
        self._lookups_left = _FREE_LOOKUPS + _LOOKUPS_PER_CELL * sum(map(len, self._cells.values()))
        self._started: set[Address] = set()
        self._subtotals = {sheet.name.upper(): sheet.subtotals for sheet in sheets}
        self._is_hidden = {it.name.upper(): membership(it.hidden_rows) for it in sheets}
        self._is_filtered = {it.name.upper(): membership(it.filtered_rows) for it in sheets}

    def settle(self, address: Address) -> None:
        """Depth first, on a stack of its own: a running balance chains thousands of cells."""
        stack = [(address, False)]
        while stack:
            address, inputs_settled = stack.pop()
            if not inputs_settled and address in self._started:
                continue
            self._started.add(address)
            cells = self._cells[address[0]]
            formula, style = cells[address[1]]
            assert isinstance(formula, Uncomputed)
            try:
                tree, references = parse_formula(formula.formula)
                ranges = [self._range(reference, address, formula) for reference in references]
                self._narrow_subtotals(tree, ranges)
                waiting = [] if inputs_settled else list(self._waiting(ranges))
                if waiting:
                    stack += [(address, True), *((other, False) for other in waiting)]
                    continue
                value = _number(tree, [self._values(addresses) for addresses in ranges])
            except (UnknownError, ArithmeticError, ValueError, RecursionError):
                continue
            cells[address[1]] = (value, style)
            self.computed += 1

    def _range(self, reference: re.Match[str], at: Address, formula: Uncomputed) -> list[Address]:
        name, rows, columns = extent(reference, at, formula)
        if name not in self._cells or len(rows) * len(columns) > self._lookups_left:
            raise UnknownError
        self._lookups_left -= len(rows) * len(columns)
        return [(name, position) for position in product(rows, columns)]

    def _narrow_subtotals(self, tree: ast.expr, ranges: list[list[Address]]) -> None:
        """Takes other subtotals and filtered rows out of each range that `SUBTOTAL` is given."""
        for code, at in _subtotal_ranges(tree):
            ranges[at] = [
                (name, (row, column))
                for name, (row, column) in ranges[at]
                if (row, column) not in self._subtotals[name]
                and not (
                    self._is_hidden[name](row) and (code > 100 or self._is_filtered[name](row))
                )
            ]

    def _waiting(self, ranges: list[list[Address]]) -> Iterator[Address]:
        for addresses in ranges:
            for address, value in zip(addresses, self._values(addresses), strict=True):
                if isinstance(value, Uncomputed) and address not in self._started:
                    yield address

    def _values(self, addresses: list[Address]) -> list[object]:
        return [self._cells[name].get(position, (None,))[0] for name, position in addresses]


def extent(reference: re.Match[str], at: Address, formula: Uncomputed) -> tuple[str, range, range]:
    """The sheet, rows and columns that a reference means in the cell `at`."""
    name = (reference[1] or "").replace("''", "'") or reference[2] or at[0]
    down, across = (at[1][axis] - formula.written_at[axis] for axis in (0, 1))
    corners = []
    for fixed_column, letters, fixed_row, digits in (
        reference.groups()[2:6],
        reference.groups()[6:] if reference[8] else reference.groups()[2:6],
    ):
        row, column = from_ref(letters + digits)
        corners.append((row + down * (not fixed_row), column + across * (not fixed_column)))
    rows, columns = (range(min(ends), max(ends) + 1) for ends in zip(*corners, strict=True))
    return name, rows, columns


@lru_cache(maxsize=256)
def parse_formula(formula: str) -> tuple[ast.expr, list[re.Match[str]]]:
    """Once references are names, this part of Excel's syntax is Python's. Nothing is executed."""
    references: list[re.Match[str]] = []

    def name(reference: re.Match[str]) -> str:
        references.append(reference)
        return f"r{len(references) - 1}"

    source = _REFERENCE.sub(name, formula.upper()).strip()
    if len(source) > _LONGEST_FORMULA or not _ARITHMETIC.fullmatch(source):
        raise UnknownError
    try:
        return ast.parse(source, mode="eval").body, references
    except SyntaxError:
        raise UnknownError from None


@lru_cache(maxsize=256)
def _subtotal_ranges(tree: ast.expr) -> list[tuple[int, int]]:
    """Each first argument of `SUBTOTAL`, with the position of a reference that it applies to."""
    found: list[tuple[int, int]] = []
    for node in ast.walk(tree):
        match node:
            case ast.Call(ast.Name("SUBTOTAL"), [ast.Constant(int() as code), *arguments]):
                names = (it.id for it in arguments if isinstance(it, ast.Name))
                found += ((code, int(name[1:])) for name in names if name[0] == "r")
    return found


def _number(node: ast.expr, ranges: list[list[object]]) -> float:
    match node:
        case ast.Constant(value=int() | float() as value):
            return float(value)
        case ast.Name(id=name) if name[0] == "r":
            match ranges[int(name[1:])]:
                case [None]:
                    return 0.0
                case [float() as value]:
                    return value
        case ast.UnaryOp(op=ast.USub() | ast.UAdd() as sign, operand=operand):
            return _number(operand, ranges) * (-1 if isinstance(sign, ast.USub) else 1)
        case ast.BinOp(left=left, op=sign, right=right) if type(sign) in _OPERATORS:
            return _OPERATORS[type(sign)](_number(left, ranges), _number(right, ranges))
        case ast.Call(func=ast.Name(id="ABS"), args=[argument]):
            return abs(_number(argument, ranges))
        case ast.Call(func=ast.Name(id="ROUND"), args=[argument, decimals]):
            return round_half_up(_number(argument, ranges), int(_number(decimals, ranges)))
        case ast.Call(func=ast.Name(id=name), args=arguments) if name in _AGGREGATES:
            return _AGGREGATES[name]([n for each in arguments for n in _numbers(each, ranges)])
        case ast.Call(ast.Name("SUBTOTAL"), [ast.Constant(int() as code), *arguments]) if (
            code < 200 and code % 100 in _SUBTOTALS
        ):
            numbers = [n for each in arguments for n in _numbers(each, ranges)]
            return float(_SUBTOTALS[code % 100](numbers))
    raise UnknownError


def _numbers(node: ast.expr, ranges: list[list[object]]) -> list[float]:
    """A function passes over the text and the blanks of a range, but not over its errors."""
    if not (isinstance(node, ast.Name) and node.id[0] == "r"):
        return [_number(node, ranges)]
    values = ranges[int(node.id[1:])]
    if any(isinstance(v, Uncomputed) or (isinstance(v, str) and is_error(v)) for v in values):
        raise UnknownError
    return [value for value in values if isinstance(value, float)]
