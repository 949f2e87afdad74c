"""What the headers of one figure say about it, once their levels have roles."""

import re
from collections import Counter
from dataclasses import dataclass, field

from crossfoot.core.documents import Table
from crossfoot.core.results import Role
from crossfoot.model.evidence import words
from crossfoot.model.evidence.labels import Label, read_label
from crossfoot.model.evidence.layout import Header, Layout, Level, Slot
from crossfoot.model.evidence.metrics import whole_metric
from crossfoot.model.evidence.names import clean, is_cited, is_own
from crossfoot.model.evidence.rules import Choice
from crossfoot.model.evidence.settings import Condition, departure, headed_condition


@dataclass(slots=True)
class Stated:
    """The names over a figure, outermost first, and its conditions."""

    methods: list[Header] = field(default_factory=list)
    datasets: list[Header] = field(default_factory=list)
    metrics: list[str] = field(default_factory=list)
    conditions: list[Condition] = field(default_factory=list)


class HeaderRoles:
    """The role of each header: its level's, unless it is plainly something else."""

    def __init__(self, table: Table, layout: Layout, choices: dict[Level, Choice]) -> None:
        self.choices = choices
        self._no_scores = _derived(table, layout, choices)
        self.roles: dict[Header, Role] = {}
        for level in layout.levels:
            for header in level.headers:
                self.roles[header] = self._role(header, read_label(header.cell.text))

    def _role(self, header: Header, label: Label) -> Role:
        role = self.choices[header.level].role
        if header in self._no_scores:
            return "other"
        if label.kind == "cost":
            if role == "method" and _is_method_despite_wording(header, label):
                return role
            if header.level.axis != "section":
                self._no_scores.add(header)
            return "other"
        if label.kind == "metric" and len(label.name) > 2 and header.level.axis == "column":
            return (
                role if role == "method" and self.choices[header.level].evidence > 1 else "metric"
            )
        if label.kind == "conditions" and role == "method" and label.whole.isalpha():
            return role  # "Raw" and "All" may be variants
        return role if label.kind in ("name", "metric", "summary", "difference") else "other"

    def stated(self, slot: Slot) -> Stated | None:
        """None where the figure is no score, but a size, a time, an average or an improvement."""
        if not self._no_scores.isdisjoint(slot.headers):
            return None
        stated = Stated()
        for header in slot.headers:
            label, role = read_label(header.cell.text), self.roles[header]
            if label.kind != "conditions" or role == "other":
                stated.conditions += label.conditions
            if role == "method":
                stated.methods.append(header)
            elif role == "dataset":
                stated.datasets.append(header)
            elif role == "metric":
                stated.metrics.append(label.name)
            elif label.kind == "number" and stated.metrics and _is_cutoff(stated.metrics, label):
                stem = re.sub(r"\s*(?:@\s*[A-Za-z]?|\bat(?: [A-Za-z])?)$", "", stated.metrics[-1])
                joint = "-" if stem.upper() in ("BLEU", "ROUGE") else "@"
                stated.metrics[-1] = f"{stem}{joint}{label.name.lstrip('@ ')}"
            elif label.kind in ("name", "number", "metric"):
                stated.conditions += _as_conditions(header, label, slot)
        return stated


def _is_cutoff(metrics: list[str], label: Label) -> bool:
    """Whether a number under a metric completes it, as 10 under "Hits at" does."""
    takes_one = r".*(?:@\s*[a-z]?|\bat(?: [a-z])?)|hits?|bleu|rouge|ndcg"
    return label.name.startswith("@") or bool(re.fullmatch(takes_one, metrics[-1], re.I))


def _as_conditions(header: Header, label: Label, slot: Slot) -> list[Condition]:
    level = header.level
    if label.kind == "number":
        is_row_number = level.axis == "row" and level.heading in ("", "#", "No.", "ID", "Row")
        if is_row_number and sum(other.level.axis == "row" for other in slot.headers) > 1:
            return []
        return [headed_condition(_heading_of(header, slot), label.name)]
    # Sections, and columns of remarks, mostly sort methods into families.
    if level.axis == "section" or len({other.cell.text for other in level.headers}) == 1:
        return []
    return [departure(label.name)] if level.axis == "column" else []


def _heading_of(header: Header, slot: Slot) -> str:
    if header.level.axis == "row":
        return header.level.heading
    side = header.level.side_heading
    if side and not words.indicated_role(side):
        return side
    above = slot.headers[: slot.headers.index(header)]
    return clean(above[-1].cell.text) if above and above[-1].level.axis == "column" else ""


def _is_method_despite_wording(header: Header, label: Label) -> bool:
    """Whether a name like "Single parameter" or "2 layers" is a variant and not a cost."""
    return header.level.axis == "row" and not re.match(
        r"#|(?:\w+ )?time|speed|params|parameters|p[ -]?val|std|number", label.name, re.I
    )


def _derived(table: Table, layout: Layout, choices: dict[Level, Choice]) -> set[Header]:
    """The headers of lines that are worked out from other scores."""
    explained = {formula.cell for formula in table.formulas if formula.status == "holds"}
    figures = Counter(header for slot in layout.slots for header in slot.headers)
    computed = Counter(
        header for slot in layout.slots if slot.cell.ref in explained for header in slot.headers
    )
    found = set()
    for header, count in figures.items():
        text = header.cell.text
        label = read_label(text)
        is_method = choices[header.level].role == "method"
        if is_cited(text) or label.kind == "metric":
            continue
        if label.kind == "difference":
            is_name = is_method and not re.search(r"(?i)impr|gain|diff|[Δ∆]", label.name)
            if not is_name:
                found.add(header)
        elif label.kind == "summary":
            # "Mean" is also a baseline, which papers list first.
            is_baseline = is_method and header is not header.level.headers[-1]
            if not is_baseline or 2 * computed[header] > count:
                found.add(header)
        elif count >= 3 and computed[header] == count and not (is_own(text) or label.metric):
            if not whole_metric(label.name) and len(header.level.headers) > 2:
                found.add(header)
    return found
