"""The styles of an OpenDocument spreadsheet.

A cell's own text is in its author's language, where `1.234` may be a thousand. So number styles
are translated to format codes, and the stored value is shown as in any other workbook.
"""

import re
from functools import cache

from crossfoot.ingest.formats.archive import Element, attributes, local_name
from crossfoot.ingest.formats.grids.raw import Style
from crossfoot.ingest.formats.lengths import points
from crossfoot.ingest.formats.workbooks.number_formats import GENERAL
from crossfoot.ingest.formats.workbooks.sheet import CellStyle

_CONDITION = re.compile(r"value\(\)\s*(<=|>=|!=|<|>|=)\s*(\S+)")


class Styles:
    def __init__(self) -> None:
        self._properties: dict[tuple[str, str], dict[str, str]] = {}  # by family and name
        self._sections: dict[str, str] = {}  # a number style's own part of a format code
        self._maps: dict[str, list[dict[str, str]]] = {}  # the styles that it has for other signs
        self.cell = cache(self._cell_style)

    def add(self, container: Element) -> None:
        for style in container.iterfind("*"):
            properties = attributes(style)
            name = properties.get("name", "")
            if local_name(style) == "style":
                for group in style:
                    properties = attributes(group) | properties
                self._properties[properties.get("family", ""), name] = properties
            elif local_name(style).endswith("-style"):
                self._sections[name] = _section(style)
                self._maps[name] = [attributes(entry) for entry in style.iterfind("{*}map")]

    def hides_sheet(self, name: str) -> bool:
        return self._inherited("table", name).get("display") == "false"

    def raises_text(self, name: str) -> bool:
        position = self._inherited("text", name).get("text-position", "")
        return re.match(r"super|[1-9]", position) is not None

    def _inherited(self, family: str, name: str) -> dict[str, str]:
        properties: dict[str, str] = {}
        seen = set()
        while name not in seen and (own := self._properties.get((family, name))):
            seen.add(name)
            properties = own | properties
            name = own.get("parent-style-name", "")
        return properties

    def _cell_style(self, name: str) -> CellStyle:
        properties = self._inherited("table-cell", name)
        right_aligned = properties.get("text-align") in ("end", "right")
        all_borders = properties.get("border", "none")
        return CellStyle(
            Style(
                bold=properties.get("font-weight") in ("bold", "600", "700", "800", "900"),
                italic=properties.get("font-style") in ("italic", "oblique"),
                inset=0 if right_aligned else points(properties.get("margin-left", "")),
            ),
            self._format_code(properties.get("data-style-name", "")),
            top_border=properties.get("border-top", all_borders) != "none",
            bottom_border=properties.get("border-bottom", all_borders) != "none",
        )

    def _format_code(self, name: str) -> str:
        sections = []
        for entry in self._maps.get(name, []):
            if condition := _CONDITION.fullmatch(entry.get("condition", "")):
                section = self._sections.get(entry.get("apply-style-name", ""), GENERAL)
                sections.append(f"[{condition[1].replace('!=', '<>')}{condition[2]}]{section}")
        return ";".join([*sections, self._sections.get(name, GENERAL)])


def _section(style: Element) -> str:
    scales = local_name(style) == "percentage-style"
    return "".join(_piece(element, scales) for element in style)


def _piece(element: Element, scales: bool) -> str:
    name = local_name(element)
    if name in ("text", "currency-symbol"):
        return "".join(c if c == "%" and scales else f"\\{c}" for c in element.text or "")
    if name in ("number", "scientific-number"):
        return _digits(element)
    if name == "text-properties" and "color" in attributes(element):
        return "" if attributes(element)["color"] == "#000000" else "[Red]"
    return {"fraction": GENERAL, "text-content": "@", "fill-character": "* "}.get(name, "")


def _digits(element: Element) -> str:
    number = attributes(element)
    if "decimal-places" not in number and number.get("grouping") != "true":
        return GENERAL
    decimals = min(int(number.get("decimal-places", 0)), 30)
    shown = 0 if number.get("decimal-replacement") == "" else decimals
    fraction = ("0" * min(int(number.get("min-decimal-places", shown)), 30)).ljust(decimals, "#")
    zeros = int(number.get("min-integer-digits", 1)) - int(
        number.get("max-blank-integer-digits", 0)
    )
    whole = list(("0" * min(zeros, 30)).rjust(min(int(number.get("exponent-interval", 1)), 9), "#"))
    for embedded in element.iterfind("{*}embedded-text"):
        position = int(attributes(embedded).get("position", 0))
        if 0 <= position < 30:
            whole = ["#"] * (position + 1 - len(whole)) + whole
            whole[-position - 1] += "".join(f"\\{character}" for character in embedded.text or "")
    code = ("#," if number.get("grouping") == "true" else "") + "".join(whole)
    code += f".{fraction}" if fraction else ""
    if local_name(element) == "scientific-number":
        return f"{code}E+{'0' * min(int(number.get('min-exponent-digits', 2)), 9)}"
    return code + "," * ((len(str(int(float(number.get("display-factor", 1))))) - 1) // 3)
