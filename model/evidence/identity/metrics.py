"""Recognising common metrics, under any of their spellings, in headers and in prose."""

import re
from dataclasses import dataclass
from functools import cache

from crossfoot.core.grouping import group_by
from crossfoot.model.evidence.identity.seeds import fold, read_list

_GAP = r"[\s\-‐–_.]{0,2}"
_AVERAGING = r"(?:micro|macro|weighted|mi(?=-?f)|ma(?=-?f))"
_AVERAGED = rf"{_GAP}(?:averaged?|avg)?"
_BEFORE = rf"(?:(?P<averaging>{_AVERAGING}){_AVERAGED}{_GAP}|top{_GAP}(?P<top>\d+|k){_GAP})?"
_AFTER = (
    r"(?:\s*(?:@|\bat\b)\s*(?P<cutoff>\d+(?:\.\d+)?[k%]?|[kmn])"
    rf"|[\s\-_(]{{0,2}}(?P<averaging_after>{_AVERAGING}){_AVERAGED}\)?)?"
    r"(?:[\s-]scores?)?"
)
_ORDER = re.compile(r"[\s\-‐–_]?(\d|L|SU\d?|W)(?![\w.%]\w|\w)")
_ORDERED = {"BLEU", "ROUGE", "Distinct"}
_SHORT_FORMS = [
    (re.compile(r"R[-‐–]([12L])|R(L)"), "ROUGE-{}"),
    (re.compile(r"B[-‐–@]?([1-4])"), "BLEU-{}"),
    (re.compile(r"top[\s\-‐–]?(\d+)", re.I), "top-{} accuracy"),
    (re.compile(r"rank[\s\-‐–]?(\d+)", re.I), "top-{} accuracy"),
]


@dataclass(frozen=True, slots=True)
class Metric:
    name: str
    higher_is_better: bool | None
    is_share: bool  # printed as a fraction by some and as a percentage by others


@dataclass(frozen=True, slots=True)
class MetricMatch:
    metric: Metric
    name: str  # with its averaging and cut-off: "micro-F1", "Hits@10"
    start: int
    end: int

    @property
    def key(self) -> str:
        return fold(self.name.replace("@", "at"))


@dataclass(frozen=True, slots=True)
class _Spelling:
    metric: Metric
    text: str
    headers_only: bool


@cache
def _spellings() -> dict[str, _Spelling]:
    found = {}
    for line in read_list("metrics.tsv").splitlines():
        if not line.startswith("#"):
            name, better, extent, spellings = line.split("\t")
            metric = Metric(name, better == "higher" if better else None, extent == "share")
            for text in spellings.split("|"):
                found[text.rstrip("?")] = _Spelling(metric, text.rstrip("?"), text.endswith("?"))
    return found


@cache
def _by_folded() -> dict[str, list[_Spelling]]:
    return group_by(_spellings().values(), lambda spelling: fold(spelling.text))


@cache
def _pattern() -> re.Pattern[str]:
    longest_first = sorted(_spellings(), key=len, reverse=True)
    options = "|".join(
        _GAP.join(re.escape(word).replace("'", "['’]") for word in text.split())
        for text in longest_first
    )
    return re.compile(rf"(?<![^\W_]){_BEFORE}(?P<base>{options}){_AFTER}(?![^\W\d_])", re.I)


def metrics_in(text: str, *, header: bool = False) -> list[MetricMatch]:
    """The metrics that a text names. Everyday words, such as "loss", count only in a header."""
    text = text.replace("₁", "1")
    found = (_read(match, header) for match in _pattern().finditer(text))
    return [match for match in found if match]


def printed_metrics(text: str) -> list[str]:
    """The metrics in a text, as a table would print them: "MAE" of "mean absolute error (MAE)"."""
    found = metrics_in(text)
    return [
        _as_printed(text, match)
        for match, following in zip(found, [*found[1:], None], strict=False)
        if not (following and following.key == match.key and following.start - match.end <= 2)
    ]


def _as_printed(text: str, match: MetricMatch) -> str:
    """Of "classification accuracies" it leaves "accuracy", and of "BLEU scores", "BLEU"."""
    metric = text[match.start : match.end]
    metric = re.sub(r"(?i)^(?:classification|prediction) (?=acc)|(?<=\w\w) scores?$", "", metric)
    return re.sub(r"(?<=score)s$", "", re.sub("ies$", "y", metric))


@cache
def whole_metric(name: str) -> MetricMatch | None:
    """The metric that a name spells from end to end, if it is a listed one."""
    name = name.strip(" .:")
    for pattern, long_form in _SHORT_FORMS:
        if short := pattern.fullmatch(name):
            name = long_form.format(short[1] or short[2])
    found = metrics_in(name, header=True)
    return found[0] if found and (found[0].start, found[0].end) == (0, len(name)) else None


def _read(match: re.Match[str], header: bool) -> MetricMatch | None:
    base = match["base"]
    qualified = any(match[part] for part in ("cutoff", "top", "averaging", "averaging_after"))
    spellings = _by_folded().get(fold(base), [])
    if not header and not (qualified and "@" in match[0]):
        spellings = [
            spelling
            for spelling in spellings
            if (qualified and len(base) > 2) or not spelling.headers_only
            if spelling.text.islower() or base == spelling.text or base.isupper()
        ]
    if not spellings or (base in "hH" and not qualified):  # alone, it is a step or a height
        return None
    metric, end = spellings[0].metric, match.end()
    name = metric.name
    if metric.name in _ORDERED and (order := _ORDER.match(match.string, end)):
        name, end = f"{name}-{order[1]}", order.end()
    elif digits := re.match(r"\d+", match.string[end : end + 4]):
        if len(base) < 2 or base[-1].isdigit() or not metric.is_share:
            return None  # P1 and F16 are names of something else
        name, end = f"{name}@{digits[0]}", end + digits.end()  # AP50
    if averaging := (match["averaging"] or match["averaging_after"] or "").lower():
        name = f"{ {'mi': 'micro', 'ma': 'macro'}.get(averaging, averaging) }-{name}"
    if cutoff := match["cutoff"] or match["top"]:
        plain_top_one = cutoff == "1" and name in ("Accuracy", "Error rate")
        name = name if plain_top_one else f"{name}@{cutoff.lower()}"
    return MetricMatch(metric, name, match.start(), end)
