"""Pages drawn as text, so that a test shows the layout that it is about.

A character is 4 points wide and the font's size is 10, so three spaces part two columns. A line of
`=` and `+` is a horizontal rule and takes little height, and `|` is a vertical one. A word with `*`
in front is bold, and what follows `^` is raised. A line that starts with `~` is set half a line up,
and so is the next one. Words are drawn line by line.
"""

import re
from textwrap import dedent

from crossfoot.ingest.pdf.page.elements import Page, Rule, Word
from crossfoot.ingest.pdf.tables.finder import find_tables

WIDTH, SIZE, PITCH, MARGIN = 4, 10, 12, 80


def typeset(drawing):
    page = Page(1, 800, 800)
    top = MARGIN
    for line in dedent(drawing).strip("\n").splitlines():
        is_rule = "=" in line and not line.strip("=+| ")
        between = line.startswith("~")
        top -= PITCH / 2 if between else 0
        height = 3 if is_rule else PITCH
        for bar in re.finditer(r"[|+]" if is_rule else r"\|", line):
            x = MARGIN + (bar.start() + 0.5) * WIDTH
            page.vertical_rules.append(Rule(x, top - 1, x, top - 1 + height))
        if is_rule:
            for run in re.finditer(r"[=+]{2,}", line):
                page.horizontal_rules.append(Rule(_x(run.start()), top, _x(run.end()), top))
        else:
            for token in re.finditer(r"[^\s|~]+", line):
                page.words += _words(token[0], token.start(), top)
        top += height / 2 if between else height
    return page


def _x(position):
    return MARGIN + position * WIDTH


def _words(token, start, top):
    bold = token.startswith("*") and len(token) > 1
    text, _, mark = token[bold:].partition("^")
    x0, x1 = _x(start), _x(start + len(text))
    words = [Word(text, x0, top, x1, top + SIZE, SIZE, bold=bold)]
    if mark:
        end = x1 + 3 * len(mark)
        words.append(Word(mark, x1, top - 1, end, top + 5, 6, raised=True, space_before=False))
    return words


def rows(table):
    """Each row as its cells between bars, with a span as `<rows x columns>`."""
    cells = {(cell.row, cell.column): cell for cell in table.cells}
    return [
        "|".join(_shown(cells.get((row, column))) for column in range(table.column_count))
        for row in range(table.row_count)
    ]


def _shown(cell):
    if cell is None:
        return ""
    spans = (cell.rowspan, cell.colspan) != (1, 1)
    return f"{cell.text}<{cell.rowspan}x{cell.colspan}>" if spans else cell.text


def tables_of(drawing):
    return find_tables(typeset(drawing))


def grid_of(drawing):
    """The rows of the page's only table."""
    (table,) = tables_of(drawing)
    return rows(table)
