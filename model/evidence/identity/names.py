"""Cleaning the names that papers print, and the keys under which their spellings meet."""

import re
import unicodedata
from collections import Counter
from functools import cache

from crossfoot.core.lexicon.entries import entries
from crossfoot.core.lexicon.matcher import pattern
from crossfoot.core.lexicon.terms import YEAR
from crossfoot.core.results import Role
from crossfoot.model.evidence.identity.metrics import metrics_in, whole_metric
from crossfoot.model.evidence.identity.seeds import fold, seed_names

FOOTNOTE_MARKS = "*∗⋆★†‡§¶♦◊⋄♢♣♠♡♥♯♮"
LANGUAGE = pattern(r"\b<~dataset.language>\b")
"""The name of a language, which tells the editions of a dataset apart."""

_LONGEST_NAME = 300  # characters; a longer header is a paragraph
_YEAR = f"{YEAR}[a-z]?"
_SURNAME = r"(?:<~citation.particle> )*[A-ZÀ-Þ][^\s\d(),\[\]]+"
_AUTHORS = rf"{_SURNAME}(?:,? et\.? ?al\b\.?|(?:, {_SURNAME})*,? (?:and|&) {_SURNAME})"
_NUMBERED = (
    r"\[\s*\d+(?:\s*[,;–-]\s*\d+)*\s*\]|\[[A-Z][A-Za-z]{1,4}\+?\d\d[a-z]?\]|\[[a-z]+\d{4}\w*\]"
)
_AUTHOR_YEAR = rf"[(\[][^()\[\]]*[^\W\d][^()\[\]]*?[\s,.(]\(?{_YEAR}\)?\s*[)\]]"
_VENUE = r"\([A-Z][A-Za-z]+ ?['’] ?\d\d\)"
_CITATION = re.compile(rf"{_NUMBERED}|{_AUTHOR_YEAR}|{_VENUE}")
_CITED_BY_NAME = pattern(rf"{_AUTHORS},? ?[(\[]?{_YEAR}|\bet\.? ?al\b|[^\W\d] ?\({_YEAR}\)")
_CITED_AUTHORS = pattern(
    r"(?<![\w-])(?![^\s,]*[A-Z]{2})"  # "LSTM-CRF" is no surname
    rf"(?:{_AUTHORS}|{_SURNAME}(?= \()),? ?(?:\({_YEAR}\)|\[{_YEAR}\]|{_YEAR})"
)
_OWN = r"<~own.mark>|this <~own.paper>|our (?:\w+ )?\w+"
_OWN_MARK = pattern(rf"(?i)[(\[]\s*(?:{_OWN})\s*[)\]]|\s*[-–,:]\s+ours$|^ours\s*:\s*(?=\w)")
_OURS = pattern(
    r"(?i)(?:<~own.mark>|this(?= <~own.paper>))(?: <~own.adjective>)?"
    r"(?: (?:<~own.noun>|<~own.paper>)s?)?(?![^\W_])"
)
_RAISED_MARKS = re.compile(r"[ᵃᵇᶜᵈᵉᶠᵍ]+$|(?<=[\w)]{3})[¹²³⁴⁵⁶⁷⁸⁹](?=$| )")
_ROW_NUMBER = re.compile(r"^(?:\((?:\d{1,2}|[a-z])\)|\d{1,2}[.):]|[a-z]\))\s+(?=\S)")
_UNIT = pattern(
    r"[(\[]\s*(?:<unit.in>\s+)?(?:<unit.percent>|dB|[×x]\s*10+\S*|[↑↓⇑⇓])?\s*[↑↓]?\s*[)\]]|[↑↓⇑⇓]"
)
_SPREAD = pattern(r"(?:\(\s*(?:<~metric.mean>\.?)?)?\s*±\s*<metric.spread>[\w. ]*\)?")
_CROSS_REFERENCE = pattern(r"\s*\((?:<caption.see> )?<~non_score.pointer> ?\(?[\d.]+\)?\)")
_PERCENT_SIGN = re.compile(r"^%\s*(?=\w)|(?<=[^\d\s])\s*(?:\bin )?%$")
_PLAIN = pattern(r"(?i)^<~method.plain>\s+(?=\S)|\s*\(baseline\)")
_DATA_WORD = pattern(r"(?i)^the\s+|(?<=\S)\s+<~dataset.suffix>$")
_GENERIC = pattern(
    r"(?i)(?:<~method.generic_prefix> )*"
    r"(?:<~method.generic>|[a-zα-ω])s? ?(?:\d{1,2}| [a-z]| [ivx]+)?|\d+"
)
_CHANGE = pattern(r"^(?:[+\-−–]|[Ww]/|<~method.change>\b)|\b<~method.removal>\b")
_LONE_YEAR = re.compile(rf"(?<!\d){YEAR}(?![\dkKM])")


def is_cited(text: str) -> bool:
    text = text[:_LONGEST_NAME]
    return bool(_CITATION.search(text) or _CITED_BY_NAME.search(text))


def citation_in(text: str) -> str | None:
    """A name's citation as printed: "[23]", "(Kipf and Welling, 2017)", or the whole name."""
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
    """The text less what points elsewhere in the paper: a row's "(a)", a note's "²", "(Eq. 5)"."""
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
        return found[0].key if rest in entries("metric.mean") else rest + found[0].key
    return fold(name.replace("@", "at"))


def _dataset_key(name: str) -> str:
    name = _DATA_WORD.sub("", name)
    languages = [language.lower() for language in LANGUAGE.findall(name)]
    rest = LANGUAGE.sub(" ", name)
    if len(languages) == 1 and fold(rest):
        # The English edition is the one that goes without saying.
        name = rest if languages == ["english"] else f"{rest} {languages[0]}"
    key = fold(_LONE_YEAR.sub(lambda year: year[0][2:], name))  # WMT 2014 is WMT14
    return seed_names("dataset").get(key, key)


def _method_key(name: str) -> str:
    name = _PLAIN.sub("", name).replace("&", " and ")
    # A leading or trailing minus takes something away, unlike a hyphen.
    key = fold(re.sub(r"^[-−–]|[-−–]$|\s[-−–]\s?(?=[a-z])(?!no\b)", " minus ", name))
    return seed_names("method").get(key, key)
