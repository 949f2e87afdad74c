"""Running text: paragraphs, and the works that a paper cites."""

from dataclasses import dataclass

from crossfoot.core.locations import PageBox


@dataclass(frozen=True, slots=True)
class Paragraph:
    text: str  # with no line break
    headings: tuple[str, ...] = ()  # those that it stands under, outermost first
    is_heading: bool = False
    boxes: tuple[PageBox, ...] = ()  # in a PDF, one for each printed line
    starts: tuple[int, ...] = ()  # where in `text` each of those lines begins
    sheet: str | None = None

    @property
    def page(self) -> int | None:
        """The one on which it begins."""
        return self.boxes[0].page if self.boxes else None

    def boxes_of(self, start: int, end: int) -> list[PageBox]:
        """The lines that print the characters from `start` up to `end`."""
        ends = (*self.starts[1:], len(self.text))
        lines = zip(self.boxes, self.starts, ends, strict=False)
        return [box for box, first, last in lines if first < end and start < last]


@dataclass(frozen=True, slots=True)
class Reference:
    """An entry of a paper's reference list."""

    text: str  # without its label
    paragraph: int  # its position among the document's
    label: str | None = None  # the "23" of "[23]"
    year: int | None = None


def paragraphs_of(text: str | None) -> list[Paragraph]:
    """The paragraphs of a text that has one to a line, and of which nothing else is known."""
    return [Paragraph(line) for line in text.split("\n")] if text else []
