"""Telling tables of results from statistics, hyper-parameters and financial statements."""

import re

from crossfoot.core.documents import Document, Table
from crossfoot.core.lexicon.matcher import pattern
from crossfoot.model.evidence.identity.metrics import metrics_in
from crossfoot.model.evidence.identity.words import heads_methods
from crossfoot.model.evidence.paper.prose import has_number, sentences

_RESEARCH = pattern(r"\b<~genre.research>\b")
_FINANCE = pattern(r"\b<~genre.finance>\b")
_SAMPLE = 150_000  # characters that are enough to tell what a document is
_DESCRIPTION = pattern(
    r"(?i)\b(?:<~topic.description>|<~topic.overview> of (?:\S+ ){0,3}(?:data|corp|bench)\w*"
    r"|(?:data ?sets?|corpus|corpora) (?:used|<~topic.overview>)"
    r"|<~topic.setup_prefix> <~topic.setup>|^data ?sets?\.?$)"
)
_RESULTS = pattern("<topic.results>")
_COSTS = pattern("(?i)<non_score.resource>|storage|statistics")


def may_hold_results(document: Document) -> bool:
    """Whether a document may be a paper. In a report, "loss" and "performance" are no metrics."""
    text = (document.text or "")[:_SAMPLE]
    labels = (
        text
        for table in document.tables
        for text in (table.caption or "", *(c.text for c in table.cells[:400] if not c.number))
    )
    sample = f"{text}\n{' '.join(labels)[:_SAMPLE]}"
    research = len(_RESEARCH.findall(sample))
    # A paper on finance speaks of both.
    if 5 * research < len(_FINANCE.findall(sample)) or research < len(text) // 10_000:
        return False
    return research > 0 or any(map(_looks_experimental, document.tables))


def _looks_experimental(table: Table) -> bool:
    """Whether a table that comes without its paper has the caption or headers of results."""
    headers = (cell.text for cell in table.cells[:400] if table.is_header(cell))
    return has_number(table) or any(
        heads_methods(text) or metrics_in(text) for text in (table.caption or "", *headers)
    )


def describes_data(caption: str) -> bool:
    """Whether a caption opens with statistics, settings or costs rather than with results."""
    opening = next(iter(sentences(caption)), "")
    description = _DESCRIPTION.search(opening)
    if description is None or metrics_in(opening):
        return False
    return not _RESULTS.search(opening[: description.start()]) or bool(
        _COSTS.search(description[0]) and not re.search("performance|results", opening, re.I)
    )


def announces_results(caption: str) -> bool:
    return bool(_RESULTS.search(caption) or metrics_in(caption))
