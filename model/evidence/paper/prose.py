"""A paper's running text: its sentences, and those that speak of a table."""

import re
from functools import cached_property

from crossfoot.core.documents import Document, Table
from crossfoot.core.lexicon.matcher import pattern

_SENTENCE_END = re.compile(
    r"(?<!\bal\.)(?<!\b[A-Z]\.)(?<!e\.g\.)(?<!i\.e\.)(?<!\bvs\.)(?<!Fig\.)(?<!Tab\.)(?<!Sec\.)"
    r"(?<=[.!?])\s+(?=[^\sa-z(]|\([a-zA-Z])"
)
_NUMBER = r"(?:[A-Z]\.?)?\d+(?:\.\d+)?|[IVX]+"
_CAPTION_START = pattern(rf"\s*<~caption.table>\s*({_NUMBER})\b\s*[:.—–-]?\s*")
_CITED = pattern(
    rf"\b(?:<~caption.table>|<~caption.tables>)\s*((?:(?:{_NUMBER})\b(?:\s*(?:,|and|&|[-–])\s*)*)+)"
)
_NOT_A_WORD = re.compile(r"(?<!\S)\S{80,}")  # an address or encoded data, slow to search for names
_REFERENCES = pattern(r"^(?:[\dIVX]+\.? ?)?<~section.references>$", re.I | re.M)
_REFERENCE = pattern(r"\b<~citation.venue>\s")


def sentences(text: str) -> list[str]:
    return [sentence for sentence in _SENTENCE_END.split(text) if sentence]


def has_number(table: Table) -> bool:
    return bool(_CAPTION_START.match(table.caption or ""))


def caption_of(table: Table) -> str:
    """The caption without "Table 2:"."""
    caption = " ".join((table.caption or "").split())
    start = _CAPTION_START.match(caption)
    return caption[start.end() :] if start else caption


class Prose:
    def __init__(self, document: Document) -> None:
        text = _NOT_A_WORD.sub(" ", document.text or "")
        heading = _REFERENCES.search(text)
        self.title = document.title or ""
        self.paragraphs = text[: heading.start() if heading else None].splitlines()
        if heading:  # appendices follow the references
            rest = text[heading.end() :].splitlines()
            self.paragraphs += [line for line in rest if not _REFERENCE.search(line)]
        self.text = "\n".join(self.paragraphs)

    @cached_property
    def sentences(self) -> list[str]:
        return [sentence for paragraph in self.paragraphs for sentence in sentences(paragraph)]

    @cached_property
    def _citations(self) -> dict[str, list[int]]:
        found: dict[str, list[int]] = {}
        for index, sentence in enumerate(self.sentences):
            for match in _CITED.finditer(sentence):
                for number in re.findall(_NUMBER, match[1]):
                    found.setdefault(number, []).append(index)
        return found

    def passages(self, table: Table) -> list[str]:
        """The sentences that cite a table, then the same with ever more of those around them."""
        start = _CAPTION_START.match(table.caption or "")
        citing = self._citations.get(start[1], []) if start else []
        passages = []
        for before, after in ((0, 0), (1, 2), (5, 5)) if citing else ():
            near = sorted({at + step for at in citing for step in range(-before, after + 1)})
            known = (at for at in near if 0 <= at < len(self.sentences))
            passages.append(" ".join(self.sentences[at] for at in known))
        return passages
