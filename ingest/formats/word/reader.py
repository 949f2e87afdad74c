"""The reader of DOCX files, as they stand once every tracked change is accepted.

The XML is walked with lxml, since python-docx passes over inserted runs and content controls.
"""

from collections.abc import Iterator
from pathlib import Path

from crossfoot.core.documents import Document
from crossfoot.core.lexicon.matcher import pattern
from crossfoot.core.read_warnings import ReadWarning
from crossfoot.ingest.formats.archive import Archive, Element, attributes, local_name
from crossfoot.ingest.formats.grids.flow import Block, FlowParagraph, flow_document
from crossfoot.ingest.formats.grids.flow_cells import FlowCell, table_blocks
from crossfoot.ingest.formats.grids.raw import LEVEL_POINTS, Style, clean, raised
from crossfoot.ingest.formats.lengths import points
from crossfoot.ingest.formats.word.styles import Properties, Styles, is_on, properties_of, value_of

_NOT_SHOWN = {"del", "moveFrom", "Fallback", "rt", "pPr", "sdtPr", "tblPr", "tblGrid", "sectPr"}
_CHARACTERS = {"tab": "\t", "ptab": "\t", "br": "\n", "cr": "\n", "noBreakHyphen": "-"}
_SYMBOL_FONT = {"2D": "−", "2B": "+", "B1": "±", "B4": "×", "25": "%", "2A": "*", "44": "Δ"}
_TWIPS_A_POINT = 20
_LOOK_BITS = {"firstRow": 0x20, "lastRow": 0x40}
_WIDEST_SPAN = 1000
_FIGURE = pattern("<~caption.figure_stem>")


def read_docx(path: Path) -> Document:
    with Archive(path) as archive:
        main_part = archive.main_part() or ""
        archive.check_limits([main_part], (b"</w:tc>",))
        root = archive.parse(main_part)
        styles_part = archive.related(main_part, "styles")
        reader = _Reader(Styles(archive.parse(styles_part) if styles_part else None))
        blocks = [block for body in root.iterfind("{*}body") for block in reader.blocks(body, {})]
        document = flow_document(path.name, blocks, reader.title or archive.title())
    objects = (attributes(each).get("ProgID", "") for each in root.iter("{*}OLEObject"))
    unread = sum(name.startswith("Excel.Sheet") for name in objects)
    if unread := unread + len(root.findall(".//{*}altChunk")):
        message = f"embedded workbooks or documents were not read: {unread}"
        document.warnings.append(ReadWarning(message, "unread"))
    return document


def _shown(element: Element, *names: str) -> Iterator[Element]:
    """The nearest descendants of these names, through insertions, links and content controls."""
    for child in element:
        name = local_name(child)
        if name in names:
            yield child
        elif name not in _NOT_SHOWN:
            yield from _shown(child, *names)


class _Reader:
    def __init__(self, styles: Styles) -> None:
        self.title: str | None = None
        self._styles = styles

    def blocks(self, container: Element, font: Properties) -> list[Block]:
        """`font` is what a table's style gives to the runs of this cell."""
        blocks: list[Block] = []
        runs: list[Element] = []
        elements = list(_shown(container, "p", "tbl"))
        for element in elements:
            if local_name(element) == "tbl":
                blocks += table_blocks(self._cells(element), [])
                continue
            runs += _shown(element, "r")
            # Where the end of a paragraph was deleted, it runs on into the next.
            if element.find("{*}pPr/{*}rPr/{*}del") is not None and element is not elements[-1]:
                continue
            if paragraph := self._paragraph(element, runs, font):
                blocks.append(paragraph)
            for text_box in (box for run in runs for box in _shown(run, "txbxContent")):
                blocks += self.blocks(text_box, {})
            runs = []
        return blocks

    def _paragraph(
        self, element: Element, runs: list[Element], font: Properties
    ) -> FlowParagraph | None:
        own = properties_of(element, "pPr")
        style_id = value_of(own, "pStyle")
        font = font | self._styles.properties(style_id, "rPr")
        pieces = []
        seen: list[Properties] = []
        for run in runs:
            direct = properties_of(run, "rPr")
            look = font | self._styles.properties(value_of(direct, "rStyle"), "rPr") | direct
            text = "" if is_on(look, "vanish") else "".join(map(_text, run))
            is_raised = value_of(look, "vertAlign") == "superscript"
            pieces.append(raised(text) if is_raised else text)
            if text.strip() and not (is_raised and seen):
                seen.append(look)
        text = "".join(pieces)
        if not clean(text):
            return None
        layout = self._styles.properties(style_id, "pPr") | own
        name = self._styles.name(style_id)
        if name == "title":
            self.title = self.title or clean(text)
        bold, italic = (all(is_on(look, switch) for look in seen) for switch in "bi")
        return FlowParagraph(
            text,
            Style(bold, italic, _inset(layout)),
            heading=_heading_level(name, layout),
            centred=value_of(layout, "jc") == "center",
            caption=name in ("caption", "table caption") and not _FIGURE.match(text.lstrip()),
        )

    def _cells(self, table: Element) -> list[FlowCell]:
        own = properties_of(table, "tblPr")
        style_id = value_of(own, "tblStyle")
        rows = [row for row in _shown(table, "tr") if "del" not in properties_of(row, "trPr")]
        cells: list[FlowCell] = []
        above: dict[int, FlowCell] = {}  # by column, those that reach down to this row
        for number, row in enumerate(rows):
            part = {len(rows) - 1: "lastRow", 0: "firstRow"}.get(number, "")
            part = part if _is_set_apart(own.get("tblLook", {}), part) else ""
            font = self._styles.properties(style_id, "rPr", part)
            borders = self._styles.properties(style_id, "tcPr", part)
            column = int(value_of(properties_of(row, "trPr"), "gridBefore") or 0)
            current: dict[int, FlowCell] = {}
            for element in _shown(row, "tc"):
                layout = borders | properties_of(element, "tcPr")
                span = min(max(int(value_of(layout, "gridSpan") or 1), 1), _WIDEST_SPAN)
                top, bottom = (_is_drawn(layout, side) for side in ("top", "bottom"))
                cell = FlowCell(number, column, 1, span, top, bottom)
                cell.blocks = [] if "cellDel" in layout else self.blocks(element, font)
                upper = above.get(column)
                if _continues(layout, "vMerge") and upper and upper.colspan == span:
                    upper.rowspan += 1
                    current[column] = upper
                elif _continues(layout, "hMerge") and cells and _ends_at(cells[-1], number, column):
                    cells[-1].colspan += span
                else:
                    cells.append(cell)
                    current[column] = cell
                column += span
            above = current
        return cells


def _text(element: Element) -> str:
    name = local_name(element)
    if name == "t":
        return element.text or ""
    if name == "sym":
        symbol = attributes(element)
        code = symbol.get("char", "")[-2:].upper()
        return _SYMBOL_FONT.get(code, "") if symbol.get("font") == "Symbol" else ""
    return _CHARACTERS.get(name, "")


def _heading_level(style: str, layout: Properties) -> int:
    """1 for the title, 2 for "heading 1", and 0 for no heading."""
    if (level := value_of(layout, "outlineLvl")) in tuple("012345678"):
        return int(level) + 2
    if style.startswith("heading"):
        return int(style[-1]) + 1 if style[-1].isdecimal() else 2
    return int(style.startswith("title"))


def _inset(layout: Properties) -> float:
    indent = {name: _points(length) for name, length in layout.get("ind", {}).items()}
    if not indent:
        listed = value_of(layout, "numId") not in ("", "0")
        return LEVEL_POINTS * (int(value_of(layout, "ilvl") or 0) + 1) * listed
    left = indent.get("left", indent.get("start", 0))
    return left + indent.get("firstLine", 0) - indent.get("hanging", 0)


def _points(length: str) -> float:
    return points(length) if length[-1:].isalpha() else points(f"{length}pt") / _TWIPS_A_POINT


def _is_set_apart(look: dict[str, str], part: str) -> bool:
    if part in look:
        return look[part] in ("1", "true", "on")
    return bool(int(look.get("val", "0"), 16) & _LOOK_BITS.get(part, 0))


def _is_drawn(layout: Properties, side: str) -> bool:
    return value_of(layout, side) not in ("", "nil", "none")


def _continues(layout: Properties, merge: str) -> bool:
    return merge in layout and value_of(layout, merge) != "restart"


def _ends_at(cell: FlowCell, row: int, column: int) -> bool:
    return cell.row == row and cell.column + cell.colspan == column
