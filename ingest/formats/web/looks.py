"""How the text inside an element looks, from its tag, its CSS and its parent."""

from typing import NamedTuple

from crossfoot.ingest.formats.lengths import points
from crossfoot.ingest.formats.web.css import Declarations

Attributes = dict[str, str | None]

_HEADINGS = {"h1", "h2", "h3", "h4", "h5", "h6"}
_BOLD = {"b", "strong", "th", *_HEADINGS}
_ITALIC = {"i", "em"}
_NOT_SHOWN = {
    *("head", "title", "script", "style", "template", "svg", "iframe", "noframes", "object"),
    *("select", "textarea", "del", "rt", "rp", "annotation", "annotation-xml", "xml"),
    *("ix:header", "ix:hidden"),  # inline XBRL's contexts and untagged facts
}
# These keep text for screen readers alone. Their rules are usually in a linked sheet.
_HIDING_CLASSES = {"sr-only", "visually-hidden", "screen-reader-text"}
_FAR_OFF_POINTS = -500


class Look(NamedTuple):
    bold: bool = False
    italic: bool = False
    inset: float = 0.0  # from the left of the cell or the page
    first_line: float = 0.0  # `text-indent`
    raised: bool = False
    lowered: bool = False
    unseen: bool = False  # it takes room, and a descendant may be seen again
    tiny: bool = False
    heading: int = 0  # 2 within an <h2>
    centred: bool = False
    caption: bool = False
    preformatted: bool = False


def is_left_out(tag: str, attributes: Attributes, css: Declarations) -> bool:
    """Whether the element takes no room on the page, whatever is in it."""
    if tag in _NOT_SHOWN or css.get("display") == "none":
        return True
    if "hidden" in attributes and "display" not in css:
        return True
    if not _HIDING_CLASSES.isdisjoint((attributes.get("class") or "").split()):
        return tag not in ("td", "th")
    if css.get("position") in ("absolute", "fixed"):
        clipped = css.get("clip", "").startswith(("rect(0", "rect(1px"))
        return clipped or points(css.get("left", "")) < _FAR_OFF_POINTS
    return False


def look_of(tag: str, attributes: Attributes, css: Declarations, parent: Look) -> Look:
    is_cell = tag in ("td", "th")
    inset = 0.0 if is_cell else parent.inset
    inset += points(css.get("padding-left", ""))
    inset += 0 if is_cell else points(css.get("margin-left", ""))
    weight, slant, size = css.get("font-weight"), css.get("font-style"), css.get("font-size")
    alignment = css.get("text-align") or (attributes.get("align") or "").lower()
    unseen = css["visibility"] != "visible" if "visibility" in css else parent.unseen
    return Look(
        bold=(
            weight in ("bold", "bolder", "600", "700", "800", "900")
            if weight not in (None, "inherit")
            else parent.bold or tag in _BOLD
        ),
        italic=slant in ("italic", "oblique") if slant else parent.italic or tag in _ITALIC,
        inset=inset,
        first_line=points(css["text-indent"]) if "text-indent" in css else parent.first_line,
        raised=parent.raised or tag == "sup" or (tag in ("span", "font", "a") and _is_raised(css)),
        lowered=parent.lowered or tag == "sub",
        unseen=unseen or css.get("opacity") == "0" or css.get("color") == "transparent",
        tiny=size[0] == "0" and not points(size) if size else parent.tiny,
        heading=int(tag[1]) if tag in _HEADINGS else parent.heading,
        centred=alignment == "center" if alignment else parent.centred or tag == "center",
        caption=parent.caption or tag == "figcaption",
        preformatted=parent.preformatted or tag == "pre",
    )


def _is_raised(css: Declarations) -> bool:
    alignment = css.get("vertical-align", "")
    if alignment == "super" or points(alignment) > 1:
        return True
    if alignment in ("top", "text-top") and css.get("font-size", "").endswith(("%", "smaller")):
        return css["font-size"] == "smaller" or points(css["font-size"]) < points("90%")
    moved_up = points(css.get("bottom", "")) - points(css.get("top", ""))
    return css.get("position") == "relative" and moved_up > 1
