"""The features from which a rate and its operands are judged: labels, formats and sums."""

from functools import cache, cached_property, lru_cache, reduce
from operator import or_

import numpy as np
from numpy.typing import ArrayLike

from crossfoot.core.lexicon.matcher import pattern
from crossfoot.model.formulas.priors.features import overlap
from crossfoot.model.formulas.priors.rate_clues import Clues, Named
from crossfoot.model.formulas.priors.rate_options import FAR, Form, Options, QuotientType
from crossfoot.model.formulas.table.cues import Cue
from crossfoot.model.formulas.table.frames import Floats
from crossfoot.model.formulas.table.lines import Line
from crossfoot.model.formulas.table.periods import compared

_OWN_CUES = (
    *(Cue.TOTAL, Cue.GROSS, Cue.PROFIT, Cue.REVENUE, Cue.COST, Cue.ADJUSTED, Cue.CHANGE),
    *(Cue.RATE, Cue.SHARE, Cue.PER_UNIT, Cue.AVERAGE, Cue.STATISTIC),
)
_OPERAND_CUES = (*_OWN_CUES, Cue.NET, Cue.BEFORE, Cue.PLAN, Cue.COUNT)
_GROUP_CUES = (Cue.CHANGE, Cue.RATE, Cue.SHARE, Cue.PER_UNIT, Cue.AVERAGE)
_TELLING_CUES = (Cue.REVENUE, Cue.BEFORE, Cue.PROFIT, Cue.COUNT)
_WORDS = {
    "margin": pattern("<rate.margin>"),
    "tax": pattern("<invoice.tax>"),
    "quoted": pattern("<rate.quoted>"),
    "underlying": pattern("<rate.underlying>"),
    "percent": pattern("<unit.percent>"),
    "stated_percent": pattern(r"\d\s?%"),
}
_SHARE_OF = pattern(r"<unit.percent>\W*<rate.over>|<cue.share>")
_OVER = pattern(r"<rate.over>|/|÷")


class RateFeatures:
    """Rows for three questions: is a line a rate of some form, of which line, and on which base?"""

    def __init__(self, options: Options) -> None:
        self._options = options
        self._frame, self._lines = options.frame, options.frame.lines
        self._own = cache(lambda index: _matrix(1, self._of_rate(index)))
        self._around = cache(lambda index: _matrix(1, self._of_surroundings(index)))
        self._members = cache(lambda i: _matrix(len(options.members(i)), self._of_members(i)))
        self._maps = cache(
            lambda i, kind: _matrix(len(options.maps(i, kind)), self._of_maps(i, kind))
        )

    def forms(self, index: int, clues: Clues) -> Floats:
        """A row for each of the line's forms."""
        forms = self._options.forms(index)
        named: Named = {
            "growth": [form.type == "growth" for form in forms],
            "scale": [form.scale for form in forms],
        }
        own = _matrix(len(forms), named | clues.of_forms(index))
        return _joined(own, self._own(index), self._around(index))

    def tops(self, index: int, form: Form, clues: Clues) -> Floats:
        """A row for each member, as the numerator or the new value."""
        members = self._members(index)
        own = _matrix(len(members), self._of_form(form) | clues.of_tops(index, form))
        return _joined(own, self._own(index), members)

    def bases(self, index: int, form: Form, top: int, clues: Clues) -> Floats:
        """A row for each member and then for each map, as the base of member `top`."""
        line = int(self._options.members(index)[top])
        members, off_lane = self._members(index), self._maps(index, form.type)
        in_lane = _joined(members, _matrix(len(members), self._of_pairs(index, line)))
        count, width = in_lane.shape
        either = np.full((count + len(off_lane), width + off_lane.shape[1]), -FAR, dtype=float)
        either[:count, :width], either[count:, width:] = in_lane, off_lane
        own = _matrix(len(either), self._of_form(form) | clues.of_bases(index, form, line))
        return _joined(own, self._own(index), members[top : top + 1], either)

    def _of_form(self, form: Form) -> Named:
        return {"growth": form.type == "growth", "scale": form.scale}

    def _of_rate(self, index: int) -> Named:
        line = self._lines[index]
        return {
            "down": self._frame.down,
            "percent": line.percent,
            "words": len(line.words),
            "has_year": line.year is not None,
            "names_base": bool(_halves(line.label, line.group)[1]),
            **{cue.name: line.has(cue) for cue in _OWN_CUES},
            **{f"group_{cue.name}": bool(line.group_cues & cue) for cue in _GROUP_CUES},
            **_words_in(line.label, line.group),
        }

    def _of_surroundings(self, index: int) -> Named:
        """The number of lanes is left out: few lanes make a label unsure, not a rate unlikely."""
        options, lines, line = self._options, self._lines, self._lines[index]
        members, filled = options.members(index).tolist(), options.filled(index).tolist()
        head, tail = _halves(line.label, line.group)
        labels = {lines[i].label for i in members}
        cues = reduce(or_, (lines[i].cues for i in members))
        differences = [abs(at - index) for at in options.differences(index)]
        named: Named = {
            "lines": len(lines),
            "position": index,
            "lines_after": len(lines) - 1 - index,
            "decimals": line.decimals,
            "finer": line.decimals - options.usual_decimals,
            "currency": line.currency,
            "italic": line.italic,
            "filled": line.count / len(self._frame.lanes),
            "first_lane_filled": filled[0] == 0,
            "last_lane_filled": filled[-1] == len(self._frame.lanes) - 1,
            "total_lane_filled": not set(filled).isdisjoint(options.total_lanes),
            "is_sum": index in options.sums,
            "has_heading": bool(line.headings),
            "percent_lines": options.percent_share,
            "amounts": len(members),
            "amounts_before": sum(i < index for i in members),
            "sums": len(options.sums),
            "compares_periods": compared(lines, index) is not None,
            "difference_distance": min(differences, default=FAR),
            "has_namesake": line.label in labels,
            "names_top": max(overlap(head, label) for label in labels),
            "names_base_line": max(overlap(tail, label) for label in labels) if tail else -1,
            **{f"any_{cue.name}": bool(cues & cue) for cue in _TELLING_CUES},
            **self._of_lanes,
        }
        for side, at in (("previous", index - 1), ("next", index + 1)):
            other = lines[at] if 0 <= at < len(lines) else Line(at, percent=-1, currency=-1)
            named |= {
                f"{side}_percent": other.percent,
                f"{side}_currency": other.currency,
                f"{side}_decimals": other.decimals - line.decimals,
                f"{side}_in_group": other.group == line.group,
                f"{side}_overlap": overlap(other.label, line.label),
                f"{side}_is_sum": at in options.sums,
                f"{side}_is_change": other.is_under(Cue.CHANGE),
            }
        return named

    @cached_property
    def _of_lanes(self) -> Named:
        lanes = self._frame.lanes
        return {
            "lanes_with_year": np.mean([lane.year is not None for lane in lanes]),
            "lanes_of_change": np.mean([lane.is_under(Cue.CHANGE) for lane in lanes]),
            "lanes_of_rates": np.mean([lane.is_intensive for lane in lanes]),
            "lane_of_revenue": any(lane.has(Cue.REVENUE) for lane in lanes),
            "has_total_lane": bool(self._options.total_lanes),
            "last_lane_is_total": len(lanes) - 1 in self._options.total_lanes,
        }

    def _of_members(self, index: int) -> Named:
        """What each possible operand is like, and how it stands to the rate."""
        options, own = self._options, self._lines[index]
        members, differences = options.members(index), options.differences(index)
        indices = members.tolist()
        lines = [self._lines[i] for i in indices]
        before, order = members < index, np.arange(len(members)) + 1
        cues = np.array([line.cues for line in lines])
        head, tail = _halves(own.label, own.group)
        new, old = compared(self._lines, index) or (-1, -1)
        as_top = np.array([overlap(head, line.label) for line in lines])
        as_base = np.array([overlap(tail, line.label) for line in lines])
        is_revenue = (cues & (Cue.REVENUE | Cue.COST)) == Cue.REVENUE
        is_sum = np.array([i in options.sums for i in indices])
        nearest_last = reversed(differences.items())
        distances = {line: abs(index - at) for at, pair in nearest_last for line in pair}
        present = self._frame.figures.present[members[:, None], options.filled(index)]
        return {
            "offset": members - index,
            "rank": np.where(before, -order, order - before.sum()),
            "is_first": members == members.min(),
            "block_offset": index - members - options.block(index),
            "overlap": [overlap(own.label, line.label) for line in lines],
            "named_as_top": as_top,
            "top_short_of_best": as_top.max() - as_top,
            "named_as_base": as_base,
            "base_short_of_best": as_base.max() - as_base,
            "named_by_group": [overlap(own.group, line.label) for line in lines],
            "group_named": [overlap(own.label, line.group) for line in lines],
            "group_named_as_base": [overlap(tail, line.group) for line in lines],
            "is_namesake": [line.words == own.words for line in lines],
            "in_group": [line.group == own.group for line in lines],
            "years_from_rate": [_years_between(line, own) for line in lines],
            "is_new_period": members == new,
            "is_old_period": members == old,
            "difference_distance": [distances.get(i, FAR) for i in indices],
            "is_difference": [i in differences for i in indices],
            "is_sum": is_sum,
            "sums_nearer": is_sum.cumsum() - is_sum,
            "revenues_nearer": np.where(is_revenue, is_revenue.cumsum() - 1, -1),
            "revenue_totals": (is_revenue & is_sum).sum(),
            "same_lanes": present.mean(axis=1),
            "finer": [line.decimals - own.decimals for line in lines],
            "currency": [line.currency for line in lines],
            "bold": [line.bold for line in lines],
            "label_words": [len(line.words) for line in lines],
            "is_derived": [line.is_under(Cue.CHANGE | Cue.RATE | Cue.SHARE) for line in lines],
            **{cue.name: (cues & cue) > 0 for cue in _OPERAND_CUES},
        }

    def _of_pairs(self, index: int, top: int) -> Named:
        """How each member stands to the line `top`."""
        members, first = self._options.members(index).tolist(), self._lines[top]
        lines, sums = [self._lines[i] for i in members], self._options.sums
        differences = set(self._options.differences(index).values())
        signs = dict(sums.get(top, ()))
        return {
            "from_top": [i - top for i in members],
            "like_top": [overlap(first.label, line.label) for line in lines],
            "in_top_group": [line.group == first.group for line in lines],
            "years_from_top": [_years_between(line, first) for line in lines],
            "finer_than_top": [line.decimals - first.decimals for line in lines],
            "taken_from_top": [(top, i) in differences for i in members],
            "top_taken_from": [(i, top) in differences for i in members],
            "sign_in_top": [signs.get(i, 0) for i in members],
            "total_of_top": [(top, 1) in sums.get(i, ()) for i in members],
        }

    def _of_maps(self, index: int, kind: QuotientType) -> Named:
        """Where each map puts the bases of the rate's lanes."""
        options, line = self._options, self._lines[index]
        filled = options.filled(index)
        bases = options.maps(index, kind)[:, filled]
        exists = bases >= 0
        weights = exists / np.maximum(exists.sum(axis=1, keepdims=True), 1)

        def mean(values: ArrayLike) -> Floats:
            means: Floats = (weights * values).sum(axis=1)
            return means

        cues, years, seasons, is_total = options.lane_labels
        last, tail = bases.max(axis=1), _halves(line.label, line.group)[1]
        return {
            "covers": exists.mean(axis=1),
            "lag": mean(filled - bases),
            "is_one_lane": mean(bases == last[:, None]),
            "is_first_lane": mean(bases == 0),
            "is_last_lane": mean(bases == len(years) - 1),
            "is_last_filled": mean(bases == filled[-1]),
            "has_rate": mean(self._frame.figures.present[index, bases]),
            "is_total": mean(is_total[bases]),
            "is_next_total": mean(bases == options.total_maps[0][filled]),
            "is_called_total": mean((cues[bases] & Cue.TOTAL) > 0),
            "is_revenue": mean((cues[bases] & (Cue.REVENUE | Cue.COST)) == Cue.REVENUE),
            "is_named": [overlap(tail, self._frame.lanes[it].label) for it in last.tolist()],
            "years_back": mean((years[filled] - years[bases]) * (years[bases] * years[filled] > 0)),
            "same_season": mean(seasons[bases] == seasons[filled]),
        }


def _matrix(count: int, named: Named) -> Floats:
    matrix = np.empty((len(named), count))
    for at, column in enumerate(named.values()):
        matrix[at] = column
    return matrix.T


def _joined(first: Floats, *others: Floats) -> Floats:
    """Side by side, with single rows repeated."""
    return np.hstack([first, *(it.repeat(len(first) // len(it), axis=0) for it in others)])


@lru_cache(maxsize=1024)
def _words_in(label: str, group: str) -> Named:
    """2 for words in the line's own label, and 1 for those in its group's."""
    return {
        f"says_{name}": 2 if words.search(label) else bool(words.search(group))
        for name, words in _WORDS.items()
    }


@lru_cache(maxsize=1024)
def _halves(label: str, group: str) -> tuple[str, str]:
    """What a label such as "Costs as % of sales" puts above the bar, and below it."""
    if bar := _SHARE_OF.search(label) or next(reversed(list(_OVER.finditer(label))), None):
        return label[: bar.start()], label[bar.end() :]
    return label, group[bar.end() :] if (bar := _SHARE_OF.search(group)) else ""


def _years_between(one: Line, other: Line) -> int:
    return one.year - other.year if one.year and other.year else FAR
