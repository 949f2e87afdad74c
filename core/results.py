"""Results: which method scored what, on which dataset and in which metric."""

from dataclasses import dataclass, field
from decimal import Decimal
from typing import Literal

Role = Literal["method", "dataset", "metric", "other"]
Origin = Literal["header", "caption", "text"]


@dataclass(frozen=True, slots=True)
class ConceptName:
    """A method, dataset or metric as one paper names it."""

    printed: str
    name: str  # for display: no citation or footnote marks, and "Ours" resolved if it can be
    key: str  # equal for two spellings of one concept
    origin: Origin = "header"
    local: bool = False  # it means nothing outside its paper, as an unresolved "Ours"
    own: bool = False  # a method that its paper proposes, or a variant of that, not a baseline
    citation: str | None = None  # as printed: "[23]", "Lample et al. (2016)"


@dataclass(frozen=True, slots=True)
class Setting:
    """The conditions of a score, in a form that can be compared across papers.

    Two settings are compatible when their departures are equal and no size has two values. So an
    unstated setting matches the usual one and any size, but never a marked departure.
    """

    text: str | None = None  # for display: "training 80%; dimensionality 10"
    departures: tuple[str, ...] = ()  # sorted: ("dev", "raw"); the usual "test" is left out
    sizes: tuple[tuple[str, str], ...] = ()  # sorted: (("dimension", "10"), ("training", "80%"))


@dataclass(frozen=True, slots=True)
class Result:
    """One score. A part that the document doesn't state is None."""

    cell: str
    method: ConceptName | None
    dataset: ConceptName | None
    metric: ConceptName | None
    score: Decimal  # with its printed digits: 83.0, not 83
    scale: int = 1  # the factor to the metric's common scale: 100 for an accuracy of 0.612
    spread: Decimal | None = None
    higher_is_better: bool | None = None
    setting: Setting = field(default_factory=Setting)
