"""Pieces of text into words. Distances are in ems, that is, in units of the font's size."""

import re
from collections import defaultdict
from itertools import pairwise
from statistics import median

from crossfoot.core.grouping import group_by
from crossfoot.ingest.pdf.page.characters import ACCENTS, is_wide, with_accent
from crossfoot.ingest.pdf.page.content import Piece
from crossfoot.ingest.pdf.page.elements import Word

ASCENT = 0.8
WORD_GAP = 0.15  # just under TeX's thin space
_GAP_AT_SPACE = 0.03  # a space that takes less room is printed over its neighbour
_LETTER_SPACING = 0.35
_NARROWEST_SPACE = 0.23
_EVEN = 0.02
_PART_OF_FIGURE = re.compile(r"\d{4}|\d[.,'’]\d\d|\d\d[.,'’]\d")
_SCRIPT_SIZE = 0.87  # a superscript or subscript is at most this share of its neighbour's size
_RAISE = (0.17, 0.7)


def baseline_of(word: Word) -> float:
    return word.top + ASCENT * word.size


def make_words(pieces: list[Piece]) -> list[Word]:
    """The words of pieces that all run in one direction, in the order in which they are drawn."""
    pieces = _with_accents_placed(_without_overprints(pieces))
    words: list[Word] = []
    start = 0
    spaced_out = _spaced_out(pieces) | _spaced_out_figures(pieces)
    for index in range(1, len(pieces) + 1):
        if index == len(pieces) or not _continues(
            pieces[start], pieces[index - 1], pieces[index], index in spaced_out
        ):
            words.append(_word(pieces[start:index]))
            start = index
    _mark_superscripts(words)
    for before, word in pairwise(words):
        gap = (word.x0 - before.x1) / max(word.size, before.size)
        if -0.6 < gap < 0.12 and word.raised != before.raised and _share_a_line(before, word):
            word.space_before = False
    return words


def _share_a_line(one: Word, other: Word) -> bool:
    return one.top < other.bottom and other.top < one.bottom


def _continues(first: Piece, last: Piece, piece: Piece, spaced_out: bool) -> bool:
    size = max(piece.style.size, last.style.size)
    gap = (piece.x0 - last.x1) / size
    if gap > _LETTER_SPACING or gap < -0.45 or piece.x0 < last.x0 - 0.1 * size:
        return False
    drop = (piece.baseline - first.baseline) / size
    is_subscript = 0 < drop < 0.4 and piece.style.size <= _SCRIPT_SIZE * first.style.size
    if abs(drop) > _RAISE[0] and not is_subscript:
        return False
    if piece.spaced and not is_subscript:
        # The hook of an italic f hangs over most of the space that follows it.
        return gap < _GAP_AT_SPACE and not last.text.endswith("f")
    return gap < WORD_GAP or spaced_out or (is_wide(last.text[-1]) and is_wide(piece.text[0]))


def _spaced_out(pieces: list[Piece]) -> set[int]:
    """The letters that follow another in s p a c e d text: four or more at even distances."""
    found: set[int] = set()
    run: list[int] = []
    usual = 0.0
    for index, (last, piece) in enumerate(pairwise(pieces), 1):
        if piece.spaced or len(piece.text) > 1 or len(last.text) > 1 or not piece.text.isalpha():
            continue
        gap = (piece.x0 - last.x1) / piece.style.size
        if not run or run[-1] != index - 1 or abs(gap - usual) > 0.08:
            run, usual = [], gap
        run.append(index)
        if len(run) >= 3:
            found.update(run[-3:])
    return found


def _spaced_out_figures(pieces: list[Piece]) -> set[int]:
    """The later characters of spaced figures. A long one shows the spacing of the short ones."""
    gaps = {
        index: gap
        for index, (last, piece) in enumerate(pairwise(pieces), 1)
        if len(piece.text) == len(last.text) == 1 and not piece.spaced
        if 0.1 < (gap := (piece.x0 - last.x1) / piece.style.size) < _LETTER_SPACING
    }
    spacings = set()
    for index, gap in gaps.items():
        if all(abs(gaps.get(index - back, 0) - gap) < _EVEN for back in (1, 2)):
            text = "".join(piece.text for piece in pieces[index - 3 : index + 1])
            # TeX draws no spaces, so `1 0 0 1` is told from a figure only by its wider gaps.
            if _PART_OF_FIGURE.fullmatch(text) and (gap < _NARROWEST_SPACE or not text.isdigit()):
                spacings.add(round(gap, 2))
    return {
        index
        for index, gap in gaps.items()
        if any(abs(gap - spacing) < _EVEN for spacing in spacings)
    }


def _word(pieces: list[Piece]) -> Word:
    main = pieces[0]
    text, x1, size = main.text, main.x1, main.style.size
    baseline = main.baseline
    if len(pieces) > 1:
        text = "".join([piece.text for piece in pieces])
        x1 = max([piece.x1 for piece in pieces])
        size = max([piece.style.size for piece in pieces])
        # Brackets, signs and subscripts often keep the plain font beside a bold figure.
        main = next((piece for piece in pieces if any(map(str.isalnum, piece.text))), main)
    style = main.style
    top = baseline - ASCENT * size
    bold = style.font.bold or style.stroked or main.overprinted
    box = pieces[0].x0, top, x1, top + size
    return Word(text, *box, size, bold, style.font.italic, clipped=pieces[-1].clipped)


def _without_overprints(pieces: list[Piece]) -> list[Piece]:
    """Text that is printed again at nearly the same place is kept once, and counts as bold."""
    kept = []
    seen: dict[tuple[str, int], list[Piece]] = defaultdict(list)
    for piece in pieces:
        reach = 0.11 * piece.style.size
        row = int(piece.baseline / 4)
        near_row = int((piece.baseline + 2) / 4) * 2 - 1 - row
        alike = seen[piece.text, row]
        for other in (*alike, *seen.get((piece.text, near_row), ())):
            if abs(other.x0 - piece.x0) < reach and abs(other.baseline - piece.baseline) < reach:
                other.overprinted = True
                break
        else:
            alike.append(piece)
            kept.append(piece)
    return kept


def _with_accents_placed(pieces: list[Piece]) -> list[Piece]:
    placed = set()
    for index, accent in enumerate(pieces):
        if accent.text not in ACCENTS:
            continue
        middle = (accent.x0 + accent.x1) / 2
        # pdfium may report an accent at the end of its line.
        for base in pieces[index + 1 : index + 2] + pieces[max(index - 40, 0) : index]:
            if (
                base.x0 < middle < base.x1
                and abs(base.baseline - accent.baseline) < 0.5 * base.style.size
            ):
                guess = len(base.text) * (middle - base.x0) / (base.x1 - base.x0) - 0.5
                if (position := _nearest_letter(base.text, guess, accent.text)) is not None:
                    base.text = with_accent(base.text, position, accent.text)
                    placed.add(index)
                    break
    return [piece for index, piece in enumerate(pieces) if index not in placed]


def _nearest_letter(text: str, position: float, accent: str) -> int | None:
    """A piece doesn't keep its letters' widths, so prefer a letter that is known to take it."""
    if len(text) == 1:
        return 0 if text.isalpha() else None
    fitting = [at for at in range(len(text)) if len(with_accent(text[at], 0, accent)) == 1]
    return min(
        fitting, key=lambda at: abs(at - position) - 0.5 * (text[at] in "aeiouı"), default=None
    )


def _mark_superscripts(words: list[Word]) -> None:
    """Small words just above the baseline of a neighbour, whenever each of them was drawn."""
    lines = group_by(words, lambda word: (round(baseline_of(word), 1), word.size))
    order = sorted(lines)
    usual = median([word.size for word in words] or [0])
    for index, (baseline, size) in enumerate(order):
        for later in range(index + 1, len(order)):
            lower, larger = order[later]
            if lower - baseline > 1.5 * size:
                break
            rise = (lower - baseline) / larger
            if size <= _SCRIPT_SIZE * larger and _RAISE[0] < rise < _RAISE[1]:
                _raise_neighbours(lines[baseline, size], lines[lower, larger], size >= usual)


def _raise_neighbours(small: list[Word], bases: list[Word], usual_size: bool) -> None:
    previous = None
    for word in sorted(small, key=lambda word: word.x0):
        reach = 0.55 * bases[0].size
        follows_mark = previous is not None and word.x0 - previous.x1 < reach
        if follows_mark or any(
            (-reach < word.x0 - base.x1 < reach or -0.2 * reach < base.x0 - word.x1 < reach)
            and not (usual_size and _is_figure_beside_stamp(word, base))
            for base in bases
        ):
            word.raised = True
            previous = word


def _is_figure_beside_stamp(word: Word, base: Word) -> bool:
    """A heading's mark may be as large as the text is, but it is short and follows the heading."""
    digits = sum(map(str.isdigit, word.text))
    is_lettering = base.text.isalpha() and len(base.text) > 1 and base.size >= 1.5 * word.size
    return is_lettering and digits > (0 if word.x0 < base.x0 else 2)
