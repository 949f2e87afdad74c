"""Why a PDF is refused, in the same words whichever library found out."""

from pathlib import Path

from crossfoot.core.errors import RefusedFileError

PAGE_LIMIT = 20_000


class DamagedFileError(RefusedFileError):
    """One library can't open the file. The other still might."""

    def __init__(self, path: Path) -> None:
        super().__init__(path.name, "the PDF is damaged or cut short, and can't be opened")


def locked(path: Path, password: str | None) -> RefusedFileError:
    if password:
        return RefusedFileError(path.name, "the password doesn't open this PDF")
    return RefusedFileError(path.name, "the PDF is locked; give its password with --password")


def check_page_count(path: Path, count: int) -> None:
    if count == 0:
        raise DamagedFileError(path)
    if count > PAGE_LIMIT:
        cause = f"the PDF has {count:,} pages, over the limit of {PAGE_LIMIT:,}; split it"
        raise RefusedFileError(path.name, cause)
