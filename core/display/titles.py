"""What to call a table, in the dashboard and in exports."""

import re
from collections.abc import Iterable

from crossfoot.core.documents import Table
from crossfoot.core.lexicon.units import is_unit_line

_FEWEST_WORDS = 3  # Fewer are a column's header, such as "Cost centre".


def title_of(table: Table) -> str | None:
    labels = ((it.row, it.text) for it in table.cells if it.column < max(table.header_cols, 1))
    return title_from(table.caption, table.sheet, labels)


def title_from(
    caption: str | None, sheet: str | None, labels: Iterable[tuple[int, str]]
) -> str | None:
    """A caption, a sheet's title, or else the first of the labels, which come with their rows.

    A sheet's name has 31 characters at most, so EDGAR's workbooks put the title in the first cell.
    """
    if caption:
        return caption
    worded = (it for it in labels if re.match(r"[^\W\d_]", it[1]))
    row, label = next((it for it in worded if not is_unit_line(it[1], bare=True)), (0, ""))
    if sheet and (row or len(label.split()) < _FEWEST_WORDS):
        return sheet
    return label or None
