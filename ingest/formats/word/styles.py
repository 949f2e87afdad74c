"""The formatting of a Word document: its styles, and what a paragraph or a run sets itself."""

from crossfoot.ingest.formats.archive import Element, attributes, local_name

Properties = dict[str, dict[str, str]]
"""For each child of a `pPr`, `rPr`, `tcPr` or the like, its attributes."""


def properties_of(element: Element | None, name: str) -> Properties:
    """The earlier state that a tracked change keeps lies deeper, so it isn't seen."""
    group = None if element is None else element.find(f"{{*}}{name}")
    if group is None:
        return {}
    found = {local_name(child): attributes(child) for child in group}
    for nested in group.iterchildren("{*}tcBorders", "{*}numPr"):
        found |= {local_name(child): attributes(child) for child in nested}
    return found


def value_of(properties: Properties, name: str) -> str:
    return properties.get(name, {}).get("val", "")


def is_on(properties: Properties, name: str) -> bool:
    return name in properties and value_of(properties, name) not in ("0", "false", "off")


class Styles:
    def __init__(self, root: Element | None) -> None:
        styles = [] if root is None else root.findall("{*}style")
        self._by_id = {attributes(style).get("styleId", ""): style for style in styles}
        self._inherited: dict[tuple[str, str, str], Properties] = {}

    def name(self, style_id: str) -> str:
        """A style's name, which unlike its id is in English whatever the author's language."""
        style = self._by_id.get(style_id)
        return "" if style is None else attributes(style.find("{*}name")).get("val", "").lower()

    def properties(self, style_id: str, group: str, part: str = "") -> Properties:
        """The properties of a style and of those it is based on. `part` is the part of a table
        that a table style sets apart, such as "lastRow"."""
        key = (style_id, group, part)
        if key not in self._inherited:
            self._inherited[key] = {}  # ends a circle of styles
            if (style := self._by_id.get(style_id)) is not None:
                base = attributes(style.find("{*}basedOn")).get("val", "")
                parts = {attributes(p).get("type"): p for p in style.iterfind("{*}tblStylePr")}
                own = properties_of(parts.get(part) if part else style, group)
                self._inherited[key] = self.properties(base, group, part) | own
        return self._inherited[key]
