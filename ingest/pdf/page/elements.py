"""What a PDF library hands to the geometry: a page's words and rules.

Positions are in points from the top left of the page as it is displayed.
"""

from dataclasses import dataclass, field


@dataclass(slots=True)
class Word:
    """Characters on one baseline with no space or wide gap between them."""

    text: str
    x0: float
    top: float  # top and bottom follow the font's size, not the ink, so words of a line agree
    x1: float
    bottom: float
    size: float
    bold: bool = False
    italic: bool = False
    raised: bool = False  # a superscript, such as a footnote mark; always a word of its own
    space_before: bool = True  # False where it touches the word before, as a superscript does
    clipped: bool = False  # its end is cut off, by the edge of its cell or of the page


@dataclass(frozen=True, slots=True)
class Rule:
    """A visible horizontal or vertical line, however it was drawn, or a shaded rectangle."""

    x0: float
    top: float
    x1: float
    bottom: float


@dataclass(slots=True)
class Page:
    number: int  # from 1
    width: float
    height: float
    words: list[Word] = field(default_factory=list)  # in the order in which they are drawn
    horizontal_rules: list[Rule] = field(default_factory=list)
    vertical_rules: list[Rule] = field(default_factory=list)
    shades: list[Rule] = field(default_factory=list)
    drawings: list[Rule] = field(default_factory=list)  # boxes of curves, slants and images
    # Text that reads up or down beside these words, such as a turned heading: a phrase to a Word.
    turned_words: list[Word] = field(default_factory=list)
    # The same sheet turned so that its other text is upright, where there is enough for a table.
    sideways: list["Page"] = field(default_factory=list)
    turns: int = 0  # clockwise quarter turns from the page as displayed; 0 but in `sideways`
    from_ocr: bool = False  # its words are the invisible text layer of a scan
    pictured_table: bool = False  # a picture on it looks like a table
    may_lack_signs: bool = False  # the library left something out right before a figure
    unread: str | None = None  # why its text can't be trusted to be whole; see UnreadPage
