"""Pictures of the pages that a stored table was printed on."""

from collections.abc import Collection
from dataclasses import dataclass, field
from functools import lru_cache
from pathlib import Path
from typing import TYPE_CHECKING

from crossfoot.core.display.excerpts import extent_of, pages_of, rows_around, turns_of, widened
from crossfoot.core.documents import Cell, Table
from crossfoot.core.errors import LockedError, NoImageError, RefusedFileError, UsageError
from crossfoot.core.files import sha256_of
from crossfoot.core.grouping import consecutive
from crossfoot.core.locations import Box
from crossfoot.ingest.pdf.backends.refusals import locked
from crossfoot.library.uploads import is_upload, locate

if TYPE_CHECKING:
    from crossfoot.graph.database import Database
    from crossfoot.ingest.pdf.backends.rendering import Picture

_MARGIN = 10  # points beside a table
_ROOM_FOR_CAPTION = 50


@dataclass(frozen=True, slots=True)
class Original:
    """The file that a document was read from, as it was then. Its methods draw its pages."""

    source: str
    path: Path
    sha256: str
    password: str | None = field(default=None, repr=False)

    def check_opens(self) -> None:
        _picture(self, 1, (0, 0, 2, 2), 0)

    def whole_page(self, table: Table, page: int) -> "Picture":
        """A picture of the page, turned so that the table is upright."""
        return _picture(self, page, None, -turns_of(_cells_on(page, table)) % 4)

    def around_table(self, table: Table, page: int) -> "Picture":
        """The table's part of one page, with room for its caption and notes."""
        cells = _cells_on(page, table)
        turns = -turns_of(cells) % 4
        return _picture(
            self, page, widened(extent_of(cells), turns, 2 * _MARGIN, _ROOM_FOR_CAPTION), turns
        )

    def crops(self, table: Table, refs: Collection[str]) -> list["Picture"]:
        """Strips across the table: its headers, and the rows around these cells."""
        wanted = rows_around(table, refs)
        marked_pages = {table.page_of(it) for it in table.cells if it.ref in refs}
        pictures = []
        for page in pages_of(table):
            cells = _cells_on(page, table)
            if page not in marked_pages and page != table.page:
                continue
            turns, whole = -turns_of(cells) % 4, extent_of(cells)
            for run in consecutive(wanted):
                if strip := [
                    it for it in cells if it.row in run and it.row + it.rowspan <= run.stop
                ]:
                    box = widened(_across(extent_of(strip), whole, turns), turns, _MARGIN, 1.5)
                    pictures.append(_picture(self, page, box, turns))
        return pictures


def original_of(database: "Database", document_or_table_id: str) -> Original:
    for row in database.rows("documents/file_of", id=document_or_table_id):
        return Original(row["source"], locate(row["path"]), row["sha256"])
    raise UsageError("That document is no longer in the graph.")


def wants_password(cause: str) -> bool:
    """Whether a PDF that was refused for this cause would open with the right password."""
    return any(cause == locked(Path(), tried).cause for tried in (None, "a wrong one"))


def _cells_on(page: int, table: Table) -> list[Cell]:
    return [cell for cell in table.cells if cell.bbox and table.page_of(cell) == page]


def _across(strip: Box, whole: Box, turns: int) -> Box:
    if turns % 2:
        return strip[0], whole[1], strip[2], whole[3]
    return whole[0], strip[1], whole[2], strip[3]


def _picture(original: Original, page: int, part: Box | None, turns: int) -> "Picture":
    _check_unchanged(original)
    try:
        return _rendered(original, page, part, turns)
    except RefusedFileError as error:
        if wants_password(error.cause):
            cause = "that password doesn't open it" if original.password else "it is locked"
            raise LockedError(_cannot_show(original, cause)) from error
        raise NoImageError(_cannot_show(original, error.cause)) from error


@lru_cache(maxsize=128)
def _rendered(original: Original, page: int, part: Box | None, turns: int) -> "Picture":
    from crossfoot.ingest.pdf.backends.rendering import render

    return render(original.path, page, part, turns, original.password)


def _check_unchanged(original: Original) -> None:
    """Marks on another version of the file would point at the wrong figures."""
    uploaded = is_upload(str(original.path))
    try:
        status = original.path.stat()
        is_pdf, sha256 = _examined(original.path, status.st_size, status.st_ctime_ns)
    except FileNotFoundError:
        moved = f"the file is no longer at {original.path}. Add it again from its new place"
        cause = "the library's copy of the file is gone. Add it again" if uploaded else moved
    except OSError as error:
        cause = f"{'its copy' if uploaded else original.path} can't be opened ({error.strerror})"
    else:
        if is_pdf and sha256 == original.sha256:
            return
        changed = "the file has changed since it was read. Add it again"
        cause = changed if is_pdf else f"{original.path.name} is no PDF"
    raise NoImageError(_cannot_show(original, cause))


def _cannot_show(original: Original, cause: str) -> str:
    return f"The pages of {original.source} can't be shown: {cause}."


@lru_cache(maxsize=256)
def _examined(path: Path, size: int, changed_at: int) -> tuple[bool, str]:
    """The size and the time are there to outdate the cache."""
    with path.open("rb") as file:
        return b"%PDF" in file.read(4096), sha256_of(path)
