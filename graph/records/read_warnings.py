"""The warnings of a document or a table as its properties: parallel lists, one entry for each."""

from crossfoot.core.read_warnings import ReadWarning
from crossfoot.core.rows import Row


def warning_properties(warnings: list[ReadWarning]) -> Row:
    return {
        "warnings": [str(it) for it in warnings],
        "warning_kinds": [it.kind for it in warnings],
        "warning_cells": [" ".join(it.cells) for it in warnings],
        "warning_pages": [" ".join(map(str, it.pages)) for it in warnings],
    }


def warnings_from(properties: Row) -> list[ReadWarning]:
    """Formats 1 and 2 kept the messages alone."""
    if len(properties.get("warning_kinds", ())) != len(properties["warnings"]):
        return [ReadWarning(message) for message in properties["warnings"]]
    names = ("warnings", "warning_kinds", "warning_cells", "warning_pages")
    lists = [properties.get(name, ()) for name in names]
    return [
        ReadWarning(message, kind, cells=cells.split(), pages=map(int, pages.split()))
        for message, kind, cells, pages in zip(*lists, strict=True)
    ]
