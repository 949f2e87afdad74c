"""Each cell's confidence of reading, from the warnings that name it or its page."""

from collections.abc import Callable, Iterable
from typing import TypeVar

from crossfoot.core.documents import Document
from crossfoot.core.read_warnings import CONFIDENCE, ReadWarning

Place = TypeVar("Place")


def lower_confidence(document: Document) -> None:
    on_page = _least(document.warnings, lambda warning: warning.pages)
    for table in (table for table in document.tables if on_page or table.warnings):
        in_cell = _least(table.warnings, lambda warning: warning.cells or ("",))
        for cell in table.cells:
            page = on_page.get(table.page_of(cell) or 0, 1)
            cell.confidence = min(
                cell.confidence, page, in_cell.get(cell.ref, 1), in_cell.get("", 1)
            )


def _least(
    warnings: list[ReadWarning], places: Callable[[ReadWarning], Iterable[Place]]
) -> dict[Place, float]:
    least: dict[Place, float] = {}
    for warning in warnings:
        for place in places(warning):
            least[place] = min(least.get(place, 1), CONFIDENCE.get(warning.kind, 1))
    return least
