"""The cell styles of an XLSX workbook."""

from crossfoot.ingest.formats.archive import Element, attributes
from crossfoot.ingest.formats.grids.raw import LEVEL_POINTS, Style
from crossfoot.ingest.formats.workbooks.builtin_formats import BUILTIN_FORMATS
from crossfoot.ingest.formats.workbooks.number_formats import GENERAL
from crossfoot.ingest.formats.workbooks.sheet import CellStyle


def cell_styles(stylesheet: Element) -> dict[str, CellStyle]:
    """The styles, by the number that cells give in their attribute `s`."""
    formats = {str(number): code for number, code in BUILTIN_FORMATS.items()}
    for entry in stylesheet.iterfind("{*}numFmts/{*}numFmt"):
        formats[entry.get("numFmtId", "")] = entry.get("formatCode", GENERAL)
    fonts, borders = _numbered(stylesheet, "fonts"), _numbered(stylesheet, "borders")
    styles = {}
    for number, entry in _numbered(stylesheet, "cellXfs").items():
        font, border = fonts.get(entry.get("fontId", "0")), borders.get(entry.get("borderId", "0"))
        alignment = attributes(entry.find("{*}alignment"))
        horizontal = alignment.get("horizontal")
        indent = 0 if horizontal == "right" else float(alignment.get("indent") or 0)
        styles[number] = CellStyle(
            Style(_is_on(font, "b"), _is_on(font, "i"), indent * LEVEL_POINTS),
            formats.get(entry.get("numFmtId", "0"), GENERAL),
            top_border=_is_drawn(border, "top"),
            bottom_border=_is_drawn(border, "bottom"),
            centred_across=horizontal == "centerContinuous",
        )
    return styles


def _numbered(stylesheet: Element, name: str) -> dict[str, Element]:
    """An entry may come wrapped in two versions, for newer programs and for older ones."""
    entries = stylesheet.iterfind(f"{{*}}{name}/*")
    return {
        str(number): next(entry.iterfind("{*}Fallback/*"), entry)
        for number, entry in enumerate(entries)
    }


def _is_on(font: Element | None, name: str) -> bool:
    switch = None if font is None else font.find(f"{{*}}{name}")
    return switch is not None and switch.get("val") not in ("0", "false")


def _is_drawn(border: Element | None, side: str) -> bool:
    line = None if border is None else border.find(f"{{*}}{side}")
    return line is not None and line.get("style", "none") != "none"
