"""What the headers of one figure say about it, once their levels have roles."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, field
from itertools import pairwise

from crossfoot.core.lexicon.entries import entries
from crossfoot.core.lexicon.matcher import pattern
from crossfoot.core.results import Role
from crossfoot.model.evidence.identity import words
from crossfoot.model.evidence.identity.names import clean
from crossfoot.model.evidence.identity.settings import Condition, departure, headed_condition
from crossfoot.model.evidence.roles.cues import FixedRole
from crossfoot.model.evidence.roles.rules import Choice
from crossfoot.model.evidence.tables.derived import derived_headers
from crossfoot.model.evidence.tables.labels import Label
from crossfoot.model.evidence.tables.levels import Header, Layout, Level, Slot

_CUTOFF = re.compile(r"\s*(?:@\s*\w*|\bat(?: [A-Za-z])?)$", re.I)
_TAKES_CUTOFF = pattern(r"(?i).*(?:@\s*[a-z]?|\bat(?: [a-z])?)|<~metric.with_cutoff>")
_PLAINLY_A_COST = pattern(r"(?i)#|<non_score.plain_cost>|\S+$|.*\((?:m?s|[KMG]B?)\)")
_RESOURCE = pattern("<non_score.resource>")
_OTHER_SHARE = pattern(r"(?i)^(?!.*(?:train|label(?!.*nois))).*<heading.degradation>")


@dataclass(slots=True)
class Stated:
    """The names over a figure, outermost first, and its conditions."""

    methods: list[Header] = field(default_factory=list)
    datasets: list[Header] = field(default_factory=list)
    metrics: list[str] = field(default_factory=list)
    cutoff: str = ""  # "@10", where no header says of what
    conditions: list[Condition] = field(default_factory=list)
    remarks: list[Condition] = field(default_factory=list)  # only to tell two rows apart


class HeaderRoles:
    """The role of each header: its level's, unless it is plainly something else."""

    def __init__(self, layout: Layout, choices: dict[Level, Choice], fixed_role: FixedRole) -> None:
        self.choices = choices
        of_methods = {level for level, choice in choices.items() if choice.role == "method"}
        headers = [header for level in layout.levels for header in level.headers]
        self.fixed = {header: role for header in headers if (role := fixed_role(header.text))}
        named = {header for header, role in self.fixed.items() if role != "other"}
        self.derived = derived_headers(layout, of_methods) - named
        self._no_scores = self.derived | (self.fixed.keys() - named)
        # "Number of samples" over 10, 20 and 50 heads a setting.
        self._over_numbers = {
            upper
            for slot in layout.slots
            for upper, lower in pairwise(slot.headers)
            if upper.level.axis == lower.level.axis
            and lower.label.kind == "number"
            and not _RESOURCE.search(upper.text)
        }
        self.roles = {header: self.fixed.get(header) or self._role(header) for header in headers}
        self._continued = dict(self._continuations(layout))

    def _role(self, header: Header) -> Role:
        label, choice = header.label, self.choices[header.level]
        if header in self._no_scores:
            return "other"
        if label.kind == "cost":
            if choice.role == "method" and not _PLAINLY_A_COST.match(label.name):
                return "method"  # "Single parameter", "2 layers"
            if header.level.axis != "section" and header not in self._over_numbers:
                self._no_scores.add(header)
            return "other"
        if label.kind == "metric" and len(label.name) > 2 and header.level.axis == "column":
            return "method" if choice.role == "method" and choice.evidence > 1 else "metric"
        if label.kind == "number" and label.name.startswith("@"):
            return "metric"
        if choice.role == "method" and (label.kind == "summary" or _is_bare_word(label)):
            return "method"  # "Mean", "Raw" and "All" are also baselines and variants
        return choice.role if label.kind in ("name", "metric", "difference") else "other"

    def stated(self, slot: Slot) -> Stated | None:
        """What a figure's headers say. None for a size, a time, an average or an improvement."""
        if not self._no_scores.isdisjoint(slot.headers):
            return None
        stated = Stated()
        for header in slot.headers:
            label, role = header.label, self.roles[header]
            if label.kind != "conditions" or role == "other":
                for condition in _conditions(header, slot):
                    aside = role == "other" and _describes_method(header.level, condition)
                    (stated.remarks if aside else stated.conditions).append(condition)
            if label.kind == "conditions" and role == "other":
                header = self._continued.get(header, header)
                role = self.roles[header]
            if label.kind == "number" and header not in self.fixed:
                _add_number(header, slot, stated)
            else:
                _add_name(header, role, stated)
        return stated

    def _continuations(self, layout: Layout) -> Iterator[tuple[Header, Header]]:
        """Each row header that is only a condition, as "(d=10)", with the name above it."""
        for level in layout.levels:
            if level.axis == "row" and self.choices[level].role in ("method", "dataset"):
                named = None
                for header in level.headers:
                    if self.roles[header] != "other":
                        named = header
                    elif named and any(c.kind != "usual" for c in header.label.conditions):
                        yield header, named


def _is_bare_word(label: Label) -> bool:
    facets = {condition.facet for condition in label.conditions}
    return label.kind == "conditions" and label.whole.isalpha() and "split" not in facets


def _conditions(header: Header, slot: Slot) -> tuple[Condition, ...]:
    """A bare percentage is a share of training data, unless its heading says otherwise."""
    label, level = header.label, header.level
    if label.kind == "conditions" and re.fullmatch(r"[\d.]+ ?%", label.whole):
        outer = slot.headers[: slot.headers.index(header)]
        headings = [level.heading, level.side_heading]
        headings += [other.name for other in outer if other.level.axis == level.axis]
        if heading := next(filter(_OTHER_SHARE.search, headings), None):
            return (departure(f"{heading} {label.whole}"),)
    return label.conditions


def _add_name(header: Header, role: Role, stated: Stated) -> None:
    label, level = header.label, header.level
    if label.bracketed_metric and role != "method":
        stated.metrics.append(label.bracketed_metric)
    if role == "method":
        stated.methods.append(header)
    elif role == "dataset":
        stated.datasets.append(header)
    elif role == "metric" and not label.bracketed_metric:
        stated.metrics.append(header.name)
    elif label.kind == "flag":
        stated.remarks.append(departure(f"{level.heading} {label.name}"))
    elif label.kind in ("name", "metric"):
        if level.axis == "column" and len(level.names) > 1:
            stated.conditions.append(departure(label.name))
        else:  # sections, and columns of remarks, mostly sort methods into families
            stated.remarks.append(departure(label.name))


def _add_number(header: Header, slot: Slot, stated: Stated) -> None:
    """A bare number completes a metric, as 10 under "Hits at" does, or else is a setting."""
    number, level = header.label.name, header.level
    if number.startswith("@") and not stated.metrics:
        beside = (other.label for other in level.headers)
        stated.metrics += [b.name for b in beside if b.kind == "metric" and "@" in b.name][:1]
    metric = stated.metrics[-1] if stated.metrics else ""
    if metric and (number.startswith("@") or _TAKES_CUTOFF.fullmatch(metric)):
        joint = "-" if metric.upper() in ("BLEU", "ROUGE") else "@"
        stated.metrics[-1] = _CUTOFF.sub("", metric) + joint + number.lstrip("@ ")
    elif number.startswith("@"):
        stated.cutoff = number
    elif level.axis == "row" and level.heading in ("", *entries("heading.row_number")):
        stated.remarks.append(departure(f"{level.heading or 'row'} {number}"))
    else:
        condition = headed_condition(_heading_of(header, slot), number)
        aside = _describes_method(level, condition)
        (stated.remarks if aside else stated.conditions).append(condition)


def _describes_method(level: Level, condition: Condition) -> bool:
    """A method's own size is no reason to rank it apart from the rows around it."""
    return level.axis == "row" and (level.is_remark or condition.facet == "parameters")


def _heading_of(header: Header, slot: Slot) -> str:
    if header.level.axis == "row":
        return header.level.heading
    above = slot.headers[: slot.headers.index(header)]
    if above and above[-1].level.axis == "column" and above[-1].label.kind == "cost":
        return clean(above[-1].cell.text)
    side = header.level.side_heading
    return "" if words.indicated_role(side) else side
