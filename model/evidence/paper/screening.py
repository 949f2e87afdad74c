"""Telling tables of results from statistics, hyper-parameters and financial statements."""

import re

from crossfoot.core.documents import Document, Table
from crossfoot.model.evidence.identity.metrics import metrics_in
from crossfoot.model.evidence.identity.words import heads_methods
from crossfoot.model.evidence.paper.prose import has_number, sentences

_RESEARCH = re.compile(
    r"\b(?:et al\b|abstract\b|data ?sets?\b|baselines?\b|experiments?\b|experimental\b|outperform"
    r"|we propose|state-of-the-art|algorithms?\b|accuracy\b|corpus\b|this paper|our model)"
)
_FINANCE = re.compile(
    r"\b(?:revenues?|net (?:income|sales|loss)|assets|liabilities"
    r"|shareholders?|stockholders?|equity"
    r"|fiscal|dividends?|earnings|ebitda?|cash flows?|per share|expenses?|year ended|income tax)\b"
)
_SAMPLE = 150_000  # characters that are enough to tell what a document is
_DESCRIPTION = re.compile(
    r"\b(?:statistics?|stats|characteristics|properties|hyper-?\s?parameters?|notations?|symbols"
    r"|(?:summary|overview|details|descriptions?|sizes?"
    r"|list) of (?:\S+ ){0,3}(?:data|corp|bench)\w*"
    r"|(?:data ?sets?|corpus|corpora) (?:used|summary|description|overview|details|sizes?)"
    r"|(?:numbers?|counts?|distributions?|frequenc(?:y|ies)|fraction|proportions?) of|examples?"
    r"|(?:parameter|training|experimental|detailed) (?:settings|values|parameters|setup)"
    r"|confusion matri\w+|p-values?|(?:run(?:ning)?|training|execution|inference|total)[ -]?times?"
    r"|regression (?:models? predicting|coefficients)|storage"
    r"|computational cost|memory|speed|complexity|^data ?sets?\.?$)",
    re.I,
)
_RESULTS = re.compile(
    r"\b(?:results?|performances?|comparisons?|compar(?:ed|ing)|evaluations?|ablations?|scores?"
    r"|effects?|impact|experiments?|benchmark\w*|baselines?|state.of.the.art|analysis|study)\b",
    re.I,
)


def may_hold_results(document: Document) -> bool:
    """False for an annual report and the like, where "loss" and "performance" are other things."""
    text = (document.text or "")[:_SAMPLE]
    labels = (
        text
        for table in document.tables
        for text in (table.caption or "", *(c.text for c in table.cells[:400] if not c.number))
    )
    sample = f"{text}\n{' '.join(labels)[:_SAMPLE]}".lower()
    research = len(_RESEARCH.findall(sample))
    # A paper on finance speaks of both.
    if 5 * research < len(_FINANCE.findall(sample)) or research < len(text) // 10_000:
        return False
    return research > 0 or any(map(_looks_experimental, document.tables))


def _looks_experimental(table: Table) -> bool:
    """For a table that comes without its paper."""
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
        re.search(r"time|speed|memory|storage|statistics", description[0], re.I)
        and not re.search("performance|results", opening, re.I)
    )


def announces_results(caption: str) -> bool:
    return bool(_RESULTS.search(caption) or metrics_in(caption))
