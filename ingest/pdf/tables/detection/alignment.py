"""Regions from figures that stand under one another, with or without rules."""

from collections.abc import Iterator
from statistics import median, median_low

from crossfoot.ingest.pdf.tables.detection.growth import grow
from crossfoot.ingest.pdf.tables.phrases import Line, Phrase, group_lines
from crossfoot.ingest.pdf.tables.regions import PageText, Region
from crossfoot.ingest.pdf.tables.wording import TextType, is_list_mark

LONGEST_GAP = 10  # ems between two rows of figures


def find_aligned(text: PageText) -> Iterator[Region]:
    """Candidates from the top. One that the caller claims is not offered again in parts."""
    lines = group_lines(phrase for phrase in text.phrases if phrase not in text.claimed)
    line_of = {phrase: line for line in lines for phrase in line}
    rows = [row for line in lines for row in _rows(line)]
    tried: set[Phrase] = set()
    for position, row in enumerate(rows):
        if row[-1] in tried or not text.is_free(row):
            continue
        stack = _stack(row, rows[position + 1 :], text)
        x0, x1 = _lane(stack, line_of, text)
        whole = [[p for p in line_of[part[-1]] if p.x1 > x0 and p.x0 < x1] for part in stack]
        if len(whole[0]) < 2:
            continue
        region = grow(Region(whole[:1]), text, (x0, x1), [line for line in whole if line[1:]])
        tried.update(phrase for phrase in region.phrases if phrase.middle >= row[0].top)
        yield region


def _rows(line: Line) -> Iterator[Line]:
    """Each label of the line with the figures that follow it."""
    row: Line = []
    for phrase in line:
        if phrase.kind is TextType.TEXT:
            if _has_figures(row):
                yield row
            row = []
        row.append(phrase)
    if _has_figures(row):
        yield row


def _has_figures(row: Line) -> bool:
    return any(phrase.kind is TextType.FIGURE for phrase in row[1:])


def _stack(first: Line, later: list[Line], text: PageText) -> list[Line]:
    """The rows whose figures stand under those of the first, down to the next running text."""
    stack = [first]
    x0, x1 = first[1].x0, first[-1].x1
    for row in later:
        above = stack[-1][-1]
        if row[0].top - above.bottom > LONGEST_GAP * above.size:
            break
        if row[-1].x1 < x0 or row[1].x0 > x1 or row[0].top < above.middle or not text.is_free(row):
            continue
        between = text.touching(x0, above.bottom, x1, row[0].top)
        if any(phrase.x0 < x0 and phrase.width > 15 * phrase.size for phrase in between):
            break
        stack.append(row)
        x0, x1 = min(x0, row[1].x0), max(x1, row[-1].x1)
    return stack


def _lane(stack: list[Line], line_of: dict[Phrase, Line], text: PageText) -> tuple[float, float]:
    """The table's left and right edge: it takes in what most of its rows have beside them."""
    x0, x1 = _left_edge(stack), max(row[-1].x1 for row in stack)
    lines = [[p for p in line_of[row[-1]] if p not in text.claimed] for row in stack]
    while True:
        left = [beside for line in lines if (beside := [p for p in line if p.x1 <= x0])]
        if not _is_column([rest[-1] for rest in left], stack, text) or _are_two_tables(left, stack):
            break
        x0 = min(rest[-1].x0 for rest in left)
    while True:
        right = [beside for line in lines if (beside := [p for p in line if p.x0 >= x1])]
        if not _is_column([rest[0] for rest in right], stack, text) or _are_two_tables(
            stack, right
        ):
            break
        x1 = max(rest[0].x1 for rest in right)
    first, last = stack[0][0], stack[-1][0]
    margin = 3 * first.size
    beside = text.touching(x0 - margin, first.top - margin, x0, last.bottom)
    if all(row[0].is_value for row in stack) and all(len(p.words) < 3 for p in beside):
        x0 -= margin  # the first heading may be centred where its figures are flush right
    return x0, x1


def _left_edge(stack: list[Line]) -> float:
    """Where the labels start. Beside an unlabelled total, the next column's text is no label."""
    usual_start = median_low(row[0].x0 for row in stack)
    return min(row[0].x0 for row in stack if row[0].x1 >= usual_start)


def _is_column(beside: list[Phrase], stack: list[Line], text: PageText) -> bool:
    """Whether phrases beside the rows are cells, and not the next column of the page."""
    if len(beside) < max(2, 0.6 * len(stack)) or all(is_list_mark(p.text) for p in beside):
        return False
    if median(len(phrase.words) for phrase in beside) < 5:
        return True
    x0, x1 = min(phrase.x0 for phrase in beside), max(phrase.x1 for phrase in beside)
    around = text.touching(x0, beside[0].top - 4 * beside[0].size, x1, beside[0].top)
    return not any(x0 - 2 < p.x0 and p.x1 < x1 + 9 and len(p.words) >= 5 for p in around)


def _are_two_tables(left: list[Line], right: list[Line]) -> bool:
    """Whether amounts are followed by labels with amounts of their own."""
    amounts = [row[-1] for row in left if len(row) > 1 and row[-1].is_value]
    labels = [row[0].text for row in right if len(row) > 1 and row[1].is_value]
    if len(amounts) < 0.6 * len(left) or len(labels) < 0.6 * len(right):
        return False
    wordy = sum(sum(map(str.isalpha, label)) > 3 for label in labels) > len(labels) / 2
    long = median(len(amount.text) for amount in amounts) > 2
    return wordy and long and len(set(labels)) > 0.8 * len(labels)
