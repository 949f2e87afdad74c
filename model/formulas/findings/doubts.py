"""Whether a formula may fail only because we misread one of its figures."""

import re
from bisect import bisect_left, bisect_right
from collections import defaultdict
from dataclasses import replace
from decimal import Decimal

from crossfoot.core.documents import Cell, Table
from crossfoot.core.lexicon.matcher import pattern
from crossfoot.core.lexicon.terms import ERROR_VALUE, NOT_AVAILABLE
from crossfoot.core.read_warnings import CONFIDENCE
from crossfoot.model.formulas.findings.mends import gap_of
from crossfoot.model.formulas.search.hypotheses import Hypothesis, value_of

_DATE = re.compile(r"\d{4}(?:-\d\d-\d\d)?|\d\d?[./]\d\d?[./]\d{4}")
_NO_VALUE = pattern(
    rf"\W*(?:{NOT_AVAILABLE}|<figure.missing>|[xX]+)\W*|{ERROR_VALUE}|[.…?*]+|\W*\d[\W\d]*"
)
_FIGURE = re.compile(r"\d{1,3}(?: \d{3})+|\d(?:[\d.,']*\d)?")
_OUTER_DASH = re.compile(r"[-–]$|^[-–] ?[^\W\d]")
_MOST_TEXTS = 20
_THOUSAND = Decimal(1000)


class Doubts:
    def __init__(self, table: Table) -> None:
        self._guessed, self._continued = (
            {ref for it in table.warnings if it.kind == kind for ref in it.cells}
            for kind in ("decimal_mark", "continued")
        )
        self._unread: dict[tuple[bool, int], list[tuple[int, Cell]]] = defaultdict(list)
        self._texts: dict[str, list[Cell]] = defaultdict(list)  # by each figure's digits
        for cell in table.cells:
            for figure in () if cell.number else _FIGURE.findall(cell.text):
                self._texts[_digits(figure)].append(cell)
            if _is_unread(cell) and not table.is_header(cell):
                self._unread[True, cell.column].append((cell.row, cell))
                self._unread[False, cell.row].append((cell.column, cell))

    def reason(self, hypothesis: Hypothesis) -> str | None:
        """Why its failure may not be the author's fault, if there is such a reason."""
        for cell in hypothesis.cells:
            if cell.ref in self._continued:
                return "Its first parts may be on the page before"
            only_its_mark = (
                cell.ref in self._guessed and cell.confidence == CONFIDENCE["decimal_mark"]
            )
            if cell.confidence < 1 and not only_its_mark:
                return f"{cell.text} may have been misread"
        if text := self._text_with_gap(hypothesis):
            return f"The difference is printed in {text.ref}, which was read as text"
        if dashed := _with_stray_dash(hypothesis):
            return f"It holds if the dash in {dashed.text} is no minus"
        if self._holds_with_other_mark(hypothesis):
            return "It holds if the decimal mark is read the other way"
        figures = hypothesis.cells[hypothesis.type in ("ratio", "growth") :]
        numbers = (it.number for it in figures if it.number and not it.number.nil)
        units = {it.suffix if abs(it.factor) == 1 else None for it in numbers}
        if len(units) > 1 and hypothesis.type in ("sum", "average", "ratio", "growth"):
            return "Its figures are in different units"
        if (unread := self._unread_among(hypothesis)) and not self.mistyped(hypothesis):
            return f"{unread[0].text} stands among its parts, and has no value"
        return None

    def mistyped(self, hypothesis: Hypothesis) -> tuple[Cell, Decimal] | None:
        """A part with a letter for one digit, and its value, where the difference shows both."""
        unread, number = self._unread_among(hypothesis), hypothesis.cell.number
        if len(unread) != 1 or hypothesis.type != "sum" or not number or unread[0].confidence < 1:
            return None
        value = Decimal(f"{gap_of(hypothesis).value:.{max(number.decimals, 0)}f}")
        digits = re.sub(r"\D", "", str(value))
        typed = re.sub(r"[^\W\d]", ".", re.sub(r"\W", "", unread[0].text))
        fits = typed.count(".") == 1 and len(typed) > 2 and re.fullmatch(typed, digits)
        return (unread[0], value) if fits else None

    def _text_with_gap(self, hypothesis: Hypothesis) -> Cell | None:
        """A label or a header beside the parts of a sum that may have swallowed one of them."""
        if hypothesis.type != "sum" or not (number := hypothesis.cell.number):
            return None
        gap = _digits(f"{gap_of(hypothesis).value:.{max(number.decimals, 0)}f}")
        rows = [cell.row for cell in hypothesis.cells]
        for cell in self._texts.get(gap, ())[:_MOST_TEXTS]:
            is_beside = min(rows) - hypothesis.support.frame.down <= cell.row <= max(rows)
            is_header = hypothesis.support.frame.down and cell.column == hypothesis.cell.column
            if (is_beside or is_header) and len(gap) > 2:  # Fewer digits are found anywhere.
                return cell
        return None

    def _unread_among(self, hypothesis: Hypothesis) -> list[Cell]:
        if hypothesis.type not in ("sum", "average"):
            return []
        down, result = hypothesis.support.frame.down, hypothesis.cell
        places = [cell.row if down else cell.column for cell in hypothesis.cells]
        lane = self._unread.get((down, result.column if down else result.row), [])
        # The first part may be the one that wasn't read.
        start = bisect_left(lane, min(places) - down, key=lambda it: it[0])
        return [
            cell for _, cell in lane[start : bisect_right(lane, max(places), key=lambda it: it[0])]
        ]

    def _holds_with_other_mark(self, hypothesis: Hypothesis) -> bool:
        if not any(cell.ref in self._guessed for cell in hypothesis.cells):
            return False

        def reread(cell: Cell) -> Cell:
            if cell.ref not in self._guessed or not (number := cell.number):
                return cell
            value = number.value * _THOUSAND if number.decimals else number.value / _THOUSAND
            return replace(cell, number=replace(number, value=value, decimals=3 - number.decimals))

        operands = [(relation, reread(cell)) for relation, cell in hypothesis.operands]
        gap = gap_of(replace(hypothesis, cell=reread(hypothesis.cell), operands=operands))
        return abs(gap.value) <= gap.tolerance


def _with_stray_dash(hypothesis: Hypothesis) -> Cell | None:
    """A dash after a figure, or before its currency, may belong to the next cell or to a label."""
    dashed = [it for it in hypothesis.cells if value_of(it) < 0 and _OUTER_DASH.search(it.text)]
    if hypothesis.type != "sum" or len(dashed) != 1:
        return None
    gap = gap_of(hypothesis)
    return dashed[0] if abs(abs(gap.value) + 2 * value_of(dashed[0])) <= gap.tolerance else None


def _digits(figure: str) -> str:
    return re.sub(r"\D", "", figure).lstrip("0")


def _is_unread(cell: Cell) -> bool:
    """An `n/a`, an error value, or mostly digits and yet no number, year or date."""
    if cell.number or not cell.text or _DATE.fullmatch(cell.text):
        return False
    mostly_digits = 2 * sum(map(str.isdigit, cell.text)) > max(len(cell.text), 2)
    return mostly_digits or bool(_NO_VALUE.fullmatch(cell.text))
