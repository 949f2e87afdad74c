"""How many findings and queries there are, in the same words and colours on every page."""

from html import escape

from crossfoot.core.rows import Row
from crossfoot.dashboard.components import addresses
from crossfoot.dashboard.components.markup import Badge, Html, inline
from crossfoot.output.terminal import counted


def badges(row: Row) -> dict[str, Badge]:
    """Those of a row's counts that aren't 0, by the views of the Findings page that list them."""
    every = {
        "open": (row["findings"], Badge(counted(row["findings"], "finding"), "bad")),
        "queries": (row["queries"], Badge(counted(row["queries"], "query"), "query")),
        "dismissed": (row["dismissed"], Badge(f"{row['dismissed']:,} dismissed")),
    }
    return {view: badge for view, (count, badge) in every.items() if count}


def linked(row: Row, document_id: str, *views: str) -> Html | None:
    links = [
        f'<a href="{escape(review(document_id, view))}">{inline(badge)}</a>'
        for view, badge in badges(row).items()
        if view in views
    ]
    return Html(" ".join(links)) if links else None


def review(document_id: str, view: str) -> str:
    show = None if view == "open" else view
    return addresses.of_page("findings", document=document_id, show=show)
