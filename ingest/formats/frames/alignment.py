"""Which rows and columns of a frame are which of the frame that `to_frame` gave."""

from collections.abc import Callable, Hashable, Sequence
from dataclasses import dataclass

import pandas as pd

from crossfoot.core.grouping import group_by
from crossfoot.ingest.formats.frames.values import Content, Labels, text

Matches = dict[int, int]
"""For a line's position now, its position before."""


@dataclass(frozen=True, slots=True)
class Alignment:
    now: Content
    before: Content
    rows: Matches
    columns: Matches


def align(frame: pd.DataFrame, original: pd.DataFrame) -> Alignment:
    """Sorting and transposing change no sum, but hide which lines it has, so they are undone."""
    now, before = Content.of(frame), Content.of(original)
    if _shared(now.columns, before.rows) > _shared(now.columns, before.columns):
        now = Content.of(frame.T)
    columns = _match(
        now.columns,
        before.columns,
        *([tuple(sorted(map(text, column))) for column in it.values] for it in (now, before)),
    )
    rows = _match(
        now.rows, before.rows, _row_texts(now, [*columns]), _row_texts(before, [*columns.values()])
    )
    row_order, column_order = _order(rows, len(now.rows)), _order(columns, len(now.columns))
    return Alignment(
        now.reordered(row_order, column_order),
        before,
        {at: rows[it] for at, it in enumerate(row_order) if it in rows},
        {at: columns[it] for at, it in enumerate(column_order) if it in columns},
    )


def _shared(labels: Labels, others: Labels) -> int:
    return len({it for it in labels if any(it)} & set(others))


def _row_texts(content: Content, columns: list[int]) -> list[Hashable]:
    rows = range(len(content.rows))
    return [tuple(text(content.values[column][row]) for column in columns) for row in rows]


def _match(
    labels: Labels, old_labels: Labels, texts: Sequence[Hashable], old_texts: Sequence[Hashable]
) -> Matches:
    """Labels repeat and can be renamed, and values can be edited, so each in turn decides."""
    matches: Matches = {}

    def match_by(key: Callable[[int], Hashable], old_key: Callable[[int], Hashable]) -> None:
        free = set(range(len(old_labels))) - set(matches.values())
        candidates = group_by(sorted(free, reverse=True), old_key)
        for at in range(len(labels)):
            if at not in matches and (found := candidates.get(key(at))):
                matches[at] = found.pop()

    match_by(lambda at: (labels[at], texts[at]), lambda at: (old_labels[at], old_texts[at]))
    match_by(labels.__getitem__, old_labels.__getitem__)
    match_by(texts.__getitem__, old_texts.__getitem__)
    if len(labels) == len(old_labels) and all(at == old for at, old in matches.items()):
        match_by(int, int)
    return matches


def _order(matches: Matches, count: int) -> list[int]:
    """The positions in their earlier order. A new line stays behind the one that it follows."""
    keys, last = [], -1
    for at in range(count):
        last = matches.get(at, last)
        keys.append(last)
    is_appended = count - 1 not in matches  # as a total is, which belongs at the end
    end = max(matches, default=-1) + 1 if is_appended else count
    return [*sorted(range(end), key=keys.__getitem__), *range(end, count)]
