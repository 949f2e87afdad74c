"""The one wording of a comparison, for the terminal, Python and the dashboard."""

from collections import Counter

from crossfoot.core.comparison import Change, Comparison, Figure, Progress
from crossfoot.core.display.wording import name_page

STATUSES: dict[Progress, str] = {
    "new": "new",
    "open": "still open",
    "dismissed": "dismissed",
    "unchecked": "no longer checked",
    "cleared": "cleared",
}


def summarise(comparison: Comparison) -> str:
    counts = comparison.counts
    figures = ", ".join(f"{counts[it]:,} {it}" for it in ("changed", "added", "removed"))
    lines = [f"Figures in tables: {figures}, {comparison.unchanged:,} unchanged."]
    for kind, name in (("finding", "Findings"), ("query", "Queries")):
        found = Counter(it.status for it in comparison.findings if it.finding.kind == kind)
        told = (it for it in STATUSES if found[it] or it in ("new", "open", "cleared"))
        if found or kind == "finding":
            lines.append(f"{name}: {', '.join(f'{found[it]:,} {STATUSES[it]}' for it in told)}.")
    if comparison.gaps:
        lines.insert(0, f"Incomplete, so there may be other changes: {'; '.join(comparison.gaps)}.")
    return "\n".join(lines)


def as_printed(change: Change) -> tuple[str, str]:
    """Old and new, each with its scale and currency where the two drafts state different ones."""
    old, new = change.old, change.new
    if not (old and new):
        return old.printed if old else "", new.printed if new else ""

    def told(own: Figure, other: Figure) -> str:
        scale = f"× {own.scale:,}" if own.scale and other.scale not in (None, own.scale) else ""
        if own.printed != other.printed:
            has_suffix = own.printed[-1:].isalpha()
            return own.printed if has_suffix else f"{own.printed} {scale}".strip()
        currency = own.currency if other.currency not in (None, own.currency) else None
        unit = own.unit if own.unit != other.unit else own.labels
        return f"{own.printed} {' '.join(filter(None, (scale, currency))) or f'[{unit}]'}"

    return told(old, new), told(new, old)


def name_place(figure: Figure) -> str:
    """Its page or sheet, and its table."""
    where = name_page(figure.page, figure.page_label) or figure.sheet
    return ", ".join(filter(None, (where, figure.caption or f"table {figure.position + 1}")))


def name_cell(figure: Figure) -> str:
    return f"{figure.labels} ({figure.sheet_ref or figure.cell})".strip()
