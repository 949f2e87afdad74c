"""Pairing the items of two sequences, whose order may differ, in passes from the surest down.

Each pass takes linear time. Unique keys and their growth to neighbours are after Heckel, "A
technique for isolating differences between files" (1978).
"""

from collections import Counter, defaultdict
from collections.abc import Callable, Collection, Hashable, Iterable, Iterator, Sequence
from typing import Generic, TypeVar

T = TypeVar("T")
Key = Callable[[T], Hashable]
"""What two items must share to be paired. An item whose key is None is passed over."""

_MOST_HOLDERS = 40  # A feature that more items have doesn't point to any of them.
_MOST_CANDIDATES = 8
_CONTEXTS = (1, 4, 16)  # how many items on each side may tell equal ones apart


class Pairing(Generic[T]):
    def __init__(self, old: Sequence[T], new: Sequence[T]) -> None:
        self.old, self.new = old, new
        self.forward: dict[int, int] = {}
        self.backward: dict[int, int] = {}

    def pairs(self) -> list[tuple[T, T]]:
        return [(self.old[i], self.new[j]) for i, j in sorted(self.forward.items())]

    def by_unique(self, key: Key[T], *, of_all: bool = False) -> None:
        """Where one free item on each side has the key; with `of_all`, and no paired one."""
        if self._is_done():
            return
        olds, news = (range(len(self.old)), range(len(self.new))) if of_all else self._free()
        self._join_unique(
            ((i, key(self.old[i])) for i in olds), ((j, key(self.new[j])) for j in news)
        )

    def by_context(self, key: Key[T]) -> None:
        """Items whose key is repeated, by what stands around them."""
        self._grow(key)
        for reach in _CONTEXTS:
            olds, news = self._free()
            if not {key(self.old[i]) for i in olds} & {key(self.new[j]) for j in news}:
                return
            self._join_unique(
                _windows(self.old, olds, key, reach), _windows(self.new, news, key, reach)
            )
            self._grow(key)
        self.by_place(lambda old, new: key(old) == key(new))

    def by_order(self, key: Key[T]) -> None:
        """The first free item with a key to the first, the second to the second."""
        olds, news = self._free()
        self._join_in_order(
            ((i, key(self.old[i])) for i in olds), ((j, key(self.new[j])) for j in news)
        )

    def by_gap(self, key: Key[T]) -> None:
        """As `by_order`, among the items that follow one pair, or else precede one."""
        for step in (1, -1):
            olds, news = self._anchors(step)
            self._join_in_order(
                ((i, _within(at, key(self.old[i]))) for i, at in olds.items()),
                ((j, _within(at, key(self.new[j]))) for j, at in news.items()),
            )

    def by_place(self, agree: Callable[[T, T], bool]) -> None:
        """One for one, where as many free items follow a pair on each side, or precede one."""
        for step in (1, -1):
            olds, news = (_groups(it.items()) for it in self._anchors(step))
            for anchor, gap in olds.items():
                if len(gap) == len(news.get(anchor, ())):
                    for i, j in zip(gap, news[anchor], strict=True):
                        if agree(self.old[i], self.new[j]):
                            self._join(i, j)

    def by_likeness(
        self, features: Callable[[T], Collection[Hashable]], score: Callable[[T, T, bool], float]
    ) -> None:
        """The likest first, of those that score over 0. The score is told if both are in one gap.

        Only items that share a rare feature, or stand at one place in a gap, are scored.
        """
        if self._is_done():
            return
        olds, news = self._free()
        holders = _groups((j, it) for j in news for it in features(self.new[j]))
        anchors = [self._anchors(step) for step in (1, -1)]
        facing = defaultdict(list)
        for before, after in anchors:
            gaps = _groups(after.items())
            for anchor, gap in _groups(before.items()).items():
                for i, j in zip(gap, gaps.get(anchor, ()), strict=False):
                    facing[i].append(j)
        scored = []
        for i in olds:
            votes: Counter[int] = Counter()
            for feature in features(self.old[i]):
                if len(found := holders.get(feature, ())) <= _MOST_HOLDERS:
                    votes.update(found)
            likeliest = sorted(votes, key=lambda j: (-votes[j], j))[:_MOST_CANDIDATES]
            for j in {*likeliest, *facing[i]}:
                near = any(before[i] == after[j] for before, after in anchors)
                if (likeness := score(self.old[i], self.new[j], near)) > 0:
                    scored.append((-likeness, -facing[i].count(j), not near, i, j))
        for *_, i, j in sorted(scored):
            self._join(i, j)

    def _is_done(self) -> bool:
        return len(self.forward) == min(len(self.old), len(self.new))

    def _free(self) -> tuple[list[int], list[int]]:
        return (
            [i for i in range(len(self.old)) if i not in self.forward],
            [j for j in range(len(self.new)) if j not in self.backward],
        )

    def _join(self, i: int, j: int) -> None:
        if i not in self.forward and j not in self.backward:
            self.forward[i], self.backward[j] = j, i

    def _join_unique(
        self, olds: Iterable[tuple[int, Hashable]], news: Iterable[tuple[int, Hashable]]
    ) -> None:
        holders = _groups(news)
        for key, found in _groups(olds).items():
            if len(found) == 1 == len(holders.get(key, ())):
                self._join(found[0], holders[key][0])

    def _join_in_order(
        self, olds: Iterable[tuple[int, Hashable]], news: Iterable[tuple[int, Hashable]]
    ) -> None:
        holders = _groups(news)
        for key, found in _groups(olds).items():
            for i, j in zip(found, holders.get(key, ()), strict=False):
                self._join(i, j)

    def _grow(self, key: Key[T]) -> None:
        """From each pair, and then from both ends, for as long as the next two items agree."""
        ends = [(-1, -1), (len(self.old), len(self.new))]
        for start in [*sorted(self.forward.items()), *ends]:
            for step in (1, -1):
                i, j = start[0] + step, start[1] + step
                while (
                    i not in self.forward
                    and j not in self.backward
                    and 0 <= i < len(self.old)
                    and 0 <= j < len(self.new)
                    and key(self.old[i]) == key(self.new[j])
                ):
                    self._join(i, j)
                    i, j = i + step, j + step

    def _anchors(self, step: int) -> tuple[dict[int, int], dict[int, int]]:
        """Of each free item, the pair before it (or after, by -1), named by its new position."""
        olds, news, anchor = {}, {}, -1
        for i in range(len(self.old))[::step]:
            if i in self.forward:
                anchor = self.forward[i]
            else:
                olds[i] = anchor
        anchor = -1
        for j in range(len(self.new))[::step]:
            if j in self.backward:
                anchor = j
            else:
                news[j] = anchor
        return olds, news


def _groups(keyed: Iterable[tuple[int, Hashable]]) -> dict[Hashable, list[int]]:
    groups = defaultdict(list)
    for position, key in keyed:
        if key is not None:
            groups[key].append(position)
    return groups


def _within(anchor: int, key: Hashable) -> Hashable:
    return None if key is None else (anchor, key)


def _windows(
    items: Sequence[T], positions: list[int], key: Key[T], reach: int
) -> Iterator[tuple[int, Hashable]]:
    keys = [hash(key(item)) for item in items]
    for at in positions:
        yield at, (key(items[at]), hash(tuple(keys[max(at - reach, 0) : at + reach + 1])))
