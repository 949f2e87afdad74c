"""Minus signs at the left edge of their cells, where a spreadsheet's accounting format sets them.

Such a sign looks like the nil of another column, but no heading or figure shares its place. It
shares a heading or a ruled box with its figure.
"""

from crossfoot.ingest.pdf.tables.phrases import Line, Phrase, has_values
from crossfoot.ingest.pdf.tables.ruling import Strokes
from crossfoot.ingest.pdf.tables.wording import TextType

_WIDEST_CELL = 12  # ems
_PADDING = 0.8  # ems from a cell's left rule to its text, at most
_NIL_REACH = 3  # ems from a nil back to the figures or the heading of its column, at most


def join_minus_signs(lines: list[Line], vertical: Strokes) -> list[Line]:
    """The lines, with each such sign joined to its figure."""
    header = next((at for at, line in enumerate(lines) if has_values(line)), 0)
    headings = [phrase for line in lines[:header] if len(line) > 1 for phrase in line]
    others = [phrase for line in lines for phrase in line if phrase.kind is not TextType.NIL]
    joined = []
    for line in lines:
        kept = line[:2]
        for figure in line[2:]:
            before, dash = kept[-2:]
            if _may_be_sign(dash, figure) and (
                _share_box(dash, figure, vertical, others)
                or _share_heading(before, dash, figure, headings, others)
            ):
                kept[-1] = dash.joined(figure)
            else:
                kept.append(figure)
        joined.append(kept)
    return joined


def _may_be_sign(dash: Phrase, figure: Phrase) -> bool:
    return dash.text in "-−" and figure.kind is TextType.FIGURE and figure.text[0].isdigit()


def _share_box(dash: Phrase, figure: Phrase, vertical: Strokes, others: list[Phrase]) -> bool:
    """Whether the dash is hard by the rule on the figure's left, where no other figure ends."""
    rules = vertical.crossing(dash.x0 - _PADDING * dash.size, figure.x0, dash.middle)
    return (
        bool(rules)
        and rules[-1].at < dash.centre
        and not any(it.is_value and dash.x0 < it.x1 < figure.x0 for it in others)
    )


def _share_heading(
    before: Phrase, dash: Phrase, figure: Phrase, headings: list[Phrase], others: list[Phrase]
) -> bool:
    if figure.x1 - dash.x0 > _WIDEST_CELL * dash.size:
        return False
    reach = dash.x0 - _NIL_REACH * dash.size
    has_column = any(
        reach < other.x1 < figure.x0 and other.x0 < dash.x1 + dash.size and other.x0 > before.x1
        for other in others
    )
    return not has_column and any(
        heading.x0 < figure.x1 and dash.x1 < heading.centre < figure.x1 for heading in headings
    )
