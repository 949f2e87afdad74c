"""Taking a header's text apart: "Dev F1 (%)" is the metric F1 under the condition "dev"."""

import re
from dataclasses import dataclass
from functools import cache
from typing import Literal

from crossfoot.core.lexicon.matcher import pattern
from crossfoot.model.evidence.identity import words
from crossfoot.model.evidence.identity.metrics import MetricMatch, metrics_in, whole_metric
from crossfoot.model.evidence.identity.names import clean
from crossfoot.model.evidence.identity.settings import Condition, header_conditions

LabelKind = Literal[
    "name",  # of a method, a dataset, an unlisted metric or a subset
    "metric",  # a listed one, or several: "P/R/F1"
    "conditions",  # and nothing else
    "number",  # which its heading explains
    "cost",
    "difference",
    "summary",
    "flag",  # a tick, "yes" or "no"
    "filler",  # says nothing of its figures: "Results", "Methods"
]

_POINTER = pattern(
    r"(?i)(?:<caption.table>|<section.appendix>|<non_score.pointer>) [A-Z]?[\d.]+[a-z]?"
)
_FLAG = pattern("<non_score.flag>|[✓✔√✗✘×•]")


@dataclass(frozen=True, slots=True)
class Label:
    kind: LabelKind
    whole: str  # without citations and marks
    name: str  # without conditions as well
    conditions: tuple[Condition, ...] = ()
    metric: MetricMatch | None = None  # a listed metric in `name`, which may be only a part of it
    bracketed_metric: str = ""  # the "Acc" of "MNLI (Acc)", whose name is "MNLI"


@cache
def read_label(text: str) -> Label:
    whole = clean(text)
    if metric := whole_metric(whole):
        return Label("metric", whole, whole, (), metric)
    conditions, name = header_conditions(whole)
    name = clean(name)
    bracket = re.fullmatch(r"(.+?)\s*\(([^()]{2,})\)", name)
    if bracket and whole_metric(bracket[2]) and not _is_spelt_out(bracket[1], bracket[2]):
        return Label("name", whole, bracket[1], tuple(conditions), None, bracket[2])
    metric = whole_metric(name) or _metric_within(name)
    return Label(_kind(name, metric), whole, name, tuple(conditions), metric)


def slashed_names(name: str) -> list[str]:
    """The names in a header over cells with several scores: "P/R/F1", "BLEU (METEOR)"."""
    shared = re.fullmatch(r"(.+?)[\s-]*\(([^()]+/[^()]+)\)", name)
    if shared and not whole_metric(shared[2].split("/")[0]):
        return [f"{shared[1]}-{part.strip()}" for part in shared[2].split("/")]
    parts = [part.strip() for part in re.split(r"[/|()]", name) if part.strip()]
    stem = re.match(r".*@", parts[0]) if parts else None
    return [stem[0] + part if stem and part.isdigit() else part for part in parts]


def _is_spelt_out(before: str, short: str) -> bool:
    """Whether the words before a metric in brackets are a metric too."""
    initials = "".join(word[0] for word in before.split()).upper()
    return bool(metrics_in(before, header=True)) or initials[:2] == short[:2].upper()


def _metric_within(name: str) -> MetricMatch | None:
    """A listed metric that is part of a name. Words like "error" count only as its last."""
    found = metrics_in(name.partition("(")[0]) or metrics_in(name)
    found = found or [
        match
        for match in metrics_in(name, header=True)
        if match.end == len(name) and match.end - match.start > 3
    ]
    return found[-1] if found else None


def _kind(name: str, metric: MetricMatch | None) -> LabelKind:
    if not name:
        return "conditions"
    if re.fullmatch(r"[@<>≤≥]?\s*[-+]?[\d.,]+(?:e-?\d+)?\s*[%kKMB]?(?:\s*[-–]\s*[\d.]+%?)?", name):
        return "number"
    if re.fullmatch(r"[-−]?[\d.]+ ?(?:[kMG]?Hz|dB|px|[kcm]m|[kM]bps)", name):
        return "number"
    if re.fullmatch(r"\[[-−]?[\d.]+, ?[-−]?[\d.]+\]", name):
        return "filler"  # an interval
    if _POINTER.fullmatch(name):
        return "filler"  # a pointer, which the learner would go on to find in every caption
    if _FLAG.fullmatch(name):
        return "flag"
    parts = slashed_names(name)
    if whole_metric(name) or (len(parts) > 1 and all(map(whole_metric, parts))):
        return "metric"
    if re.search(r"[∑∏∫‖⊙Θ]|^O ?\(", name):
        return "filler"  # a formula
    if words.is_difference(name) and len(name.split()) <= 4:
        return "difference"
    if words.is_summary(name.rstrip(" -–—")):  # A dash fills a header's second line.
        return "summary"
    if words.is_plain_score(name) or words.is_bare_indicator(name):
        return "filler"
    if words.is_cost(name) and not (metric and metric.end == len(name)):
        return "cost"
    return "name"
