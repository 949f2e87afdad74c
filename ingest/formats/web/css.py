"""The few CSS properties that change what a table says, from the page's own style sheets."""

import re
from collections.abc import Iterator
from functools import lru_cache
from typing import Any

import tinycss2
from selectolax.lexbor import LexborHTMLParser, LexborNode, SelectolaxError

from crossfoot.ingest.formats.lengths import points

Declarations = dict[str, str]

_KEPT = {
    *("display", "visibility", "opacity", "color", "clip", "position", "top", "bottom", "left"),
    *("font-size", "font-weight", "font-style", "vertical-align", "text-align", "text-indent"),
    *("padding-left", "margin-left", "border-top", "border-bottom"),
}
_IMPORTANT = "!"  # before the name of a property that outranks those without it
_LINE_STYLES = {"solid", "double", "dotted", "dashed", "groove", "ridge", "inset", "outset"}
_NO_COLOUR = {"transparent", "white", "#fff", "#ffffff"}
_SIDES = {1: (0, 0, 0), 2: (0, 0, 1), 3: (0, 2, 1), 4: (0, 2, 3)}  # where top, bottom and left are
_CLASS = re.compile(r"\.([\w-]+)")


class StyleSheet:
    """Linked sheets are never fetched."""

    def __init__(self, page: LexborHTMLParser) -> None:
        self._matched: dict[int, Declarations] = {}
        sheets = [
            node.text() for node in page.css("style") if _for_screen(node.attrs.sget("media"))
        ]
        rules = [rule for sheet in sheets for rule in _rules(sheet)]
        classes = (node.attrs.sget("class").split() for node in page.css("[class]") if rules)
        used = {name.lower() for names in classes for name in names}
        for selector, declared in sorted(rules, key=lambda rule: _specificity(rule[0])):
            # Most rules of a site's sheet match nothing, and this is quicker than trying them.
            if "(" in selector or used.issuperset(_CLASS.findall(selector.lower())):
                for node in _select(page, selector):
                    earlier = self._matched.get(node.mem_id)
                    self._matched[node.mem_id] = earlier | declared if earlier else declared

    def of(self, node: LexborNode, inline: str | None) -> Declarations:
        matched = self._matched.get(node.mem_id)
        own = _inline(inline) if inline else {}
        if matched is None:
            return own
        return matched | own | {k[1:]: v for k, v in matched.items() if k[0] == _IMPORTANT}


def _select(page: LexborHTMLParser, selector: str) -> list[LexborNode]:
    try:
        return page.css(selector)
    except SelectolaxError:
        return []  # as a browser passes over a rule that it can't parse


def _for_screen(media: str) -> bool:
    return not media.strip() or bool({"screen", "all"} & set(re.split(r"\s*,\s*", media.strip())))


def _rules(sheet: Any) -> Iterator[tuple[str, Declarations]]:
    for rule in tinycss2.parse_stylesheet(sheet, skip_comments=True, skip_whitespace=True):
        if rule.type == "qualified-rule" and (declared := _declarations(rule.content)):
            for selector in re.split(r",(?![^(]*\))", tinycss2.serialize(rule.prelude)):
                yield selector.strip(), declared
        elif rule.type == "at-rule" and rule.lower_at_keyword == "media":
            applies = _for_screen(tinycss2.serialize(rule.prelude))
            yield from _rules(rule.content or []) if applies else ()


def _specificity(selector: str) -> tuple[int, int, int]:
    tags = len(re.findall(r"(?:^|[\s>+~])[a-zA-Z]", selector))
    return selector.count("#"), sum(map(selector.count, ".[:")), tags


@lru_cache(maxsize=4096)
def _inline(style: str) -> Declarations:
    return _declarations(style)


def _declarations(content: Any) -> Declarations:
    found = {}
    for declaration in tinycss2.parse_blocks_contents(content, skip_comments=True):
        if declaration.type == "declaration":
            value = tinycss2.serialize(declaration.value).strip().lower()
            for name, part in _longhands(declaration.lower_name, value):
                found[name] = part
                if declaration.important:
                    found[_IMPORTANT + name] = part
    return found


def _longhands(name: str, value: str) -> Iterator[tuple[str, str]]:
    words = value.split()
    if name in ("padding", "margin") and len(words) in _SIDES:
        yield f"{name}-left", words[_SIDES[len(words)][2]]
    elif name in ("padding-inline-start", "margin-inline-start"):
        yield name.replace("inline-start", "left"), value
    elif name == "font":
        yield "font-weight", next((w for w in words if re.fullmatch(r"bold|[1-9]00", w)), "normal")
        yield "font-style", "italic" if "italic" in words else "normal"
        yield "font-size", next((w.partition("/")[0] for w in words if re.match(r"\d\D", w)), "1em")
    elif name == "border-style" and len(words) in _SIDES:
        yield "border-top", _drawn([words[_SIDES[len(words)][0]]])
        yield "border-bottom", _drawn([words[_SIDES[len(words)][1]]])
    elif side := re.fullmatch(r"border(-top|-bottom)?(?:-style)?", name):
        for each in [side[1]] if side[1] else ["-top", "-bottom"]:
            yield f"border{each}", _drawn(words)
    elif name in _KEPT:
        yield name, value


def _drawn(words: list[str]) -> str:
    """ "drawn" for a border that can be seen, and else nothing."""
    thin = any(word[0] == "0" and not points(word) for word in words)
    return "drawn" if _LINE_STYLES & set(words) and not _NO_COLOUR & set(words) and not thin else ""
