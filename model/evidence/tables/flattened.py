"""Headers that print two levels in one cell: "SVM Precision", "SVM Recall", "CRF Precision"."""

import re
from collections import Counter
from dataclasses import replace

from crossfoot.model.evidence.identity.metrics import whole_metric
from crossfoot.model.evidence.identity.names import clean
from crossfoot.model.evidence.tables.levels import Header, Layout, Level

_NAME_AND_COUNT = re.compile(r"(.+) \(?\d[\d.,]*[kKM]\)?")


def unflatten(layout: Layout) -> Layout:
    """Splits such levels in two, and drops the sizes that are printed under datasets' names."""
    levels = []
    inner_of: dict[Header, Header] = {}
    for level in layout.levels:
        levels.append(level)
        if level.axis != "column":
            continue
        _drop_counts(level)
        if parts := _names_and_metrics(level):
            levels.append(inner := Level("column"))
            for header, (name, metric) in parts.items():
                header.text = name
                inner_of[header] = Header(header.cell, inner, metric)
                inner.headers.append(inner_of[header])
    slots = [
        replace(slot, headers=slot.headers + tuple(filter(None, map(inner_of.get, slot.headers))))
        for slot in layout.slots
    ]
    return Layout(layout.table, levels, slots)


def _names_and_metrics(level: Level) -> dict[Header, tuple[str, str]]:
    """The two parts of each header, if several names each come with several metrics."""
    parts = {}
    for header in level.headers:
        words = clean(header.text).split()
        cut = next((i for i in range(len(words)) if whole_metric(" ".join(words[i:]))), 0)
        if cut:
            parts[header] = " ".join(words[:cut]), " ".join(words[cut:])
    names = Counter(name for name, _ in set(parts.values()))
    is_grid = len(names) >= 2 and min(names.values()) >= 2
    return parts if is_grid and 4 * len(parts) >= 3 * len(level.headers) else {}


def _drop_counts(level: Level) -> None:
    """One "MovieLens 1M" is a name; a count after each of many different names is not."""
    stems = {h: match[1] for h in level.headers if (match := _NAME_AND_COUNT.fullmatch(h.text))}
    if len(set(stems.values())) == len(stems) >= max(4, len(level.headers) - 1):
        for header, stem in stems.items():
            header.text = stem
