"""What counts as a year, a total, a caption and the like, for every reader and model."""

from crossfoot.core.lexicon.matcher import pattern

YEAR = r"(?:(?:19|20)\d\d)"
"""A part for patterns."""

NOT_AVAILABLE = r"(?:<figure.not_available>\.?)"
"""A part for patterns: what stands in the place of a figure that isn't known, such as `n/a`."""

ERROR_VALUE = r"(?:#[¡¿]?[^\W\da-z](?:[^\W\da-z]|[/0.])*[!?]?|#{3,}|Err:\d+)"
"""A part for patterns: a spreadsheet's error in any language, such as `#DIV/0!` or `#WERT!`."""

_ERROR = pattern(ERROR_VALUE)
_YEAR = pattern(rf"(?<!\d){YEAR}(?!\d)")
_TOTAL_WORD = "(?:<label.total>|<label.subtotal>)"
_TOTAL = pattern(
    rf"^\W*(?:<label.grand_total>|{_TOTAL_WORD}|<label.bare_total>\W*$)"
    rf"|{_TOTAL_WORD}(?: ?[(（][^()（）]*[)）])?\W*$"
)
_GRAND_TOTAL = pattern("(?:<label.total>|<label.grand_total>)[:：]?")
# "Table 4 shows" and "(see Table 4)" belong to sentences.
_NUMBER = (
    r"\s*(?:[A-Z]{0,3}[-–.]?\s?\d+|[IVX]+\b|[A-Z]\b)(?!(?:[-.]?\d)*(?:\.?[),]|[a-z.]?\s[a-z]{2}))"
)
_TABLE_CAPTION = pattern(f"(?:<~caption.table>|<~caption.exhibit>){_NUMBER}")
_FIGURE_CAPTION = pattern(f"<~caption.figure>{_NUMBER}")
_NOTE = pattern(r"<caption.note>\s*[:：]")


def is_error(text: str) -> bool:
    return _ERROR.fullmatch(text) is not None


def is_year(text: str) -> bool:
    return _YEAR.fullmatch(text) is not None


def year_in(text: str) -> int | None:
    """The first year that a text names."""
    match = _YEAR.search(text)
    return int(match[0]) if match else None


def is_total(label: str) -> bool:
    """Whether a label begins or ends with a word for a total or a subtotal."""
    return _TOTAL.search(label) is not None


def is_grand_total(label: str) -> bool:
    """Whether a label is one that closes a table: "Total", but not "Total current assets"."""
    return _GRAND_TOTAL.fullmatch(label) is not None


def is_table_caption(text: str) -> bool:
    return _TABLE_CAPTION.match(text) is not None


def is_caption(text: str) -> bool:
    """Whether a text opens with the label and the number of a table or a figure."""
    return is_table_caption(text) or _FIGURE_CAPTION.match(text) is not None


def is_note(text: str) -> bool:
    """Whether a text opens as a note under a table does: "Source: ..."."""
    return _NOTE.match(text) is not None
