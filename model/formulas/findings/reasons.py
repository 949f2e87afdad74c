"""Why a failing formula is only a query, in a reader's words."""

from crossfoot.model.formulas.findings.excuses import excuse_for
from crossfoot.model.formulas.search.hypotheses import Hypothesis
from crossfoot.model.formulas.table.cues import Cue

_NOUNS = {"ratio": "ratio", "growth": "rate of change", "average": "average"}


def reason_for(hypothesis: Hypothesis) -> str:
    support = hypothesis.support
    if support.reason:
        return support.reason
    if hypothesis.cell.number and hypothesis.cell.number.nil:
        return "A dash, although its parts give a figure"
    if excuse := excuse_for(hypothesis):
        return excuse
    frame, line = support.frame, support.frame.lines[support.line]
    lanes, lines = ("column", "rows") if frame.down else ("row", "columns")
    if support.instead_of and support.instead_of.holding:
        is_shorter = set(support.instead_of.parts) < set(support.parts)
        if is_shorter:
            return f"A total that leaves out some of its {lines}"
        return "A total that only a less usual formula gives"
    if count := len(support.holding):
        others = f"{count:,} other {lanes}s" if count > 1 else f"one other {lanes}"
        return f"The formula holds in {others}, but may not be meant for this one"
    if hypothesis.type != "sum":
        noun = _NOUNS.get(hypothesis.type, hypothesis.type.replace("_", " "))
        return f"It looks like {'an' if noun[0] == 'a' else 'a'} {noun}, which no figures here give"
    if line.has(Cue.TOTAL | Cue.SUBTOTAL):
        return f"A total that no run of the {lines} beside it gives"
    if line.ruled > 0.5:
        return "A ruled total that no run of the rows above gives"
    return f"It stands where a total would, but no run of the {lines} gives it"


def and_others(hypothesis: Hypothesis, count: int) -> str:
    """The end of a reason that goes for `count` more figures of its line."""
    line = "row" if hypothesis.support.frame.down else "column"
    return f" (as for {count:,} more in its {line})" if count else ""
