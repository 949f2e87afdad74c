"""What kind of thing a cell prints, judged from its text alone."""

import re
from enum import Enum, auto
from functools import lru_cache

from crossfoot.ingest.structure.numbers import NIL, parse_number, plain


class Kind(Enum):
    EMPTY = auto()
    WORDS = auto()
    YEAR = auto()  # or an amount that looks like one: only its neighbours can tell
    FIGURE = auto()
    NIL = auto()
    STAND_IN = auto()  # in place of a figure: `n/a`, `<0.01`, a tick, `#DIV/0!`


_YEAR = re.compile(r"(?:19\d\d|20\d\d|2100)(?: ?[*†‡¹²³]+| ?\(\w\)| \d\))*")
_STAND_IN = re.compile(
    r"(?i:n\.? ?/? ?[amsd]\.?|nmf|nan|null|none|tb[ad]|oom|x|k\. ?a\.|不适用|不適用)"
    r"|[./?*…·_✓✔✗✘×√∞]+ ?%?|#[A-Z/0]+[!?]?|#{3,}|[<>≤≥] ?[-($]*[\d.,]+ ?[%)]*"
    r"|[-+(]?\d*\.\d+[-+±\d.,%()/~* ]*"  # measurements run together, or a range of them
)


@lru_cache(maxsize=1 << 14)
def kind_of(text: str) -> Kind:
    number = parse_number(text)
    if number is NIL:
        return Kind.NIL
    text = plain(text)
    if number is not None:
        return Kind.YEAR if _YEAR.fullmatch(text) else Kind.FIGURE
    if not text:
        return Kind.EMPTY
    return Kind.STAND_IN if _STAND_IN.fullmatch(text) and not _is_dotted_date(text) else Kind.WORDS


def _is_dotted_date(text: str) -> bool:
    return re.match(r"\d{1,4}\.\d\d?\.", text) is not None
