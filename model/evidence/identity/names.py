"""Cleaning the names that papers print, and the keys under which their spellings meet."""

import re
import unicodedata
from collections import Counter
from functools import cache

from crossfoot.core.results import Role
from crossfoot.model.evidence.identity.metrics import metrics_in, whole_metric
from crossfoot.model.evidence.identity.seeds import LANGUAGE, fold, seed_names

FOOTNOTE_MARKS = "*∗⋆★†‡§¶♦◊⋄♢♣♠♡♥♯♮"

_LONGEST_NAME = 300  # characters; a longer header is a paragraph
_YEAR = r"(?:19|20)\d\d[a-z]?"
_SURNAME = r"(?:(?:van|von|de|der|dos|da) )*[A-ZÀ-Þ][^\s\d(),\[\]]+"
_AUTHORS = rf"{_SURNAME}(?:,? et\.? ?al\b\.?|(?:, {_SURNAME})*,? (?:and|&) {_SURNAME})"
_NUMBERED = (
    r"\[\s*\d+(?:\s*[,;–-]\s*\d+)*\s*\]|\[[A-Z][A-Za-z]{1,4}\+?\d\d[a-z]?\]|\[[a-z]+\d{4}\w*\]"
)
_AUTHOR_YEAR = rf"[(\[][^()\[\]]*[^\W\d][^()\[\]]*?[\s,.(]\(?{_YEAR}\)?\s*[)\]]"
_VENUE = r"\([A-Z][A-Za-z]+ ?['’] ?\d\d\)"
_CITATION = re.compile(rf"{_NUMBERED}|{_AUTHOR_YEAR}|{_VENUE}")
_CITED_BY_NAME = re.compile(rf"{_AUTHORS},? ?[(\[]?{_YEAR}|\bet\.? ?al\b|[^\W\d] ?\({_YEAR}\)")
_CITED_AUTHORS = re.compile(
    r"(?<![\w-])(?![^\s,]*[A-Z]{2})"  # "LSTM-CRF" is no surname
    rf"(?:{_AUTHORS}|{_SURNAME}(?= \()),? ?(?:\({_YEAR}\)|\[{_YEAR}\]|{_YEAR})"
)
_OWN = r"ours?|this (?:paper|work|study|article)|(?:the |our )?proposed|our (?:\w+ )?\w+"
_OWN_MARK = re.compile(rf"[(\[]\s*(?:{_OWN})\s*[)\]]|\s*[-–,:]\s+ours$|^ours\s*:\s*(?=\w)", re.I)
_OURS = re.compile(
    r"(?:ours|(?:our|the|my) proposed|proposed|our|this(?= (?:paper|work|study|article)))"
    r"(?: (?:full|final|best))?"
    r"(?: (?:method|model|approach|system|algorithm|framework|work|paper|study|article|result)s?)?"
    r"(?![^\W_])",
    re.I,
)
_RAISED_MARKS = re.compile(r"[ᵃᵇᶜᵈᵉᶠᵍ]+$|(?<=[\w)]{3})[¹²³⁴⁵⁶⁷⁸⁹](?=$| )")
_ROW_NUMBER = re.compile(r"^(?:\((?:\d{1,2}|[a-z])\)|\d{1,2}[.):]|[a-z]\))\s+(?=\S)")
_UNIT = re.compile(
    r"[(\[]\s*(?:in\s+)?(?:%|percent|dB|[×x]\s*10+\S*|[↑↓⇑⇓])?\s*[↑↓]?\s*[)\]]|[↑↓⇑⇓]"
)
_SPREAD = re.compile(r"(?:\(\s*(?i:mean|avg\.?)?)?\s*±\s*(?i:std|sd|se|ci|σ|stdev)\b[\w. ]*\)?")
_CROSS_REFERENCE = re.compile(r"\s*\((?:see )?(?:Eqn?\.?|Sec\.|Section|§|Fig\.) ?\(?[\d.]+\)?\)")
_PERCENT_SIGN = re.compile(r"^%\s*(?=\w)|(?<=[^\d\s])\s*(?:\bin )?%$")
_PLAIN = re.compile(r"^(?:vanilla|plain|standard|original)\s+(?=\S)|\s*\(baseline\)", re.I)
_DATA_WORD = re.compile(r"^the\s+|(?<=\S)\s+(?:data ?sets?|corpus|benchmark|data)$", re.I)
_LANGUAGE = re.compile(rf"\b{LANGUAGE}\b", re.I)
_GENERIC = re.compile(
    r"(?:(?:the|our|best|previous|prior|published|strong|simple|single|full|final|base|basic) )*"
    r"(?:base(?:line)?|full|final|default|none|all|best|model|method|system|single|ensemble|joint"
    r"|sota|state of the art|original|vanilla|standard|small|medium|large|yes|no|random|oracle"
    r"|upper bound|synthetic|simulated|real|toy|data ?set|data|task|set|scenario|case|other"
    r"|variant|run|exp|[a-zα-ω])s? ?(?:\d{1,2}| [a-z]| [ivx]+)?|\d+",
    re.I,
)
_CHANGE = re.compile(r"^(?:[+\-−–]|w/|(?:with|without|no|only|full)\b)|\b(?:w/o|without)\b", re.I)


def is_cited(text: str) -> bool:
    text = text[:_LONGEST_NAME]
    return bool(_CITATION.search(text) or _CITED_BY_NAME.search(text))


def citation_in(text: str) -> str | None:
    """As it is printed: "[23]", "(Kipf and Welling, 2017)", or a name that is a citation."""
    text = text[:_LONGEST_NAME]
    match = _CITED_AUTHORS.fullmatch(text) or _CITATION.search(text) or _CITED_AUTHORS.search(text)
    return match[0] if match else None


def is_own(text: str) -> bool:
    """Whether a name is marked as the paper's own: "Ours", or "GAT (this paper)"."""
    return bool(_OWN_MARK.search(text) or _OURS.match(text))


def after_ours(name: str) -> str | None:
    """What follows "Ours" or "Our model" in a name, or None if it doesn't begin so."""
    match = _OURS.match(name)
    return name[match.end() :] if match else None


def is_generic(name: str) -> bool:
    """Whether a name, such as "Baseline" or "w/o attention", means something else elsewhere."""
    return bool(_GENERIC.fullmatch(name.replace("-", " ")) or is_change(name))


def is_change(name: str) -> bool:
    """Whether a name describes a change to another row's method, as "+ attention" does."""
    return bool(_CHANGE.search(name))


def without_pointers(text: str) -> str:
    """Without what points elsewhere in the paper: a row's "(a)", a note's "²", "(Eq. 5)"."""
    return _RAISED_MARKS.sub("", _CROSS_REFERENCE.sub("", _ROW_NUMBER.sub("", text))) or text


@cache
def clean(text: str) -> str:
    """A name without citations, footnote marks, units and "(ours)".

    A citation stays where it is the name: "Collobert et al. (2011)".
    """
    text = " ".join(unicodedata.normalize("NFC", text[:_LONGEST_NAME]).split())
    text = without_pointers(re.sub(f"[{FOOTNOTE_MARKS}]", "", text))
    for noise in (_CITATION, _SPREAD, _OWN_MARK, _UNIT, _PERCENT_SIGN):
        shorter = noise.sub(" ", text)
        if fold(shorter):
            text = shorter
    text = " ".join(text.split()).strip(" ,;:")
    if re.fullmatch(r"\([^()]*\)", text):
        return text[1:-1].strip()
    return text


@cache
def concept_key(role: Role, typed_name: str) -> str:
    """The key that a mention of this name has: equal for two spellings of one concept."""
    name = clean(typed_name)
    if role == "metric":
        key = _metric_key(name)
    elif role == "dataset":
        key = _dataset_key(name)
    else:
        key = _method_key(name)
    return key or name.casefold()


def dominant(role: Role, names: list[str]) -> str | None:
    """The name that occurs at least twice as often as any other, in its usual spelling."""
    ranked = Counter(concept_key(role, name) for name in names).most_common(2)
    if not ranked or (len(ranked) == 2 and ranked[0][1] < 2 * ranked[1][1]):
        return None
    return Counter(n for n in names if concept_key(role, n) == ranked[0][0]).most_common(1)[0][0]


def _metric_key(name: str) -> str:
    if whole := whole_metric(name):
        return whole.key
    found = metrics_in(name)
    if len(found) == 2 and found[0].key == found[1].key:  # "Mean absolute error (MAE)"
        return found[0].key
    if len(found) == 1:  # "Slot F-1" and "F1 (slot)"
        rest = fold(name[: found[0].start] + name[found[0].end :])
        return (
            found[0].key if rest in ("mean", "average", "avg", "overall") else rest + found[0].key
        )
    return fold(name.replace("@", "at"))


def _dataset_key(name: str) -> str:
    name = _DATA_WORD.sub("", name)
    languages = [language.lower() for language in _LANGUAGE.findall(name)]
    rest = _LANGUAGE.sub(" ", name)
    if len(languages) == 1 and fold(rest):
        # The English edition is the one that goes without saying.
        name = rest if languages == ["english"] else f"{rest} {languages[0]}"
    key = fold(re.sub(r"(?<!\d)(?:19|20)(\d\d)(?![\dkKM])", r"\1", name))  # WMT 2014 is WMT14
    return seed_names("dataset").get(key, key)


def _method_key(name: str) -> str:
    name = _PLAIN.sub("", name).replace("&", " and ")
    # A leading or trailing minus takes something away, unlike a hyphen.
    key = fold(re.sub(r"^[-−–]|[-−–]$|\s[-−–]\s?(?=[a-z])(?!no\b)", " minus ", name))
    return seed_names("method").get(key, key)
