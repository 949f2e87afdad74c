"""The forests `rates`, `numerators` and `bases`, which learn from labels and from arithmetic."""

from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import numpy as np

from crossfoot.core.formulas import Formula
from crossfoot.model.formulas.priors.quotients import Expectations
from crossfoot.model.formulas.priors.rate_clues import Clues
from crossfoot.model.formulas.priors.rate_features import RateFeatures
from crossfoot.model.formulas.priors.rate_options import Form, Options, Quotient, QuotientType
from crossfoot.model.formulas.priors.structure import FittedStructure
from crossfoot.model.formulas.search.decoding import main_sums
from crossfoot.model.formulas.search.quotients import SURE, find_quotients, share_holding
from crossfoot.model.formulas.search.sums import find_sums
from crossfoot.model.formulas.table.cues import Cue
from crossfoot.model.formulas.table.frames import Flags, Floats, Frame, make_frames
from crossfoot.model.formulas.training.forests.boosting import FoldedTable, Rows, fit
from crossfoot.model.formulas.training.targets import Place, places_of, query_for

# Log-odds distrust a small prior, and without this few rates of one or two lanes would be labels.
_SURE_IN_ALL_LANES = -1.0
# Some layouts, such as a row of growth on the year before, have only dozens of examples.
_SETTINGS: dict[str, Any] = {"max_depth": 6, "lambda_l2": 2, "min_data_in_leaf": 15}
_POSSIBLE = -4.0  # log-odds from which a line that holds is no example of one that isn't a rate


class Teacher(Expectations):
    """Plain priors for the first round of labelling: percentages are rates, of nearby lines."""

    def _form_chances(self) -> Floats:
        lines = self.frame.lines
        chances = []
        for index in self.options.lines:
            line, forms = lines[index], self.options.forms(index)
            marked = line.percent > 0.5 or line.is_under(Cue.RATE | Cue.SHARE | Cue.PER_UNIT)
            chances += [(0.8 if marked else 0.01) / len(forms)] * len(forms)
        return np.array(chances)

    def _top_chances(self, index: int, form: Form) -> Floats:
        return 1 / (2.0 + np.arange(len(self.options.members(index))))

    def _base_chances(self, index: int, form: Form, top: int) -> Floats:
        members, maps = self.options.members(index), self.options.maps(index, form.type)
        near = 1 / np.maximum(np.abs(members - members[top]), 1) + 0.2
        return np.concatenate([near, np.full(len(maps), 0.5)])


@dataclass(frozen=True)
class Labelled:
    options: Options
    fold: int
    rates: dict[int, Quotient]
    doubtful: set[int]


def fit_rates(examples: list[FoldedTable], folder: Path) -> None:
    """`folder` is the package's `priors`: the first round's forests help to label the second."""
    frames = [frame for example in examples for frame in _as_stated(example)]
    for teacher in (Teacher, Expectations):
        _fit([_by_arithmetic(it, teacher(it.options, None)) for it in frames], folder)


def _as_stated(example: FoldedTable) -> Iterator[Labelled]:
    frames = make_frames(example.table, blind=False)
    if frames and any(Options(frame, {}, set()).lines for frame in frames):
        sums = [main_sums(find_sums(frame, FittedStructure)) for frame in frames]
        for frame, own, crossing in zip(frames, sums, sums[::-1], strict=True):
            options = Options(frame, own, set(crossing))
            stated = _stated_rates(frame, places_of(frames[0]), example.labels)
            rates = {i: it for i, it in stated.items() if _choice(options, i, it).any()}
            yield Labelled(options, example.fold, rates, stated.keys() - rates.keys())


def _stated_rates(
    frame: Frame, places: dict[str, Place], labels: list[Formula]
) -> dict[int, Quotient]:
    """Only percentages, since a label doesn't give its scale."""
    rates: dict[int, Quotient] = {}
    for label in (it for it in labels if it.type in ("ratio", "growth") and it.cell in places):
        query, operands = query_for(label, places) or (None, {})
        if not query or query.down != frame.down or len(set(operands.values())) < 2:
            continue
        (top, _), (base, lane) = sorted(operands, key=operands.__getitem__)
        line = frame.lines[query.line]
        if line.is_percent or not line.is_under(Cue.PER_UNIT | Cue.AVERAGE):
            kind: QuotientType = "growth" if label.type == "growth" else "ratio"
            lanes = None if lane == query.lane else np.full(len(frame.lanes), -1)
            rate = rates.setdefault(query.line, Quotient(kind, top, base, 100, 1.0, lanes))
            if rate.base_lanes is not None:
                rate.base_lanes[query.lane] = lane
    return rates


def _by_arithmetic(stated: Labelled, expected: Expectations) -> Labelled:
    options, frame = expected.options, expected.frame
    summed = np.zeros(frame.figures.present.shape, dtype=bool)
    summed[[index for index in options.sums if not frame.lines[index].is_percent]] = True
    _, found = find_quotients(expected, summed)
    rates: dict[int, Quotient] = {}
    doubtful, given = set(), set()
    for index in sorted(found, key=lambda it: -found[it][0][1]):
        quotient, log_odds = found[index][0]
        share = share_holding(frame, index, quotient)
        operands = quotient.type, quotient.places(np.arange(len(frame.lanes))).tobytes()
        # Growth at constant currency is often the same as the growth beside it.
        if _is_turned_round(options, index, quotient) or (operands in given and share < 1):
            continue
        is_sure = share >= 0.5 and log_odds > (_SURE_IN_ALL_LANES if share == 1 else SURE)
        if is_sure and _choice(options, index, quotient).any():
            rates[index] = quotient
            given.add(operands)
        elif log_odds > SURE or (log_odds > _POSSIBLE and share > 0.5):
            doubtful.add(index)
    rates = stated.rates | rates
    return Labelled(options, stated.fold, rates, (doubtful | stated.doubtful) - rates.keys())


def _is_turned_round(options: Options, index: int, quotient: Quotient) -> bool:
    """Earnings over earnings per share give the shares, but the finer figure is the rate."""
    if quotient.type != "ratio" or not isinstance(quotient.base, int):
        return False
    rate, top, base = (options.frame.lines[i] for i in (index, quotient.top, quotient.base))
    return not rate.is_percent and base.decimals > max(rate.decimals, top.decimals)


def _choice(options: Options, index: int, quotient: Quotient) -> Flags:
    """Which of the line's members and maps are the formula's base. None, if it isn't on offer."""
    members, lanes = options.members(index), options.filled(index)
    maps = options.maps(index, quotient.type)
    choice = np.zeros(len(members) + len(maps), dtype=bool)
    is_plain = isinstance(quotient.base, int) and not quotient.swapped
    if not is_plain or quotient.form not in options.forms(index) or quotient.top not in members:
        return choice
    if quotient.base_lanes is None:
        choice[: len(members)] = members == quotient.base
    else:
        lanes = lanes[quotient.base_lanes[lanes] >= 0]
        choice[len(members) :] = (maps[:, lanes] == quotient.base_lanes[lanes]).all(axis=1)
    return choice


def _fit(frames: list[Labelled], folder: Path) -> None:
    rates, tops, bases = Rows(), Rows(), Rows()
    for frame in frames:
        options, features = frame.options, RateFeatures(frame.options)
        for clues in (Clues(options), Clues(options, frame.rates)):
            for index in (it for it in options.lines if it not in frame.doubtful):
                rate = frame.rates.get(index)
                rows = features.forms(index, clues)
                for form, row in zip(options.forms(index), rows, strict=True):
                    rates.add(row, rate is not None and rate.form == form, frame.fold)
                if rate:
                    # A statement's forty rows of shares teach little more than four would.
                    weight = min(1.0, 4 / len(frame.rates))
                    is_top = options.members(index) == rate.top
                    rows = features.tops(index, rate.form, clues)
                    for row, label in zip(rows, is_top, strict=True):
                        tops.add(row, label, frame.fold, weight)
                    rows = features.bases(index, rate.form, int(is_top.argmax()), clues)
                    for row, label in zip(rows, _choice(options, index, rate), strict=True):
                        bases.add(row, label, frame.fold, weight)
    for name, rows_of in (("rates", rates), ("numerators", tops), ("bases", bases)):
        fit(folder / f"{name}.json", rows_of, 120, 24, cross_validate=False, **_SETTINGS)
