"""A value in the notation of the figures around it."""

import re
from decimal import Decimal

from crossfoot.core.documents import Cell
from crossfoot.core.numbers import DURATION

_FIGURE = re.compile(r"[.,٫]?\d(?:[\d.,'’٫٬]|\s(?=\d))*(?<=\d)")
_EXPONENT = re.compile(r"\d ?(?:[eE][-+−]?\d|[x×·] ?10)")
_SIDE = re.compile(r"(?:[-+]|[^\W\d]\.?)$")  # a sign after the figure: `Cr`, `S`, `+`
_MINUS = "-−–△▲"


def printed_like(value: Decimal, cell: Cell, neighbours: list[Cell]) -> str:
    """The value with the cell's signs and separators. Its neighbours show those that it lacks."""
    cells = [cell, *neighbours]
    first = next((it for it in cells if it.number and not it.number.nil), cell)
    if first.number and first.number.suffix == DURATION:
        return duration_like(value, first.text)
    figure, number = _figure(abs(value), cells), cell.number
    match = None if _EXPONENT.search(cell.text) else _FIGURE.search(cell.text)
    if match and number and (number.value < 0) == (value < 0):
        return cell.text[: match.start()] + figure + cell.text[match.end() :]
    if match and number and number.suffix:
        unit = cell.text[match.end() :].replace(")", "")
        figure = (number.currency or "") * (str(number.currency) not in unit) + figure + unit
    elif side := _side(value, neighbours):
        return figure + side
    elif number and number.percent:
        figure += "%"
    if value >= 0:
        return figure
    negative = next((c.text for c in cells if c.number and c.number.value < 0), "-")
    minus = next((sign for sign in _MINUS if sign in negative), "-")
    return f"({figure})" if "(" in negative else minus + figure


def duration_like(value: Decimal, printed: str) -> str:
    """465 as `7:45`, or as `0:07:45` where the printed duration has three fields."""
    count, fields = abs(round(value)), ""
    for _ in range(printed.count(":")):
        count, field = divmod(count, 60)
        fields = f":{field:02}{fields}"
    return f"{'-' * (value < 0)}{count}{fields}"


def _figure(value: Decimal, cells: list[Cell]) -> str:
    decimal_mark, group_mark, indian = _separators(cells)
    whole, _, fraction = f"{value:f}".partition(".")
    with_decimals = {cell.text for cell in cells if cell.number and cell.number.decimals}
    if fraction == "000" and group_mark and len(with_decimals) == 1:
        fraction = ""  # which only a point for a comma gave it
    if group_mark:
        whole = re.sub(
            r"(?<=\d)(?=(\d\d)*\d{3}$)" if indian else r"(?<=\d)(?=(\d{3})+$)", group_mark, whole
        )
    figure = whole + (decimal_mark + fraction if fraction else "")
    digit = next((it for cell in cells for it in cell.text if it.isdecimal()), "0")
    zero = ord(digit) - int(digit)  # of the cell's own script
    return figure.translate({ord("0") + it: zero + it for it in range(10)})


def _side(value: Decimal, neighbours: list[Cell]) -> str:
    """What follows a neighbour of the value's sign, if that is where its sign stands."""
    for cell in neighbours:
        number, match = cell.number, _FIGURE.match(cell.text)
        if match and number and not number.suffix and number.value * value > 0:
            return cell.text[match.end() :] if _SIDE.search(cell.text) else ""
    return ""


def _separators(cells: list[Cell]) -> tuple[str, str, bool]:
    """The decimal mark, the mark between groups of digits, and whether groups are of two."""
    decimal_mark = group_mark = None
    indian = False
    for cell in cells:
        if not cell.number or not (match := _FIGURE.search(cell.text)):
            continue
        whole, decimals = match[0], cell.number.decimals
        if 0 < decimals < len(whole) and whole[-decimals - 1] in ".,٫":
            decimal_mark = decimal_mark or whole[-decimals - 1]
            whole = whole[: -decimals - 1]
        if group_mark is None and abs(cell.number.value) >= 1000:
            group_mark = next((mark for mark in whole if not mark.isdigit()), "")
        indian = indian or bool(re.search(r"\d,\d\d,\d{3}", whole))
    return decimal_mark or ("," if group_mark == "." else "."), group_mark or "", indian
