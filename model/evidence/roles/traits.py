"""What a level of headers is like as a whole, which tells its role when no name in it is known."""

import re
from collections import Counter, defaultdict
from collections.abc import Callable
from statistics import fmean

from crossfoot.model.evidence.identity import words
from crossfoot.model.evidence.identity.seeds import fold
from crossfoot.model.evidence.tables.labels import read_label
from crossfoot.model.evidence.tables.levels import Layout, Level, Slot

_PLAIN_WORDS = re.compile(r"[A-Za-z][a-z.]{2,}(?:[ /&-]+[A-Za-z][a-z.]*)*")
_COINED = re.compile(r"[A-Z][\d-]*[A-Z]|[a-z][A-Z]")
_NUMBERED = re.compile(r"(?:[A-Z]?[a-z]*|[A-Z]+)[ _-]?\d+")


def names_of(level: Level) -> list[str]:
    """The headers of a level that may be names. Settings and sizes have no say in its role."""
    texts = dict.fromkeys(header.text for header in level.headers)
    return [text for text in texts if read_label(text).kind in ("name", "metric")]


def traits_of(level: Level, layout: Layout) -> dict[str, float]:
    """How far each trait holds, from 0 to 1."""
    names = [read_label(text).name for text in names_of(level)]
    groups = _figures_by_name(level, layout.slots)
    means = [fmean(abs(float(slot.number.value)) for slot in group) for group in groups]
    stems = Counter(stem for name in names for stem in _stems(name))
    outer = _outer_level(level, layout)

    def share(holds: Callable[[str], object]) -> float:
        return sum(bool(holds(name)) for name in names) / len(names)

    return {
        level.axis: 1.0,
        "outer tier": any(_outer_level(other, layout) is level for other in layout.levels),
        "under method families": outer is not None and _names_families(outer),
        "title over methods": level.axis == "column" and len(names) == 1 and _lists_methods(layout),
        "remarks": level.is_remark,
        "plain words": share(_PLAIN_WORDS.fullmatch),
        "coined words": share(_COINED.search),
        "acronyms": share(lambda name: len(name) > 1 and name.isalpha() and name.isupper()),
        "long list": len(names) >= 12,
        "numbered": share(_NUMBERED.fullmatch),
        "shared stems": share(lambda name: any(stems[stem] > 1 for stem in _stems(name))),
        "other heading": bool(level.heading) and words.indicated_role(level.heading) is None,
        "unlike magnitudes": len(means) > 1 and max(means) > 5 * min(means),
        "beside costs": any(header.label.kind == "cost" for header in level.headers),
        "one bold winner": _winner_lead(groups),
    }


def _lists_methods(layout: Layout) -> bool:
    """Whether a plain heading announces several methods down the side."""
    return any(
        words.heads_methods(level.heading) and len(level.names) > 1 for level in layout.levels
    )


def _outer_level(level: Level, layout: Layout) -> Level | None:
    for slot in layout.slots:
        levels = [header.level for header in slot.headers if header.level.axis == level.axis]
        if level in levels[1:]:
            return levels[levels.index(level) - 1]
    return None


def _names_families(level: Level) -> bool:
    """Whether headers such as "Baselines" and "Deep models" announce the names under them."""
    texts = (read_label(header.text).whole for header in level.headers)
    return any(words.indicated_role(text) == "method" for text in texts)


def _stems(name: str) -> set[str]:
    """Variants of a method share their beginning or their end."""
    key = fold(name)
    return {f"{key[:3]}-", f"-{key[-3:]}"} if len(key) > 2 else set()


def _figures_by_name(level: Level, slots: list[Slot]) -> list[list[Slot]]:
    names = set(names_of(level))
    groups = defaultdict(list)
    for slot in slots:
        for header in slot.headers:
            if header.level is level and header.text in names:
                groups[header.text].append(slot)
    return list(groups.values())


def _winner_lead(groups: list[list[Slot]]) -> float:
    """Bold marks the best method, so most bold figures lie under one method's name."""
    bold = [sum(slot.cell.bold for slot in group) for group in groups]
    if not 2 <= sum(bold) <= sum(map(len, groups)) / 2:
        return 0.0
    return max(bold) / sum(bold) - 1 / len(groups)
