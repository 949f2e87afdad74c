"""The pages that end a marked-up PDF: what was checked, what wasn't, each finding and query."""

import io
from collections.abc import Callable, Iterator
from importlib.metadata import version

from reportlab.graphics.shapes import Drawing, PolyLine
from reportlab.lib.colors import Color, HexColor
from reportlab.lib.pagesizes import A4
from reportlab.lib.styles import ParagraphStyle
from reportlab.platypus import Flowable, Image, KeepTogether, Paragraph, SimpleDocTemplate, Table

from crossfoot.core.display.findings import conclusion
from crossfoot.core.display.wording import explain_roundings, name_page, working
from crossfoot.core.documents import Document
from crossfoot.exports.explanations import Flag, totals
from crossfoot.exports.pdf.annotations import COLOURS, Line, draw
from crossfoot.exports.pdf.lettering import markup
from crossfoot.exports.pdf.marks import MarkKind, Sign
from crossfoot.ingest.pdf.backends.rendering import Picture
from crossfoot.ingest.pdf.page.content import turn_size
from crossfoot.output.terminal import counted
from crossfoot.pipeline.reading import page_ranges, warnings_of

PAGE_LINK = "page:"  # and a page's number: a link that the caller points at the original's page

_MARGIN = 50
_WIDTH = A4[0] - 2 * _MARGIN - 12  # a frame has padding
_TALLEST_PICTURE = 330
_LONGEST_TEXT = 1500
_BODY = ParagraphStyle("body", fontName="Helvetica", fontSize=9, leading=12.5, spaceAfter=2)
_QUIET = ParagraphStyle("quiet", _BODY, textColor=HexColor("#5F6B7A"), fontSize=8, leading=11)
_TITLE = ParagraphStyle("title", _BODY, fontName="Helvetica-Bold", fontSize=17, leading=24)
_HEADING = ParagraphStyle("heading", _TITLE, fontSize=11.5, leading=16, spaceBefore=14)
_FINDING = ParagraphStyle("finding", _HEADING, fontSize=9.5, leading=13, spaceBefore=10)
_RULE = HexColor("#D5DAE1")
_FRAME: Line = [(0, 1), (13, 1), (13, 9), (0, 9), (0, 1)]
_KEY = [
    Sign("holds", "Agrees down its column"),
    Sign("holds", "Agrees across its row", across=True),
    Sign("rounded", "Agrees within rounding, down"),
    Sign("rounded", "Agrees within rounding, across", across=True),
    Sign("broken", "Does not agree; the number is its finding's", "1"),
    Sign("suspect", "The likeliest suspect of a finding", "1"),
    Sign("queried", "A query, Q1 being the likeliest error", "Q1"),
    Sign("dismissed", "A finding or a query that was dismissed", "1"),
    Sign("unchecked", "Has a formula that could not be checked"),
]


def summary_pages(
    document: Document,
    flags: list[Flag],
    marked_pages: set[int],
    remarks: list[str],
    picture_of: Callable[[Flag], Picture | None],
) -> bytes:
    story = [*_head(document), *map(_paragraph, remarks)]
    story += [*_coverage(document, marked_pages), *_limits(document)]
    findings, queries = ([it for it in flags if it.is_query == wanted] for wanted in (False, True))
    story.append(Paragraph("Findings", _HEADING))
    if not findings:
        story.append(Paragraph("None, in the formulas that were checked.", _BODY))
    for flag in (*findings, *queries):
        first = flag.is_query and flag is queries[0]
        heading = [Paragraph("Queries, likeliest errors first", _HEADING)] if first else []
        story.append(KeepTogether([*heading, *_finding(flag, picture_of(flag))]))
    if document.rejections:
        story += [Paragraph("Rejected formulas", _HEADING), *map(_paragraph, document.rejections)]
    stream = io.BytesIO()
    margins = {f"{side}Margin": _MARGIN for side in ("left", "right", "top", "bottom")}
    SimpleDocTemplate(stream, pagesize=A4, **margins).build(story)  # type: ignore[arg-type]
    return stream.getvalue()


def _paragraph(text: str, style: ParagraphStyle = _BODY) -> Paragraph:
    cut = text[:_LONGEST_TEXT] + ("…" if len(text) > _LONGEST_TEXT else "")
    return Paragraph(markup(cut), style)


def _page_link(page: int, text: str) -> str:
    return f'<a href="{PAGE_LINK}{page}" color="#1A56B0">{text}</a>'


def _page_links(pages: set[int]) -> str:
    runs = page_ranges(pages).split(", ") if pages else []
    links = ", ".join(_page_link(int(run.partition("-")[0]), run) for run in runs)
    return f"page{'s' * (len(pages) > 1)} {links}"


def _head(document: Document) -> Iterator[Flowable]:
    yield Paragraph("Footing summary", _TITLE)
    pages = document.page_count and counted(document.page_count, "page")
    yield _paragraph(", ".join(filter(None, (document.source, pages or ""))))
    digest = document.sha256 and f" SHA-256 of the original: {document.sha256}"
    yield _paragraph(f"Checked by crossfoot {version('crossfoot')}.{digest}", _QUIET)


def _coverage(document: Document, pages: set[int]) -> Iterator[Flowable]:
    yield Paragraph("What was checked", _HEADING)
    counts = [(label, f"{count:,}") for label, count in totals([document])]
    key = [(_symbol(sign), sign.text) for sign in _KEY]
    key.append(
        (_drawn([[(0, 2), (13, 2)]], "unchecked", [0.1, 2]), "A number that was not checked")
    )
    rows = [[*count, "", *entry] for count, entry in zip(counts, key, strict=True)]
    table = Table(rows, [185, 45, 22, 20, _WIDTH - 272], 15, hAlign="LEFT", spaceAfter=6)
    table.setStyle(
        [
            ("FONTSIZE", (0, 0), (-1, -1), 9),
            ("FONTNAME", (0, 0), (1, 0), "Helvetica-Bold"),
            ("ALIGN", (1, 0), (1, -1), "RIGHT"),
            ("VALIGN", (0, 0), (-1, -1), "MIDDLE"),
            ("LEFTPADDING", (0, 0), (-1, -1), 0),
            ("LINEBELOW", (0, 0), (1, -1), 0.5, _RULE),
        ]
    )
    yield table
    if rounding := explain_roundings([(document.rounding, document.rounding_stated)]):
        yield _paragraph(rounding)
    if pages:
        yield Paragraph(f"Marks are on {_page_links(pages)}.", _BODY)
    passed_over = [
        it for it in document.tables if not it.formulas and any(cell.number for cell in it.cells)
    ]
    if passed_over:
        where = _page_links({it.page for it in passed_over if it.page})
        tables = counted(len(passed_over), "table")
        yield Paragraph(f"No formula was found in {tables} of numbers, on {where}.", _BODY)
    yield Paragraph(
        "Pages count from 1 in this file; a printed number is added where the file states another. "
        "Each mark has its working as a comment. Formulas are found within one table: no figure "
        "was agreed to another table, to the text or to the books.",
        _QUIET,
    )


def _symbol(sign: Sign) -> Drawing:
    lines = [_FRAME] if sign.number else draw(sign, 2, 10, 10).strokes
    return _drawn(lines, sign.kind, [2, 2] if sign.kind == "suspect" else None)


def _drawn(lines: list[Line], kind: MarkKind, dashes: list[float] | None) -> Drawing:
    symbol, colour = Drawing(14, 10), Color(*COLOURS[kind])
    for line in lines:
        stroke = PolyLine([it for point in line for it in point])
        stroke.setProperties({"strokeColor": colour, "strokeLineCap": 1, "strokeDashArray": dashes})
        symbol.add(stroke)
    return symbol


def _limits(document: Document) -> Iterator[Flowable]:
    warnings = list(warnings_of(document))
    if warnings:
        yield Paragraph("What was not read, or was read with doubt", _HEADING)
    yield from (_paragraph(warning[0].upper() + warning[1:]) for warning in warnings)


def _finding(flag: Flag, picture: Picture | None) -> Iterator[Flowable]:
    finding, page = flag.finding, flag.finding.page
    named = name_page(page, finding.page_label).replace("page", "Page", 1)
    place = _page_link(page, markup(named[:_LONGEST_TEXT])) + ": " if page else ""
    labels = markup(finding.labels[:_LONGEST_TEXT] or finding.printed)
    yield Paragraph(f"{flag.number}. {place}{labels}", _FINDING)
    if finding.caption:
        yield _paragraph(finding.caption, _QUIET)
    if finding.reason:
        yield _paragraph(finding.reason + (". The nearest attempt:" if flag.formulas else "."))
    for formula in flag.formulas:
        *steps, verdict = working(formula, flag.grid)
        yield from map(_paragraph, steps)
        yield Paragraph(f"<b>{markup(verdict)}</b>", _BODY)
    yield from map(_paragraph, conclusion(finding))
    if picture:
        left, top, right, bottom = picture.box
        width, height = turn_size(picture.turns, right - left, bottom - top)
        scale = min(1, (_WIDTH - 12) / width, _TALLEST_PICTURE / height)
        image = Image(io.BytesIO(picture.png), width * scale, height * scale)
        yield Table(
            [[image]], style=[("BOX", (0, 0), (0, 0), 0.5, _RULE)], hAlign="LEFT", spaceBefore=4
        )
