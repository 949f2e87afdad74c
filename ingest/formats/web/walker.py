"""Walking a page's tree into paragraphs and tables."""

import re
from dataclasses import dataclass, field

from selectolax.lexbor import LexborHTMLParser, LexborNode

from crossfoot.ingest.formats.grids.flow import Block, FlowParagraph
from crossfoot.ingest.formats.grids.flow_cells import FlowCell, table_blocks
from crossfoot.ingest.formats.grids.raw import RawType, Style, clean, kind_of, raised
from crossfoot.ingest.formats.web.css import Declarations, StyleSheet
from crossfoot.ingest.formats.web.looks import Attributes, Look, is_left_out, look_of
from crossfoot.ingest.limits import MAX_TABLE_DEPTH, CellBudget, too_deep

_BLOCKS = {
    *("p", "div", "h1", "h2", "h3", "h4", "h5", "h6", "ul", "ol", "li", "dl", "dt", "dd", "pre"),
    *("section", "article", "header", "footer", "main", "nav", "aside", "blockquote", "center"),
    *("figure", "figcaption", "form", "hr", "address", "details", "summary", "body"),
    *("table", "caption", "thead", "tbody", "tfoot", "tr", "td", "th"),
}
# Tables made of other elements, by their ARIA role or their CSS display.
_STAND_INS = {
    **dict.fromkeys(("table", "grid", "treegrid"), "table"),
    **dict.fromkeys(("row", "table-row"), "tr"),
    **dict.fromkeys(("cell", "gridcell", "table-cell"), "td"),
    **dict.fromkeys(("columnheader", "rowheader"), "th"),
}
_SPACES = re.compile(r"[ \t\r\n\f]+")
_WIDEST_SPAN = 1000  # HTML's own limits
_TALLEST_SPAN = 65534


@dataclass(slots=True)
class _OpenTable:
    cells: list[FlowCell] = field(default_factory=list)
    caption: list[Block] = field(default_factory=list)
    row: int = -1
    column: int = 0
    row_css: Declarations = field(default_factory=dict)
    spanning: dict[int, FlowCell] = field(default_factory=dict)  # downwards, by each column

    def add(self, rowspan: int, colspan: int, css: Declarations) -> FlowCell:
        while (above := self.spanning.get(self.column)) and above.row + above.rowspan > self.row:
            self.column = above.column + above.colspan
        cell = FlowCell(self.row, self.column, rowspan, colspan)
        cell.top_border, cell.bottom_border = (
            bool(css.get(side) or self.row_css.get(side))
            for side in ("border-top", "border-bottom")
        )
        for offset in range(1, colspan if self.spanning else 0):
            above = self.spanning.get(self.column + offset)
            if above and above.row + above.rowspan > self.row:
                cell.colspan = offset  # a browser would let the two overlap
                break
        self.column += cell.colspan
        if rowspan > 1:
            self.spanning.update(dict.fromkeys(range(cell.column, self.column), cell))
        self.cells.append(cell)
        return cell

    def end_section(self) -> None:
        for cell in self.spanning.values():
            cell.rowspan = min(cell.rowspan, self.row - cell.row + 1)
        self.spanning.clear()


class Walker:
    """It keeps a stack of its own, since unclosed tags nest thousands deep."""

    def __init__(self, page: LexborHTMLParser) -> None:
        self.hidden_rows = 0  # with figures in them
        self._styles = StyleSheet(page)
        self._budget = CellBudget()
        self._sinks: list[list[Block]] = [[]]  # the page's, then those of the open cells
        self._tables: list[_OpenTable] = []
        self._pieces: list[str] = []
        self._seen: list[Look] = []  # of the pieces that aren't blank or raised

    def blocks(self, root: LexborNode) -> list[Block]:
        stack: list[tuple[LexborNode | str, Look]] = [(root, Look())]
        while stack:
            node, look = stack.pop()
            if isinstance(node, str):
                self._close(node)
            elif node.is_text_node:
                self._add_text(node.text_content or "", look)
            elif node.is_element_node and (opened := self._open(node, look)):
                tag, look = opened
                if tag:
                    stack.append((tag, look))
                stack += reversed(_children(node, look))
        self._end_paragraph()
        return self._sinks[0]

    def _open(self, node: LexborNode, parent: Look) -> tuple[str, Look] | None:
        """The tag to close afterwards, if it is a block, and the look of its content."""
        tag, attributes = node.tag or "", node.attributes
        css = self._styles.of(node, attributes.get("style"))
        if is_left_out(tag, attributes, css):
            if tag in _BLOCKS and tag not in ("td", "th"):
                self.hidden_rows += sum(map(_has_figure, node.css("tr")))
            return None
        display = css.get("display", "")
        if tag in ("div", "span"):
            tag = _STAND_INS.get(attributes.get("role") or display, tag)
        if tag in ("tr", "td", "th", "caption") and not self._tables:
            tag = "div"
        look = look_of(tag, attributes, css, parent)
        if tag == "br":
            self._pieces.append("\n")
        elif tag == "input" and (attributes.get("type") or "text").lower() in ("text", "number"):
            self._add_text(attributes.get("value") or "", look)
        if display != "block" and (tag not in _BLOCKS or (tag == "div" and "inline" in display)):
            return "", look
        self._end_paragraph()
        self._open_block(tag, attributes, css)
        return tag, look

    def _open_block(self, tag: str, attributes: Attributes, css: Declarations) -> None:
        if tag == "table":
            self._tables.append(_OpenTable())
            if len(self._tables) > MAX_TABLE_DEPTH:
                raise too_deep("tables", MAX_TABLE_DEPTH)
        if not self._tables:
            return
        table = self._tables[-1]
        if tag == "tr":
            table.row, table.column, table.row_css = table.row + 1, 0, css
        elif tag == "caption":
            self._sinks.append(table.caption)
        elif tag in ("td", "th"):
            rowspan = _span(attributes.get("rowspan"), _TALLEST_SPAN) or _TALLEST_SPAN
            colspan = _span(attributes.get("colspan"), _WIDEST_SPAN) or 1
            self._budget.spend(colspan if rowspan > 1 else 1)
            self._sinks.append(table.add(rowspan, colspan, css).blocks)
        elif table.cells and tag in ("hr", "p", "div"):  # a rule drawn inside a cell
            cell = table.cells[-1]
            cell.top_border |= bool(css.get("border-top")) or (tag == "hr" and not cell.blocks)
            cell.bottom_border |= bool(css.get("border-bottom")) or (
                tag == "hr" and bool(cell.blocks)
            )

    def _close(self, tag: str) -> None:
        self._end_paragraph()
        if tag in ("td", "th", "caption"):
            self._sinks.pop()
        elif tag in ("thead", "tbody", "tfoot") and self._tables:
            self._tables[-1].end_section()
        elif tag == "table":
            table = self._tables.pop()
            caption = [
                clean(each.text) for each in table.caption if isinstance(each, FlowParagraph)
            ]
            self._sinks[-1] += table_blocks(table.cells, caption)

    def _add_text(self, text: str, look: Look) -> None:
        if look.unseen or look.tiny:
            return
        if not look.preformatted:
            text = _SPACES.sub(" ", text)
            if not self._pieces or self._pieces[-1][-1:] in " \n":
                text = text.lstrip(" ")
        if look.lowered and text[:1].isdigit() and "".join(self._pieces[-1:])[-1:].isdigit():
            text = f" ({text})"  # a spread, which must not join the digits of its score
        if text:
            self._pieces.append(raised(text) if look.raised else text)
            if not text.isspace() and not (look.raised and self._seen):
                self._seen.append(look)

    def _end_paragraph(self) -> None:
        if self._seen and clean(text := "".join(self._pieces)):
            first = self._seen[0]
            bold = all(look.bold for look in self._seen)
            italic = all(look.italic for look in self._seen)
            style = Style(bold, italic, first.inset + first.first_line)
            self._sinks[-1].append(
                FlowParagraph(text, style, first.heading, first.centred, first.caption)
            )
        self._pieces.clear()
        self._seen.clear()


def _children(node: LexborNode, look: Look) -> list[tuple[LexborNode, Look]]:
    tag = node.tag
    if tag in ("msup", "msub"):  # MathML: a base, then its script
        script = look._replace(raised=tag == "msup", lowered=tag == "msub")
        return list(zip(node.iter(), (look, script), strict=False))
    children = [(child, look) for child in node.iter(include_text=True)]
    if tag == "table":  # its foot may be written before its body
        children.sort(key=lambda child: child[0].tag == "tfoot")
    return children


def _span(value: str | None, most: int) -> int:
    digits = re.match(r"\s*(\d{1,9})", value) if value else None
    return min(int(digits[1]), most) if digits else 1


def _has_figure(row: LexborNode) -> bool:
    return any(kind_of(clean(cell.text())) is RawType.FIGURE for cell in row.iter())
