"""Marks as PDF annotations. Each brings its own drawing, since many viewers show no other."""

from dataclasses import dataclass

from pikepdf import Array, Dictionary, Matrix, Name, Page, Pdf, Rectangle

from crossfoot.core.locations import Box
from crossfoot.core.text import without_surrogates
from crossfoot.exports.pdf.marks import Mark, MarkKind
from crossfoot.ingest.pdf.page.content import intersection, turn_size

AUTHOR = "crossfoot"
COLOURS: dict[MarkKind, tuple[float, float, float]] = {
    "holds": (0.05, 0.55, 0.22),
    "rounded": (0.1, 0.38, 0.8),
    "unchecked": (0.42, 0.42, 0.42),
    "broken": (0.82, 0.1, 0.08),
    "dismissed": (0.42, 0.42, 0.42),
    "suspect": (0.9, 0.52, 0.0),
}
_SUBJECTS: dict[MarkKind, str] = {
    "holds": "Holds",
    "rounded": "Holds within rounding",
    "unchecked": "Not checked",
    "broken": "Does not add up",
    "dismissed": "Dismissed",
    "suspect": "Likeliest suspect",
}
_PRINTED = 4  # an annotation's flag
_LETTER_PAPER = (0, 0, 612, 792)

Line = list[tuple[float, float]]


@dataclass(frozen=True, slots=True)
class Drawing:
    """A mark's drawing, in its figure's own space: from its bottom left corner, along its text."""

    operators: str
    extent: Box
    strokes: list[Line]  # of a mark that is drawn as with a pen


def draw(kind: MarkKind, width: float, height: float, room: float, number: int | None) -> Drawing:
    length = 0.65 if number is None else 0.45 * len(str(number)) + 0.65  # for a size of 1
    size = max(min(height, 10, (room - 1.5) / length), 4.5)
    colour = " ".join(map(str, COLOURS[kind]))
    pen = f"{colour} RG {colour} rg {size / 9:.2f} w 1 J 1 j\n"
    if number is not None:
        return _flag(pen, kind, width, height, size, number)
    shape = [[(0.08, 0.48), (0.26, 0.22), (0.62, 0.84)]]
    if kind == "rounded":  # underlined, so that it can be told apart in black and white
        shape.append([(0.1, 0.02), (0.58, 0.02)])
    elif kind == "unchecked":
        hook = [(0.14, 0.72), (0.22, 0.86), (0.42, 0.87), (0.52, 0.72), (0.33, 0.52), (0.33, 0.4)]
        shape = [hook, [(0.33, 0.2), (0.33, 0.19)]]
    left, bottom = width + 0.8, (height - size) / 2
    strokes = [[(left + x * size, bottom + y * size) for x, y in line] for line in shape]
    operators = pen + "".join(_path(line) + " S\n" for line in strokes)
    return Drawing(operators, (left - 0.5, bottom - 1, left + 0.75 * size, bottom + size), strokes)


def _flag(
    pen: str, kind: MarkKind, width: float, height: float, size: float, number: int
) -> Drawing:
    """A frame round the figure, with a pennant that bears the finding's number."""
    left, top = width + 1.5, height + 0.5
    bottom, tip = top - size - 1, left + (0.45 * len(str(number)) + 0.65) * size
    pennant = [(left, bottom), (tip - 0.35 * size, bottom), (tip, (top + bottom) / 2)]
    pennant += [(tip - 0.35 * size, top), (left, top)]
    operators = (
        f"{pen}{'[2 2] 0 d ' if kind == 'suspect' else ''}"
        f"-1.5 -0.5 {width + 3:.2f} {height + 1:.2f} re S\n{_path(pennant)} f\n"
        f"/Over gs BT 1 g /Label {0.8 * size:.2f} Tf "
        f"{left + 0.15 * size:.2f} {bottom + 0.26 * size:.2f} Td ({number}) Tj ET\n"
    )
    return Drawing(operators, (-2.5, min(bottom, -0.5) - 1, tip + 1, top + 1), [])


def _path(line: Line) -> str:
    return " ".join(f"{x:.2f} {y:.2f} {'l' if at else 'm'}" for at, (x, y) in enumerate(line))


def _from_displayed(page: Page) -> Matrix:
    """From the page as displayed, measured from its top left, to its own space."""
    shown = intersection(_box(page, Name.MediaBox) or _LETTER_PAPER, _box(page, Name.CropBox))
    return _flipped_into(shown, int(int(page.obj.get(Name.Rotate, 0)) / 90) % 4)


def _flipped_into(box: Box, turns: int) -> Matrix:
    """From the corner of a box that is turned this far, with y reversed, to the box's space."""
    x0, y0, x1, y1 = box
    return (
        Matrix(1, 0, 0, -1, x0, y1),
        Matrix(0, 1, 1, 0, x0, y0),
        Matrix(-1, 0, 0, 1, x1, y0),
        Matrix(0, -1, -1, 0, x1, y1),
    )[turns]


def _box(page: Page, name: Name) -> Box | None:
    """Any two opposite corners may be given. Viewers pass over a box that is no box."""
    try:
        x0, y0, x1, y1 = map(float, page.obj[name].as_list())
    except (KeyError, TypeError, ValueError):
        return None
    return (min(x0, x1), min(y0, y1), max(x0, x1), max(y0, y1)) if x0 != x1 and y0 != y1 else None


def annotation_for(mark: Mark, pdf: Pdf, page: Page) -> Dictionary:
    x0, top, x1, bottom = mark.box
    drawing = draw(mark.kind, *turn_size(mark.turns, x1 - x0, bottom - top), mark.room, mark.number)
    to_page = _flipped_into(mark.box, mark.turns) @ _from_displayed(page)
    area = to_page.transform(Rectangle(*drawing.extent)).as_array()
    appearance = pdf.make_stream(
        to_page.encode() + b" cm /Through gs\n" + drawing.operators.encode(),
        Type=Name.XObject,
        Subtype=Name.Form,
        BBox=area,
        # Print shows through a mark, which so can't hide a digit.
        Resources=Dictionary(ExtGState=Dictionary(Through=Dictionary(BM=Name.Multiply))),
    )
    annotation = Dictionary(
        Type=Name.Annot,
        Subtype=Name.Ink if drawing.strokes else Name.Square,
        Rect=area,
        F=_PRINTED,
        C=Array(COLOURS[mark.kind]),
        T=AUTHOR,
        Subj=_SUBJECTS[mark.kind],
        Contents=without_surrogates(mark.text),
        AP=Dictionary(N=appearance),
        P=page.obj,
    )
    if drawing.strokes:
        annotation.InkList = Array(
            [it for point in line for it in to_page.transform(point)] for line in drawing.strokes
        )
    else:
        font = Dictionary(Type=Name.Font, Subtype=Name.Type1, BaseFont=Name("/Helvetica-Bold"))
        appearance.Resources.ExtGState.Over = Dictionary(BM=Name.Normal)
        appearance.Resources.Font = Dictionary(Label=font)
    return annotation
