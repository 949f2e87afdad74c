"""Drawing what the reader saw on a page, which needs no database."""

from pathlib import Path

from crossfoot.ingest.options import ReadOptions


def draw(
    path: Path, page: int, output: Path, password: str | None, pdf_reader: str, force: bool
) -> list[str]:
    """Writes a PNG file, and returns a line for each table and each region that was left out."""
    from crossfoot.exports.page_drawing import draw_page

    return draw_page(path, page, output, ReadOptions(password, pdf_reader), force)
