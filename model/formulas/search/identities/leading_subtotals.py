"""Subtotals above their parts with no indent to show it, as in a pivot table saved as CSV."""

from collections import Counter
from collections.abc import Iterator
from itertools import takewhile

import numpy as np

from crossfoot.model.formulas.search.identities.checks import Identity, sum_check, terms_in
from crossfoot.model.formulas.search.identities.context import Context
from crossfoot.model.formulas.table.cues import Cue
from crossfoot.model.formulas.table.frames import Frame

_FEWEST_LINES = 6
_REACH = 400  # lines under one subtotal
_MOST_LANES = 24
_PRIOR = 1.5
_ANOTHER_KIND = Cue.TOTAL | Cue.SUBTOTAL | Cue.BALANCE
_REASON = "It isn't the total of the lines below it"


def leading_subtotals(context: Context) -> Iterator[Identity]:
    frame = context.down
    lines = frame.lines
    level = list(range(lines[0].has(Cue.TOTAL), len(lines) - lines[-1].has(Cue.TOTAL)))
    groups: dict[int, list[int]] = {}
    while _is_pivot(frame, level) and (found := _innermost_groups(frame, level)):
        groups |= found
        claimed = {part for parts in found.values() for part in parts}
        level = [line for line in level if line not in claimed]
    checks = [
        sum_check(frame, (line, lane), terms, _PRIOR)
        for line, parts in groups.items()
        for lane in np.flatnonzero(frame.figures.present[line] & ~frame.loose[line]).tolist()
        if (terms := terms_in(frame, parts, lane))
    ]
    if any(it.holds and len(it.operands) > 1 for it in checks):
        yield Identity(frame, checks, _REASON)


def _is_pivot(frame: Frame, level: list[int]) -> bool:
    """The parts' labels come again under each subtotal, and nothing else marks the groups."""
    lines = [frame.lines[it] for it in level]
    if len(lines) < _FEWEST_LINES or any(it.indent != lines[0].indent for it in lines):
        return False
    if any(it.headings or not it.label or it.has(_ANOTHER_KIND) for it in lines[1:]):
        return False
    counts = Counter(it.label for it in lines)
    return counts[lines[0].label] == 1 and 3 * sum(n for n in counts.values() if n > 1) >= len(
        lines
    )


def _innermost_groups(frame: Frame, level: list[int]) -> dict[int, list[int]]:
    """Read upwards: first the groups that add up, then what is left between them."""
    groups: dict[int, list[int]] = {}
    inner = {frame.lines[level[-1]].label}
    left_over, run = [], list[int]()
    for line in reversed(level):
        below = run[: -_REACH - 1 : -1]
        count = 0 if frame.lines[line].label in inner else _count_of_parts(frame, line, below)
        if count:
            groups[line] = below[:count]
            inner.update(frame.lines[it].label for it in below[:count])
            left_over.append(run[:-count][::-1])
            run = []
        else:
            run.append(line)
    for lines in (*left_over, run[::-1]) if groups else ():
        groups |= _failing_group(frame, lines, inner)
    return groups


def _count_of_parts(frame: Frame, line: int, below: list[int]) -> int:
    """How many of the lines below add up to this one in half of the lanes or more, or 0."""
    figures = frame.figures
    lanes = np.flatnonzero((figures.value[line] != 0) & ~frame.loose[line])[:_MOST_LANES]
    if not below or not len(lanes):
        return 0
    parts = np.ix_(np.array(below), lanes)
    gap = np.abs(figures.value[parts].cumsum(axis=0) - figures.value[line, lanes])
    slack = (figures.step[parts].cumsum(axis=0) + figures.step[line, lanes]) / 2
    holding = (gap <= slack).sum(axis=1)
    return len(below) - int(holding[::-1].argmax()) if 2 * holding.max() >= len(lanes) else 0


def _failing_group(frame: Frame, lines: list[int], inner: set[str]) -> dict[int, list[int]]:
    """Its subtotal is one of the lines before the first known part, and its parts all differ."""
    labels, value = [frame.lines[it].label for it in lines], frame.figures.value
    heads = range(len(list(takewhile(lambda label: label not in inner, labels))))
    if not 0 < len(heads) < len(lines) or len(set(labels)) < len(labels):
        return {}
    at = min(heads, key=lambda n: np.abs(value[lines[n]] - value[lines[n + 1 :]].sum(axis=0)).sum())
    return {lines[at]: lines[at + 1 :]}
