"""The features from which structure is judged: labels, hierarchy and style, never values."""

from collections.abc import Callable, Iterator
from functools import cache, lru_cache

import numpy as np

from crossfoot.model.formulas.table.cues import Cue, cues_of, stems_of
from crossfoot.model.formulas.table.frames import Floats, Frame
from crossfoot.model.formulas.table.lines import Line
from crossfoot.model.formulas.table.outline import Outline, Terms, View
from crossfoot.model.formulas.table.periods import compared

_CUE_BITS = np.array([cue.value for cue in Cue])
_EVERY_LENGTH = 9  # longer sums are proposed only where something marks their far end
_MOST_BOUNDARIES = 16
_OFFERED_VIEWS = (View.OPEN, View.OUTER, View.NAMESAKES, View.ALIKE)
_TOTAL_CUES = (Cue.GROSS, Cue.BEFORE, Cue.CLOSING, Cue.CHANGE, Cue.CASH_FLOW, Cue.SUBTOTAL)


def line_features(frame: Frame, backwards: bool) -> Floats:
    """A row for each line, for the question whether it is a total."""
    lines = frame.lines
    count = len(lines)
    cues = (np.array([line.cues for line in lines])[:, None] & _CUE_BITS) > 0
    group_cues = np.array([line.group_cues for line in lines])[:, None]
    telling = np.array([Cue.TOTAL, Cue.CHANGE, Cue.PER_UNIT, Cue.RATE, Cue.OF_WHICH])
    style = np.array([_style(line, len(frame.lanes)) for line in lines], dtype=float)
    marks = np.column_stack([style, cues[:, :4], cues[:, 7:13], cues[:, 14:16]])
    edge = np.full((1, marks.shape[1]), -9.0)
    before, after = np.vstack([edge, marks[:-1]]), np.vstack([marks[1:], edge])
    index = np.arange(count)
    width = style.shape[1]
    return np.column_stack(
        [
            np.tile([frame.down, backwards, count, *style[:, :4].mean(axis=0)], (count, 1)),
            index,
            count - 1 - index,
            cues,
            (group_cues & telling) > 0,
            style,
            style - style.mean(axis=0),
            style - before[:, :width],
            style - after[:, :width],
            before,
            after,
            np.array(list(_context(lines)), dtype=float),
        ]
    )


def _style(line: Line, lanes: int) -> tuple[float, ...]:
    return (
        line.ruled,
        line.bold,
        line.label_bold,
        line.currency,
        line.indent,
        line.percent,
        line.decimals,
        line.count / lanes,
        line.upper_case,
        len(line.headings),
        line.gap,
        min(len(line.words), 12),
        line.year is not None,
    )


def _context(lines: list[Line]) -> Iterator[tuple[float, ...]]:
    """Where each line stands in its section, and what it has in common with the lines before."""
    children = {line.parent for line in lines}
    section = since_total = since_rule = 0
    opening = balance = -99
    labels: set[tuple[str, ...]] = set()
    for index, line in enumerate(lines):
        section = index if line.headings else section
        previous = lines[index - 1] if index else line
        yield (
            index - section,
            index - since_total,
            index - since_rule,
            index - opening,
            index - balance,
            overlap(line.label, line.group),
            overlap(line.label, lines[section].label) if section < index else -1,
            overlap(line.label, previous.label) if index else -1,
            overlap(line.label, lines[0].label) if index else -1,
            line.indent - lines[section].indent,
            line.words in labels,
            index in children,
            line.parent is not None,
            bool(line.words) and bool(cues_of(line.words[0]) & (Cue.TOTAL | Cue.NET)),
            bool(line.words) and bool(cues_of(line.words[-1]) & (Cue.TOTAL | Cue.NET)),
        )
        labels.add(line.words)
        since_total = index if line.has(Cue.TOTAL | Cue.SUBTOTAL) else since_total
        since_rule = index if line.ruled > 0.5 else since_rule
        opening = index if line.has(Cue.OPENING) else opening
        balance = index if line.has(Cue.BALANCE) else balance


@lru_cache(maxsize=4096)
def overlap(first: str, second: str) -> float:
    """The share of their words that two labels have in common."""
    one, other = stems_of(first), stems_of(second)
    return len(one & other) / len(one | other) if one and other else 0.0


def candidate_sums(
    outline: Outline, index: int, views: dict[View, list[int]], heads: list[float]
) -> Iterator[tuple[Terms, list[float]]]:
    """The sums that a reader might take line `index` for, each with its features.

    `heads` holds each line's log-odds of being a total.
    """
    frame = outline.frame
    total = frame.lines[index]
    own = [frame.down, outline.backwards, len(frame.lines) - 1 - index, len(total.words)]
    own += [total.has(cue) for cue in _TOTAL_CUES]
    traits = cache(lambda line: _traits(outline, line, total, heads))
    offered = {view: views[view] for view in _OFFERED_VIEWS if view in views}
    changes = not outline.backwards and total.is_under(Cue.CHANGE)
    if changes and (pair := compared(frame.lines, index)) and max(pair) < index:
        offered = {View.PERIODS: [pair[1], pair[0]], **offered}
    seen: set[Terms] = set()
    for view, members in offered.items():
        for length, features in _spans(outline, index, members, heads, traits):
            for signs, kinds in _signings(frame, members[:length], outline.backwards).items():
                pairs = zip(members, signs, strict=False)
                terms = tuple(sorted(pairs, reverse=not outline.backwards))
                if terms not in seen:
                    seen.add(terms)
                    yield terms, [view, *kinds, *own, *traits(index), *features]


def _spans(
    outline: Outline,
    index: int,
    members: list[int],
    heads: list[float],
    traits: Callable[[int], list[float]],
) -> Iterator[tuple[int, list[float]]]:
    """The features of the nearest 2, 3, ... members, gathered in one pass."""
    lines = outline.frame.lines
    total = lines[index]
    counts = [0.0] * 10
    boundaries = _MOST_BOUNDARIES
    most = [-9.0] * 4
    near = traits(members[0])
    for length, member in enumerate(members, 1):
        line = lines[member]
        beyond = members[length] if length < len(members) else None
        marked = length > _EVERY_LENGTH and boundaries > 0 and _is_boundary(outline, member, beyond)
        boundaries -= marked
        if length > 1 and (length <= _EVERY_LENGTH or marked or beyond is None):
            far = traits(member)
            outer = [-9.0] * len(far) if beyond is None else traits(beyond)
            shape = [
                length,
                len(members) - length,
                abs(index - member) - length,
                abs(index - members[0]),
            ]
            shape.append(0 if beyond is None else line.indent - lines[beyond].indent)
            shares = [count / (length - 1) for count in counts[4:]]
            yield length, [*shape, *counts[:4], *shares, *most, *near, *far, *outer]
        summed = member in outline.totals
        headings = _section_start(outline, member).headings
        marks = (
            summed,
            bool(headings),
            line.has(Cue.OPENING | Cue.BALANCE),
            line.has(Cue.TOTAL) and not summed,
            summed,
            line.has(Cue.COST | Cue.LESS),
            line.is_intensive != total.is_intensive,
            line.kind != total.kind,
            line.group == total.group,
            line.parent == index,
        )
        counts = [count + mark for count, mark in zip(counts, marks, strict=True)]
        levels = (
            -9 if summed else heads[member],
            total.indent - line.indent,
            max((overlap(total.label, heading.text) for heading in headings), default=-1),
            overlap(total.label, line.label),
        )
        most = list(map(max, most, levels))


def _section_start(outline: Outline, member: int) -> Line:
    """The first of the lines that a member stands for: the one that has its heading."""
    for _ in range(8):
        if outline.backwards or member not in outline.totals:
            break
        member = outline.totals[member][-1][0]
    return outline.frame.lines[member]


def _is_boundary(outline: Outline, member: int, beyond: int | None) -> bool:
    if beyond is None or member in outline.totals or beyond in outline.totals:
        return True
    line, other = outline.frame.lines[member], outline.frame.lines[beyond]
    return (
        bool((other if outline.backwards else line).gap)
        or line.indent != other.indent
        or line.group != other.group
        or line.has(Cue.BALANCE | Cue.OPENING | Cue.TOTAL)
        or other.has(Cue.TOTAL)
    )


_TRAIT_CUES = (
    Cue.TOTAL,
    Cue.NET,
    Cue.PROFIT,
    Cue.REVENUE,
    Cue.COST,
    Cue.LESS,
    Cue.OPENING,
    Cue.BALANCE,
    Cue.OTHER,
    Cue.COUNT,
    Cue.PLAN,
)


def _traits(outline: Outline, index: int, total: Line, heads: list[float]) -> list[float]:
    line = outline.frame.lines[index]
    start = _section_start(outline, index)
    return [
        heads[index],
        index in outline.totals,
        index - 1 in outline.totals,
        line.indent - total.indent,
        line.ruled,
        line.bold,
        line.label_bold,
        line.currency,
        line.is_intensive,
        line.kind == total.kind,
        line.year is not None,
        line.group == total.group,
        overlap(total.label, line.label),
        len(start.headings),
        start.headings[0].indent - total.indent if start.headings else -9,
        max((overlap(total.label, heading.text) for heading in start.headings), default=-1),
        *_cue_traits(line.cues),
    ]


@lru_cache(maxsize=1024)
def _cue_traits(cues: int) -> tuple[bool, ...]:
    return tuple(bool(cues & cue) for cue in _TRAIT_CUES)


def _signings(
    frame: Frame, members: list[int], backwards: bool
) -> dict[tuple[int, ...], list[bool]]:
    """The usual ways to sign a run of lines, each with the rules that would give it.

    The line farthest from the total is always added.
    """
    rest = [frame.lines[member] for member in members[:-1]]
    added, subtracted = (1,) * len(rest), (-1,) * len(rest)
    less = tuple(-1 if (line.cues | line.group_cues) & Cue.LESS else 1 for line in rest)
    costs = tuple(-1 if _is_cost(x.cues) else sign for x, sign in zip(rest, less, strict=True))
    rules = [added, less, costs, subtracted]
    offered = rules[: 1 if backwards else 4 if len(members) <= 6 else 3]
    return {(*signs, 1): [signs == rule for rule in rules] for signs in offered}


@lru_cache(maxsize=1024)
def _is_cost(cues: int) -> bool:
    """As "Interest expense" is, and "Other income (expense)" isn't."""
    other_income = cues & Cue.OTHER and cues & (Cue.PROFIT | Cue.REVENUE)
    return bool(cues & Cue.COST) and not cues & Cue.PLUS and not other_income
