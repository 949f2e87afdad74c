"""Small invented papers for the tests of the evidence stage."""

from crossfoot.core.documents import Cell, Document, Table
from crossfoot.core.prose import paragraphs_of
from crossfoot.ingest.structure.interpret import interpret
from crossfoot.model.evidence.results import find_results


def table(rows, caption="Table 1: Results.", headers=(1, 1)):
    """`|` parts cells. `<` continues the cell on its left, `^` the one above; `!` is bold."""
    at = {}
    for row, line in enumerate(rows.strip().splitlines()):
        for column, text in enumerate(part.strip() for part in line.split("|")):
            if text == "<":
                at[row, column] = cell = at[row, column - 1]
                cell.colspan = column - cell.column + 1
            elif text == "^":
                at[row, column] = cell = at[row - 1, column]
                cell.rowspan = row - cell.row + 1
            elif text:
                at[row, column] = Cell(row, column, text.lstrip("!"), bold=text.startswith("!"))
    cells = list({id(cell): cell for cell in at.values()}.values())
    made = Table(cells, "t", *headers, headers_stated=True, caption=caption)
    interpret(made)
    return made


def paper(*tables, text=None, title=None):
    document = Document("paper.pdf", list(tables), title=title, paragraphs=paragraphs_of(text))
    find_results(document)
    return document


def results(rows, caption="Table 1: Results.", headers=(1, 1), **prose):
    """The results of a paper with one table."""
    return paper(table(rows, caption, headers), **prose).tables[0].results


def quadruples(found):
    return [
        (*(part and part.name for part in (r.method, r.dataset, r.metric)), str(r.score))
        for r in found
    ]
