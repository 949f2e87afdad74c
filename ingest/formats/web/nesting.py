"""Refusing a page that nests too deeply, before it is parsed.

At most tags the parser looks through all the open elements, so its time grows with the square of
the depth, and it can't be stopped. This follows HTML's main rules on which tags end which.
"""

import re
from collections import defaultdict

from crossfoot.ingest.limits import MAX_HTML_DEPTH, too_deep

_TAG = re.compile(
    r"<!--.*?(?:-->|\Z)"
    r"|<(?P<raw>script|style|textarea|title|xmp|iframe|noframes)(?=[\s>]).*?(?:</(?P=raw)|\Z)"
    r"""|<(?P<end>/?)(?P<name>[a-z][^\s/>]*)(?:[^>=]+|=\s*"[^"]*"|=\s*'[^']*'|=)*+""",
    re.DOTALL | re.IGNORECASE,
)
_NEVER_NESTED = {
    *("area", "base", "basefont", "bgsound", "br", "col", "embed", "frame", "hr", "image", "img"),
    *("input", "keygen", "link", "meta", "param", "source", "track", "wbr"),
    *("html", "head", "body", "form"),
}
_TABLE_PARTS = {"caption", "colgroup", "thead", "tbody", "tfoot", "tr", "td"}
_LOOSE_BLOCKS = {"address", "div", "p"}  # A list's next item ends the last one through these.
_BLOCKS = {
    *("article", "aside", "blockquote", "center", "dd", "details", "dir", "dl", "fieldset"),
    *("figcaption", "figure", "footer", "h1", "header", "hgroup", "li", "main", "menu", "nav"),
    *("ol", "pre", "section", "summary", "table", "td", "ul", *_LOOSE_BLOCKS),
}
_ENDED_BY_THE_NEXT = {"a", "button", "nobr", "optgroup", "option", "rt", "select"}
_ALIKE = {"th": "td", "dt": "dd", "rb": "rt", "rp": "rt", **{f"h{n}": "h1" for n in range(2, 7)}}


def check_depth(text: str) -> None:
    if text.count("<") <= MAX_HTML_DEPTH:
        return
    elements = _OpenElements()
    for tag in _TAG.finditer(text):
        name = (tag["name"] or "").lower()
        if not name or name in _NEVER_NESTED:
            continue
        name = _ALIKE.get(name, name)
        if tag["end"]:
            elements.end(name)
        elif not (tag[0].endswith("/") and (name in ("svg", "math") or elements.are_xml)):
            elements.start(name)
            if elements.depth > MAX_HTML_DEPTH:
                raise too_deep("elements", MAX_HTML_DEPTH)


class _OpenElements:
    def __init__(self) -> None:
        self.depth = 0
        self._stack: list[list[str]] = []  # each element's name and kinds; none once it has ended
        self._places: defaultdict[str, list[int]] = defaultdict(list)  # by name and by kind

    @property
    def are_xml(self) -> bool:
        return max(self._last("svg"), self._last("math")) > self._last("any block")

    def start(self, name: str) -> None:
        if name in _TABLE_PARTS:
            self.end(name)
            if name != "td" or self._last("table") < 0:
                return
        elif name in _ENDED_BY_THE_NEXT:
            self.end(name)
        elif name in _BLOCKS:
            self.end("p")
            if (
                (name in ("li", "dd") and self._last(name) == self._last("firm block"))
                or (name == "h1" and self._last(name) == len(self._stack) - 1)
                or (name == "table" and self._last(name) > self._last("td"))
            ):
                self.end(name)
        keys = [name]
        if name in _BLOCKS:
            keys += ["any block"] if name in _LOOSE_BLOCKS else ["any block", "firm block"]
        for key in keys:
            self._places[key].append(len(self._stack))
        self._stack.append(keys)
        self.depth += 1

    def end(self, name: str) -> None:
        table, place = self._last("table"), self._last(name)
        if name in _TABLE_PARTS:
            if table >= 0:
                self._end_from(table + 1)
        elif place < max(table, 0):
            return  # It isn't open, or not in this cell.
        elif name in _BLOCKS or place > self._last("any block"):
            self._end_from(place)
        else:  # `<b><div></b>` leaves the block open.
            self._forget(self._stack[place])

    def _last(self, key: str) -> int:
        places = self._places.get(key)
        return places[-1] if places else -1

    def _end_from(self, place: int) -> None:
        while len(self._stack) > place:
            self._forget(self._stack.pop())

    def _forget(self, keys: list[str]) -> None:
        self.depth -= bool(keys)
        while keys:
            self._places[keys.pop()].pop()
