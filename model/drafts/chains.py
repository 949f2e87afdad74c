"""From pairs of documents that are alike, and the user's word, to each report's drafts in order."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field

Pair = tuple[str, str]


@dataclass(frozen=True, slots=True)
class Draft:
    id: str
    sha256: str
    date: tuple[str, ...]  # it sorts by time, and then by whatever breaks a tie
    # The dates of the versions that this one has taken the place of, by their hashes.
    replaced: Mapping[str, tuple[str, ...]] = field(default_factory=dict)


def chains_of(
    drafts: Sequence[Draft],
    alike: Mapping[Pair, float],
    linked: Sequence[Pair] = (),
    parted: Sequence[Pair] = (),
) -> list[list[str]]:
    """The ids of each report that has several drafts, earliest first.

    The user has `linked` some pairs, the earlier first, and `parted` others.
    """
    by_id = {it.id: it for it in drafts}
    groups = {it.id: {it.id} for it in drafts}
    likeliest = sorted(alike, key=lambda pair: (-alike[pair], sorted(pair)))
    for one, other in (*linked, *likeliest):
        if groups[one] is not groups[other]:
            joined = groups[one] | groups[other]
            if (one, other) in linked or not _parts(parted, groups[one], groups[other]):
                groups |= dict.fromkeys(joined, joined)
    distinct = {min(group): group for group in groups.values() if len(group) > 1}
    return [_in_order([by_id[it] for it in distinct[key]], linked) for key in sorted(distinct)]


def _parts(parted: Iterable[Pair], group: set[str], other: set[str]) -> bool:
    return any((a in group and b in other) or (b in group and a in other) for a, b in parted)


def _in_order(drafts: list[Draft], linked: Sequence[Pair]) -> list[str]:
    """A copy of a replaced version is as old as that was, whenever the copy was made."""
    known = [pair for it in drafts for pair in it.replaced.items()]
    dates = {it.id: min([it.date, *(d for sha, d in known if sha == it.sha256)]) for it in drafts}
    waiting = sorted(dates, key=lambda it: (dates[it], it))
    chain = []
    while waiting:
        held_back = {new for old, new in linked if old in waiting}
        chain.append(next((it for it in waiting if it not in held_back), waiting[0]))
        waiting.remove(chain[-1])
    return chain
