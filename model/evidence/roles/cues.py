"""Evidence for the role of one name, apart from where it stands in its table.

Each source gives weights, roughly log odds, that the rules add up. Anything that knows names can
be one more source: a user's seed file, or a classifier that was trained on a corpus.
"""

import re
from collections.abc import Callable, Mapping

from crossfoot.core.lexicon.matcher import pattern
from crossfoot.core.lexicon.terms import YEAR
from crossfoot.core.results import Role
from crossfoot.model.evidence.identity import words
from crossfoot.model.evidence.identity.datasets import is_task
from crossfoot.model.evidence.identity.names import concept_key, is_change, is_cited, is_own
from crossfoot.model.evidence.identity.seeds import fold, seed_names
from crossfoot.model.evidence.tables.labels import read_label

Weights = Mapping[Role, float]
RoleSource = Callable[[str], Weights]
"""From the text of a header to the evidence for each role."""
FixedRole = Callable[[str], Role | None]
"""From the text of a header to the role that the user gave it, if any."""

_SHAPES: list[tuple[Role, float, str]] = [
    ("method", 2.0, r"<~method.name_end>(?![a-z])|\b<~method.name_start>-?[A-Z]|\w ?\+"),
    ("method", 2.0, r"\b<~method.word>\b"),
    ("dataset", 2.5, r"\b(?:<~dataset.word>|<~dataset.language>)\b|<~dataset.name_end>\b"),
    ("dataset", 2.5, r"(?i)^(?:data ?set|d|ds) ?\d$|<~dataset.name_part>"),
    ("dataset", 3.0, r"^(?:<~dataset.subset>|(?=[A-Z][a-z])(?:<~date.month>|<~date.weekday>))\b"),
    ("dataset", 1.5, rf"(?<=[A-Za-z])[- ]?(?:\d+[kKM]\b|{YEAR}$|['’]?[01]\d$)"),
    ("dataset", 2.0, r"^[A-Za-z]{2} ?(?:[→⇒↔]|->) ?\w\w$|(?i:^en-\w\w$|^\w\w-en$)"),
    ("dataset", 2.0, r"^<~dataset.language_code>(?:-[A-Za-z]{2})?$"),
    ("dataset", 1.0, r"^[A-EG-OQS-Z]$"),
    ("metric", 2.5, r"<~metric.name_part>|Acc(?![a-z])|(?i:micro|macro)$"),  # "mDice", "RMSEx"
    ("metric", 2.5, r"@|\b<~metric.last_word>$|^%"),
    ("metric", 0.7, r"[a-z]{3}<~metric.quality>$"),
]


def listed(text: str) -> Weights:
    """The seed names, and names that are built on one: "ResNet-50", "Amazon Books"."""
    label = read_label(text)
    if label.kind == "metric":
        return {"metric": 4.0 if len(label.name) > 2 or label.name[-1].isdigit() else 2.0}
    weights: dict[Role, float] = {"metric": 3.0} if label.metric else {}
    if label.bracketed_metric:
        weights["dataset"] = 2.5
    parts = {fold(part) for part in re.findall(r"[^\W\d_]{3,}", label.name)}
    for role in ("method", "dataset"):
        seeds = seed_names(role)
        if concept_key(role, label.name) in seeds:
            weights[role] = 5.0 if len(label.name) > 2 else 3.0
        elif not parts.isdisjoint(seeds):
            weights[role] = 3.5 if role == "method" else 4.5
    return weights


def shaped(text: str) -> Weights:
    """What a name looks like: citations and "(ours)" go with methods, arrows with metrics."""
    name = read_label(text).name
    weights: dict[Role, float] = {}
    found = [(role, weight) for role, weight, shape in _SHAPES if pattern(shape).search(name)]
    marks: list[tuple[Role, float, bool]] = [
        ("method", 5.0, is_own(text)),
        ("method", 4.0, words.names_family(name)),
        ("method", 3.0, is_cited(text)),
        ("method", 2.5, is_change(name)),
        ("dataset", 2.0, is_task(name)),
        ("metric", 3.0, bool(re.search("[↑↓]", text))),
        ("metric", 1.0, "(%)" in text),
        ("other", 2.5, words.is_statistic(name)),
    ]
    for role, weight in found + [(role, weight) for role, weight, holds in marks if holds]:
        weights[role] = max(weights.get(role, 0.0), weight)
    return weights
