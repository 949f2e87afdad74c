"""Figures whose marks differ in form from all their neighbours', as `3,95` among `9,147`."""

import re
from collections import Counter
from operator import attrgetter

from crossfoot.core.documents import Cell
from crossfoot.core.grouping import group_by
from crossfoot.ingest.structure.notation import plain

_AMOUNT = re.compile(r"[^\w.,]*(\d[\d.,]*\d|\d)[^\w.,%]*")
_GROUPED = re.compile(r"[1-9]\d{0,2}(?:(?:,\d{3})+|(?:\.\d{3})+|(?:,\d\d)+,\d{3})")
_DATE = re.compile(r"\d\d?\.\d\d?\.\d+")
_FRACTION = re.compile(r"\D*0")
_MARKS = re.compile(r"[.,]")
_RARE = 10  # at most one in so many, or just one


def misgrouped(cells: list[Cell]) -> dict[int, str]:
    """The figures that are ill-formed if a mark groups thousands, as it seems to all round them.

    Gives that mark, by the `id` of the cell.
    """
    forms = [(cell, _form(cell.text)) for cell in cells]
    if not any(form.endswith("?") for _, form in forms):
        return {}
    in_table = Counter(form for _, form in forms)
    in_rows = Counter((cell.row, form) for cell, form in forms)
    form_of = {id(cell): form for cell, form in forms}
    found = {}
    for column in group_by(cells, attrgetter("column")).values():
        counts = Counter(form_of[id(cell)] for cell in column)
        for cell in column:
            odd = form_of[id(cell)]
            mark = odd.removesuffix("?")
            if (
                odd != mark
                and not _FRACTION.match(cell.text)
                and counts[mark]
                and in_table[mark] > 1
                and in_rows[cell.row, odd] == 1
                and counts[odd] <= max(1, len(column) // _RARE)
                and 3 * (counts[mark] + counts["whole"]) >= 2 * (len(column) - counts[odd])
            ):
                found[id(cell)] = mark
    return found


def _form(text: str) -> str:
    """The figure's one mark, with a "?" if it can't group thousands. Or "whole", or "other"."""
    if not (amount := _AMOUNT.fullmatch(plain(text))) or _DATE.fullmatch(digits := amount[1]):
        return "other"
    marks = "".join(set(_MARKS.findall(digits)))
    if len(marks) != 1:
        return "other" if marks else "whole"
    return marks if _GROUPED.fullmatch(digits) else f"{marks}?"
