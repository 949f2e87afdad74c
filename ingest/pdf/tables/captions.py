"""A table's caption or heading, and the line that states its unit."""

import re
from dataclasses import dataclass
from itertools import chain, takewhile
from math import inf

from crossfoot.core.documents import Cell, Table
from crossfoot.core.grouping import runs_of
from crossfoot.core.lexicon.matcher import pattern
from crossfoot.core.lexicon.terms import is_caption, is_table_caption
from crossfoot.core.lexicon.units import is_unit_line, scale_in, states_unit, unit_in
from crossfoot.core.locations import Box
from crossfoot.ingest.pdf.tables.phrases import Line, gap_between, line_text
from crossfoot.ingest.pdf.tables.regions import PageText
from crossfoot.ingest.pdf.tables.wording import join_lines, starts_midway

REACH = 160  # points above and below a table in which its caption may start
LONGEST_GAP = 4  # ems between a table and its caption
TOP_MARGIN = 0.075  # of the page's height: plain text above that is a running head
_BROKEN_WORD = re.compile(r"(\s[^\W\d_]+)-\n(?=[a-z]+\b(?!-))")
_SENTENCE_END = re.compile(r"(?<=[a-z)]{2}\.) (?=[A-Z])")
_LEAD_IN = pattern("<caption.lead_in>")
_TICK_BOXES = "□☐☑☒√"


@dataclass(frozen=True, slots=True)
class Caption:
    text: str
    gap: float  # points from the table
    key: int  # the same for one caption, whichever table it is seen from
    above: bool


def name_tables(tables: list[Table], text: PageText, page_height: float) -> None:
    """Gives each numbered caption to one table, and the other tables the heading above them."""
    offers = [
        (caption, table)
        for table in tables
        if table.bbox
        for caption in captions_near(table.bbox, text)
        if is_table_caption(caption.text)
    ]
    # A page sets its captions on one side: the side on which more of its tables find one.
    votes = sum(1 if caption.above else -1 for caption, _ in offers)
    offers.sort(key=lambda offer: (votes * (-1 if offer[0].above else 1), offer[0].gap))
    given: dict[int, Table] = {}
    for caption, table in offers:
        owner = given.get(caption.key)
        if table.caption is None and (owner is None or _side_by_side(owner, table)):
            table.caption = caption.text
            given[caption.key] = table
    for table in tables:
        if table.bbox:
            paragraphs = _paragraphs_above(table.bbox, text)
            table.unit = _unit(table, paragraphs)
            in_body = [p for p in paragraphs if not _is_running_head(p[-1], page_height)]
            table.caption = table.caption or _heading(in_body)


def captions_near(box: Box, text: PageText) -> list[Caption]:
    """The numbered captions, of tables or figures, right above and right below the box."""
    x0, top, x1, bottom = box
    captions = []
    for paragraph in _paragraphs_above(box, text)[:2]:
        if _is_numbered(paragraph[0]):
            captions.append(_caption(paragraph[0], top - paragraph[-1][0].bottom, box, text))
            break
    below = _lines_beside(text, (x0, bottom, x1, bottom + REACH))
    for paragraph in _paragraphs(below, text)[:1]:
        gap = paragraph[0][0].top - bottom
        if _is_numbered(paragraph[0]) and gap < LONGEST_GAP * paragraph[0][0].size:
            captions.append(_caption(paragraph[0], gap, box, text))
    return captions


def _caption(first: Line, gap: float, box: Box, text: PageText) -> Caption:
    """The whole caption that starts with this line, which may be wider than the table."""
    above = first[0].middle < box[1]
    x0, x1 = min(first[0].x0, box[0]), max(first[-1].x1, box[2])
    lines = _lines_beside(text, (x0, first[0].top, x1, box[1] if above else first[0].top + REACH))
    paragraph = next(iter(_paragraphs(lines, text)), [first])
    words = _BROKEN_WORD.sub(r"\1", "\n".join(map(line_text, paragraph)))
    return Caption(join_lines(words.split("\n")), gap, first[0].first, above)


def _lines_beside(text: PageText, box: Box) -> list[Line]:
    """The lines over or under a table, with their parts that hang out to the left or the right."""
    lines = text.lines(*box)
    for line in lines:
        em, middle = line[0].size, line[0].middle
        level = text.touching(-inf, middle - 0.3 * em, inf, middle + 0.3 * em)
        for phrase in sorted(level, key=lambda phrase: -phrase.x0):
            is_number = len(phrase.words) <= 3 and is_table_caption(phrase.text)
            gap = line[0].x0 - phrase.x1
            if 0 <= gap < (5 if is_number else 1.05) * em and not _is_numbered(line):
                line.insert(0, phrase)
        for phrase in sorted(level, key=lambda phrase: phrase.x0):
            if 0 <= phrase.x0 - line[-1].x1 < 1.05 * em and not is_table_caption(phrase.text):
                line.append(phrase)
    return lines


def _side_by_side(one: Table, other: Table) -> bool:
    return bool(
        one.bbox and other.bbox and one.bbox[1] < other.bbox[3] > other.bbox[1] < one.bbox[3]
    )


def _is_numbered(line: Line) -> bool:
    return is_caption(line_text(line))


def _paragraphs(lines: list[Line], text: PageText) -> list[list[Line]]:
    """The lines up to the first that belongs to a table, in paragraphs."""
    return runs_of(takewhile(text.is_free, lines), _goes_on)


def _goes_on(paragraph: list[Line], line: Line) -> bool:
    last = paragraph[-1]
    if is_unit_line(line_text(line)) and _is_numbered(paragraph[0]) and not line[0].text.islower():
        return False
    if _is_numbered(line) and not (_is_numbered(paragraph[0]) and last[-1].text[-1].isalpha()):
        return False
    if _is_numbered(paragraph[0]):
        gap, short = gap_between(last, line), paragraph[0][-1].x1 - last[-1].x1 > 4 * line[0].size
        return gap < 0.65 and not (last[-1].text.endswith(".") and (short or gap > 0.45))
    same_font = abs(last[0].size - line[0].size) < 0.6 and last[0].bold == line[0].bold
    return same_font and gap_between(last, line) < (0.9 if starts_midway(line[0].text) else 0.65)


def _paragraphs_above(box: Box, text: PageText) -> list[list[Line]]:
    """The paragraphs close above a box, the nearest first."""
    x0, top, x1, _ = box
    lines = _lines_beside(text, (x0, top - REACH, x1, top))
    start = max((at + 1 for at, line in enumerate(lines) if not text.is_free(line)), default=0)
    near: list[list[Line]] = []
    for paragraph in reversed(_paragraphs(lines[start:], text)):
        if top - paragraph[-1][0].bottom > LONGEST_GAP * paragraph[-1][0].size:
            break
        near.append(paragraph)
        top = paragraph[0][0].top
    return near


def _is_running_head(line: Line, page_height: float) -> bool:
    stands_out = line[0].bold or line[-1].text.endswith(":")
    return line[0].top < TOP_MARGIN * page_height and not stands_out


def _text_of(paragraph: list[Line]) -> str:
    return join_lines([line_text(line) for line in paragraph])


def _unit(table: Table, paragraphs: list[list[Line]]) -> str | None:
    lines = [line_text(line) for paragraph in paragraphs[:2] for line in reversed(paragraph)]
    headings = [cell.text for cell in table.cells if _heads_with_unit(cell, table)]
    if stated := next(chain(headings, filter(is_unit_line, lines)), None):
        return stated
    lead = _text_of(paragraphs[0]).rstrip(":. ") if paragraphs else ""
    aside = lead[lead.rfind("(") :]
    if aside.endswith(")") and states_unit(aside):
        return aside
    corner = (cell.text for cell in table.cells if not cell.column and cell.row < table.header_rows)
    return next(filter(None, map(unit_in, corner)), None)


def _heads_with_unit(cell: Cell, table: Table) -> bool:
    """Whether a cell gives the whole table's unit. "in %" or "Sales €m" is only its column's."""
    if cell.row > table.header_rows or not is_unit_line(cell.text):
        return False
    if cell.column == 0 or cell.colspan >= table.column_count - 1:
        return True
    return scale_in(cell.text) is not None and (
        cell.colspan > 1 or is_unit_line(cell.text, bare=True)
    )


def _heading(paragraphs: list[list[Line]]) -> str | None:
    """The title above the table, or else the sentence that leads to it."""
    for paragraph in paragraphs[:3]:
        lines = [line for line in paragraph if not is_unit_line(line_text(line))]
        lines = [line for line in lines if line[0].text[0] not in _TICK_BOXES]
        if lines and not _is_numbered(lines[0]):
            words = _text_of(lines)
            if len(lines) <= 3 and not words.endswith((".", ":")):
                return words
            sentence = _SENTENCE_END.split(words)[-1]
            if words.endswith(":") or _LEAD_IN.search(sentence):
                return sentence
    return None
