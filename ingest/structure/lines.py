"""The rows of a table's body as lines of an outline: a label, and the clues to its depth."""

import re
import unicodedata
from dataclasses import dataclass
from itertools import groupby

from crossfoot.core.documents import Cell, Table
from crossfoot.core.lexicon.matcher import pattern
from crossfoot.core.lexicon.terms import is_total
from crossfoot.ingest.structure.kinds import is_band
from crossfoot.ingest.structure.layout import Layout, words
from crossfoot.ingest.structure.vocabulary import OF_WHICH

_NUMBERING = pattern(
    r"(?P<open>\(?)(?P<mark>\d{1,2}(?:\.\d{1,2})*|[IVX]{1,4}|[ivx]{1,4}|[A-Za-z]|[一二三四五六七八九十]+)"
    r"(?P<close>\)|、|\.(?!\w\.|\d)|(?<=\.\d)(?= )|(?<=\.\d\d)(?= ))"
    r"(?! ?(?:[-%]|(?![A-Z])(?:<grammar.range>|<grammar.conjunction>) ))"
)
_BLANKS_OF_A_FORM = 4
_FIRST_NUMBER = re.compile(r"\(?(?:(?:\d+\.)*1|[aiⅰ一])(?:[)、 ]|\.(?!\d))")
_BULLET = re.compile(r"[-•·▪◦] ?[^\W\d]")


@dataclass(slots=True)
class Line:
    cell: Cell
    text: str  # in lower case
    depth: tuple[int, int]  # the label's column, then its indent
    values: list[Cell]  # none for a heading
    is_band: bool = False  # a heading over the columns of values
    is_header: bool = False  # it names the columns again, so the outline starts anew
    is_blank_item: bool = False  # an item of a form that has no values this time
    ruled: bool = False
    numbering: str = ""  # the style of its number, such as "(a)" for both `(b)` and `(c)`
    is_total: bool = False
    is_of_which: bool = False
    leads: bool = False  # the lines after it, at its own depth, belong to it
    heads_sections: bool = False  # a section's heading, directly above another
    opens_section: bool = False  # nothing but totals stands between it and its heading

    @property
    def has_values(self) -> bool:
        spans_rows = self.cell.rowspan > 1 and not self.is_band
        return bool(self.values) or spans_rows or self.is_blank_item

    @property
    def starts_numbering(self) -> bool:
        return _FIRST_NUMBER.match(self.text) is not None

    @property
    def style(self) -> tuple[bool, bool, bool]:
        return self.cell.bold, self.cell.italic, self.cell.text.isupper()


def read_lines(table: Table, layout: Layout) -> list[Line]:
    """A line for each row whose first label has no parent yet, and for each band."""
    lines = []
    last_marks: dict[str, str] = {}
    # Among labels such as "+ Purchases" and "= Stock", a leading dash is a minus.
    bullets = not any(row[0].text.startswith(("+ ", "= ")) for row in layout.starting if row)
    headings = {cell.text for row in layout.starting[: table.header_rows] for cell in row}
    for row in layout.starting[table.header_rows :]:
        labels = [cell for cell in row if cell.column < table.header_cols]
        values = row[len(labels) :]
        if not labels:
            if is_band(values):
                lines.append(Line(values[0], words(values[0]), (-1, 0), [], is_band=True))
        elif labels[0].parent is None:
            label, text = labels[0], words(labels[0])
            lines.append(
                Line(
                    label,
                    text,
                    depth=(label.column, _indent(label, text, bullets)),
                    values=[] if is_band(values) else values,
                    is_header=len(values) > 1
                    and all(c.text in headings and not c.number for c in values),
                    ruled=any(cell.rule_above for cell in values),
                    numbering=_numbering(label, last_marks),
                    is_total=is_total(text),
                    is_of_which=OF_WHICH.match(text) is not None,
                )
            )
    _mark_blank_items(lines)
    return lines


def _mark_blank_items(lines: list[Line]) -> None:
    """Statutory forms list every item, so that a row without values needn't head a section."""
    runs = groupby(lines, key=lambda line: _may_be_blank_item(line) and line.depth)
    if any(depth and len(list(run)) >= _BLANKS_OF_A_FORM for depth, run in runs):
        for line in lines:
            line.is_blank_item = _may_be_blank_item(line)


def _may_be_blank_item(line: Line) -> bool:
    return not (line.values or line.is_band or line.cell.bold or line.text.endswith(":"))


def _indent(label: Cell, text: str, bullets: bool) -> int:
    """Typed spaces and bullets count too, though for less than a level of real indent."""
    spaces = len(label.text) - len(label.text.lstrip())
    return 100 * label.indent + spaces // 2 + bool(bullets and _BULLET.match(text))


def _numbering(label: Cell, last_marks: dict[str, str]) -> str:
    match = _NUMBERING.match(unicodedata.normalize("NFKC", label.text).lstrip())
    if match is None:
        return ""
    mark = match["mark"]
    if mark[0].isdigit():
        return f"{match['open']}{'1' * (mark.count('.') + 1)}{match['close'].strip('.')}"
    if not mark.isascii():
        return f"{match['open']}一{match['close']}"
    letter, roman = ("A", "I") if mark.isupper() else ("a", "i")
    follows_letter = len(mark) == 1 and last_marks.get(letter) == chr(ord(mark) - 1)
    kind = roman if set(mark.lower()) <= set("ivx") and not follows_letter else letter
    last_marks[kind] = mark
    return f"{match['open']}{kind}{match['close']}"
