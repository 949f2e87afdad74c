"""HTML for the pages. Every text from a document passes through `escape` here.

Streamlit's own text elements read Markdown, in which a document could load an image or forge a
link, so no such text is given to them.
"""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from html import escape
from urllib.parse import urlencode

from crossfoot.core.rows import Row
from crossfoot.core.wording import explain_finding


@dataclass(frozen=True, slots=True)
class Link:
    text: str
    table_id: str
    cell: str | None = None


@dataclass(frozen=True, slots=True)
class Figure:
    """Text that is set like a number."""

    text: str


def paragraph(text: str, kind: str = "note") -> str:
    return f'<p class="{kind}">{escape(text)}</p>'


def listing(
    headings: Sequence[str], rows: Iterable[Sequence[object]], row_classes: Sequence[str] = ()
) -> str:
    rows = list(rows)
    classes = row_classes or [""] * len(rows)
    kinds = [
        "figure" if any(isinstance(row[at], int | float | Figure) for row in rows) else "words"
        for at in range(len(headings))
    ]
    head = "".join(
        f'<th class="{kind}">{escape(it)}</th>' for it, kind in zip(headings, kinds, strict=True)
    )
    body = "".join(
        f'<tr class="{row_class}">'
        + "".join(
            f'<td class="{kind}">{_value(it)}</td>' for it, kind in zip(row, kinds, strict=True)
        )
        + "</tr>"
        for row, row_class in zip(rows, classes, strict=True)
    )
    return f'<div class="scrolls"><table class="listing"><tr>{head}</tr>{body}</table></div>'


def finding_card(finding: Row, table_id: str | None = None) -> str:
    place, *details = explain_finding(finding)
    heading = _value(Link(place, table_id, finding["cell"]) if table_id else place)
    lines = "".join(f"<div>{escape(line)}</div>" for line in details)
    return f'<div class="finding"><strong>{heading}</strong>{lines}</div>'


def _value(value: object) -> str:
    if isinstance(value, Link):
        target = {"table": value.table_id} | ({"cell": value.cell} if value.cell else {})
        return f'<a href="tables?{escape(urlencode(target))}">{escape(value.text)}</a>'
    if isinstance(value, Figure):
        return escape(value.text)
    if isinstance(value, int):
        return f"{value:,}"
    return "" if value is None else escape(str(value))
