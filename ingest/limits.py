"""How much one file may hold. Past a limit it is refused before the memory is spent."""

MEGABYTE = 1024 * 1024

MAX_FILE_BYTES = 2048 * MEGABYTE
MAX_TEXT_BYTES = 256 * MEGABYTE  # CSV and HTML, which are decoded whole
MAX_UNPACKED_BYTES = 1024 * MEGABYTE  # the XML inside a workbook or a Word document
MAX_PART_BYTES = 256 * MEGABYTE  # one part that is parsed whole, as the body of a Word document
MAX_CELLS = 5_000_000  # filled cells, and the positions that their spans cover
MAX_HTML_DEPTH = 20_000  # Each tag that an old page leaves open is a level.
MAX_TABLE_DEPTH = 1_000  # Each level goes over all that lies within it.
MAX_XML_DEPTH = 256  # libxml2's own


class LimitError(Exception):
    """A file is past a limit. `read` adds the file's name."""


def check_size(size: int, limit: int, what: str) -> None:
    if size > limit:
        raise LimitError(
            f"too large: {what} is {size / MEGABYTE:,.0f} MB, and the limit is "
            f"{limit // MEGABYTE:,} MB"
        )


def too_deep(what: str, limit: int) -> LimitError:
    return LimitError(f"too large: its {what} are nested deeper than the limit of {limit:,}")


class CellBudget:
    """Counts the cells of one file as they are read."""

    def __init__(self) -> None:
        self._left = MAX_CELLS

    def spend(self, cells: int) -> None:
        self.check(cells)
        self._left -= cells

    def check(self, cells: int) -> None:
        if cells > self._left:
            raise LimitError(f"too large: it has more than the limit of {MAX_CELLS:,} cells")
