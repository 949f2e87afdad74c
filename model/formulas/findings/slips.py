"""How a right figure may have become the printed one, and how to print the right one."""

import re
from decimal import Decimal

from crossfoot.core.documents import Cell

SIGN = "wrong sign"
SCALE = "wrong scale"
TRANSPOSED = "transposed digits"
DIGIT_COUNT = "digit dropped or added"
ONE_DIGIT = "one wrong digit"
SLIPS = (SIGN, SCALE, TRANSPOSED, DIGIT_COUNT, ONE_DIGIT)  # the least likely by chance first

_FIGURE = re.compile(r"[.,]?\d(?:[\d.,'’]|\s(?=\d))*(?<=\d)")
_MINUS = "-−–△▲"


def slip_between(printed: int, right: int, leeway: int = 0) -> str | None:
    """The slip that gives `printed`. Both are in last digits, `right` to within `leeway`."""
    for near in sorted(range(right - leeway, right + leeway + 1), key=lambda n: abs(n - right)):
        # Nearly any small difference is one digit away from some neighbour.
        telling = near == right or abs(printed - right) > 20 * leeway
        if telling and (slip := _slip(printed, near)):
            return slip
    return None


def _slip(printed: int, right: int) -> str | None:
    if not printed or not right:
        return None
    if printed == -right:
        return SIGN
    if (printed < 0) != (right < 0):
        return None
    ours, theirs = str(abs(printed)), str(abs(right))
    if len(ours) == len(theirs):
        wrong = [at for at in range(len(ours)) if ours[at] != theirs[at]]
        if len(wrong) == 2 and wrong[1] - wrong[0] == 1 and sorted(ours) == sorted(theirs):
            return TRANSPOSED
        return ONE_DIGIT if len(wrong) == 1 else None
    short, long = sorted((ours, theirs), key=len)
    if short.rstrip("0") == long.rstrip("0"):
        return SCALE
    if any(long[:at] + long[at + 1 :] == short for at in range(len(long))):
        return DIGIT_COUNT
    return None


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
    if (
        match
        and cell.number
        and (cell.number.value < 0) == (value < 0)
        and "e" not in cell.text.lower()
    ):
        return cell.text[: match.start()] + figure + cell.text[match.end() :]
    figure += "%" if cell.number and cell.number.percent else ""
    if value >= 0:
        return figure
    negative = next((c.text for c in cells if c.number and c.number.value < 0), "-")
    return (
        f"({figure})"
        if "(" in negative
        else next((m for m in _MINUS if m in negative), "-") + figure
    )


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
