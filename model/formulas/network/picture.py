"""The row header area, rendered for the visual encoder (TAFOR, section 3.3.2).

Every row is equally tall, so the picture grows with the table and no detail is scaled away.
"""

import numpy as np

from crossfoot.model.formulas.table.frames import Flags, Indices
from crossfoot.model.formulas.table.lines import Line

CHANNELS = 4  # ink, bold, italic, capitals
ROW_HEIGHT = 4  # pixels: a rule, two for the words, and a space
WIDTH = 32
MARGIN = 3  # blank rows above and below, so that stacked pictures can't see each other

_FIGURES = WIDTH - 4  # where the edge of the first column of figures shows
_CHARACTERS_PER_PIXEL = 2
_MOST_HEADINGS = 3


def render(rows: list[Line]) -> tuple[Flags, Indices]:
    """The picture (channels, height, width), and the strip in which each row is drawn."""
    gaps = [min(max(row.gap, len(row.headings)), _MOST_HEADINGS) for row in rows]
    strips = MARGIN + np.cumsum(gaps) + np.arange(len(rows))
    picture = np.zeros((CHANNELS, strips[-1] + 1 + MARGIN, ROW_HEIGHT, WIDTH), dtype=bool)
    leftmost = min(min((it.indent for it in row.headings), default=row.indent) for row in rows)
    for row, strip in zip(rows, strips.tolist(), strict=True):
        for above, heading in enumerate(row.headings[: -_MOST_HEADINGS - 1 : -1], 1):
            ink = [True, heading.bold, False, heading.text.isupper()]
            picture[ink, strip - above, 1:3, _box(heading.text, heading.indent - leftmost)] = True
        italic = row.italic > 0.5
        ink = [True, row.label_bold, italic, row.upper_case]
        picture[ink, strip, 1:3, _box(row.label, row.indent - leftmost)] = True
        picture[[True, row.bold > 0.5, italic, False], strip, 1:3, _FIGURES + 1 :] = True
        picture[0, strip, 0] = row.ruled > 0.5
    return picture.reshape(CHANNELS, -1, WIDTH), strips


def _box(text: str, indent: int) -> slice:
    left = 2 * min(max(indent, 0), 6)
    return slice(left, min(left + -(-len(text) // _CHARACTERS_PER_PIXEL), _FIGURES))
