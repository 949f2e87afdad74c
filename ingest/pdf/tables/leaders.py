"""Characters that serve as lines: dot leaders, and rules typed as dashes."""

from dataclasses import replace

from crossfoot.ingest.pdf.page.elements import Rule, Word

_DOTS = ".…·․"
_RULE_CHARACTERS = "-_=─━═"
LEADER_GAP = 0.42  # ems between two runs of dots that make one leader


def split_typed_rules(words: list[Word]) -> tuple[list[Word], list[Rule]]:
    kept, rules = [], []
    for word in words:
        if len(word.text) > 4 and not word.text.strip(_RULE_CHARACTERS):
            y = word.bottom if word.text[0] == "_" else (word.top + word.bottom) / 2
            rules.append(Rule(word.x0, y, word.x1, y))
        elif word.text:
            kept.append(word)
    return kept, rules


def without_leaders(words: list[Word]) -> list[Word]:
    """Drops the dots that lead from a label. Dots on their own stay, since they stand for nil."""
    kept: list[Word] = []
    leader_end: Word | None = None
    for position, word in enumerate(words):
        if word.text[-1:] not in _DOTS:
            kept.append(word)
            leader_end = None
            continue
        stem = word.text.rstrip(_DOTS)
        if stem and len(word.text) - len(stem) > 3:
            dots_width = min(0.28 * word.size, (word.x1 - word.x0) / len(word.text))
            end = min(word.x1 - dots_width * (len(word.text) - len(stem)), _widest_end(word, stem))
            kept.append(replace(word, text=stem, x1=end))
            leader_end = word
        elif not stem and _leads(word, leader_end, kept[-1:], words[position + 1 : position + 3]):
            leader_end = word
        else:
            kept.append(word)
            leader_end = None
    return kept


def _widest_end(word: Word, stem: str) -> float:
    return word.x0 + 0.6 * word.size * len(stem)


def _leads(dots: Word, leader_end: Word | None, before: list[Word], after: list[Word]) -> bool:
    if leader_end is not None:
        return len(dots.text) < 3 or dots.x0 - leader_end.x1 < LEADER_GAP * dots.size
    spaced = len(after) == 2 and not any(word.text.strip(_DOTS) for word in after)
    if len(dots.text) == 1:
        return spaced
    if not before or len(dots.text) < 4:
        return False
    return (dots.x0 - before[0].x1 < dots.size and before[0].text[-1] not in _DOTS) or (
        dots.x1 - dots.x0 > 6 * dots.size
    )
