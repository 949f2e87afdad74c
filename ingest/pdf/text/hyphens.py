"""Words that a line's end broke inside a cell."""

import re

from crossfoot.core.documents import Document

_WORD = re.compile(r"[^\W\d_]+(?:-[^\W\d_]+)*")


def mend_broken_words(document: Document) -> None:
    """Drops a hyphen from a wrapped cell if the document spells the word only without it."""
    wrapped, texts = [], [document.text or ""]
    for table in document.tables:
        boxed = [(cell, cell.bbox[3] - cell.bbox[1]) for cell in table.cells if cell.bbox]
        line = min((height for _, height in boxed), default=0)
        for cell, height in boxed:
            if height > 1.8 * line and "-" in cell.text:
                wrapped.append(cell)
            else:
                texts.append(cell.text)
    if not wrapped:
        return
    spellings = set(_WORD.findall(" ".join(set(" ".join(texts).lower().split()))))

    def mend(match: re.Match[str]) -> str:
        word, whole = match[0], match[0].replace("-", "")
        is_broken = word.lower() not in spellings and whole.lower() in spellings
        return whole if is_broken and whole[1:].islower() else word

    for cell in wrapped:
        cell.text = _WORD.sub(mend, cell.text)
