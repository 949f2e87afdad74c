"""Totals of a parent account that has an amount of its own, and of the accounts under it."""

from collections.abc import Iterator
from functools import lru_cache

import numpy as np

from crossfoot.core.lexicon.matcher import pattern
from crossfoot.model.formulas.search.identities.checks import (
    LIKELY,
    Identity,
    first_holding,
    sum_check,
    terms_in,
)
from crossfoot.model.formulas.search.identities.context import Context
from crossfoot.model.formulas.table.cues import Cue, stems_of
from crossfoot.model.formulas.table.frames import Frame

_TOTAL = pattern("<label.total>|<label.subtotal>|<grammar.connective>")
_REASON = "It isn't the parent account's own amount plus those under it"


def is_total_of(total: str, name: str) -> bool:
    """As "Total for Vehicles" is of "Vehicles"."""
    return bool(_name(total)) and _name(total) == _name(name)


@lru_cache(maxsize=4096)
def _name(label: str) -> frozenset[str]:
    return stems_of(_TOTAL.sub(" ", label))


def parent_totals(context: Context) -> Iterator[Identity]:
    frame = context.down
    starts: dict[int, int] = {}
    checks = []
    for line, total in enumerate(frame.lines):
        if not total.has(Cue.TOTAL | Cue.SUBTOTAL) or (group := _group(frame, line)) is None:
            continue
        starts[line] = group.start
        parts = _outermost(group, starts)
        has_own_amount = is_total_of(total.label, frame.lines[group.start].label)
        for lane in np.flatnonzero(frame.figures.present[line] & ~frame.loose[line]).tolist():
            place, terms = (line, lane), terms_in(frame, parts, lane)
            if len(terms) < 2:
                continue
            # The parent's figure may be the total itself, printed twice.
            variants = [terms, terms[:1]] if has_own_amount else [terms]
            check = first_holding(sum_check(frame, place, it) for it in variants)
            is_open = has_own_amount and not context.is_explained(frame, place)
            # The others are the general search's, and only show how the table is laid out.
            check.prior = LIKELY if is_open else -np.inf
            if is_open or check.holds:
                checks.append(check)
    yield Identity(frame, checks, _REASON)


def _group(frame: Frame, index: int) -> range | None:
    """The lines from the namesake of a total to the total, if those between are indented."""
    lines, total = frame.lines, frame.lines[index]
    for at in range(index - 1, -1, -1):
        if lines[at].indent <= total.indent:
            is_parent = at < index - 1 and is_total_of(total.label, lines[at].label)
            return range(at, index) if is_parent and not lines[at].has(Cue.TOTAL) else None
        if any(is_total_of(total.label, it.text) for it in lines[at].headings):
            return range(at, index)
    return None


def _outermost(group: range, starts: dict[int, int]) -> list[int]:
    """The group's lines, with an inner total in place of its own."""
    parts, at = [], group.stop - 1
    while at >= group.start:
        parts.append(at)
        at = starts.get(at, at) - 1
    return parts[::-1]
