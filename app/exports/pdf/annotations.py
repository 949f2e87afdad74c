"""Marks as PDF annotations. Each brings its own drawing, since many viewers show no other."""

from dataclasses import dataclass

from pikepdf import Array, Dictionary, Matrix, Name, Object, Page, Pdf, Rectangle, Stream

from crossfoot.core.locations import Box, enclosing
from crossfoot.core.text import without_surrogates
from crossfoot.exports.pdf.marks import Mark, MarkKind, Sign, Underlining
from crossfoot.ingest.pdf.page.content import intersection, turn_size

AUTHOR = "crossfoot"
COLOURS: dict[MarkKind, tuple[float, float, float]] = {
    "holds": (0.05, 0.55, 0.22),
    "rounded": (0.1, 0.38, 0.8),
    "unchecked": (0.42, 0.42, 0.42),
    "broken": (0.82, 0.1, 0.08),
    "queried": (0.47, 0.24, 0.72),
    "dismissed": (0.42, 0.42, 0.42),
    "suspect": (0.9, 0.52, 0.0),
}
_SUBJECTS: dict[MarkKind, str] = {
    "holds": "Holds",
    "rounded": "Holds within rounding",
    "unchecked": "Not checked",
    "broken": "Does not add up",
    "queried": "Query",
    "dismissed": "Dismissed",
    "suspect": "Likeliest suspect",
}
_OUTDATED = "From an earlier export, and kept for its comments:"
_DOTTED = "0.9 w 1 J [0 2] 0 d"
_PRINTED = 4  # an annotation's flag
_LETTER_PAPER = (0, 0, 612, 792)

Line = list[tuple[float, float]]


@dataclass(frozen=True, slots=True)
class Drawing:
    """A mark's drawing, in its figure's own space: from its bottom left corner, along its text."""

    operators: str
    extent: Box
    strokes: list[Line]  # of a mark that is drawn as with a pen


def draw(sign: Sign, width: float, height: float, room: float, slot: int = 0) -> Drawing:
    kind, number = sign.kind, sign.number
    length = 0.65 if number is None else _pennant_length(number)  # for a size of 1
    size = max(min(height, 10, (room - 1.5) / length), 4.5)
    colour = " ".join(map(str, COLOURS[kind]))
    pen = f"{colour} RG {colour} rg {size / 9:.2f} w 1 J 1 j\n"
    if number is not None:
        return _flag(pen, kind, width, height, size, number)
    shape = [[(0.08, 0.48), (0.26, 0.22), (0.62, 0.84)]]
    if sign.across:
        shape.append([(0.3, 0.68), (0.64, 0.48)])
    if kind == "rounded":  # underlined, so that it can be told apart in black and white
        shape.append([(0.1, 0.02), (0.58, 0.02)])
    elif kind == "unchecked":
        hook = [(0.14, 0.72), (0.22, 0.86), (0.42, 0.87), (0.52, 0.72), (0.33, 0.52), (0.33, 0.4)]
        shape = [hook, [(0.33, 0.2), (0.33, 0.19)]]
    left, bottom = width + 0.8 + slot * (0.65 * size + 0.5), (height - size) / 2
    strokes = [[(left + x * size, bottom + y * size) for x, y in line] for line in shape]
    operators = pen + "".join(_path(line) + " S\n" for line in strokes)
    return Drawing(operators, (left - 0.5, bottom - 1, left + 0.75 * size, bottom + size), strokes)


def _flag(
    pen: str, kind: MarkKind, width: float, height: float, size: float, number: str
) -> Drawing:
    """A frame round the figure, with a pennant that bears its number."""
    left, top = width + 1.5, height + 0.5
    bottom, tip = top - size - 1, left + _pennant_length(number) * size
    pennant = [(left, bottom), (tip - 0.35 * size, bottom), (tip, (top + bottom) / 2)]
    pennant += [(tip - 0.35 * size, top), (left, top)]
    operators = (
        f"{pen}{'[2 2] 0 d ' if kind == 'suspect' else ''}"
        f"-1.5 -0.5 {width + 3:.2f} {height + 1:.2f} re S\n{_path(pennant)} f\n"
        f"/Over gs BT 1 g /Label {0.8 * size:.2f} Tf "
        f"{left + 0.15 * size:.2f} {bottom + 0.26 * size:.2f} Td ({number}) Tj ET\n"
    )
    return Drawing(operators, (-2.5, min(bottom, -0.5) - 1, tip + 1, top + 1), [])


def _pennant_length(number: str) -> float:
    return sum(0.45 if it.isdigit() else 0.63 for it in number) + 0.65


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


def annotations_of(page: Page) -> list[Object]:
    annotations = page.obj.get(Name.Annots)
    return list(annotations) if isinstance(annotations, Array) else []


def outdate(mark: Object, pdf: Pdf) -> None:
    """Makes a dotted grey frame of it, with no tick or number that may no longer be true."""
    text = str(mark.get(Name.Contents, "")).removeprefix(_OUTDATED).strip()
    mark.Contents, mark.Subj = f"{_OUTDATED}\n{text}", "Earlier mark"
    mark.C = Array(COLOURS["unchecked"])
    if Name.RC in mark:  # the comment as rich text, which viewers would show instead
        del mark.RC
    if isinstance(area := mark.get(Name.Rect), Array):
        box = Rectangle(area)
        frame = f"{box.llx + 0.5:.2f} {box.lly + 0.5:.2f} {box.width - 1:.2f} {box.height - 1:.2f}"
        operators = f"{COLOURS['unchecked'][0]} G {_DOTTED} {frame} re S"
        mark.AP = Dictionary(N=_appearance(pdf, operators, area))


def annotation_for(mark: Mark | Underlining, pdf: Pdf, page: Page) -> Dictionary:
    if isinstance(mark, Underlining):
        return _underlining(mark, pdf, page)
    sign, (x0, top, x1, bottom) = mark.sign, mark.box
    drawing = draw(sign, *turn_size(mark.turns, x1 - x0, bottom - top), mark.room, mark.slot)
    direction = "" if sign.number else " (across)" if sign.across else " (down)"
    to_page = _flipped_into(mark.box, mark.turns) @ _from_displayed(page)
    area = to_page.transform(Rectangle(*drawing.extent)).as_array()
    appearance = _appearance(pdf, f"{to_page.encode().decode()} cm\n{drawing.operators}", area)
    annotation = _annotation(page, appearance, sign.kind, sign.text, direction)
    annotation.Subtype = Name.Ink if drawing.strokes else Name.Square
    if drawing.strokes:
        annotation.InkList = Array(
            [it for point in line for it in to_page.transform(point)] for line in drawing.strokes
        )
    else:
        font = Dictionary(Type=Name.Font, Subtype=Name.Type1, BaseFont=Name("/Helvetica-Bold"))
        appearance.Resources.ExtGState.Over = Dictionary(BM=Name.Normal)
        appearance.Resources.Font = Dictionary(Label=font)
    return annotation


def _underlining(mark: Underlining, pdf: Pdf, page: Page) -> Dictionary:
    """One annotation for all of them, or they would bury the others in a viewer's list."""
    from_displayed, operators = _from_displayed(page), [f"{COLOURS['unchecked'][0]} G {_DOTTED}"]
    corners: Line = []
    for box in mark.boxes:
        width, height = turn_size(mark.turns, box[2] - box[0], box[3] - box[1])
        to_page = _flipped_into(box, mark.turns) @ from_displayed
        corners += (to_page.transform((x, y)) for y in (height, 0) for x in (0, width))
        operators.append(f"{_path(corners[-2:])} S")
    area = Array(enclosing((x - 1, y - 1, x + 1, y + 1) for x, y in corners))
    text = "The numbers with a dotted line were not checked."
    annotation = _annotation(page, _appearance(pdf, "\n".join(operators), area), "unchecked", text)
    annotation.Subtype = Name.Underline
    annotation.QuadPoints = Array([it for corner in corners for it in corner])
    return annotation


def _appearance(pdf: Pdf, operators: str, area: Array) -> Stream:
    return pdf.make_stream(
        f"/Through gs\n{operators}".encode(),
        Type=Name.XObject,
        Subtype=Name.Form,
        BBox=area,
        # Print shows through a mark, which so can't hide a digit.
        Resources=Dictionary(ExtGState=Dictionary(Through=Dictionary(BM=Name.Multiply))),
    )


def _annotation(
    page: Page, appearance: Stream, kind: MarkKind, text: str, direction: str = ""
) -> Dictionary:
    return Dictionary(
        Type=Name.Annot,
        Rect=appearance.BBox,
        F=_PRINTED,
        C=Array(COLOURS[kind]),
        T=AUTHOR,
        Subj=_SUBJECTS[kind] + direction,
        Contents=without_surrogates(text),
        AP=Dictionary(N=appearance),
        P=page.obj,
    )
