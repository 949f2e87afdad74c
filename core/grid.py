"""Finding a table's cells by position, and the headers that name them."""

from crossfoot.core.documents import Cell, Table


class Grid:
    """An index of a table as it is now. Make another after moving or adding cells."""

    def __init__(self, table: Table) -> None:
        self.table = table
        self._by_ref = {cell.ref: cell for cell in table.cells}
        self._by_position = {
            (row, column): cell
            for cell in table.cells
            for row in range(cell.row, cell.row + cell.rowspan)
            for column in range(cell.column, cell.column + cell.colspan)
        }

    def __getitem__(self, ref: str) -> Cell:
        return self._by_ref[ref]

    def at(self, row: int, column: int) -> Cell | None:
        """The cell that covers a position, by its span too."""
        return self._by_position.get((row, column))

    def row_headers(self, row: int) -> list[Cell]:
        """The filled cells of the header columns in this row, from the left."""
        return _filled([self.at(row, column) for column in range(self.table.header_cols)])

    def column_headers(self, column: int) -> list[Cell]:
        """The filled cells of the header rows in this column, from the top."""
        return _filled([self.at(row, column) for row in range(self.table.header_rows)])

    def row_label(self, row: int) -> str:
        return " ".join(header.text for header in self.row_headers(row))

    def column_label(self, column: int) -> str:
        return " ".join(header.text for header in self.column_headers(column))

    def headings(self, cell: Cell) -> list[str]:
        """All that names a cell: its row's and its column's headers, and those above them."""
        found = {it.ref: it for it in self.row_headers(cell.row) + self.column_headers(cell.column)}
        for header in list(found.values()):
            while header.parent and header.parent not in found:
                header = self[header.parent]
                found[header.ref] = header
        return [header.text for header in found.values()]


def _filled(cells: list[Cell | None]) -> list[Cell]:
    """The cells with text, and a spanning cell only once."""
    return list({id(cell): cell for cell in cells if cell and cell.text}.values())
