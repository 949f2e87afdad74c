"""Stamps such as PAID, which stand among a table's figures and are no part of it."""

from statistics import median

from crossfoot.core.grouping import runs_of
from crossfoot.ingest.pdf.page.elements import Word
from crossfoot.ingest.pdf.tables.wording import TextType, kind_of

_STAMP_SIZE = 1.5  # times that of the figures, at least
_REACH = 1.5  # ems of the stamp
_ROWS_AWAY = 3.5  # ems to another figure of a column


def without_stamps(words: list[Word]) -> list[Word]:
    """The words less large lettering that is close beside a column of figures, or in its rows."""
    limit = _STAMP_SIZE * median([word.size for word in words] or [0])
    runs = runs_of((word for word in words if word.size >= limit), _follows)
    stamped = {id(word) for run in runs if _is_stamp(run, words) for word in run}
    return [word for word in words if id(word) not in stamped] if stamped else words


def _follows(run: list[Word], word: Word) -> bool:
    return abs(word.top - run[-1].top) < 1 and 0 < word.x0 - run[-1].x1 < word.size


def _is_stamp(run: list[Word], words: list[Word]) -> bool:
    first = run[0]
    if not any(word.text.isalpha() and len(word.text) > 1 for word in run):
        return False  # a key figure, or a large bracket
    small = [word for word in words if word.size * _STAMP_SIZE <= first.size and not word.raised]
    level = [word for word in small if word.top < first.bottom and first.top < word.bottom]
    left = max((w for w in level if w.x0 < first.x0), key=lambda w: w.x1, default=None)
    right = min((w for w in level if w.x0 >= first.x0), key=lambda w: w.x0, default=None)
    reach = _REACH * first.size
    if left and first.x0 - left.x1 < reach and _is_in_column(left, small):
        return True
    return bool(left and right and _is_in_column(right, small))


def _is_in_column(figure: Word, words: list[Word]) -> bool:
    return kind_of(figure.text) is TextType.FIGURE and any(
        0 < abs(other.top - figure.top) < _ROWS_AWAY * figure.size
        and other.x0 < figure.x1
        and figure.x0 < other.x1
        and kind_of(other.text) is TextType.FIGURE
        for other in words
    )
