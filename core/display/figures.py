"""A value in the notation of the figures around it."""

import re
from decimal import Decimal

from crossfoot.core.documents import Cell

_FIGURE = re.compile(r"[.,]?\d(?:[\d.,'’]|\s(?=\d))*(?<=\d)")
_MINUS = "-−–△▲"


def printed_like(value: Decimal, cell: Cell, neighbours: list[Cell]) -> str:
    """The value with the cell's signs and separators. Its neighbours show those that it lacks."""
    cells = [cell, *neighbours]
    decimal_mark, group_mark, indian = _separators(cells)
    whole, _, fraction = f"{abs(value):f}".partition(".")
    if group_mark:
        whole = re.sub(
            r"(?<=\d)(?=(\d\d)*\d{3}$)" if indian else r"(?<=\d)(?=(\d{3})+$)", group_mark, whole
        )
    figure = whole + (decimal_mark + fraction if fraction else "")
    match = _FIGURE.search(cell.text)
    same_sign = cell.number and (cell.number.value < 0) == (value < 0)
    if match and same_sign and "e" not in cell.text.lower():
        return cell.text[: match.start()] + figure + cell.text[match.end() :]
    figure += "%" if cell.number and cell.number.percent else ""
    if value >= 0:
        return figure
    negative = next((c.text for c in cells if c.number and c.number.value < 0), "-")
    minus = next((sign for sign in _MINUS if sign in negative), "-")
    return f"({figure})" if "(" in negative else minus + figure


def _separators(cells: list[Cell]) -> tuple[str, str, bool]:
    """The decimal mark, the mark between groups of digits, and whether groups are of two."""
    decimal_mark = group_mark = None
    indian = False
    for cell in cells:
        if not cell.number or not (match := _FIGURE.search(cell.text)):
            continue
        whole, decimals = match[0], cell.number.decimals
        if 0 < decimals < len(whole) and whole[-decimals - 1] in ".,":
            decimal_mark = decimal_mark or whole[-decimals - 1]
            whole = whole[: -decimals - 1]
        if group_mark is None and abs(cell.number.value) >= 1000:
            group_mark = next((mark for mark in whole if not mark.isdigit()), "")
        indian = indian or bool(re.search(r"\d,\d\d,\d{3}", whole))
    return decimal_mark or ("," if group_mark == "." else "."), group_mark or "", indian
