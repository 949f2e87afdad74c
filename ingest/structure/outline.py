"""The tree of row labels, from bands, indents, numbering, sections, weight and wording."""

from crossfoot.ingest.structure.lines import Line
from crossfoot.ingest.structure.vocabulary import NET, RESULT, WHOLE

_DEEPEST = 20


def link_outline(lines: list[Line]) -> None:
    """Walks down the lines, keeping open those that may still have children."""
    _level_totals(lines)
    _mark_leaders(lines)
    open_lines: list[Line] = []
    numbered_ancestors: dict[tuple[str, tuple[int, int]], list[Line]] = {}
    for before, line in zip([None, *lines], lines, strict=False):
        if line.is_header:
            open_lines = []
            continue
        del open_lines[min(_count_ancestors(open_lines, line, before), _DEEPEST) :]
        if line.numbering:
            key = line.numbering, line.depth
            if key in numbered_ancestors and _continues(line, numbered_ancestors[key]):
                open_lines = list(numbered_ancestors[key])
            numbered_ancestors[key] = list(open_lines)
        if open_lines and _is_grand_total(line, open_lines[-1], lines):
            open_lines.pop()
        if open_lines:
            line.cell.parent = open_lines[-1].cell.ref
            if _closes(line, open_lines[-1]):
                open_lines.pop()
        open_lines.append(line)


def _continues(line: Line, earlier_ancestors: list[Line]) -> bool:
    """`III.` is the sibling of `II.`, whatever unnumbered lines came between."""
    return not line.starts_numbering and all(other.numbering for other in earlier_ancestors)


def _level_totals(lines: list[Line]) -> None:
    """Accounts often indent a total further than its parts, which doesn't make it a part."""
    for before, line, after in zip(lines, lines[1:], [*lines[2:], None], strict=False):
        if before.has_values and line.has_values and line.depth > before.depth:
            alone = after is None or after.depth != line.depth or not after.has_values
            if not line.is_of_which and (line.is_total or (line.ruled and alone)):
                line.depth = before.depth


def _mark_leaders(lines: list[Line]) -> None:
    """Finds the lines that own those after them, although these aren't indented."""
    rows = [line for line in lines if line.has_values]
    if not rows:
        return
    bold_above = rows[0].cell.bold and not rows[-1].cell.bold
    # A statement may open with "Total revenue", but what follows is no breakdown of it.
    is_statement = any(row.ruled or RESULT.search(row.text) for row in rows[1:])
    totals_above = _names_whole(rows[0]) and not rows[-1].is_total and not is_statement
    for before, line, after in zip([None, *lines], lines, lines[1:], strict=False):
        after.opens_section = not line.has_values or (line.opens_section and line.is_total)
        line.heads_sections = not line.has_values and not after.has_values and not after.is_band
        if after.depth != line.depth or (line.numbering and line.numbering == after.numbering):
            continue
        if not line.has_values or (bold_above and line.cell.bold and not after.cell.bold):
            line.leads = True
        elif totals_above and not after.is_total:
            first = before is None or not before.has_values
            line.leads = line.is_total or (first and _names_whole(line))


def _names_whole(line: Line) -> bool:
    return line.is_total or WHOLE.match(line.text) is not None


def _closes(line: Line, parent: Line) -> bool:
    """A section with no indent ends at its total."""
    if parent.has_values or parent.depth != line.depth or line.leads or line.opens_section:
        return False
    last_word = parent.text.rstrip(":").rpartition(" ")[2]
    nets_section = bool(NET.match(line.text)) and line.text.endswith(last_word)
    return line.is_total or nets_section or (line.ruled and line.cell.bold)


def _is_grand_total(line: Line, parent: Line, lines: list[Line]) -> bool:
    """A last total belongs to no section, where the sections before have no totals of their own."""
    if line is not lines[-1] or not line.is_total or not _closes(line, parent):
        return False
    if parent.text.rstrip(":") in line.text:
        return False
    sections = sum(not other.has_values and not other.is_band for other in lines)
    return sections > 1 and not any(other.is_total for other in lines[:-1])


def _count_ancestors(open_lines: list[Line], line: Line, before: Line | None) -> int:
    """How many of the open lines stand above this one in the tree."""
    if line.is_band:
        return 0
    shallower = sum(other.depth < line.depth for other in open_lines)
    level = [other for other in open_lines if other.depth == line.depth]
    if line.is_of_which:
        return shallower + sum(not other.is_of_which for other in level)
    numberings = [other.numbering for other in level]
    if line.numbering and any(numberings):
        if line.numbering in numberings:
            return shallower + numberings.index(line.numbering)
        return shallower + max(index for index, style in enumerate(numberings, 1) if style)
    leaders = [index for index, other in enumerate(level) if other.leads]
    if not leaders:
        return shallower
    if line.has_values:
        last = level[leaders[-1]]
        rival = last.has_values and (line.is_total or (line.cell.bold and last.cell.bold))
        return shallower + leaders[-1] + (not rival)
    if before and not before.has_values:
        return shallower + leaders[-1] + 1
    return shallower + _ended_section(level, leaders, line, before)


def _ended_section(
    level: list[Line], leaders: list[int], section: Line, before: Line | None
) -> int:
    """The position of the open section that a new one replaces, or the next if it is a part."""
    sections = [index for index in leaders if not level[index].has_values]
    if not sections:
        return 0
    alike = [index for index in sections if level[index].style == section.style]
    inner = level[sections[-1]]
    if not alike and inner.cell.bold and not section.cell.bold:
        return sections[-1] + 1
    if inner.heads_sections and not section.heads_sections and before and before.is_total:
        return sections[-1] + 1  # a total has closed the subsection that this one follows
    alike = alike or sections
    outer = [index for index in alike if level[index].heads_sections]
    return (outer if outer and section.heads_sections else alike)[-1]
