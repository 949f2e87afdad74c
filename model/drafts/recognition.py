"""Whether two documents are drafts of one report.

An earlier draft is no longer checked, so a wrong join hides findings, and a doubt means no.
"""

from collections import Counter
from collections.abc import Iterable, Sequence

from crossfoot.core.grouping import group_by
from crossfoot.core.periods import differ
from crossfoot.model.drafts.sketches import FIGURES, PHRASES, Figure, Sketch

# Shares of the earlier document's figures that the later one must keep.
_KEPT = 0.3
_KEPT_BESIDE_NEW_COLUMNS = 0.4
_KEPT_UNDER_OTHER_WORDS = 0.75

_FEWEST_DIGITS = 8  # Fewer may agree by chance.
_SHRINKS_TO, _GROWS_TO = 0.5, 4  # Beyond these, one is an excerpt of the other.
_NEW_PERIOD = 0.04  # of the figures: less than one more month of twelve
_NEW_COLUMNS = 0.2
_FEW = 0.2
_SAME_PROSE = 0.5


def likeness(old: Sketch, new: Sketch, are_papers: bool = False) -> float:
    """The share of its figures that `old` has kept if `new` is a later draft of it, and else 0."""
    limit = min(_limit([it.hash for it in one.figures], FIGURES) for one in (old, new))
    before, after = ([it for it in one.figures if it.hash < limit] for one in (old, new))
    gone, come = _unmatched(before, after)
    kept = _weight(before) - _weight(gone)
    if kept < _FEWEST_DIGITS or not _SHRINKS_TO < _weight(after) / _weight(before) <= _GROWS_TO:
        return 0
    if _has_new_period(before, gone, after) or _has_new_period(after, come, before):
        return 0
    needed = _KEPT
    if (lost := _new_columns(before, gone)) and (gained := _new_columns(after, come)):
        # One form, filled in twice, unless both say that these figures are of the same period.
        same_periods = {it.period for it in lost} == {it.period for it in gained}
        if not (same_periods and all(it.dated for it in lost)):
            return 0
        needed = _KEPT_BESIDE_NEW_COLUMNS
    prose = _shared_prose(old, new)
    retitled = bool(set(old.title) - set(new.title) and set(new.title) - set(old.title))
    if are_papers:  # They copy whole tables from each other, so only their words tell.
        same_title = old.is_titled and new.is_titled and old.title == new.title
        if not (same_title if prose is None else prose >= _SAME_PROSE):
            return 0
    if retitled if prose is None else prose < _SAME_PROSE:
        needed = _KEPT_UNDER_OTHER_WORDS
    share = kept / _weight(before)
    return share if share >= needed else 0


def _limit(hashes: Sequence[int], most: int) -> float:
    """Below this hash, a sample holds all that its document has."""
    return hashes[-1] if len(hashes) == most else float("inf")


def _weight(figures: Iterable[Figure]) -> int:
    return sum(it.digits for it in figures)


def _unmatched(before: list[Figure], after: list[Figure]) -> tuple[list[Figure], list[Figure]]:
    left = group_by(after, lambda it: it.hash)
    gone = []
    for figure in before:
        if match := next((it for it in left[figure.hash] if _is_same(figure, it)), None):
            left[figure.hash].remove(match)
        else:
            gone.append(figure)
    return gone, [it for figures in left.values() for it in figures]


def _is_same(one: Figure, other: Figure) -> bool:
    """A figure that has moved from "This year" to "Last year" isn't."""
    stays = one.ordinal == other.ordinal or one.column == other.column != 0
    return stays and not differ(one.period, other.period)


def _has_new_period(own: list[Figure], unmatched: list[Figure], other: list[Figure]) -> bool:
    """Whether lines that both have go on to a period of which the other says next to nothing."""
    here, there = (Counter(part for it in side for part in it.period) for side in (own, other))
    rows = {it.row for it in other}
    fresh = Counter(part for it in unmatched if it.row in rows for part in it.period)
    new = Counter(part for it in unmatched for part in it.period)
    stated = [part for part, count in there.items() if count >= _NEW_PERIOD * len(other)]
    for (kind, value), count in fresh.items():
        part, rivals = (kind, value), [it for its_kind, it in stated if its_kind == kind]
        is_comparative = kind == "year" and any(value < it for it in rivals)
        if (
            rivals
            and not is_comparative
            and count >= _NEW_PERIOD * len(own)
            and there[part] < _FEW * here[part]
            and new[part] > here[part] / 2
        ):
            return True
    return False


def _new_columns(figures: list[Figure], unmatched: list[Figure]) -> list[Figure]:
    """The figures of the columns that have kept next to none, if they are a good part of all."""
    sizes = Counter((it.column, it.ordinal) for it in figures)
    columns = group_by(unmatched, lambda it: (it.column, it.ordinal)).items()
    new = [it for key, its in columns if len(its) > max(2, (1 - _FEW) * sizes[key]) for it in its]
    return new if len(new) >= _NEW_COLUMNS * len(figures) else []


def _shared_prose(old: Sketch, new: Sketch) -> float | None:
    """The share of the shorter prose that the longer has too. None for a few stock sentences."""
    if min(len(old.phrases), len(new.phrases)) < PHRASES:
        return None
    limit = min(_limit(it.phrases, PHRASES) for it in (old, new))
    before, after = ({it for it in one.phrases if it < limit} for one in (old, new))
    return len(before & after) / max(min(len(before), len(after)), 1)
