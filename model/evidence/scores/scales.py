"""The scale of a table's scores, and whether more is better."""

import re
from collections import Counter
from dataclasses import replace

from crossfoot.core.grouping import group_by
from crossfoot.core.lexicon.matcher import pattern
from crossfoot.core.results import Result
from crossfoot.model.evidence.identity.metrics import Metric
from crossfoot.model.evidence.tables.labels import read_label
from crossfoot.model.evidence.tables.levels import Slot

_HIGHER = pattern(r"<metric.higher>[^.]{0,50}<metric.better>")
_LOWER = pattern(r"<metric.lower>[^.]{0,50}<metric.better>")
_SHARE = pattern(
    r"(?i)(?:\b(?:rate|(?<!\b[zt][- ])score|<~metric.share>)s?|(?-i:Acc)\w*\.?)$"
    r"|^<metric.share> <unit.of>"
)
_PERCENT = pattern(r"(?<!\d)(?<!\d )<unit.percent>")
_EXPONENT = re.compile(r"\d[eE][-−+]?\d|[×·] ?10")

Scored = tuple[Slot, Result]


def with_scale_and_direction(scored: list[Scored], caption: str) -> list[Result]:
    by_metric = group_by(scored, lambda pair: pair[1].metric and pair[1].metric.key)
    finished = {}
    for group in by_metric.values():
        mention = group[0][1].metric
        match = read_label(mention.name).metric if mention and not mention.local else None
        listed = match.metric if match else None
        direction = _direction(group, listed, caption if len(by_metric) == 1 else "")
        is_share = listed.is_share if listed else _is_unlisted_share(group, caption)
        for same_data in group_by(group, lambda pair: pair[1].dataset).values():
            scale = _scale(same_data, direction, caption) if is_share else 1
            for _, result in same_data:
                finished[id(result)] = replace(result, scale=scale, higher_is_better=direction)
    return [finished[id(result)] for _, result in scored]


def _is_unlisted_share(group: list[Scored], caption: str) -> bool:
    """Whether a name or a % makes a metric a share. A "score" has any range, so all must fit."""
    metric = group[0][1].metric
    if metric is None or not all(0 <= result.score <= 1 for _, result in group):
        return False
    return bool(_SHARE.search(metric.name)) or _says_percent(group, caption)


def _says_percent(group: list[Scored], caption: str) -> bool:
    headers = " ".join(header.text for header in group[0][0].headers)
    return bool(_PERCENT.search(f"{headers} {caption}"))


def _scale(group: list[Scored], higher_is_better: bool | None, caption: str) -> int:
    """Shares meet as percentages."""
    if any(abs(result.score) > 1 or slot.number.percent for slot, result in group):
        return 1
    if any(_EXPONENT.search(slot.cell.text) for slot, _ in group):
        return 1  # a numerical error, which nobody prints in per cent
    # An error of 0.8 may well be a percentage; an accuracy of 0.8 is not, whatever its header says.
    return 1 if _says_percent(group, caption) and not higher_is_better else 100


def _direction(group: list[Scored], listed: Metric | None, caption: str) -> bool | None:
    headers = "".join(header.text for header in group[0][0].headers)
    if ("↑" in headers) != ("↓" in headers):
        return "↑" in headers
    if listed and listed.higher_is_better is not None:
        return listed.higher_is_better
    if bool(_HIGHER.search(caption)) != bool(_LOWER.search(caption)):
        return bool(_HIGHER.search(caption))
    return _bold_direction(group)


def _bold_direction(group: list[Scored]) -> bool | None:
    """Whether bold marks the highest or the lowest of rival scores, if it does so throughout."""
    rivals = group_by(group, lambda pair: (pair[1].dataset, pair[1].setting))
    votes: Counter[bool | None] = Counter()
    for pairs in rivals.values():
        bold = [result.score for slot, result in pairs if slot.cell.bold]
        plain = [result.score for slot, result in pairs if not slot.cell.bold]
        if bold and len(plain) >= 2:
            highest, lowest = min(bold) >= max(plain), max(bold) <= min(plain)
            votes[highest if highest != lowest else None] += 1
    direction, count = votes.most_common(1)[0] if votes else (None, 0)
    return direction if 4 * count >= 3 * votes.total() else None
