"""HTML for the pages. Every text from a document passes through `escape` here.

Streamlit's own text elements and labels read Markdown, in which a document could load an image or
forge a link, so they get such text only through `as_label`.
"""

import re
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from decimal import Decimal
from html import escape
from typing import Literal

_MOST_COLUMNS_ON_A_PHONE = 5


@dataclass(frozen=True, slots=True)
class Link:
    text: str
    address: str


@dataclass(frozen=True, slots=True)
class Figure:
    """Text that is set like a number."""

    text: str | Link


@dataclass(frozen=True, slots=True)
class Badge:
    text: str
    kind: Literal["good", "bad", "warn", "query", "plain"] = "plain"


@dataclass(frozen=True, slots=True)
class Html:
    """Markup that was made here, with its text escaped already."""

    markup: str


def as_label(text: str) -> str:
    """Text that Markdown shows as it is.

    Streamlit finds addresses, `:smile:` and `->` after it has undone the backslashes, so an
    invisible word joiner breaks those up.
    """
    text = re.sub(r"(?i)(?<=www)\.|[:@]|(?<=[<>~-])[-=>]", "\N{WORD JOINER}\\g<0>", text)
    return re.sub(r"[!-/:-@\[-`{-~]", r"\\\g<0>", " ".join(text.split()))


def as_percentage(share: float) -> str:
    """A share in percent, to two significant digits, and never with an exponent."""
    return f"{Decimal(f'{share * 100:.2g}'):,f}%"


def shortened(text: str, length: int) -> str:
    return text if len(text) <= length else text[: length - 1].rstrip() + "…"


def paragraph(text: str, kind: str = "note") -> str:
    return f'<p class="{kind}">{escape(text)}</p>'


def listing(
    headings: Sequence[str | Html],
    rows: Iterable[Sequence[object]],
    row_classes: Sequence[str] = (),
) -> str:
    rows = list(rows)
    classes = row_classes or [""] * len(rows)
    kinds = [
        "figure" if any(isinstance(row[at], int | float | Figure) for row in rows) else "words"
        for at in range(len(headings))
    ]
    head = "".join(
        f'<th class="{kind}">{inline(it)}</th>' for it, kind in zip(headings, kinds, strict=True)
    )
    # On a phone a wide listing's rows become cards, in which each value has its heading.
    names = [escape(it) if isinstance(it, str) else "" for it in headings]
    body = "".join(
        f'<tr class="{row_class}">'
        + "".join(
            f'<td class="{kind}" data-heading="{name}">{inline(it)}</td>'
            for it, kind, name in zip(row, kinds, names, strict=True)
        )
        + "</tr>"
        for row, row_class in zip(rows, classes, strict=True)
    )
    look = "listing wide" if len(headings) > _MOST_COLUMNS_ON_A_PHONE else "listing"
    return f'<div class="scrolls"><table class="{look}"><tr>{head}</tr>{body}</table></div>'


def inline(value: object) -> str:
    match value:
        case Link(text, address):
            return f'<a href="{escape(address)}">{escape(text)}</a>'
        case Badge(text, kind):
            return f'<span class="badge {kind}">{escape(text)}</span>'
        case Figure(text):
            return inline(text)
        case Html(markup):
            return markup
        case int() if not isinstance(value, bool):
            return f"{value:,}"
    return "" if value is None else escape(str(value))
