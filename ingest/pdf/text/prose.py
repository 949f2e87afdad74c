"""A document's running text, a paragraph to a line."""

import itertools
import re
from statistics import median

from crossfoot.ingest.pdf.text.furniture import CAPTION
from crossfoot.ingest.pdf.text.lines import Line, in_columns, joint

_BREAK = "\xad"  # marks a hyphen at the end of a line until the whole text is known
_BROKEN_WORD = re.compile(rf"(?<![^\W_])([^\W_]+){_BREAK}([^\W_]+)")
_SENTENCE_END = re.compile(r"[.!?:。！？：][\"”’)\]\d]*$")
_BULLET = re.compile(r"[•●▪■◦○·] ?\S|\[\d+\] [A-Z]")
_LOOK_BACK = 6  # footnotes, captions and figures may stand between a paragraph's two halves


class Prose:
    def __init__(self) -> None:
        self._paragraphs: list[str] = []
        self._sizes: list[float] = []

    def add_page(self, lines: list[Line]) -> None:
        for column in in_columns(lines):
            for paragraph in _paragraphs(column):
                self._add(paragraph)

    def text(self) -> str | None:
        text = "\n".join(self._paragraphs)
        if _BREAK in text:
            text = _with_hyphens_settled(text)
        return text or None

    def _add(self, lines: list[Line]) -> None:
        text, size = lines[0].text, lines[0].size
        for line in lines[1:]:
            text = _joined(text, line.text)
        if text[0].islower() and len(text) > 20:
            for index in reversed(range(len(self._sizes))[-_LOOK_BACK:]):
                before = self._paragraphs[index]
                if (
                    abs(self._sizes[index] - size) > 0.3
                    or len(before) < 30
                    or CAPTION.match(before)
                ):
                    continue
                if not _SENTENCE_END.search(before[-8:]):
                    self._paragraphs[index] = _joined(before, text)
                    return
                break
        self._paragraphs.append(text)
        self._sizes.append(size)


def _paragraphs(column: list[Line]) -> list[list[Line]]:
    steps = [b.bottom - a.bottom for a, b in itertools.pairwise(column)]
    pitch = median(steps) if len(steps) > 3 else 0
    right = sorted(line.x1 for line in column)[len(column) * 4 // 5]
    paragraphs = [[column[0]]]
    for line, step in zip(column[1:], steps, strict=True):
        last = paragraphs[-1][-1]
        usual = pitch if line.size < pitch < 2.3 * line.size else 1.25 * line.size
        if step > 1.25 * usual or _begins_paragraph(last, line, right):
            paragraphs.append([])
        paragraphs[-1].append(line)
    return paragraphs


def _begins_paragraph(last: Line, line: Line, right: float) -> bool:
    if abs(line.size - last.size) > 0.12 * line.size or _BULLET.match(line.text):
        return True
    if line.text[0].islower():
        return False
    # A line that left room for the next one's first word was ended on purpose.
    first_word = min(len(line.text.partition(" ")[0]), 16)
    is_short = right - last.x1 > (0.6 * first_word + 1) * line.size
    if last.bold != line.bold and (is_short or _SENTENCE_END.search(last.text[-8:])):
        return True
    is_indented = 0.6 * line.size < line.x0 - last.x0 < 5 * line.size
    if _SENTENCE_END.search(last.text[-8:]):
        return is_short or is_indented
    is_centred = abs(line.x0 + line.x1 - last.x0 - last.x1) < line.size and not is_indented
    return right - last.x1 > 0.35 * (right - last.x0) and not is_centred


def _joined(text: str, more: str) -> str:
    if len(text) > 1 and text[-1] == "-" and text[-2].isalnum() and more[0].isalnum():
        return text[:-1] + _BREAK + more
    return text + joint(text, more) + more


def _with_hyphens_settled(text: str) -> str:
    """A word broken at a line's end is spelt as the document spells it elsewhere."""
    spellings = {token.strip(".,;:()[]“”\"'") for token in set(text.lower().split())}
    pairs = {
        pair
        for parts in (word.split("-") for word in spellings if "-" in word)
        for pair in itertools.pairwise(parts)
    }

    def settle(match: re.Match[str]) -> str:
        head, tail = match.groups()
        if (head + tail).lower() in spellings:
            return head + tail
        if tail in ("and", "or", "und", "oder"):
            return f"{head}- {tail}"
        is_compound = (
            (head.lower(), tail.lower()) in pairs
            or not (head[-1].isalpha() and tail[0].isalpha())
            or head[-1].isupper() != tail[0].isupper()
            or text[match.start() - 1] == "-"
            or (text[match.end() : match.end() + 1] == "-" and head.lower() in spellings)
            or all(len(part) > 3 and part.lower() in spellings for part in (head, tail))
        )
        return f"{head}-{tail}" if is_compound else head + tail

    return _BROKEN_WORD.sub(settle, text).replace(_BREAK, "")
