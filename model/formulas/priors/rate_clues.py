"""What the values tell of a rate that may itself be misprinted: how its siblings are computed."""

from collections.abc import Mapping
from dataclasses import dataclass

import numpy as np
from numpy.typing import ArrayLike

from crossfoot.model.formulas.priors.features import overlap
from crossfoot.model.formulas.priors.rate_options import FAR, Form, Options, Quotient
from crossfoot.model.formulas.table.periods import compared

Named = dict[str, ArrayLike]  # each feature is one number, or one for each row

_MOST_SIBLINGS = 8


@dataclass(frozen=True)
class Clues:
    """`rates` are the frame's lines that surely are rates, or None before any value is read."""

    options: Options
    rates: Mapping[int, Quotient] | None = None

    def of_forms(self, index: int) -> Named:
        lines, siblings = self.options.frame.lines, self._siblings(index)
        own, taken = lines[index], [_operands(it) for _, it in siblings]
        likeness = [
            overlap(own.label, lines[at].label) + (own.words == lines[at].words)
            for at, _ in siblings
        ]
        forms = self.options.forms(index)
        return {
            **self._of_line(index),
            "siblings": len(siblings),
            "siblings_of_form": [len(self._siblings(index, form)) for form in forms],
            "sibling_distance": abs(siblings[0][0] - index) if siblings else FAR,
            "sibling_likeness": max(likeness, default=-1),
            "periods_taken": bool(taken) and compared(lines, index) in taken,
        }

    def of_tops(self, index: int, form: Form) -> Named:
        lines, members = self.options.frame.lines, self.options.members(index)
        siblings = self._siblings(index, form)
        parallel = [members - index == it.top - at for at, it in siblings]
        names = {
            lines[it.top].words for at, it in siblings if lines[at].words == lines[index].words
        }
        return {
            **self._of_line(index),
            "siblings_of_form": len(siblings),
            "as_nearest_sibling": parallel[0] if siblings else 0,
            "as_siblings": _mean(parallel),
            "as_namesake": [lines[i].words in names for i in members.tolist()],
            "top_of_sibling": sum(members == it.top for _, it in siblings),
            "base_of_sibling": sum(members == _operands(it)[1] for _, it in siblings),
        }

    def of_bases(self, index: int, form: Form, top: int) -> Named:
        """For the line's members, and then its maps."""
        options, lines = self.options, self.options.frame.lines
        siblings = [it for _, it in self._siblings(index, form)]
        pairs = [_operands(it) for it in siblings if it.base_lanes is None]
        names = {lines[base].words for _, base in pairs}
        members, filled = options.members(index), options.filled(index)
        maps = options.maps(index, form.type)[:, filled]
        others = [it.base_lanes[filled] for it in siblings if it.base_lanes is not None]
        is_100 = (options.frame.figures.value[index, maps] == 100) & (maps >= 0)

        def both(of_members: ArrayLike, of_maps: ArrayLike = 0) -> ArrayLike:
            column = np.empty(len(members) + len(maps))
            column[: len(members)], column[len(members) :] = of_members, of_maps
            return column

        return {
            **self._of_line(index),
            "siblings_in_lane": len(pairs),
            "siblings_off_lane": len(others),
            "base_of_siblings": both(
                _mean([members == base for _, base in pairs]),
                _mean([(maps == it).mean(axis=1) for it in others]),
            ),
            "as_siblings": both(_mean([members - top == b - a for a, b in pairs])),
            "named_as_siblings": both([lines[i].words in names for i in members.tolist()]),
            "pair_of_sibling": both(sum(members == b for a, b in pairs if a == top)),
            "is_100": both(0, is_100.mean(axis=1) * (self.rates is not None)),
        }

    def _of_line(self, index: int) -> Named:
        values = self.options.frame.figures.value[index]
        return {"has_100": -1 if self.rates is None else (values == 100).any()}

    def _siblings(self, index: int, form: Form | None = None) -> list[tuple[int, Quotient]]:
        rates = (self.rates or {}).items()
        others = [(at, it) for at, it in rates if at != index and form in (None, it.form)]
        return sorted(others, key=lambda it: abs(it[0] - index))[:_MOST_SIBLINGS]


def _operands(quotient: Quotient) -> tuple[int, int]:
    return quotient.top, quotient.base if isinstance(quotient.base, int) else -1


def _mean(columns: list[np.ndarray]) -> ArrayLike:
    return sum(columns) / max(len(columns), 1)
