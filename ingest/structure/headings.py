"""A document's outline: which headings are in force, as its paragraphs go by."""

import re
from dataclasses import dataclass

from crossfoot.ingest.structure.references import is_reference_heading

_LONGEST = 150
_DEEPEST = 8
_ENDS_AS_PROSE = re.compile(r"[,;，；。]$|\S+(?: \S+){8}[.:]$|(?:\. ?){4}|[=≈∑∈]")
_WORD = re.compile(r"[^\W\d_]{3}|[\u2e80-\ud7af]{2}")
# "3.1", "A.2", "IV.", "Note 16", "一、"
_NUMBERING = re.compile(
    r"(?:(?P<word>[^\W\d]{2,12}) )?"
    r"(?P<number>(?:\d{1,2}|[A-Z](?=\.| [A-Z]))(?:\.\d{1,2})*|[IVX]+(?=[.:—–]| [^a-z]))[A-C]?"
    r"(?:[.:)、．—–] ?| )(?:[-–—] )?(?=[^\W\da-z])"
    r"|(?P<han>第?[一二三四五六七八九十]+[节章、])"
)


@dataclass(frozen=True, slots=True)
class Prominence:
    """How a heading stands out from the running text."""

    size: float  # 0 for that of the text, and more for larger type or a higher stated level
    weight: int = 0  # how many of bold, capitals and centring


@dataclass(frozen=True, slots=True)
class _Heading:
    text: str
    rank: tuple[float, int]
    scheme: str | None  # its kind of numbering
    depth: int  # 2 for "3.1"


def could_be_heading(text: str) -> bool:
    """Whether a text has a heading's form, whatever its type."""
    return (
        len(text) <= _LONGEST
        and bool(_WORD.search(text))
        and sum(map(str.isalpha, text)) >= len(text) / 3
        and not (text[0].islower() or _ENDS_AS_PROSE.search(text))
        and not (text[0] in "(（[" and text[-1] in ")）]")
    )


def is_numbered(text: str) -> bool:
    return bool(_NUMBERING.match(text))


class Outline:
    def __init__(self) -> None:
        self.path: tuple[str, ...] = ()  # the headings in force, outermost first
        self._open: list[_Heading] = []

    def enter(self, text: str, prominence: Prominence) -> tuple[str, ...]:
        """Opens a heading's section. Returns the headings that it stands under."""
        heading = _Heading(text, (prominence.size, prominence.weight), *_numbering(text))
        peers = [at for at, it in enumerate(self._open) if _is_numbered_peer(it, heading)]
        del self._open[min([*peers, _DEEPEST - 1]) :]
        while self._open and not _holds(self._open[-1], heading):
            self._open.pop()
        above = tuple(it.text for it in self._open)
        self._open.append(heading)
        self.path = (*above, text)
        return above


def _numbering(text: str) -> tuple[str | None, int]:
    if not (match := _NUMBERING.match(text)):
        return None, 0
    if match["han"]:
        return match["han"][-1], 1
    first, *others = match["number"].split(".")
    roman = set(first) <= set("IVX")
    return (match["word"] or "").casefold() + "I" * roman, 1 + len(others)


def _is_numbered_peer(earlier: _Heading, heading: _Heading) -> bool:
    """Section 4 ends 3 and 3.1, unless it is smaller, as in a numbered list within a section."""
    same_scheme = heading.scheme is not None and earlier.scheme == heading.scheme
    in_list = heading.depth == 1 and heading.rank < earlier.rank
    return same_scheme and earlier.depth >= heading.depth and not in_list


def _holds(earlier: _Heading, heading: _Heading) -> bool:
    if is_reference_heading(earlier.text):
        return False
    if earlier.scheme is not None and earlier.scheme == heading.scheme:
        return earlier.depth < heading.depth or earlier.rank > heading.rank
    if earlier.rank != heading.rank:
        return earlier.rank > heading.rank
    # In the text's own size, a numbered note and the headings within it are set alike.
    is_within = earlier.scheme is not None and not heading.rank[0]
    return is_within and not is_reference_heading(heading.text)
