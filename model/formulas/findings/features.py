"""What tells an error from figures that were never meant to add up, as named numbers."""

import math
from bisect import bisect
from collections import Counter, defaultdict
from functools import cache
from operator import attrgetter
from statistics import fmean

import numpy as np

from crossfoot.core.documents import Table
from crossfoot.model.formulas.findings.causes import Cause
from crossfoot.model.formulas.findings.elsewhere import Elsewhere, significant_digits, size_of
from crossfoot.model.formulas.findings.excuses import excuse_for, is_absurd
from crossfoot.model.formulas.findings.mends import gap_of, mends
from crossfoot.model.formulas.findings.slips import SLIPS, slip_between
from crossfoot.model.formulas.priors.features import overlap
from crossfoot.model.formulas.search.hypotheses import (
    Expected,
    Hypothesis,
    Support,
    step_of,
    value_of,
)
from crossfoot.model.formulas.table.cues import Cue

Features = dict[str, float]

_TYPES = ("sum", "ratio", "growth", "average")
_SIBLINGS = 8
_MOST_COUNTED = 20
_TOP_OF_PAGE = 120  # points
_NONE = -9.0  # for a feature that doesn't apply
_RESULT_CUES = Cue.NET | Cue.GROSS | Cue.PROFIT
_STATISTICS = Cue.PER_UNIT | Cue.AVERAGE | Cue.STATISTIC | Cue.RATE


def features_of(
    table: Table, hypotheses: list[Hypothesis], causes: list[Cause], elsewhere: Elsewhere
) -> list[Features]:
    context = _Context(table, hypotheses)
    return [context.features(cause, elsewhere) for cause in causes]


class _Context:
    """How the rest of the table fares."""

    def __init__(self, table: Table, hypotheses: list[Hypothesis]) -> None:
        firm = [it for it in hypotheses if not it.support.tentative]
        self._verdicts = Counter(it.verdict for it in firm)
        self._by_lane = Counter((it.support.frame.down, it.lane, it.verdict) for it in firm)
        supports = {it.support for it in hypotheses}
        self._lines = Counter((it.frame.down, bool(it.holding), it.tentative) for it in supports)
        self._failing: dict[Support, list[Hypothesis]] = defaultdict(list)
        self._results: dict[int, list[Hypothesis]] = defaultdict(list)
        self._uses: dict[int, list[Hypothesis]] = defaultdict(list)
        for it in hypotheses:
            if it.verdict == "fails":
                self._failing[it.support].append(it)
            elif it.verdict == "holds":
                self._results[id(it.cell)].append(it)
                for _, cell in it.operands:
                    self._uses[id(cell)].append(it)
        words = [it for it in table.cells if it.text and not it.number and not table.is_header(it)]
        self._words = Counter(
            place for it in words for place in ((True, it.column), (False, it.row))
        )
        self._line_features = cache(self._describe_line)
        self._table = table
        self._sizes = Counter(size_of(value_of(it)) for it in table.cells if it.number)

    def features(self, cause: Cause, elsewhere: Elsewhere) -> Features:
        main = max(cause.hypotheses, key=lambda it: it.support.log_odds)
        return (
            _cause_features(cause)
            | self._table_features(main, cause)
            | self._repeat_features(main)
            | self._neighbour_features(main)
            | self._line_features(main.support)
            | _lane_features(main)
            | _gap_features(main)
            | _network_features(main)
            | _document_features(main, elsewhere)
            | {"has_excuse": bool(excuse_for(main)), "is_absurd": is_absurd(main)}
        )

    def _table_features(self, main: Hypothesis, cause: Cause) -> Features:
        frame, lane = main.support.frame, main.lane
        own = [it for it in cause.hypotheses if not it.support.tentative]
        fails, holds = max(self._verdicts["fails"] - len(own), 0), self._verdicts["holds"]
        in_lane = sum(it.support.frame is frame for it in own)
        return {
            "table_holds": _log(min(holds, 100)),
            "table_fails": min(fails, _MOST_COUNTED),
            "table_share_failing": fails / (fails + holds + 1),
            "lane_holds": min(self._by_lane[frame.down, lane, "holds"], _MOST_COUNTED),
            "lane_fails": self._by_lane[frame.down, lane, "fails"] - in_lane,
            "lane_words": self._words[frame.down, frame.lanes[lane].position],
            "lines_holding": self._lines[frame.down, True, False],
            "lines_failing": self._lines[frame.down, False, False],
            "lines_attempted": self._lines[frame.down, False, True],
            "lines": len(frame.lines),
            "lanes": min(len(frame.lanes), _MOST_COUNTED),
            # Such a table may be the end of one that began on the page before.
            "is_continued": any(it.kind == "continued" for it in self._table.warnings),
            "has_no_header": not self._table.header_rows,
            "begins_page": bool(self._table.bbox and self._table.bbox[1] < _TOP_OF_PAGE),
        }

    def _repeat_features(self, main: Hypothesis) -> Features:
        """Whether the table prints one of the check's figures somewhere else."""
        printed, gap = value_of(main.cell), gap_of(main).value
        return {
            "gap_in_table": size_of(gap) in self._sizes,
            "computed_in_table": size_of(printed - gap) in self._sizes,
            "result_in_table": self._sizes[size_of(printed)] > 1,
        }

    def _neighbour_features(self, main: Hypothesis) -> Features:
        """Which of its cells take part in formulas that hold, in its direction and across it."""
        frame = main.support.frame
        operands = [id(cell) for _, cell in main.operands]
        along = [{it for it in self._uses[key] if it.support.frame is frame} for key in operands]
        shared = set.intersection(*along)
        own = self._results[id(main.cell)]
        uses = self._uses[id(main.cell)]
        return {
            "result_holds_across": any(it.support.frame is not frame for it in own),
            "result_used_along": any(it.support.frame is frame for it in uses),
            "result_used_across": any(it.support.frame is not frame for it in uses),
            "operands_used_along": fmean(map(bool, along)),
            "operands_used_across": fmean(
                any(it.support.frame is not frame for it in self._uses[key] + self._results[key])
                for key in operands
            ),
            "operands_computed": fmean(bool(self._results[key]) for key in operands),
            # A later total that holds over this one's parts shows what this one should have been.
            "skipped_by_total": any(
                it not in uses and len(it.operands) > len(operands) for it in shared
            ),
            "parts_have_own_total": any(len(it.operands) == len(operands) for it in shared),
        }

    def _describe_line(self, support: Support) -> Features:
        failing = self._failing[support][:_MOST_COUNTED]
        shares = [_share(it) for it in failing]
        slips = [_has_slip(it) for it in failing]
        signs = [gap_of(it).value * value_of(it.cell) > 0 for it in failing]
        gaps = [abs(gap_of(it).value) for it in failing]
        return (
            _support_features(support)
            | _label_features(support)
            | {
                "slips_in_line": sum(slips),
                "share_with_slip": fmean(slips),
                "least_gap_in_line": _log(min(shares)),
                "largest_gap_in_line": _log(max(shares)),
                "spread_of_gaps": _log(max(shares)) - _log(min(shares)),
                "share_above": fmean(signs),
                "share_between_parts": fmean(map(_is_between, failing)),
                "share_of_equal_gaps": 1 - len(set(gaps)) / len(gaps),
            }
        )


def _cause_features(cause: Cause) -> Features:
    suspect = cause.suspects[0]
    return {
        "formulas": len(cause.hypotheses),
        "firm_formulas": sum(not it.support.tentative for it in cause.hypotheses),
        "directions": len({it.support.frame.down for it in cause.hypotheses}),
        "suspects": min(len(cause.suspects), _MOST_COUNTED),
        "contradicts": suspect.contradicts,
        "slip": SLIPS.index(suspect.slip) if suspect.slip else len(SLIPS),
        "plausibility": suspect.plausibility,
        "suspect_change": _log_ratio(value_of(suspect.cell), float(suspect.expected)),
        "suspect_digits": _log(abs(value_of(suspect.cell)) / max(step_of(suspect.cell), 1e-30)),
    }


def _support_features(support: Support) -> Features:
    rival, failing = support.instead_of, len(support.failing)
    left_out = set(support.parts) - set(rival.parts) if rival else set()
    return {
        "down": support.frame.down,
        "prior": math.log(support.prior),
        "likelihood": support.likelihood,
        "log_odds": min(support.log_odds, 40),
        "tentative": support.tentative,
        "holding": min(len(support.holding), _MOST_COUNTED),
        "failing": min(failing, _MOST_COUNTED),
        "share_failing": failing / (failing + len(support.holding)),
        "rival_prior": math.log(rival.prior) if rival else _NONE * 3,
        "rival_log_odds": min(rival.log_odds, 40) if rival else _NONE,
        "rival_is_shorter": len(left_out) if rival and set(rival.parts) < set(support.parts) else 0,
        "rival_skips_nearest": bool(left_out) and support.parts[0] in left_out,
        "rival_skips_farthest": bool(left_out) and support.parts[-1] in left_out,
    }


def _network_features(hypothesis: Hypothesis) -> Features:
    """Where the network wasn't asked, the forests' likelihood stands in."""
    likelihood = hypothesis.support.likelihood
    expected = hypothesis.expected or Expected(likelihood, likelihood, 0, 0)
    return {
        "cell_expected": _logit(expected.of_its_type),
        "line_expected": _logit(expected.of_its_line),
        "cell_over_line": _logit(expected.of_its_type) - _logit(expected.of_its_line),
        "other_type_expected": _logit(expected.of_another_type),
        "expected_across": _logit(expected.across),
        "prior_of_operands": math.log(hypothesis.support.prior / max(likelihood, 1e-3)),
    }


def _document_features(hypothesis: Hypothesis, elsewhere: Elsewhere) -> Features:
    """A table that repeats some lines of another isn't meant to add up."""
    printed = value_of(hypothesis.cell)
    values = [value for cell in hypothesis.cells if (value := value_of(cell))] or [0.0]
    repeated = [elsewhere.digits(it) for it in values if significant_digits(it) > 2] or [0]
    step = step_of(hypothesis.cell) or 1
    return {
        "result_elsewhere": elsewhere.digits(printed),
        "total_elsewhere": elsewhere.digits(printed, as_total=True),
        "gap_elsewhere": elsewhere.digits(round(gap_of(hypothesis).value / step) * step),
        "all_elsewhere": fmean(repeated) * all(repeated),
    }


def _label_features(support: Support) -> Features:
    lines = support.frame.lines
    line, parts = lines[support.line], [lines[at] for at in support.parts[:60]]
    first = lines[min(support.parts, default=support.line)]
    headings = [heading.text for heading in first.headings]

    def share(marks: list[bool]) -> float:
        return fmean(marks) if marks else _NONE

    return {
        "named_total": line.has(Cue.TOTAL | Cue.SUBTOTAL),
        "named_result": line.has(_RESULT_CUES),
        "named_balance": line.has(Cue.CLOSING | Cue.BALANCE),
        "named_average": line.has(Cue.AVERAGE),
        "named_per_unit": line.is_under(Cue.PER_UNIT),
        "named_change": line.is_under(Cue.CHANGE),
        "named_share": line.is_under(Cue.SHARE),
        "line_is_intensive": line.is_intensive,
        "label_words": min(len(line.words), 8),
        "ruled": line.ruled,
        "bolder": line.bold - fmean([it.bold for it in parts] or [line.bold]),
        "parts_ruled": share([it.ruled > 0.5 for it in parts[:-1]]),
        "parts_named_total": share(
            [it.has(Cue.TOTAL | Cue.SUBTOTAL | _RESULT_CUES) for it in parts]
        ),
        "parts_intensive": share([it.is_intensive for it in parts]),
        "parts_of_other_kind": share([it.kind != line.kind for it in parts]),
        "parts_of_which": share([it.has(Cue.OF_WHICH) for it in parts]),
        "parts_indents": len({it.indent for it in parts}),
        "parts_overlap": max((overlap(line.label, it.label) for it in parts), default=_NONE),
        "heading_overlap": max((overlap(line.label, it) for it in headings), default=_NONE),
        "starts_at_top": first is lines[0],
        "is_last": line is lines[-1],
        "is_leading": bool(support.parts) and support.line < support.parts[0],
    }


def _lane_features(hypothesis: Hypothesis) -> Features:
    """Whether this lane is of the same kind as those in which the formula holds."""
    support = hypothesis.support
    frame, figures = support.frame, support.frame.figures
    at, own, lane = support.line, hypothesis.lane, frame.lanes[hypothesis.lane]
    numbers = [cell.number for cell in hypothesis.cells if cell.number and not cell.number.nil]
    siblings = _siblings(hypothesis)
    filled = figures.present[list(support.parts)]
    absent = filled[:, siblings].all(axis=1) & ~filled[:, own]
    others = [frame.lanes[it] for it in siblings]
    alike = {
        "sibling_step": any(figures.step[at, it] == figures.step[at, own] for it in siblings),
        "sibling_loose": any(frame.loose[at, it] == frame.loose[at, own] for it in siblings),
        "sibling_words": any(it.words == lane.words for it in others),
        "sibling_overlap": max((overlap(it.label, lane.label) for it in others), default=0),
        "sibling_size": min(
            (_log_ratio(figures.value[at, it], figures.value[at, own]) for it in siblings),
            default=0,
        ),
        "sibling_currency": min((abs(it.currency - lane.currency) for it in others), default=0),
    }
    return {
        "absent_parts": int(absent.sum()) if siblings else 0,
        "share_absent": float(absent.mean()) if siblings and len(absent) else 0,
        "lane_is_intensive": lane.is_intensive,
        "lane_is_statistic": lane.is_under(_STATISTICS),
        "lane_is_change": lane.is_under(Cue.CHANGE),
        "lane_is_total": lane.has(Cue.TOTAL | Cue.SUBTOTAL),
        "lane_is_year": lane.year is not None,
        "share_percent": sum(it.percent for it in numbers) / max(len(numbers), 1),
        "decimals": max((it.decimals for it in numbers), default=0),
        "kinds_of_decimals": len({it.decimals for it in numbers}),
        "filled": float(figures.present[_span(hypothesis), own].mean()),
    } | {name: value if siblings else _NONE for name, value in alike.items()}


def _gap_features(hypothesis: Hypothesis) -> Features:
    """The size of the discrepancy, and the innocent explanations that it may have."""
    support = hypothesis.support
    figures, own = support.frame.figures, hypothesis.lane
    printed, gap = value_of(hypothesis.cell), gap_of(hypothesis)
    size, tolerance, computed = abs(gap.value), max(gap.tolerance, 1e-30), printed - gap.value
    values = [value for _, cell in hypothesis.operands if (value := value_of(cell))] or [0.0]
    near = slice(max(support.line - 200, 0), support.line + 200)
    lane, grains = np.abs(figures.value[near, own]), figures.grain[near, own]
    fives = (np.round(lane / np.maximum(figures.step[near, own], 1e-30)) % 5 == 0).all()
    grain = grains[grains > 0].min(initial=np.inf) * (5 if fives else 1)
    gap_in_parts = any(abs(abs(value) - size) <= tolerance for value in values)
    digits = f"{size / max(step_of(hypothesis.cell), 1e-9):.0f}"
    nearest = figures.value[max(support.line - _SIBLINGS, 0) : support.line + 3, own]
    pairs = np.abs([nearest[:, None] + nearest, nearest[:, None] - nearest])
    return {
        "type": _TYPES.index(hypothesis.type),
        "operands": min(len(values), _MOST_COUNTED),
        "subtracts": any(relation == "minus" for relation, _ in hypothesis.operands),
        "gap_over_rounding": _log(size / tolerance),
        "gap_over_grain": _log(size / grain / (len(values) + 1)),
        "gap_over_result": _log(_share(hypothesis)),
        "gap_over_largest_part": _log(size / max(*map(abs, values), 1e-30)),
        "gap_over_least_part": _log(size / max(min(map(abs, values)), 1e-30)),
        "digits": _log(abs(printed) / tolerance),
        "gap_digits": len(digits.strip("0")),
        "gap_zeros": len(digits) - len(digits.rstrip("0")),
        "gap_of_nines": int(digits) % 9 == 0,  # as any transposition's is
        "same_length": len(f"{abs(printed):.0f}") == len(f"{abs(computed):.0f}"),
        "is_above": abs(printed) > abs(computed),
        "other_sign": printed * computed < 0,
        "is_zero": printed == 0,
        "is_between_parts": _is_between(hypothesis),  # as a weighted average would be
        "equals_a_part": printed in values,
        "repeats_in_lane": int((lane == abs(printed)).sum()) > 1,
        "gap_is_a_part": gap_in_parts,  # left out, or counted twice
        "gap_is_another_line": not gap_in_parts and bool((np.abs(lane - size) <= tolerance).any()),
        "gap_is_twice_a_line": bool((np.abs(2 * lane - size) <= tolerance).any()),  # the other sign
        "gap_is_two_lines": bool((np.abs(pairs - size) <= step_of(hypothesis.cell) / 2).any()),
        "all_are_100": {printed, *values} == {100},
        "rising_parts": len(values) > 2 and [*values, printed] == sorted([*values, printed]),
    }


def _share(hypothesis: Hypothesis) -> float:
    printed, gap = value_of(hypothesis.cell), gap_of(hypothesis).value
    return abs(gap) / max(abs(printed), abs(printed - gap), 1e-30)


def _has_slip(hypothesis: Hypothesis) -> bool:
    """Whether one of its figures is a slip of the pen away from the value that would mend it."""
    for cell, mend in mends(hypothesis)[:_MOST_COUNTED]:
        if (step := step_of(cell)) and abs(value_of(cell)) >= 100 * step:
            leeway = min(int(mend.tolerance / step), 1)
            if slip_between(round(value_of(cell) / step), round(mend.value / step), leeway):
                return True
    return False


def _is_between(hypothesis: Hypothesis) -> bool:
    values = [value for _, cell in hypothesis.operands if (value := value_of(cell))] or [0.0]
    return min(values) <= value_of(hypothesis.cell) <= max(values)


def _siblings(hypothesis: Hypothesis) -> list[int]:
    """The nearest lanes in which the formula holds."""
    holding = hypothesis.support.holding
    place = bisect(holding, hypothesis.lane)
    nearby = holding[max(place - _SIBLINGS, 0) : place + _SIBLINGS]
    return sorted(nearby, key=lambda other: abs(other - hypothesis.lane))[:_SIBLINGS]


def _span(hypothesis: Hypothesis) -> slice:
    """The lines from the first of a hypothesis's cells to the last."""
    frame = hypothesis.support.frame
    places = [cell.row if frame.down else cell.column for cell in hypothesis.cells]
    ends = (min(places), max(places))
    first, last = (bisect(frame.lines, end, key=attrgetter("position")) for end in ends)
    return slice(first - 1, last)


def _log(value: float) -> float:
    return math.log10(max(value, 1e-9))


def _logit(chance: float) -> float:
    chance = min(max(chance, 1e-4), 1 - 1e-4)
    return math.log(chance / (1 - chance))


def _log_ratio(first: float, second: float) -> float:
    return abs(_log(abs(first)) - _log(abs(second)))
