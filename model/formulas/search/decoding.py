"""Runs the searches over a table, down and across."""

from functools import partial

import numpy as np

from crossfoot.model.formulas.network.candidates import ResultType
from crossfoot.model.formulas.network.inference import Prediction, predict
from crossfoot.model.formulas.network.weights import Network
from crossfoot.model.formulas.priors.quotients import Expectations
from crossfoot.model.formulas.priors.rate_options import Options
from crossfoot.model.formulas.priors.structure import JointStructure, StructureSource
from crossfoot.model.formulas.search.averages import average_hypotheses
from crossfoot.model.formulas.search.hypotheses import OF_THE_LINE, Expected, Hypothesis, Support
from crossfoot.model.formulas.search.quotients import quotient_hypotheses
from crossfoot.model.formulas.search.sum_hypotheses import sum_hypotheses
from crossfoot.model.formulas.search.sums import Reading, find_sums
from crossfoot.model.formulas.table.cues import Cue
from crossfoot.model.formulas.table.frames import Flags, Frame
from crossfoot.model.formulas.table.lines import Line
from crossfoot.model.formulas.table.outline import Terms

_SURE, _WEAK = 8.0, 3.0  # log-odds
_EXPECTED = 0.1  # a prior
# It takes 10 kB for each, and has learnt from nothing so long.
_MOST_FIGURES_FOR_NETWORK = 20_000
_KINDS = {
    "sum": [ResultType.SUM, ResultType.LEADING_SUM],
    "ratio": [ResultType.RATIO],
    "growth": [ResultType.GROWTH],
    "average": [ResultType.AVERAGE],
}


def decode(
    frames: tuple[Frame, Frame], source: StructureSource, network: Network | None = None
) -> list[Hypothesis]:
    """Every formula that the table seems to mean, whether or not it holds, and the attempts."""
    is_modest = frames[0].figures.present.sum() <= _MOST_FIGURES_FOR_NETWORK
    predictions = predict(network, frames) if network and is_modest else (None, None)
    readings = [
        find_sums(frame, partial(JointStructure, source, prediction) if prediction else source)
        for frame, prediction in zip(frames, predictions, strict=True)
    ]
    totals = [main_sums(passes) for passes in readings]
    hypotheses: list[Hypothesis] = []
    sides = zip(frames, predictions, readings, totals, totals[::-1], strict=True)
    for frame, prediction, passes, own, crossing in sides:
        found = [it for reading in passes for it in sum_hypotheses(reading)]
        sums = _convincing(found, prediction)
        # Percentages are short and add up by chance, so division may still have the better case.
        settled = [it for it in sums if not _may_be_rate(frame.lines[it.support.line])]
        expected = Expectations(Options(frame, own, set(crossing)), prediction)
        quotients = _without_lookalikes(
            list(quotient_hypotheses(expected, _explained(frame, settled)))
        )
        averages = list(average_hypotheses(expected, _explained(frame, [*settled, *quotients])))
        chosen = _best_for_each_cell([*sums, *_convincing([*quotients, *averages], prediction)])
        hypotheses += [*chosen, *_attempts([*found, *quotients, *averages], chosen)]
    if predictions[0] and predictions[1]:
        for it in hypotheses:
            down = it.support.frame.down
            it.expected = _expected(it, predictions[not down], predictions[down])
    # Where nothing is surely computed, as among a paper's scores, a weak match is a coincidence.
    if not any(hypothesis.support.log_odds > _SURE for hypothesis in hypotheses):
        for support in (hypothesis.support for hypothesis in hypotheses):
            support.tentative |= support.log_odds <= _WEAK and support.prior <= _EXPECTED
    return [it for it in hypotheses if it.verdict == "fails" or not it.support.tentative]


def main_sums(readings: list[Reading]) -> dict[int, Terms]:
    return {line: sums[0].terms for it in readings for line, sums in it.sums.items()}


def _expected(hypothesis: Hypothesis, along: Prediction, across: Prediction) -> Expected:
    line, lane, kinds = hypothesis.support.line, hypothesis.lane, _KINDS[hypothesis.type]
    chances = along.cells[line, lane].tolist()
    own = sum(chances[kind] for kind in kinds)
    return Expected(
        own,
        sum(along.lines[line, kind] for kind in kinds),
        sum(chances) - own,
        across.cells[lane, line].sum(),
    )


def _convincing(hypotheses: list[Hypothesis], prediction: Prediction | None) -> list[Hypothesis]:
    return [it for it in hypotheses if not it.support.tentative and _applies(it, prediction)]


def _attempts(found: list[Hypothesis], chosen: list[Hypothesis]) -> list[Hypothesis]:
    """The best failing attempt at each cell that has no formula, or only a less expected one."""
    formula_of = {id(it.cell): it.support for it in chosen}
    failing = {id(it.cell) for it in chosen if it.verdict == "fails"}
    attempts = [it for it in found if it.support.tentative]
    best = {id(it.cell): it for it in sorted(attempts, key=lambda it: it.support.log_odds)}
    return [
        it
        for key, it in best.items()
        if it.verdict == "fails"
        and key not in failing
        and formula_of.get(key) in (None, it.support.instead_of)
    ]


def _applies(hypothesis: Hypothesis, prediction: Prediction | None) -> bool:
    """Where no value can show whether a line's formula runs through a lane, structure must."""
    if hypothesis.verdict != "unknown":
        return True
    frame, line = hypothesis.support.frame, hypothesis.support.line
    if prediction is not None:
        kinds = _KINDS[hypothesis.type]
        expected = prediction.lines[line, kinds].sum()
        if expected > _EXPECTED:
            return bool(
                prediction.cells[line, hypothesis.lane, kinds].sum() > OF_THE_LINE * expected
            )
    intensive = frame.lanes[hypothesis.lane].is_intensive and not frame.lines[line].is_percent
    return hypothesis.type != "sum" or not intensive


def _without_lookalikes(hypotheses: list[Hypothesis]) -> list[Hypothesis]:
    """Drop a line that only now and then agrees with a rate that another line gives.

    Growth at constant currency equals actual growth wherever currencies didn't move.
    """
    givers: dict[tuple[int, ...], Support] = {}
    lookalikes: set[Support] = set()
    for hypothesis in sorted(hypotheses, key=lambda hypothesis: -hypothesis.support.log_odds):
        own = hypothesis.support
        giver = givers.setdefault(tuple(id(cell) for _, cell in hypothesis.operands), own)
        if len(own.failing) > len(giver.failing) + 1:
            lookalikes.add(own)
    return [hypothesis for hypothesis in hypotheses if hypothesis.support not in lookalikes]


def _may_be_rate(line: Line) -> bool:
    return line.is_percent or line.has(Cue.IMPROVEMENT)


def _best_for_each_cell(hypotheses: list[Hypothesis]) -> list[Hypothesis]:
    """In one direction a cell has one type of formula, and none that fails if another holds."""
    best: dict[int, Hypothesis] = {}
    for hypothesis in sorted(hypotheses, key=lambda c: (c.verdict != "fails", c.support.log_odds)):
        best[id(hypothesis.cell)] = hypothesis
    return [
        hypothesis
        for hypothesis in hypotheses
        if hypothesis is (rival := best[id(hypothesis.cell)])
        or (
            hypothesis.type == rival.type
            and hypothesis.verdict != "fails"
            and not _share_cells(hypothesis, rival)
        )
    ]


def _share_cells(one: Hypothesis, other: Hypothesis) -> bool:
    return not {id(cell) for _, cell in one.operands}.isdisjoint(
        id(cell) for _, cell in other.operands
    )


def _explained(frame: Frame, hypotheses: list[Hypothesis]) -> Flags:
    explained = np.zeros(frame.figures.present.shape, dtype=bool)
    for hypothesis in hypotheses:
        if hypothesis.verdict != "fails" and not hypothesis.support.tentative:
            explained[hypothesis.support.line, hypothesis.lane] = True
    return explained
