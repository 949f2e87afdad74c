"""The drafts of each report among the rows of the named query `documents`."""

from collections.abc import Iterable

from crossfoot.core.grouping import group_by
from crossfoot.core.rows import Row


def reports_of(documents: Iterable[Row]) -> list[list[Row]]:
    """Each report's drafts, the latest first. The reports keep the order of their latest."""
    in_order = sorted(documents, key=lambda row: not row["latest"])
    reports = group_by(in_order, lambda row: row["latest_id"]).values()
    return [sorted(drafts, key=lambda row: -row["draft"]) for drafts in reports]


def name_draft(document: Row, drafts: int) -> str:
    return f"{document['draft']} of {drafts}" if drafts > 1 else ""
