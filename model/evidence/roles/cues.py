"""Evidence for the role of one name, apart from where it stands in its table.

Each source gives weights, roughly log odds, that the rules add up. Anything that knows names can
be one more source: a user's seed file, or a classifier that was trained on a corpus.
"""

import re
from collections.abc import Callable, Mapping

from crossfoot.core.results import Role
from crossfoot.model.evidence.identity import words
from crossfoot.model.evidence.identity.datasets import is_task
from crossfoot.model.evidence.identity.names import concept_key, is_change, is_cited, is_own
from crossfoot.model.evidence.identity.seeds import LANGUAGE, LANGUAGE_CODE, fold, seed_names
from crossfoot.model.evidence.tables.labels import read_label

Weights = Mapping[Role, float]
RoleSource = Callable[[str], Weights]
"""From the text of a header to the evidence for each role."""
FixedRole = Callable[[str], Role | None]
"""From the text of a header to the role that the user gave it, if any."""

# Scores are often broken down by these.
_PLACES = (
    "USA?|UK|United \\w+|China|India|Japan|Korea|Russia|Brazil|Mexico"
    "|Canada|Australia|Germany|France"
    "|Italy|Spain|Europe|Asia|Africa|New York|NYC|Chicago|Los Angeles|London|Paris|Beijing|Shanghai"
)
_DAYS = (
    "(?:Mon|Tues|Wednes|Thurs|Fri|Satur|Sun|Week)day|Day|Week|Jan(?:uary)?|Feb(?:ruary)?|Mar(?:ch)?"
    "|Apr(?:il)?|May|June?|July?|Aug(?:ust)?|Sep(?:tember)?|Oct(?:ober)?"
    "|Nov(?:ember)?|Dec(?:ember)?"
)
_ENTITY_TYPES = "PER|LOC|ORG|MISC|Person|Location|Organi[sz]ation|Positive|Negative|Neutral"

_SHAPES: list[tuple[Role, float, re.Pattern[str]]] = [
    (
        "method",
        2.0,
        re.compile(
            r"(?:Nets?|NN|GAN|GCN|LSTM|GRU|BERT|SVM|CRF|MF|LDA|VAE|Rec|Rank|Boost"
            r"|2[Vv]ec|[Ff]ormer)"
            r"(?![a-z])|\b(?:Deep|Bi|Multi|Auto)-?[A-Z]|\w ?\+"
        ),
    ),
    (
        "method",
        2.0,
        re.compile(
            r"\b(?:baselines?|proposal|original|existing|models?|methods?|networks?"
            r"|algorithms?|approach|system|based|only"
            r"|regression|classifier|learning|attention|fusion|hybrid|joint|linear|naive|bayes\w*"
            r"|(?:un|semi-?)?supervised|fine-?tun\w+|pre-?train\w+|features?|embeddings?|kernel"
            r"|sampling|search|filter(?:ing)?|voting|heuristic|trees?|uniform|adaptive|optimal)\b",
            re.I,
        ),
    ),
    (
        "dataset",
        2.5,
        re.compile(
            r"\b(?:data(?: ?sets?)?|corpus|bench\w*|set|task|scenario|domain|news|reviews?|movies?"
            rf"|books?|music|tweets|{LANGUAGE})\b|(?:bank|bench|qa|eval)\b"
            rf"|^(?:data ?set|d|ds) ?\d$|wiki",
            re.I,
        ),
    ),
    ("dataset", 3.0, re.compile(rf"^(?:{_PLACES}|{_DAYS}|{_ENTITY_TYPES})\b")),
    ("dataset", 1.5, re.compile(r"(?<=[A-Za-z])[- ]?(?:\d+[kKM]\b|(?:19|20)\d\d$|['’]?[01]\d$)")),
    ("dataset", 2.0, re.compile(r"^[A-Za-z]{2} ?(?:[→⇒↔]|->) ?\w\w$|(?i:^en-\w\w$|^\w\w-en$)")),
    ("dataset", 2.0, re.compile(rf"^{LANGUAGE_CODE}(?:-[A-Z]{{2}})?$", re.I)),
    ("dataset", 1.0, re.compile(r"^[A-EG-OQS-Z]$")),
    ("metric", 2.5, re.compile(r"F1|Acc(?![a-z])|(?i:(?:micro|macro)$)")),
    ("metric", 2.5, re.compile(r"FID|AUC|MSE|Dice|IoU|PSNR|SSIM|BLEU|NDCG")),  # "mDice", "RMSEx"
    (
        "metric",
        2.5,
        re.compile(
            r"@|\b(?:scores?|rate|ratio|error|index|loss|distance|similarity|coefficient|quality"
            r"|measure|rank|cost|agreement)$|^%",
            re.I,
        ),
    ),
    ("metric", 0.7, re.compile(r"[a-z]{3}(?:ity|ness|ency|ence|ancy)$")),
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
    found = [(role, weight) for role, weight, pattern in _SHAPES if pattern.search(name)]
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
