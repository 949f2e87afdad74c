"""A page's content as a reader sees it: visible words, upright, and whether all could be read."""

from collections import defaultdict
from dataclasses import replace
from itertools import chain
from operator import attrgetter
from statistics import median

from crossfoot.core.grouping import group_by
from crossfoot.core.locations import Box
from crossfoot.ingest.pdf.page.box_index import BoxIndex
from crossfoot.ingest.pdf.page.characters import UNKNOWN, decode
from crossfoot.ingest.pdf.page.content import (
    Content,
    Piece,
    Style,
    box_of,
    holds,
    turn_box,
    turn_size,
)
from crossfoot.ingest.pdf.page.elements import Page, Rule, Word
from crossfoot.ingest.pdf.page.graphics import WHITE, add_graphics
from crossfoot.ingest.pdf.page.words import ASCENT, make_words

SCANNED = "scanned"
UNDECODABLE = "undecodable text"
DAMAGED = "damaged"

_SIDEWAYS_WORDS = 6  # the least that could be a table
_WATERMARK_SIZE = 2.4  # times the usual size of the page's text
_FAINT_WATERMARK_SIZE = 1.4
_DISPLAY_SIZE = 24
_FEW_WORDS = 40
_MARGIN = 0.1  # of the page's height: where a scanner or a court stamps its line of text


def compose(content: Content) -> Page:
    page = Page(content.number, content.width, content.height)
    add_graphics(page, content)
    decode(content.pieces)
    _mend_sizes(content.pieces)
    visible = _visible(content, page)
    pieces = _without_watermarks(visible)
    page.turned_words = _slanted_headings(visible, pieces, page)
    unknown = _unknown_share(pieces)
    if unknown > 0.15:
        page.unread = UNDECODABLE
    if unknown > 0.5:
        return page
    by_turns = group_by(pieces, attrgetter("style.turns"))
    for turns, group in by_turns.items():
        _straighten(group, *turn_size(turns, page.width, page.height))
    page.from_ocr = 2 * sum(piece.style.invisible for piece in pieces) > len(pieces)
    words = {turns: make_words(group) for turns, group in by_turns.items()}
    page.sideways = [
        _turned(page, turns) for turns in words if turns and len(words[turns]) >= _SIDEWAYS_WORDS
    ]
    for view in (page, *page.sideways):
        view.words = words.get(view.turns, [])
        for turns in words.keys() - {view.turns}:
            size = turn_size(turns, page.width, page.height)
            if (view.turns - turns) % 2:
                view.turned_words += _phrases(words[turns], view.turns - turns, size)
    page.unread = page.unread or _why_wordless(content, page, sum(map(len, words.values())))
    return page


def _mend_sizes(pieces: list[Piece]) -> None:
    """A Type 3 font sets its own scale, so its nominal size may be nothing like its real one."""
    widths: dict[Style, list[float]] = defaultdict(list)
    for piece in pieces:
        if not piece.style.font.name and piece.text:
            widths[piece.style].append((piece.x1 - piece.x0) / len(piece.text))
    mended = {
        style: replace(style, size=round(2 * width, 1))
        for style, values in widths.items()
        if (width := median(values)) > 0.1 and not 0.15 < width / style.size < 1.5
    }
    if mended:
        for piece in pieces:
            piece.style = mended.get(piece.style, piece.style)


def _straighten(pieces: list[Piece], width: float, height: float) -> None:
    """The text of a scan that lay askew is turned level about the middle of the page."""
    tilt = median([piece.style.tilt for piece in pieces])
    if abs(tilt) < 0.001:
        return
    for piece in pieces:
        shift = -tilt * (piece.baseline - height / 2)
        piece.baseline += tilt * (piece.x0 - width / 2)
        piece.x0 += shift
        piece.x1 += shift


def _as_displayed(x: float, y: float, turns: int, page: Page) -> tuple[float, float]:
    if turns:
        return turn_box((x, y, x, y), -turns, *turn_size(turns, page.width, page.height))[:2]
    return x, y


def _visible(content: Content, page: Page) -> list[Piece]:
    """Without what is off the page, white on white, or invisible and not the text of a scan."""
    sheet = (0.0, 0.0, page.width, page.height)
    seen, unseen = [], []
    grounds = None
    for piece in content.pieces:
        style = piece.style
        middle = (piece.x0 + piece.x1) / 2
        x, y = _as_displayed(middle, piece.baseline - 0.3 * style.size, style.turns, page)
        if not piece.text or style.size < 0.5 or not holds(sheet, x, y):
            continue
        if style.invisible:
            unseen.append(piece)
            continue
        # Of two printings pdfium reports the first, which may be a white halo.
        if style.lightness >= WHITE and not piece.overprinted:
            marks = map(box_of, chain(page.shades, page.drawings))
            grounds = grounds or BoxIndex(page.width, page.height, marks)
            if not grounds.covers(x, y):
                continue
        seen.append(piece)
    if not unseen or not (page.drawings or len(unseen) > len(seen)):
        return seen
    # Some OCR programs add their own copy of the text that a page already has.
    taken = BoxIndex(page.width, page.height, map(_box, seen))
    return seen + [
        piece for piece in unseen if not taken.covers((piece.x0 + piece.x1) / 2, piece.baseline - 1)
    ]


def _box(piece: Piece) -> Box:
    size = piece.style.size
    return piece.x0, piece.baseline - ASCENT * size, piece.x1, piece.baseline + (1 - ASCENT) * size


def _without_watermarks(pieces: list[Piece]) -> list[Piece]:
    """Slanted text goes, and so does large text that is faint or lies across other text."""
    pieces = [piece for piece in pieces if not piece.style.slanted]
    if not pieces:
        return pieces
    usual = median([piece.style.size for piece in pieces])
    limit = _WATERMARK_SIZE * usual
    marks = set()
    for piece in pieces:
        style = piece.style
        faint = 0.6 < style.lightness < WHITE
        if style.size > (_FAINT_WATERMARK_SIZE * usual if faint else limit) and style not in marks:
            x0, top, x1, _ = _box(piece)
            ink = (x0, top + 0.15 * style.size, x1, piece.baseline)
            covered = sum(
                other.style.size < min(limit, 0.8 * style.size)
                and other.style.turns == style.turns
                and holds(ink, (other.x0 + other.x1) / 2, other.baseline)
                for other in pieces
            )
            if covered >= (1 if faint else 2) or (faint and style.size > 1.5 * limit):
                marks.add(style)
    return [piece for piece in pieces if piece.style not in marks] if marks else pieces


def _slanted_headings(visible: list[Piece], level: list[Piece], page: Page) -> list[Word]:
    """Rising text of the usual size, a phrase to a Word that stands upright on its first letter."""
    slanted = [piece for piece in visible if piece.style.slanted and piece.style.turns < 2]
    if not slanted or not level:
        return []
    limit = 1.5 * median([piece.style.size for piece in level])
    phrases: list[Word] = []
    last_x = last_y = reach = 0.0
    for piece in slanted:
        style, size = piece.style, piece.style.size
        if size > limit or style.lightness > 0.6:
            continue
        x, y = _as_displayed(piece.x0, piece.baseline, style.turns, page)
        if 0 < x - last_x < reach and 0 < last_y - y < reach:
            phrases[-1].text += " " * piece.spaced + piece.text
        else:
            phrases.append(
                Word(piece.text, x - size / 2, y, x + size / 2, y, size, style.font.bold)
            )
        phrases[-1].top = y - size
        last_x, last_y, reach = x, y, (len(piece.text) + 1) * size
    return phrases


def _unknown_share(pieces: list[Piece]) -> float:
    text = "".join([piece.text for piece in pieces if not piece.style.font.maths])
    unknown = text.count(UNKNOWN)
    # A few bullets on an almost empty page don't make it unreadable.
    return unknown / len(text) if unknown >= 10 else 0.0


def _turned(page: Page, turns: int) -> Page:
    def turn(rules: list[Rule]) -> list[Rule]:
        return [Rule(*turn_box(box_of(rule), turns, page.width, page.height)) for rule in rules]

    level, plumb = page.horizontal_rules, page.vertical_rules
    if turns % 2:
        level, plumb = plumb, level
    return Page(
        page.number,
        *turn_size(turns, page.width, page.height),
        horizontal_rules=turn(level),
        vertical_rules=turn(plumb),
        shades=turn(page.shades),
        drawings=turn(page.drawings),
        turns=turns,
    )


def _phrases(words: list[Word], turns: int, size: tuple[float, float]) -> list[Word]:
    """Neighbouring words joined, each phrase with the box that it has on the turned page."""
    phrases: list[Word] = []
    for word in words:
        last = phrases[-1] if phrases else None
        if (
            last
            and abs(word.top - last.top) < 0.5 * last.size
            and -1 < word.x0 - last.x1 < 0.6 * last.size
        ):
            last.text += " " * word.space_before + word.text
            last.x1 = word.x1
        else:
            phrases.append(replace(word))
    for phrase in phrases:
        box = turn_box((phrase.x0, phrase.top, phrase.x1, phrase.bottom), turns, *size)
        phrase.x0, phrase.top, phrase.x1, phrase.bottom = box
    return phrases


def _why_wordless(content: Content, page: Page, word_count: int) -> str | None:
    """Whether the page shows writing that is no text: a picture of it, or its outlines."""
    if word_count >= _FEW_WORDS:
        return None
    sheet_area = page.width * page.height
    pictured = sum((x1 - x0) * (bottom - top) for x0, top, x1, bottom in content.images)
    body = [word for word in page.words if _MARGIN < word.top / page.height < 1 - _MARGIN]
    # A cover or a chapter's opening has large type, or type on its picture.
    titled = any(
        word.size >= _DISPLAY_SIZE or any(holds(box, word.x0, word.top) for box in content.images)
        for word in body
    )
    if pictured > (0.25 if body else 0.08) * sheet_area and not titled:
        return SCANNED
    outlined = sum(len(shape.curves) for shape in content.shapes if shape.stroke is None)
    letters = sum(shape.bottom - shape.top < 20 for shape in page.drawings)
    if not body and not page.sideways and (letters > 100 or (letters > 5 and outlined > 1000)):
        return UNDECODABLE
    return None
