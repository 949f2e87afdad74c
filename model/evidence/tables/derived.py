"""Lines that are worked out from other scores: averages and improvements."""

from collections import Counter
from collections.abc import Collection

from crossfoot.core.lexicon.matcher import pattern
from crossfoot.model.evidence.identity.names import is_cited, is_own
from crossfoot.model.evidence.tables.levels import Header, Layout, Level

_ONLY_A_DIFFERENCE = pattern(r"(?!<non_score.improved> \w)<non_score.plain_difference>|[Δδ∆]")
_OVER_RUNS = pattern(r"(?i)<~non_score.over_runs>|std\b.*|.*\bCI")


def derived_headers(layout: Layout, of_methods: Collection[Level]) -> set[Header]:
    """The headers of such lines, by their wording or by the formulas that explain their figures."""
    explained = {
        formula.cell
        for formula in layout.table.formulas
        # Scores that repeat from block to block satisfy a + b - c by accident.
        if formula.status == "holds" and not (formula.cells("minus") and len(formula.operands) > 2)
    }
    figures = Counter(header for slot in layout.slots for header in slot.headers)
    computed = Counter(
        header for slot in layout.slots if slot.cell.ref in explained for header in slot.headers
    )
    return {
        header
        for header, count in figures.items()
        if _is_derived(header, count, computed[header], header.level in of_methods)
    }


def _is_derived(header: Header, figures: int, computed: int, among_methods: bool) -> bool:
    label, beside = header.label, header.level.headers
    if is_cited(header.text) or label.kind == "metric":
        return False
    if label.kind == "difference":
        return not among_methods or bool(_ONLY_A_DIFFERENCE.search(label.name))
    if label.kind == "summary":
        # "Mean" is also a baseline, which papers list first, and beside "Std" the score itself.
        is_baseline = among_methods and header is not beside[-1]
        over_runs = any(_OVER_RUNS.fullmatch(other.text) for other in beside)
        return 2 * computed > figures or not (is_baseline or over_runs)
    return computed == figures >= 3 and not (is_own(header.text) or label.metric)
