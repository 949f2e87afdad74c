"""A table's filled cells by row and by position, for the passes that work out its structure."""

from bisect import bisect_right

from crossfoot.core.documents import Cell, Table
from crossfoot.core.lexicon.terms import is_total
from crossfoot.ingest.structure.notation import plain


class Layout:
    """Unlike `Grid` it leaves out blank cells, and costs nothing for the area of a span."""

    def __init__(self, table: Table) -> None:
        filled = [cell for cell in table.cells if cell.missing or cell.text.strip()]
        self.row_count = max((cell.row + cell.rowspan for cell in filled), default=0)
        self.column_count = max((cell.column + cell.colspan for cell in filled), default=0)
        self.starting: list[list[Cell]] = [[] for _ in range(self.row_count)]
        self.covering: list[list[Cell]] = [[] for _ in range(self.row_count)]
        for cell in sorted(filled, key=lambda cell: cell.column):
            self.starting[cell.row].append(cell)
            for row in range(cell.row, cell.row + cell.rowspan):
                self.covering[row].append(cell)

    def at(self, row: int, column: int) -> Cell | None:
        """The filled cell that covers a position."""
        cells = self.covering[row] if row < self.row_count else []
        index = bisect_right(cells, column, key=lambda cell: cell.column) - 1
        if index >= 0 and column < cells[index].column + cells[index].colspan:
            return cells[index]
        return None

    def headings(self, column: int, header_rows: int) -> list[str]:
        """The texts above a column, from the top, in lower case."""
        cells = (self.at(row, column) for row in range(min(header_rows, self.row_count)))
        return list(dict.fromkeys(words(cell) for cell in cells if cell))

    def heading(self, column: int, header_rows: int) -> str:
        """The lowest text above a column, if there is one."""
        return "".join(self.headings(column, header_rows)[-1:])

    def labels(self, row: int, header_cols: int) -> list[str]:
        """The texts before a row, from the left, in lower case."""
        return [words(cell) for cell in self.covering[row] if cell.column < header_cols]

    def is_total(self, row: int) -> bool:
        """Whether any text in a row calls it a total."""
        return any(is_total(cell.text) for cell in self.covering[row] if not cell.number)


def words(cell: Cell) -> str:
    return plain(cell.text).lower()
