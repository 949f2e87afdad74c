"""The rows of a table's body as lines of an outline: a label, and the clues to its depth."""

import re
from dataclasses import dataclass

from crossfoot.core.documents import Cell, Table
from crossfoot.ingest.structure.kinds import is_band
from crossfoot.ingest.structure.layout import Layout, words
from crossfoot.ingest.structure.numbers import plain
from crossfoot.ingest.structure.vocabulary import OF_WHICH, TOTAL

_NUMBERING = re.compile(
    r"(?P<open>\(?)(?P<mark>\d{1,2}(?:\.\d{1,2})*|[IVX]{1,4}|[ivx]{1,4}|[A-Za-z]|[一二三四五六七八九十]+)"
    r"(?P<close>\)|、|\.(?!\w\.|\d)|(?<=\.\d)(?= )|(?<=\.\d\d)(?= ))(?! ?(?:%|to |or |and |-))"
)
_BULLET = re.compile(r"[-•·▪◦] ?[^\W\d]")


@dataclass(slots=True)
class Line:
    cell: Cell
    text: str  # in lower case
    depth: tuple[int, int]  # the label's column, then its indent
    values: list[Cell]  # none for a heading
    is_band: bool = False  # a heading over the columns of values
    ruled: bool = False
    numbering: str = ""  # the style of its number, such as "(a)" for both `(b)` and `(c)`
    is_total: bool = False
    is_of_which: bool = False
    leads: bool = False  # the lines after it, at its own depth, belong to it
    heads_sections: bool = False  # a section's heading, directly above another
    opens_section: bool = False  # nothing but totals stands between it and its heading

    @property
    def has_values(self) -> bool:
        return bool(self.values) or (self.cell.rowspan > 1 and not self.is_band)

    @property
    def style(self) -> tuple[bool, bool, bool]:
        return self.cell.bold, self.cell.italic, self.cell.text.isupper()


def read_lines(table: Table, layout: Layout) -> list[Line]:
    """A line for each row whose first label has no parent yet, and for each band."""
    lines = []
    last_marks: dict[str, str] = {}
    # Among labels such as "+ Purchases" and "= Stock", a leading dash is a minus.
    bullets = not any(row[0].text.startswith(("+ ", "= ")) for row in layout.starting if row)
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
                    ruled=any(cell.rule_above for cell in values),
                    numbering=_numbering(label, last_marks),
                    is_total=TOTAL.search(text) is not None,
                    is_of_which=OF_WHICH.match(text) is not None,
                )
            )
    return lines


def _indent(label: Cell, text: str, bullets: bool) -> int:
    """Typed spaces and bullets count too, though for less than a level of real indent."""
    spaces = len(label.text) - len(label.text.lstrip())
    return 100 * label.indent + spaces // 2 + bool(bullets and _BULLET.match(text))


def _numbering(label: Cell, last_marks: dict[str, str]) -> str:
    match = _NUMBERING.match(plain(label.text))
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
