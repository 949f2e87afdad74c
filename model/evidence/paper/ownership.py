"""Telling the methods that a paper proposes, and their variants, from its baselines."""

import re
from collections import Counter
from dataclasses import replace

from crossfoot.core.documents import Document
from crossfoot.core.lexicon.matcher import pattern
from crossfoot.core.results import ConceptName
from crossfoot.model.evidence.identity.names import concept_key, is_change, is_cited, is_own
from crossfoot.model.evidence.identity.seeds import seed_names
from crossfoot.model.evidence.paper.glossary import Paper

_RERUN = pattern(r"(?i)\bour <own.rerun>")


def mark_own_methods(document: Document, paper: Paper) -> None:
    if not any(table.results for table in document.tables):
        return
    stem = concept_key("method", paper.own_method) if paper.own_method else _favourite(paper)
    for table in document.tables:
        follows_own = False
        for index, result in enumerate(table.results):
            if (method := result.method) is None:
                continue
            # "+ attention" and "w/o gates" change the method above them.
            if not is_change(method.name.partition(" ")[0]):
                follows_own = _is_own(method, stem)
            if follows_own or _is_own(method, stem):
                table.results[index] = replace(result, method=replace(method, own=True))


def _is_own(method: ConceptName, stem: str | None) -> bool:
    if _RERUN.search(method.printed):
        return False
    if is_own(method.printed):
        return True
    return stem is not None and stem in method.key and not is_cited(method.printed)


def _favourite(paper: Paper) -> str | None:
    """Where no sentence proposes a name: the uncited method most often bold and spoken of."""
    votes: Counter[ConceptName] = Counter()
    for table in paper.document.tables:
        bold = {cell.ref for cell in table.cells if cell.bold}
        for result in table.results:
            if result.method and not result.method.local and not is_cited(result.method.printed):
                votes[result.method] += 2 * (result.cell in bold)
    if any(_is_own(method, None) for method in votes):
        return None  # the tables mark the paper's methods themselves
    for method in votes:
        spoken_of = re.findall(
            rf"(?<![\w-]){re.escape(method.name)}(?![\w-])( ?[(\[][^)\]]*\d)?", paper.prose.text
        )
        votes[method] += sum(-3 if citation else 1 for citation in spoken_of)
        if paper.prose.text and not spoken_of:
            votes[method] = 0  # the best of a table, but not what the paper is about
    ranked = [(m, count) for m, count in votes.most_common() if m.key not in seed_names("method")]
    if not ranked or ranked[0][1] < 5:
        return None
    # Its variants share what comes before a number or a suffix: "SR" of "SR2pcc".
    coined = re.match(r"[A-Z]{2,}(?=\d)", ranked[0][0].name)
    return coined[0].lower() if coined else ranked[0][0].key
