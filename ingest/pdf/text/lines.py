"""Words into lines, and lines into reading order."""

from bisect import bisect_left
from collections import Counter
from dataclasses import dataclass

from crossfoot.core.grouping import runs_of
from crossfoot.core.locations import Box
from crossfoot.ingest.pdf.page.characters import is_wide
from crossfoot.ingest.pdf.page.elements import Word

_WIDEST_SPACE = 1.2  # ems; the gutter between two columns is wider
_NARROWEST_COLUMN = 9  # ems


@dataclass(slots=True)
class Line:
    """Words that follow each other on one baseline, within one column."""

    text: str
    x0: float
    top: float
    x1: float
    bottom: float
    size: float
    bold: bool  # all of it


def words_outside(words: list[Word], boxes: list[Box]) -> list[Word]:
    for x0, top, x1, bottom in boxes:
        words = [
            word
            for word in words
            if not (top <= (word.top + word.bottom) / 2 <= bottom and x0 < word.x1 and word.x0 < x1)
        ]
    return words


def lines_outside(words: list[Word], boxes: list[Box]) -> list[Line]:
    return [_line(run) for run in _rejoined(runs_of(words_outside(words, boxes), _follows))]


def _follows(run: list[Word], word: Word) -> bool:
    last = run[-1]
    size = max(last.size, word.size)
    return (
        -0.8 * size < word.x0 - last.x1 < _WIDEST_SPACE * size
        and abs(word.bottom - last.bottom) < (0.8 if word.raised or last.raised else 0.45) * size
    )


def _rejoined(runs: list[list[Word]]) -> list[list[Word]]:
    """Some files draw a line's italics or links after the rest of the page."""
    joined: list[list[Word]] = []
    by_baseline: dict[int, list[Word]] = {}
    for run in sorted(runs, key=lambda run: run[0].x0):
        first = run[0]
        level = round(first.bottom)
        for before in filter(None, map(by_baseline.get, (level, level - 1, level + 1))):
            if -1 < first.x0 - before[-1].x1 < 0.6 * first.size:
                before += run
                break
        else:
            by_baseline[level] = run
            joined.append(run)
    return joined


def _line(words: list[Word]) -> Line:
    main = max(words, key=lambda word: len(word.text))
    text = words[0].text
    for word in words[1:]:
        text += joint(text, word.text) + word.text if word.space_before else word.text
    bold = all(word.bold for word in words)
    return Line(text, words[0].x0, main.top, words[-1].x1, main.bottom, main.size, bold)


def joint(before: str, after: str) -> str:
    return "" if is_wide(before[-1]) and is_wide(after[0]) else " "


def in_columns(lines: list[Line]) -> list[list[Line]]:
    """Stretches of single columns, in reading order. Lines across a gutter cut the page there."""
    gutter = _gutter(lines)
    if gutter is None:
        return [[_side_by_side(row) for row in rows_of(lines)]] if lines else []
    stretches: list[list[Line]] = []
    across: list[Line] = []
    left: list[Line] = []
    right: list[Line] = []
    for row in rows_of(lines):
        if any(line.x0 < gutter < line.x1 for line in row):
            stretches += in_columns(left) + in_columns(right)
            left, right = [], []
            across.append(_side_by_side(row))
        elif across and row[-1].x1 <= gutter and row[0].top - across[-1].bottom < 0.6 * row[0].size:
            across.append(_side_by_side(row))  # the short last line of a wide paragraph
        else:
            stretches += [across] if across else []
            across = []
            left += [line for line in row if line.x1 <= gutter]
            right += [line for line in row if line.x1 > gutter]
    return stretches + ([across] if across else []) + in_columns(left) + in_columns(right)


def _gutter(lines: list[Line]) -> float | None:
    """Just left of where several long lines begin, with long lines wholly on its other side."""
    long = [line for line in lines if line.x1 - line.x0 > _NARROWEST_COLUMN * line.size]
    ends = sorted(line.x1 for line in long)
    margins = Counter(round(line.x0) - 3 for line in long)
    best, gutter = 0, None
    for x, beginning in sorted(margins.items()):
        crossing = sum(line.x0 < x < line.x1 for line in long) if beginning >= 3 else len(long)
        before = bisect_left(ends, x)
        after = len(long) - before - crossing
        score = 8 * min(before, after) - crossing
        if before >= 2 and score > best:
            best, gutter = score, x
    return gutter


def rows_of(lines: list[Line]) -> list[list[Line]]:
    """Lines that stand level with each other, from the top, and each row from the left."""
    rows = runs_of(
        sorted(lines, key=lambda line: line.bottom),
        lambda row, line: line.bottom - row[0].bottom < 0.4 * min(line.size, row[0].size),
    )
    return [sorted(row, key=lambda line: line.x0) for row in rows]


def _side_by_side(row: list[Line]) -> Line:
    if len(row) == 1:
        return row[0]
    main = max(row, key=lambda line: len(line.text))
    text = " ".join(line.text for line in row)
    bold = all(line.bold for line in row)
    return Line(text, row[0].x0, main.top, row[-1].x1, main.bottom, main.size, bold)
