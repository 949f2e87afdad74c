"""Which tables of two drafts are the same, though moved, or cut in other places."""

from collections import Counter, deque
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from decimal import Decimal
from functools import cached_property

from crossfoot.core.documents import Table
from crossfoot.core.grouping import group_by
from crossfoot.core.lexicon.matcher import pattern
from crossfoot.model.drafts.lines import (
    are_telling,
    column_labels,
    likeness_of_labels,
    overlap,
    plain,
    rows_of,
)
from crossfoot.model.drafts.pairing import Pairing

# "Note 12:" or "3.1", which changes when a table moves.
_NUMBERING = pattern(r"^(?:(?:<caption.table>|<column.note>)\.? ?)?\d{1,3}(?:\.\d+)*(?!\w)")


class Profile:
    """What a table is known by."""

    def __init__(self, table: Table, position: int) -> None:
        self.table, self.position = table, position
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
    def amounts(self) -> set[Decimal]:
        return {it for row in self.body for it in row.amounts}

    @cached_property
    def figures(self) -> list[tuple[str, Decimal]]:
        """Each amount with its row's label."""
        return [(row.label, it) for row in self.body for it in row.amounts]

    @cached_property
    def names(self) -> set[str]:
        return {*self.title, *self.header} - {""}


@dataclass(eq=False)
class Group:
    """One table, in the pieces that each draft prints it in."""

    old: list[Profile] = field(default_factory=list)
    new: list[Profile] = field(default_factory=list)
    # Positive where the old draft has more of them, and negative where the new one has.
    labels: Counter[str] = field(default_factory=Counter)  # of rows with amounts
    figures: Counter[tuple[str, Decimal]] = field(default_factory=Counter)
    amounts: Counter[Decimal] = field(default_factory=Counter)

    def add(self, side: int, table: Profile) -> None:
        (self.old, self.new)[side].append(table)
        count = Counter.subtract if side else Counter.update
        count(self.labels, (row.label for row in table.body if row.amounts))
        count(self.figures, table.figures)
        count(self.amounts, (amount for _, amount in table.figures))


def group_tables(old_tables: Sequence[Table], new_tables: Sequence[Table]) -> list[Group]:
    old, new = ([Profile(it, at) for at, it in enumerate(own)] for own in (old_tables, new_tables))
    pairing = Pairing(old, new)
    # Names come before figures, or two tables whose figures were swapped would seem to have moved.
    pairing.by_unique(lambda it: (it.title, it.header, frozenset(it.labels)))
    pairing.by_unique(lambda it: (it.title, it.content))
    pairing.by_unique(lambda it: it.content, of_all=True)
    pairing.by_context(lambda it: it.content)
    pairing.by_likeness(lambda it: {*it.amounts, *it.labels, *it.names}, _likeness)
    pairing.by_order(lambda it: it.content)
    return _with_pieces(pairing)


def bands_of(group: Group) -> list[Group]:
    """A wide table that one draft cuts between its columns has the same rows in each piece."""

    def headings(table: Profile) -> frozenset[str]:
        return frozenset(label for column, label in table.columns.items() if column)

    for side, (cut, whole) in enumerate(((group.old, group.new), (group.new, group.old))):
        bands, known = group_by(cut, headings), {it for own in whole for it in headings(own)}
        are_apart = sum(map(len, bands)) == len(frozenset().union(*bands))
        if len(bands) > 1 and are_apart and all(it & known for it in bands):
            return [Group(whole, it) if side else Group(it, whole) for it in bands.values()]
    return [group]


def _likeness(old: Profile, new: Profile, near: bool) -> float:
    labels, names = overlap(old.labels, new.labels), overlap(old.names, new.names)
    amounts = overlap(old.amounts, new.amounts)
    # A piece of a table has few of the whole's figures, but the whole has most of the piece's.
    contained = len(old.amounts & new.amounts) / (min(len(old.amounts), len(new.amounts)) or 1)
    if contained >= 1 / 2 and (near or labels or names):
        alike = True
    elif amounts < 1 / 4 and old.title and new.title and not _are_titled_alike(old, new):
        alike = False  # One segment's table, in the place of another's.
    else:  # Labels alone don't tell this year's note from last year's.
        same_header = old.header == new.header
        alike = amounts > 1 / 2 or (labels >= 1 / 2 and (names > 1 / 2 or (near and same_header)))
        alike = alike or (near and names == 1 and bool(labels or amounts))
    return 2 * amounts + labels + names if alike else 0


def _are_titled_alike(old: Profile, new: Profile) -> bool:
    one, other = old.title[-1], new.title[-1]
    return one in other or other in one or likeness_of_labels(one, other) > 2 / 3


def _with_pieces(pairing: Pairing[Profile]) -> list[Group]:
    """A table takes in another that has the rows which it lacks: its neighbour, as a rule."""
    sides = pairing.old, pairing.new
    groups: dict[tuple[int, int], Group] = {}
    for i, j in pairing.forward.items():
        groups[0, i] = groups[1, j] = group = Group()
        group.add(0, sides[0][i])
        group.add(1, sides[1][j])
    for completes in (_has_its_figures, _has_its_labels):
        waiting = deque((side, at, at + step) for side, at in sorted(groups) for step in (1, -1))
        waiting += _strays(pairing) if completes is _has_its_figures else ()
        while waiting:
            side, at, candidate = waiting.popleft()
            group, other = groups[side, at], groups.get((side, candidate))
            if other is group or not 0 <= candidate < len(sides[side]):
                continue
            if other is None:
                other = Group()
                other.add(side, sides[side][candidate])
            if completes(group, other, -1 if side else 1):
                group, other = sorted((group, other), key=lambda it: -len(it.old) - len(it.new))
                for own, table in _members(other):
                    group.add(own, table)
                    groups[own, table.position] = group
                waiting.extendleft((side, candidate, candidate + step) for step in (1, -1))
    return list(dict.fromkeys(groups.values()))


def _strays(pairing: Pairing[Profile]) -> Iterator[tuple[int, int, int]]:
    """A side, a paired table of it, and a free one that is mostly in the former's partner."""
    for side, own, others, taken, partners in (
        (0, pairing.old, pairing.new, pairing.forward, pairing.backward),
        (1, pairing.new, pairing.old, pairing.backward, pairing.forward),
    ):
        homes = {it: partner for at, partner in partners.items() for it in others[at].figures}
        for table in (it for it in own if it.position not in taken):
            votes = Counter(homes[it] for it in table.figures if it in homes)
            for home, count in votes.most_common(1):
                if 2 * count >= len(table.figures):
                    yield side, home, table.position


def _members(group: Group) -> Iterator[tuple[int, Profile]]:
    return ((side, it) for side, own in enumerate((group.old, group.new)) for it in own)


def _has_its_figures(group: Group, other: Group, sign: int) -> bool:
    """Whether figures that `other` has too many of, in the draft of `sign`, are missing from it."""
    crossed = [(it, count) for it, count in other.figures.items() if count * group.figures[it] < 0]
    labels = [label for (label, _), count in crossed if sign * count > 0]
    if any(sign * other.labels[it] > 0 > sign * group.labels[it] for it in labels):
        return True
    # Rows that were pushed over a break go one way. Figures that were swapped go both.
    if any(other.labels.values()) and len(labels) > max(1, 2 * (len(crossed) - len(labels))):
        return True
    if _has_a_reworded_row(group, other, sign):
        return True
    missing = sum(sign * group.amounts[it] < 0 for it in other.amounts)  # under any label
    return not (other.old and other.new) and 2 * missing > len(other.amounts)


def _has_a_reworded_row(group: Group, other: Group, sign: int) -> bool:
    """Whether `other` has a row too many, whose amounts `group` lacks under another label."""
    spare = (it for it, count in other.figures.items() if sign * count > 0)
    for label, figures in group_by(spare, lambda it: it[0]).items():
        missing = [
            it for _, it in figures if sign * group.amounts[it] < 0 < sign * other.amounts[it]
        ]
        if (
            sign * other.labels[label] > 0
            and 2 * len(missing) >= len(figures)
            and are_telling(missing)
        ):
            return any(sign * count < 0 for count in group.labels.values())
    return False


def _has_its_labels(group: Group, other: Group, sign: int) -> bool:
    """Like tables have like labels, so those alone count only for a table with no partner."""
    return (
        bool(other.labels)
        and not (other.old and other.new)
        and all(sign * group.labels[label] < 0 for label in other.labels)
    )
