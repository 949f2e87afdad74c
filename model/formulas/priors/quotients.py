"""What structure expects of ratios and growth rates.

Three forests give a formula's prior as P(form) P(numerator | form) P(base | form, numerator).
"""

from collections.abc import Iterator, Mapping
from copy import copy
from dataclasses import replace

import numpy as np

from crossfoot.model.formulas.network.candidates import ResultType
from crossfoot.model.formulas.network.inference import MIXTURE_WEIGHT, Prediction
from crossfoot.model.formulas.network.proposals import rate_operands
from crossfoot.model.formulas.priors.rate_clues import Clues
from crossfoot.model.formulas.priors.rate_features import RateFeatures
from crossfoot.model.formulas.priors.rate_options import (
    MOST_LINES,
    Form,
    Options,
    Quotient,
    QuotientType,
)
from crossfoot.model.formulas.table.cues import Cue
from crossfoot.model.formulas.table.frames import Floats
from crossfoot.model.formulas.trees import forest, probability

FAINT = 0.02  # a line's probability of being a rate
_NEGLIGIBLE = 0.002  # a prior
_ALSO_RAN = 0.1  # of the likeliest numerator's probability
_MOST_GUESSES = 3  # numerators for each form, and bases for each of those
# The labels lack the odd formulas that arithmetic wasn't sure of, so a share is spread evenly.
_SMOOTHING = 0.05
_IMPROVES = 0.3  # Papers have rows of improvements, and the reports that are fitted on have none.
_RATES: dict[QuotientType, ResultType] = {"ratio": ResultType.RATIO, "growth": ResultType.GROWTH}


class Expectations:
    def __init__(self, options: Options, prediction: Prediction | None) -> None:
        self.options, self.frame, self.prediction = options, options.frame, prediction
        self.features, self._clues = RateFeatures(options), Clues(options)
        self._proposals: dict[int, list[Quotient]] = {}
        self._fit_forms()

    def given(self, rates: Mapping[int, Quotient]) -> "Expectations":
        """What is expected once the values have shown which lines are `rates`."""
        informed = copy(self)
        informed._clues = Clues(self.options, rates)
        informed._fit_forms()
        return informed

    def _fit_forms(self) -> None:
        self._chances: dict[tuple[int, Form, int | None], Floats] = {}
        self._forms: dict[int, dict[Form, float]] = {}
        chances = iter(self._form_chances().tolist() if self.options.lines else ())
        for index in self.options.lines:
            forms = self._forms[index] = {it: next(chances) for it in self.options.forms(index)}
            line, growth = self.frame.lines[index], Form("growth", 100)
            if line.has(Cue.IMPROVEMENT) and not line.currency and (line.decimals or line.percent):
                forms[growth] = max(forms[growth], _IMPROVES)

    def _form_chances(self) -> Floats:
        rows = np.vstack([self.features.forms(index, self._clues) for index in self.options.lines])
        return probability(forest("priors/rates").log_odds(rows))

    def _top_chances(self, index: int, form: Form) -> Floats:
        rows = self.features.tops(index, form, self._clues)
        return probability(forest("priors/numerators").log_odds(rows))

    def _base_chances(self, index: int, form: Form, top: int) -> Floats:
        rows = self.features.bases(index, form, top, self._clues)
        return probability(forest("priors/bases").log_odds(rows))

    def forms(self, index: int) -> dict[Form, float]:
        """The probability of each, raised where the network expects more."""
        forms = self.options.forms(index)
        own = self._forms.get(index, {})
        share = MIXTURE_WEIGHT * len(_RATES) / len(forms)
        return {it: max(own.get(it, 0), share * self._predicted(index, it.type)) for it in forms}

    def _predicted(self, index: int, kind: QuotientType) -> float:
        return float(self.prediction.lines[index, _RATES[kind]]) if self.prediction else 0.0

    def likelihood(self, index: int) -> float:
        """How probable it is that a line is computed by division."""
        return min(sum(self.forms(index).values()), 1.0)

    def likely_lines(self) -> list[int]:
        lines = set(self.options.lines)
        if self.prediction:
            rates = self.prediction.lines[:, list(_RATES.values())].sum(axis=1)
            proposed = np.flatnonzero(rates > FAINT).tolist()
            lines |= {index for index in proposed if len(self.options.members(index))}
        return sorted(lines, key=lambda i: (-self.likelihood(i), -i))[:MOST_LINES]

    def tops(self, index: int, form: Form) -> Floats:
        """Each member's probability of being the numerator, if the line has that form."""
        if (key := (index, form, None)) not in self._chances:
            self._chances[key] = _smoothed(self._top_chances(index, form))
        return self._chances[key]

    def bases(self, index: int, form: Form, top: int) -> Floats:
        """Each member's and map's probability of being the base, if member `top` is over it."""
        if (key := (index, form, top)) not in self._chances:
            self._chances[key] = _smoothed(self._base_chances(index, form, top))
            self._chances[key][top] = 0
        return self._chances[key]

    def guesses(self, index: int) -> list[Quotient]:
        """What a reader would take the line for, without its values."""
        own = list(self._fitted(index))
        if self.prediction is None:
            return own
        lanes = self.options.filled(index)
        pooled: dict[tuple[Form, bytes], Quotient] = {}
        if index not in self._proposals:
            self._proposals[index] = list(self._proposed(index, self.prediction))
        proposed = self._proposals[index]
        for share, guesses in ((1 - MIXTURE_WEIGHT, own), (MIXTURE_WEIGHT, proposed)):
            ranked = sorted(guesses, key=lambda it: it.prior)
            for key, guess in {(it.form, it.places(lanes).tobytes()): it for it in ranked}.items():
                earlier = pooled[key].prior if key in pooled else 0.0
                pooled[key] = replace(guess, prior=earlier + share * guess.prior)
        # The network knows nothing of the clues, so it may raise a prior but not lower it.
        kept = [] if self._clues.rates is None else own
        return [*(guess for guess in pooled.values() if guess.prior > _NEGLIGIBLE), *kept]

    def _fitted(self, index: int) -> Iterator[Quotient]:
        forms = self._forms.get(index, {}).items()
        tops = {form: chance * self.tops(index, form) for form, chance in forms if chance > FAINT}
        least = max([FAINT / 2, *(_ALSO_RAN * it.max() for it in tops.values())])
        for form, chances in tops.items():
            for top, both in _likeliest(chances, least):
                for base, prior in _likeliest(both * self.bases(index, form, top), _NEGLIGIBLE):
                    yield self.options.quotient(index, form, top, base, prior)

    def _proposed(self, index: int, prediction: Prediction) -> Iterator[Quotient]:
        maps = self.options.total_maps if self.options.total_lanes else []
        for form in self.options.forms(index):
            for top, base, lanes, prior in rate_operands(
                prediction, index, _RATES[form.type], maps
            ):
                yield Quotient(form.type, top, base, form.scale, prior, lanes)


def _smoothed(chances: Floats) -> Floats:
    """Where no candidate looks right, the line may be no rate, so they go only halfway to 1."""
    total = max(chances.sum(), chances.sum() ** 0.5)
    smooth: Floats = (1 - _SMOOTHING) * chances / total + _SMOOTHING / len(chances)
    return smooth


def _likeliest(chances: Floats, least: float) -> list[tuple[int, float]]:
    best = np.argsort(-chances, kind="stable")[:_MOST_GUESSES].tolist()
    return [(at, float(chances[at])) for at in best if chances[at] > least]
