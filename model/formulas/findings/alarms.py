"""Tells a misprint from figures that were never meant to add up."""

import math
import re
from bisect import bisect
from collections import Counter
from operator import attrgetter

import numpy as np

from crossfoot.core.documents import Cell, Table
from crossfoot.core.lexicon.matcher import pattern
from crossfoot.model.formulas.findings.causes import Cause, find_causes, mends
from crossfoot.model.formulas.findings.slips import SLIPS
from crossfoot.model.formulas.search.hypotheses import Hypothesis, Support, value_of
from crossfoot.model.formulas.table.cues import Cue
from crossfoot.model.formulas.trees import forest, probability

_position = attrgetter("position")
_DATE = re.compile(r"\d{4}|\d\d?[./]\d\d?[./]\d{4}")
_PAGE = pattern("<page.word>")
_TYPES = ("sum", "ratio", "growth", "average")
_SIBLINGS = 8
_ROUTINE = 50  # lanes
_ROUTINE_ERROR = 0.9
_FEW_FAILURES = 6
_ESTABLISHED = 2.0  # log-odds
_RESULT_CUES = Cue.TOTAL | Cue.SUBTOTAL | Cue.NET | Cue.PROFIT | Cue.CLOSING | Cue.BALANCE


def causes_of(hypotheses: list[Hypothesis]) -> list[Cause]:
    """The possible misprints. A formula that fails in many lanes just doesn't apply to them."""
    holding = [hypothesis for hypothesis in hypotheses if hypothesis.verdict == "holds"]
    added_up = {_operand_ids(hypothesis) for hypothesis in holding if hypothesis.type == "sum"}
    failing = [
        hypothesis
        for hypothesis in hypotheses
        if hypothesis.verdict == "fails"
        and len(hypothesis.support.failing)
        <= max(_FEW_FAILURES, len(hypothesis.support.holding) / 4)
        # Parts that add up to one line, and nowhere to this one, are that line's.
        and (hypothesis.support.holding or _operand_ids(hypothesis) not in added_up)
    ]
    return [
        cause
        for cause in find_causes(failing, holding)
        if not all(map(_states_nothing, cause.hypotheses))
        and (cause.suspects[0].slip or not all(map(_is_given_in_part, cause.hypotheses)))
        and (len(cause.hypotheses) > 1 or _is_established(cause))
    ]


def _operand_ids(hypothesis: Hypothesis) -> frozenset[int]:
    return frozenset(id(cell) for _, cell in hypothesis.operands)


def _is_given_in_part(hypothesis: Hypothesis) -> bool:
    """Whether most of a sum's parts are absent, as in a period that prints only some lines."""
    return hypothesis.type == "sum" and _absent_parts(hypothesis) >= len(hypothesis.operands)


def _is_established(cause: Cause) -> bool:
    """Whether sibling lanes or the label leave no doubt that the formula is meant."""
    [hypothesis] = cause.hypotheses
    support = hypothesis.support
    holding, failing = len(support.holding), len(support.failing)
    if hypothesis.type != "sum":  # a weighted mean or another rate agrees now and then
        return holding >= max(2, 2.5 * failing) and support.log_odds > _ESTABLISHED
    if any(map(_PAGE.fullmatch, support.frame.lanes[hypothesis.lane].words)):
        return False  # a table of contents
    if {value_of(cell) for cell in hypothesis.cells} == {100}:
        return False  # each line is the whole of itself
    if cause.suspects[0].slip is None and (
        _repeats_a_line(hypothesis) or _has_stray_part(hypothesis)
    ):
        return False
    if support.log_odds > (-2 if holding and support.prior > 0.3 else _ESTABLISHED):
        return True
    line = support.frame.lines[support.line]
    named = line.has(_RESULT_CUES) or (not line.label and line.ruled > 0.5)
    return named and not line.has(Cue.AVERAGE) and support.prior > 0.2


def _repeats_a_line(hypothesis: Hypothesis) -> bool:
    """One label under two headings: a segment's figure is the whole's only where it is alone."""
    lines = hypothesis.support.frame.lines[_span(hypothesis)]
    return len(hypothesis.operands) == 1 and lines[0].label == lines[-1].label != ""


def _has_stray_part(hypothesis: Hypothesis) -> bool:
    """The difference is itself printed, on a line that only this lane fills."""
    figures = hypothesis.support.frame.figures
    mend = mends(hypothesis)[0][1]
    gap = abs(value_of(hypothesis.cell) - mend.value)
    alone = figures.present[:, _siblings(hypothesis)].sum(axis=1) == 0
    alone[[hypothesis.support.line, *hypothesis.support.parts]] = False
    equal = np.abs(np.abs(figures.value[:, hypothesis.lane]) - gap) <= mend.tolerance
    return bool(hypothesis.support.holding and gap > 50 * mend.tolerance and (alone & equal).any())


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
    first, last = (bisect(frame.lines, end, key=_position) for end in (min(places), max(places)))
    return slice(first - 1, last)


def _absent_parts(hypothesis: Hypothesis) -> int:
    """How many parts of a sum are blank here that are filled in every sibling lane."""
    present = hypothesis.support.frame.figures.present[list(hypothesis.support.parts)]
    filled = present[:, siblings].all(axis=1) if (siblings := _siblings(hypothesis)) else False
    return int((filled & ~present[:, hypothesis.lane]).sum())


def _states_nothing(hypothesis: Hypothesis) -> bool:
    """A dash for a result may mean "not applicable", unless another formula needs its value."""
    return hypothesis.cell.number is not None and hypothesis.cell.number.nil


def trustworthy(table: Table, causes: list[Cause]) -> list[Cause]:
    """The causes whose figures were read with confidence. Others may be the reader's fault."""
    if table.warnings or not causes:
        return []
    unread = [cell for cell in table.cells if _is_unread(cell) and not table.is_header(cell)]
    return [
        c for c in causes if all(_is_well_read(hypothesis, unread) for hypothesis in c.hypotheses)
    ]


def _is_well_read(hypothesis: Hypothesis, unread: list[Cell]) -> bool:
    numbers = [
        cell.number for _, cell in hypothesis.operands if cell.number and not cell.number.nil
    ]
    if hypothesis.type in ("ratio", "growth"):
        return len({number.suffix for number in numbers}) == 1
    numbers += (
        [hypothesis.cell.number]
        if hypothesis.cell.number and not hypothesis.cell.number.nil
        else []
    )
    if len({number.suffix for number in numbers}) > 1:  # 1.2bn and 300m
        return False
    rows, columns = (
        [cell.row for cell in hypothesis.cells],
        [cell.column for cell in hypothesis.cells],
    )
    top, bottom, left, right = min(rows), max(rows), min(columns), max(columns)
    if hypothesis.support.frame.down:  # the first part may be the one that wasn't read
        top -= 1
    return not any(top <= cell.row <= bottom and left <= cell.column <= right for cell in unread)


def _is_unread(cell: Cell) -> bool:
    """Mostly digits, yet no number, and no year or date."""
    if _DATE.fullmatch(cell.text):
        return False
    return cell.number is None and 2 * sum(map(str.isdigit, cell.text)) > max(len(cell.text), 2)


def misprint_probabilities(
    table: Table, hypotheses: list[Hypothesis], causes: list[Cause]
) -> list[float]:
    if not causes:
        return []
    log_odds = forest("findings/alarms").log_odds(cause_features(table, hypotheses, causes))
    return [
        max(chance, _ROUTINE_ERROR) if _breaks_routine(cause.hypotheses[0]) else chance
        for cause, chance in zip(causes, probability(log_odds).tolist(), strict=True)
    ]


def _breaks_routine(hypothesis: Hypothesis) -> bool:
    """An ordinary lane that fails among very many that hold.

    The forest has seen only tables with one misprint, and would take dozens for a custom.
    """
    support = hypothesis.support
    frame, lane = support.frame, hypothesis.lane
    if len(support.holding) < max(_ROUTINE, 8 * len(support.failing)) or _absent_parts(hypothesis):
        return False
    siblings = _siblings(hypothesis)
    loose, step = frame.loose[support.line], frame.figures.step[support.line]
    alike = (loose[siblings] == loose[lane]).all() and (step[siblings] == step[lane]).all()
    mend = mends(hypothesis)[0][1]
    return bool(alike) and abs(value_of(hypothesis.cell) - mend.value) > 10 * mend.tolerance


def cause_features(
    table: Table, hypotheses: list[Hypothesis], causes: list[Cause]
) -> list[list[float]]:
    context = _Context(table, hypotheses)
    return [context.features(cause) for cause in causes]


class _Context:
    """How the rest of the table fares."""

    def __init__(self, table: Table, hypotheses: list[Hypothesis]) -> None:
        self._verdicts = Counter(hypothesis.verdict for hypothesis in hypotheses)
        self._by_lane = Counter((c.support.frame.down, c.lane, c.verdict) for c in hypotheses)
        self._holding_results = {
            id(hypothesis.cell) for hypothesis in hypotheses if hypothesis.verdict == "holds"
        }
        self._words = [c for c in table.cells if c.text and not c.number and not table.is_header(c)]
        self._word_lanes = Counter((True, c.column) for c in self._words) + Counter(
            (False, c.row) for c in self._words
        )

    def features(self, cause: Cause) -> list[float]:
        hypothesis = max(cause.hypotheses, key=lambda hypothesis: hypothesis.support.log_odds)
        suspect = cause.suspects[0]
        down = hypothesis.support.frame.down
        printed, expected = value_of(suspect.cell), float(suspect.expected)
        return [
            len(cause.hypotheses),
            len({c.support.frame.down for c in cause.hypotheses}),
            len(cause.suspects),
            suspect.contradicts,
            SLIPS.index(suspect.slip) if suspect.slip else len(SLIPS),
            suspect.plausibility,
            _log_ratio(printed, expected),
            _log(self._verdicts["holds"]),
            self._verdicts["fails"] - len(cause.hypotheses),
            (self._verdicts["fails"] - len(cause.hypotheses)) / self._verdicts.total(),
            self._by_lane[down, hypothesis.lane, "holds"],
            self._by_lane[down, hypothesis.lane, "fails"]
            - sum(c.support.frame.down == down for c in cause.hypotheses),
            self._word_lanes[down, hypothesis.support.frame.lanes[hypothesis.lane].position],
            id(hypothesis.cell) in self._holding_results,
            *_support_features(hypothesis.support),
            *_lane_features(hypothesis),
            *_gap_features(hypothesis),
        ]


def _support_features(support: Support) -> list[float]:
    line = support.frame.lines[support.line]
    return [
        support.frame.down,
        math.log(support.prior),
        min(support.log_odds, 40),
        min(len(support.holding), 20),
        len(support.failing),
        len(support.failing) / (len(support.failing) + len(support.holding)),
        line.has(Cue.TOTAL | Cue.SUBTOTAL),
        line.is_intensive,
        line.is_under(Cue.CHANGE),
    ]


def _lane_features(hypothesis: Hypothesis) -> list[float]:
    """Whether this lane is of the same kind as those in which the formula holds."""
    support = hypothesis.support
    frame, figures = support.frame, support.frame.figures
    lane = frame.lanes[hypothesis.lane]
    siblings = _siblings(hypothesis)
    numbers = [cell.number for cell in hypothesis.cells if cell.number and not cell.number.nil]
    own = [
        lane.is_intensive,
        lane.is_under(Cue.PER_UNIT | Cue.AVERAGE | Cue.STATISTIC | Cue.RATE),
        lane.is_under(Cue.CHANGE),
        sum(number.percent for number in numbers) / max(len(numbers), 1),
        len({number.decimals for number in numbers}),
        float(figures.present[_span(hypothesis), hypothesis.lane].mean()),
    ]
    if not siblings:
        return [*own, *[-1.0] * 6]
    at = support.line
    return [
        *own,
        any(figures.step[at, other] == figures.step[at, hypothesis.lane] for other in siblings),
        any(frame.loose[at, other] == frame.loose[at, hypothesis.lane] for other in siblings),
        any(frame.lanes[other].words == lane.words for other in siblings),
        min(
            _log_ratio(figures.value[at, other], figures.value[at, hypothesis.lane])
            for other in siblings
        ),
        min(abs(frame.lanes[other].currency - lane.currency) for other in siblings),
        _absent_parts(hypothesis),
    ]


def _gap_features(hypothesis: Hypothesis) -> list[float]:
    """The size of the discrepancy, and the innocent explanations that it may have."""
    figures = hypothesis.support.frame.figures
    printed = value_of(hypothesis.cell)
    mend = mends(hypothesis)[0][1]
    gap = abs(printed - mend.value)
    values = [value for _, cell in hypothesis.operands if (value := value_of(cell))] or [0.0]
    lane = np.abs(figures.value[:, hypothesis.lane])
    grains = figures.grain[:, hypothesis.lane]
    fives = bool(
        (np.round(lane / np.maximum(figures.step[:, hypothesis.lane], 1e-30)) % 5 == 0).all()
    )
    grain = grains[grains > 0].min(initial=np.inf) * (5 if fives else 1)
    return [
        _TYPES.index(hypothesis.type),
        len(values),
        any(relation == "minus" for relation, _ in hypothesis.operands),
        _log(gap / max(mend.tolerance, 1e-30)),
        _log(gap / grain / (len(values) + 1)),
        _log(gap / max(abs(printed), abs(mend.value), 1e-30)),
        _log(abs(printed) / max(mend.tolerance, 1e-30)),
        abs(printed) > abs(mend.value),
        printed * mend.value < 0,
        printed == 0,
        min(values) <= printed <= max(values),  # as a weighted average would
        printed in values,
        bool((np.abs(lane - gap) <= mend.tolerance).any()),  # a line left out, or counted twice
        bool((np.abs(2 * lane - gap) <= mend.tolerance).any()),  # a line with the other sign
    ]


def _log(value: float) -> float:
    return math.log10(max(value, 1e-9))


def _log_ratio(first: float, second: float) -> float:
    return abs(_log(abs(first)) - _log(abs(second)))
