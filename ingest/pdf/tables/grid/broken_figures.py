"""Figures that were too long for their cells, and so take two lines."""

import re
from dataclasses import replace

from crossfoot.ingest.pdf.tables.grid.blocks import Block, Layout, drawn_in_turn
from crossfoot.ingest.pdf.tables.phrases import Phrase
from crossfoot.ingest.pdf.tables.wording import TextType

_BROKEN_FIGURE = re.compile(
    r"[-−(]?\d{1,3}(?:(?:,\d{3})*(?:,\d{0,2}|\.\d?)|(?:\.\d{3})+(?:\.\d{0,2}|,\d?))"
)
_WHOLE_FIGURE = re.compile(r"[-−(]?\d{1,3}(?:(?:,\d{3})+(?:\.\d+)?|(?:\.\d{3})+(?:,\d+)?)[)%]?")


def join_broken_figures(lines: list[list[Block]], layout: Layout) -> list[list[Block]]:
    """Each is mended on the one of its lines that holds more of its row."""
    latest: dict[int, tuple[Block, list[Block]]] = {}
    spent: set[Block] = set()
    for line in lines:
        for lower in line:
            upper, above = latest.get(lower.first_column, (None, line))
            latest[lower.first_column] = lower, line
            if not upper or not _is_one_figure(upper.head, lower.head, layout):
                continue
            counts = _whole_figures(above, upper), _whole_figures(line, lower)
            # With decimal commas, `12,5` over `10` are two figures, but then of two full rows.
            if not layout.has_ruled_columns and not (
                _follows(upper.head, lower.head) and any(counts) and not all(counts)
            ):
                continue
            is_lower = counts[1] + (upper.head.kind is TextType.NIL) > counts[0]
            kept, other = (lower, upper) if is_lower else (upper, lower)
            kept.phrases = [_whole(upper.head, lower.head, kept.head)]
            spent.add(other)
            latest[lower.first_column] = kept, line
    return [rest for line in lines if (rest := [block for block in line if block not in spent])]


def _follows(upper: Phrase, lower: Phrase) -> bool:
    """Whether the two are drawn one after the other, but for a currency sign before both."""
    return drawn_in_turn(upper, lower) or lower.first < upper.first <= upper.last < lower.last


def _whole_figures(line: list[Block], but: Block) -> int:
    others = (block.head for block in line if block is not but)
    return sum(
        it.kind is TextType.NIL or bool(_WHOLE_FIGURE.fullmatch(_digits(it))) for it in others
    )


def _digits(phrase: Phrase) -> str:
    """The text without a currency sign that stands apart."""
    return phrase.text if phrase.start == phrase.x0 else phrase.text.partition(" ")[2]


def _is_one_figure(upper: Phrase, lower: Phrase, layout: Layout) -> bool:
    if not _WHOLE_FIGURE.fullmatch(_digits(upper) + _digits(lower)) or not _digits(lower):
        return False
    if upper.kind is TextType.NIL:  # a sign, or else a nil in a row of its own
        x0, x1 = layout.columns.extents[layout.columns.at(lower.centre)]
        broken = drawn_in_turn(upper, lower) and lower.width > x1 - x0 - lower.size
    else:
        broken = _BROKEN_FIGURE.fullmatch(_digits(upper)) is not None or lower.text[0] in ".,)"
    near = lower.top - upper.bottom < lower.size
    return broken and near and not layout.is_ruled_between(upper, lower)


def _whole(upper: Phrase, lower: Phrase, place: Phrase) -> Phrase:
    text = lower.text.removesuffix(_digits(lower)) + upper.text + _digits(lower)
    x0, x1 = min(upper.x0, lower.x0), max(upper.x1, lower.x1)
    return Phrase([replace(place.words[0], text=text, x0=x0, x1=x1)], upper.first, lower.last)
