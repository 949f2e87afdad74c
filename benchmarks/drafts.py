"""How many made drafts are recognised, and how many different reports are taken for drafts.

Usage: python benchmarks/drafts.py PATH...

No two of the documents may be drafts of one report. Each is scored whole, and so are three of its
tables, each alone, as a workbook of one table would be.
"""

import random
import sys
from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator
from dataclasses import replace
from itertools import combinations
from pathlib import Path

from crossfoot.core.documents import Cell, Document, Table
from crossfoot.ingest.options import ReadOptions
from crossfoot.ingest.reading import read
from crossfoot.model.drafts.recognition import likeness
from crossfoot.model.drafts.sketches import Sketch, sketch_of

CHANGED = (0.02, 0.2, 0.5)


def redrafted(document: Document, changed: float, chance: random.Random) -> Document:
    """With that share of its figures changed, labels reworded, and tables moved and dropped."""

    def edited(cell: Cell, table: Table) -> Cell:
        if cell.number and chance.random() < changed:
            value = cell.number.value + cell.number.step * chance.randint(1, 99)
            return replace(cell, number=replace(cell.number, value=value))
        if cell.column < table.header_cols and chance.random() < 0.05:
            return replace(cell, text=f"{cell.text} and other")
        return cell

    tables = [replace(it, cells=[edited(c, it) for c in it.cells]) for it in document.tables]
    chance.shuffle(tables)
    return replace(document, tables=tables[len(tables) // 10 :])


def are_joined(old: Sketch, new: Sketch) -> bool:
    return bool(set(old.keys) & set(new.keys) and likeness(old, new))


def figures_in(table: Table) -> int:
    return sum(bool(it.number and it.number.value) for it in table.cells)


def score(documents: Iterable[Document]) -> None:
    made: dict[tuple[str, float], Counter[bool]] = defaultdict(Counter)
    sketches: dict[str, Sketch] = {}
    for document in documents:
        chance = random.Random(document.source)
        tables = [it for it in document.tables if figures_in(it) >= 6]
        if not tables:
            continue
        alone = [Document("", [it]) for it in chance.sample(tables, min(3, len(tables)))]
        for kind, original in (("report", document), *(("table", it) for it in alone)):
            sketch = sketch_of(original)
            sketches.setdefault(document.source, sketch)
            for changed in CHANGED:
                draft = sketch_of(redrafted(original, changed, chance))
                made[kind, changed][are_joined(sketch, draft)] += 1
    for (kind, changed), joined in sorted(made.items()):
        print(f"{kind}, {changed:.0%} changed: {joined[True]} of {joined.total()} joined")
    pairs = list(combinations(sketches, 2))
    wrong = [
        (one, other)
        for one, other in pairs
        if are_joined(sketches[one], sketches[other]) or are_joined(sketches[other], sketches[one])
    ]
    print(f"Different reports: {len(wrong)} of {len(pairs):,} pairs joined", *wrong, sep="\n  ")


def documents_at(paths: Iterable[str]) -> Iterator[Document]:
    for path in paths:
        yield from read(Path(path), ReadOptions())


if __name__ == "__main__":
    score(documents_at(sys.argv[1:]))
