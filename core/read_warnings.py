"""Warnings about how a file was read, and how far each lowers the confidence in a cell."""

from collections.abc import Iterable
from typing import Literal, Self, get_args

WarningKind = Literal[
    "ocr",
    "undecodable",
    "two_figures",
    "clipped",
    "decimal_mark",
    "odd_figure",
    "shifted_fields",
    "missing_value",
    "computed_value",
    "repaired",
    "unread",
    "continued",
    "other",
]

# The most confidence that a warning leaves its cells. These rank doubts; they are not fitted.
CONFIDENCE: dict[WarningKind, float] = {
    "undecodable": 0.0,
    "missing_value": 0.0,
    "two_figures": 0.3,
    "clipped": 0.3,
    "shifted_fields": 0.3,
    "decimal_mark": 0.5,
    "other": 0.5,
    "ocr": 0.8,
    "repaired": 0.8,
    "continued": 0.8,
}


def known_kind(name: str) -> WarningKind:
    return next((kind for kind in get_args(WarningKind) if kind == name), "other")


class ReadWarning(str):
    """A message, which also knows its kind and its place.

    A table's warning names `cells`, and a document's `pages`. With none, it is about the whole.
    """

    kind: WarningKind
    cells: tuple[str, ...]
    pages: tuple[int, ...]

    def __new__(
        cls,
        message: str,
        kind: WarningKind = "other",
        *,
        cells: Iterable[str] = (),
        pages: Iterable[int] = (),
    ) -> Self:
        warning = super().__new__(cls, message)
        warning.kind, warning.cells, warning.pages = kind, tuple(cells), tuple(pages)
        return warning
