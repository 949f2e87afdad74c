"""Which tables of two drafts are the same, though moved, or cut in other places."""

import re
from collections import Counter, deque
from collections.abc import Hashable, Iterator, Sequence
from dataclasses import dataclass, field
from functools import cached_property

from crossfoot.core.documents import Table
from crossfoot.model.drafts.lines import Row, column_labels, overlap, plain, rows_of
from crossfoot.model.drafts.pairing import Pairing

# "Note 12:" or "3.1", which changes when a table moves.
_NUMBERING = re.compile(r"^(?:[^\W\d]+\.? )?\d{1,3}(?:\.\d+)* ?[.:)–—-]|^\d{1,3}(?:\.\d+)* ")


class Profile:
    """What a table is known by."""

    def __init__(self, table: Table, position: int) -> None:
        self.position = position
        self.rows = rows_of(table, position)
        self.columns = column_labels(table)
        self.body = [row for row in self.rows if not row.is_header]
        names = (table.sheet, *table.headings[-1:], table.caption)
        self.title = tuple(plain(_NUMBERING.sub("", it)) for it in names if it)
        self.header = tuple(self.columns.values())
        self.content = tuple(row.content for row in self.rows)

    @cached_property
    def labels(self) -> set[str]:
        return {row.label for row in self.body if row.label}

    @cached_property
    def amounts(self) -> set[Hashable]:
        return {it for row in self.body for it in row.amounts}

    @cached_property
    def names(self) -> set[str]:
        return {*self.title, *self.header} - {""}


@dataclass(eq=False)
class Group:
    """One table, in the pieces that each draft prints it in."""

    old: list[Profile] = field(default_factory=list)
    new: list[Profile] = field(default_factory=list)
    # The labels of rows with figures: positive where the old draft has more, negative the new.
    surplus: Counter[Hashable] = field(default_factory=Counter)

    def add(self, side: int, table: Profile) -> None:
        (self.old, self.new)[side].append(table)
        for row in table.body:
            if row.amounts:
                self.surplus[_name(row)] += -1 if side else 1


def group_tables(old_tables: Sequence[Table], new_tables: Sequence[Table]) -> list[Group]:
    old, new = ([Profile(it, at) for at, it in enumerate(own)] for own in (old_tables, new_tables))
    pairing = Pairing(old, new)
    # Names come before figures, or two tables whose figures were swapped would seem to have moved.
    pairing.by_unique(lambda it: (it.title, it.header, frozenset(it.labels)))
    pairing.by_unique(lambda it: (it.title, it.content))
    pairing.by_unique(lambda it: it.content, of_all=True)
    pairing.by_context(lambda it: it.content)
    pairing.by_likeness(lambda it: it.amounts | it.labels | it.names, _likeness)
    pairing.by_order(lambda it: it.content)
    return _with_pieces(pairing)


def _likeness(old: Profile, new: Profile, near: bool) -> float:
    labels, names = overlap(old.labels, new.labels), overlap(old.names, new.names)
    amounts = overlap(old.amounts, new.amounts)
    # A piece of a table has few of the whole's figures, but the whole has most of the piece's.
    contained = len(old.amounts & new.amounts) / (min(len(old.amounts), len(new.amounts)) or 1)
    if contained >= 1 / 2 and (near or labels or names):
        alike = True
    else:  # Labels alone don't tell this year's note from last year's.
        same_header = old.header == new.header
        alike = amounts > 1 / 2 or (labels >= 1 / 2 and (names > 1 / 2 or (near and same_header)))
        alike = alike or (near and names == 1 and bool(labels or amounts))
    return 2 * amounts + labels + names if alike else 0


def _with_pieces(pairing: Pairing[Profile]) -> list[Group]:
    """A table takes in its neighbour, if that has the rows that it lacks."""
    sides = pairing.old, pairing.new
    groups: dict[tuple[int, int], Group] = {}
    for i, j in pairing.forward.items():
        groups[0, i] = groups[1, j] = group = Group()
        group.add(0, sides[0][i])
        group.add(1, sides[1][j])
    waiting = deque(sorted(groups))
    while waiting:
        side, at = waiting.popleft()
        group = groups[side, at]
        for beside in (at + 1, at - 1):
            other = groups.get((side, beside))
            if other is group or not 0 <= beside < len(sides[side]):
                continue
            if other is None:
                other = Group()
                other.add(side, sides[side][beside])
            if _completes(group, other, side):
                group, other = sorted((group, other), key=lambda it: -len(it.old) - len(it.new))
                for own, table in _members(other):
                    group.add(own, table)
                    groups[own, table.position] = group
                waiting.append((side, beside))
    return list(dict.fromkeys(groups.values()))


def _members(group: Group) -> Iterator[tuple[int, Profile]]:
    return ((side, it) for side, own in enumerate((group.old, group.new)) for it in own)


def _completes(group: Group, other: Group, side: int) -> bool:
    """Whether at least half of the rows that `other` has too many of are missing from `group`."""
    sign = -1 if side else 1
    spare = {name: sign * count for name, count in other.surplus.items() if sign * count > 0}
    wanted = sum(min(count, max(-sign * group.surplus[name], 0)) for name, count in spare.items())
    return wanted > 0 and 2 * wanted >= sum(spare.values())


def _name(row: Row) -> Hashable:
    return row.label or row.values
