"""What a paper says that its names stand for: abbreviations, marks and its own method."""

import re
from collections import Counter

from crossfoot.core.lexicon.matcher import pattern
from crossfoot.model.evidence.identity.metrics import whole_metric
from crossfoot.model.evidence.identity.names import FOOTNOTE_MARKS
from crossfoot.model.evidence.identity.seeds import fold, seed_names
from crossfoot.model.evidence.identity.settings import Condition, departure, split_conditions
from crossfoot.model.evidence.paper.prose import Prose

_SHORT_FORM = re.compile(r"\(([A-Z][\w-]{1,11})[),;]")
_NAME = r"[A-Za-z][\w+]*(?:-[\w+]+)*"
_LIST = rf"[“\"]?{_NAME}[”\"]?(?:(?:, and |, | and )[“\"]?{_NAME}[”\"]?)*"
_STANDS_FOR = pattern(rf"({_LIST}) <~topic.stands_for> ({_LIST})(?=[,.;)]|$)")
_NAME_AND_SHORT_FORM = re.compile(
    r"(?:[,:]| and) ((?:[A-Z][\w-]* )(?:[A-Z\d][\w-]* ){0,3})\(([A-Z]{1,3})\)"
)
_COINED = r"(?=[\w-]*?[A-Za-z][\w-]*?[A-Z\d])[A-Z][\w+]*(?:-[\w+]+)*"  # a capital or digit inside
_PROPOSALS = [
    pattern(rf"\b[Ww]e (?:\w+ )?<~own.propose>d? ({_COINED})[, ]"),
    pattern(
        r"\b[Ww]e (?:\w+ )?(?:<~own.propose>|<~own.name>)[^.]{0,160}?"
        rf"(?:\(|\b<~own.named>,? (?:as )?[“\"]?)({_COINED})\b"
    ),
    pattern(rf"\b(?:[Oo]ur|[Tt]he proposed) (?:proposed )?(?:<~own.noun>,? )?({_COINED})\b"),
]
_EXTRA_DATA = pattern(r"(?i)<heading.extra>[^.;]{0,30}\b(?:data|resources)")


def abbreviations(text: str) -> dict[str, str]:
    """Each short form that is defined as "graph attention network (GAT)", with its long form."""
    found: dict[str, str] = {}
    for match in _SHORT_FORM.finditer(text):
        before = text[max(0, match.start() - 100) : match.start()].split()
        if long_form := _long_form(match[1], before):
            found.setdefault(match[1], long_form)
    return found


def _long_form(short: str, words: list[str]) -> str | None:
    """The fewest last words that begin like the short form and hold its letters in order."""
    letters = fold(short).removesuffix("s") or "s"
    for count in range(2, min(len(letters) + 2, len(words)) + 1):
        candidate = " ".join(words[-count:])
        remaining = iter(fold(candidate))
        if fold(candidate)[:1] == letters[0] and all(letter in remaining for letter in letters):
            return None if re.search(r"[.,;:()]", candidate) else candidate
    return None


def caption_aliases(caption: str) -> dict[str, str]:
    """The names that a caption spells out: "A and B refer to AlphaNet and BetaNet"."""
    found = {short: long for long, short in _NAME_AND_SHORT_FORM.findall(caption)}
    found = {s: long for s, long in found.items() if s[0] in long.upper() and not whole_metric(s)}
    for match in _STANDS_FOR.finditer(caption):
        shorts, longs = (
            [name for name in re.findall(_NAME, part) if name not in ("and", "respectively")]
            for part in match.groups()
        )
        found.update(zip(shorts[-len(longs) :], longs, strict=False))
    return {short: long.strip() for short, long in found.items() if len(short) < len(long)}


def marked_conditions(caption: str) -> dict[str, list[Condition]]:
    """The footnote marks that a caption explains as another setting, such as extra data."""
    found = {}
    for mark, note in re.findall(rf"([{FOOTNOTE_MARKS}])([^{FOOTNOTE_MARKS}.;]+)", caption):
        conditions = [c for c in split_conditions(note)[0] if c.kind == "departure"]
        if _EXTRA_DATA.search(note):
            conditions = [departure("external data")]
        elif re.search(r"\btrain", note) and any(c.facet == "split" for c in conditions):
            conditions = [departure("trained on dev")]
        for spelling in "*∗" if mark in "*∗" else mark:
            found[spelling] = conditions
    return found


def own_method(prose: Prose, marked_as_own: list[str]) -> str | None:
    """The name of the method that a paper proposes, if one stands out."""
    votes: Counter[str] = Counter()
    titled = re.match(r"([\w+-]+):\s", prose.title)
    if titled and re.fullmatch(_COINED, titled[1]):
        return titled[1]
    for proposal, weight in zip(_PROPOSALS, (3, 2, 1), strict=True):
        for name, count in Counter(proposal.findall(prose.text)).items():
            votes[re.sub(r"(?<=[A-Z])s$", "", name)] += weight * min(count, 4)
    if len(set(marked_as_own)) == 1:
        votes[marked_as_own[0]] += 4
    # "Our LSTM" is this paper's LSTM, not the one that others mean.
    ranked = [
        (name, count)
        for name, count in votes.most_common()
        if fold(name) not in seed_names("method") | seed_names("dataset") and not whole_metric(name)
    ]
    runner_up = ranked[1][1] if len(ranked) > 1 else 0
    return ranked[0][0] if ranked and ranked[0][1] >= max(3, 1.5 * runner_up) else None
