"""Regions from rules: ruled boxes, and stacks of horizontal rules of one length."""

from collections.abc import Iterator
from itertools import pairwise
from math import inf

from crossfoot.ingest.pdf.tables.detection.bands import INSIDE, SAME_END, TOUCH, find_runs
from crossfoot.ingest.pdf.tables.detection.growth import grow, with_header_above
from crossfoot.ingest.pdf.tables.phrases import Line, has_values
from crossfoot.ingest.pdf.tables.regions import PageText, Region
from crossfoot.ingest.pdf.tables.ruling import Ruling, Stroke
from crossfoot.ingest.pdf.tables.wording import TextType

SHORTEST_RULE = 40  # points


def find_frames(text: PageText, ruling: Ruling) -> Iterator[Region]:
    """Closed boxes, then the widest. One that the caller claims is not offered again in parts."""
    long = [rule for rule in ruling.horizontal.all if rule.length >= SHORTEST_RULE]
    edges, closed = _box_edges(ruling)
    for stack in sorted(_stacks(long + edges), key=closed.isdisjoint):
        x0, x1 = min(rule.start for rule in stack), max(rule.end for rule in stack)
        box_ends = [rule.at for rule in stack if rule in closed]
        for top, bottom in find_runs(stack, text, ruling):
            lines = text.lines(x0, top, x1, bottom)
            if not lines or not all(map(text.is_free, lines)):
                continue
            boxed = all(any(abs(end - y) < TOUCH for end in box_ends) for y in (top, bottom))
            region = _completed(Region(lines, (x0, top, x1, bottom)), text, boxed)
            if _rows_run_on(region, text, ruling, closed=len(region.lines) == len(lines)):
                region.rejection = "its rows go on beside its rules"
            yield region


def _completed(region: Region, text: PageText, boxed: bool) -> Region:
    """The region with the header above its first rule and the rows below its last."""
    x0, _, x1, _ = region.box
    rows = list(filter(has_values, region.lines))
    if rows and not (boxed and len(region.lines) > 1):
        grown = grow(region, text, (x0, x1), rows)
        if len(grown.lines) > len(region.lines):
            return grown
    return with_header_above(region, text)


def _rows_run_on(region: Region, text: PageText, ruling: Ruling, closed: bool) -> bool:
    """Whether the rules cover only some of the columns, as in most financial statements."""
    _, top, _, bottom = box = region.box
    x0, _, x1, _ = region.frame or box  # one long label may reach in over the rules
    rows = [line for line in region.lines if line[-1].is_value]
    rules = ruling.horizontal.within(top - TOUCH, bottom + TOUCH)
    labelled = continued = 0
    for row in rows:
        level = text.touching(-inf, row[-1].middle - 1.5, inf, row[-1].middle + 1.5)
        level = sorted((p for p in level if p not in text.claimed), key=lambda p: p.x0)
        left = [phrase for phrase in level if phrase.x1 <= x0]
        right = [phrase for phrase in level if phrase.x0 >= x1]
        if left and row[0].kind is not TextType.TEXT:
            labelled += not closed or any(phrase.kind is TextType.TEXT for phrase in left)
        elif has_values(left) and left[-1].is_value:
            continued += not _is_ruled_row(left, rules)
        continued += bool(right) and right[0].kind is not TextType.TEXT and not closed
    if len(rows) < len(region.lines) / 6 or not rows:
        return False
    return labelled + continued > (0.5 if closed else 0.3) * len(rows)


def _is_ruled_row(line: Line, rules: list[Stroke]) -> bool:
    """Whether one rule runs under each label and its figures, as in a table of their own."""
    return all(
        any(rule.start < label.centre and figure.centre < rule.end for rule in rules)
        for label, figure in pairwise(line)
        if figure.is_value
    )


def _box_edges(ruling: Ruling) -> tuple[list[Stroke], set[Stroke]]:
    """The top and the bottom of each network of rules, and those of them that close a box.

    A table's top and bottom may be drawn in part, or not at all.
    """
    networks: list[tuple[set[Stroke], list[Stroke]]] = []
    for upright in ruling.vertical.all:
        near = ruling.horizontal.within(upright.start - TOUCH, upright.end + TOUCH)
        met = {rule for rule in near if rule.start - TOUCH <= upright.at <= rule.end + TOUCH}
        if not met:
            continue
        uprights = [upright]
        for network in [network for network in networks if not met.isdisjoint(network[0])]:
            networks.remove(network)
            met |= network[0]
            uprights += network[1]
        networks.append((met, uprights))
    edges: list[Stroke] = []
    closed: set[Stroke] = set()
    for rules, uprights in networks:
        x0, x1 = min(rule.start for rule in rules), max(rule.end for rule in rules)
        if x1 - x0 >= SHORTEST_RULE and any(
            x0 + INSIDE < rule.at < x1 - INSIDE for rule in uprights
        ):
            edges.append(Stroke(min(rule.start for rule in uprights), x0, x1))
            edges.append(Stroke(max(rule.end for rule in uprights), x0, x1))
            if all(any(abs(rule.at - x) < SAME_END for rule in uprights) for x in (x0, x1)):
                closed.update(edges[-2:])
    return edges, closed


def _stacks(rules: list[Stroke]) -> list[list[Stroke]]:
    stacks: list[list[Stroke]] = []
    for rule in sorted(rules, key=lambda rule: -rule.length):
        for stack in reversed(stacks):
            if max(abs(stack[0].start - rule.start), abs(stack[0].end - rule.end)) <= SAME_END:
                stack.append(rule)
                break
        else:
            stacks.append([rule])
    return [sorted(stack) for stack in stacks if len(stack) > 1]
