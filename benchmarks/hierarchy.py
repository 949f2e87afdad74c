"""Measures the header hierarchy against HiTab's trees, and the header counts against stated ones.

python benchmarks/hierarchy.py DATA_FOLDER
"""

import argparse
import zlib
from collections import Counter
from collections.abc import Callable
from copy import deepcopy
from pathlib import Path

from crossfoot.core.documents import Table
from crossfoot.ingest.interchange.reader import read_interchange
from crossfoot.ingest.structure.interpret import interpret

METHODS: dict[str, Callable[[Table], None]] = {
    "no hierarchy": lambda table: None,
    "crossfoot, blind": lambda table: interpret(table, blind=True),
    "crossfoot": interpret,
}


def read_tables(path: Path) -> list[Table]:
    return [table for document in read_interchange(path) for table in document.tables]


def score_parents(tables: list[Table], method: Callable[[Table], None]) -> list[float]:
    """Accuracy on all, row and column headers; edges' precision and recall; exact tables."""
    counts: Counter[str] = Counter()
    for gold in tables:
        table = deepcopy(gold)
        for cell in table.cells:
            cell.parent = None
        method(table)
        exact = True
        for cell, truth in zip(table.cells, gold.cells, strict=True):
            right = cell.parent == truth.parent
            counts["every edge"] += truth.parent is not None
            if gold.is_header(truth):
                axis = "column" if truth.row < gold.header_rows else "row"
                counts.update({axis: 1, f"right {axis}": right})
                counts.update(found=bool(cell.parent), true=bool(truth.parent))
                counts["right edge"] += right and bool(cell.parent)
                exact &= right
        counts["exact"] += exact
    return [
        (counts["right row"] + counts["right column"]) / (counts["row"] + counts["column"]),
        counts["right row"] / counts["row"],
        counts["right column"] / counts["column"],
        counts["right edge"] / max(counts["found"], 1),
        counts["right edge"] / counts["true"],
        counts["right edge"] / counts["every edge"],
        counts["exact"] / len(tables),
    ]


def score_counts(tables: list[Table]) -> list[float]:
    """How often the header rows, then columns, are as stated: if always 1, and if inferred."""
    right = [0, 0, 0, 0]
    for gold in tables:
        table = Table(deepcopy(gold.cells))
        interpret(table)
        right[0] += gold.header_rows == 1
        right[1] += gold.header_rows == table.header_rows
        right[2] += gold.header_cols == 1
        right[3] += gold.header_cols == table.header_cols
    return [count / len(tables) for count in right]


def print_heading(names: str) -> None:
    print(f"\n| {names} |\n|{' --- |' * (names.count('|') + 1)}")


def print_row(name: str, tables: list[Table], scores: list[float]) -> None:
    print(f"| {name} | {len(tables)} | {' | '.join(f'{score:.3f}' for score in scores)} |")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data", type=Path, help="the folder that holds formulas/ and evidence/")
    data = parser.parse_args().data

    tables = read_tables(data / "formulas" / "hierarchy-hitab.jsonl.gz")
    print_heading(
        "Method | Tables | Accuracy | Row headers | Column headers "
        "| Precision | Recall | Recall with body cells | Exact tables"
    )
    for name, method in METHODS.items():
        print_row(name, tables, score_parents(tables, method))
    for half in (0, 1):
        part = [table for table in tables if zlib.crc32(table.id.encode()) % 2 == half]
        print_row(f"crossfoot, half {half + 1}", part, score_parents(part, interpret))

    print_heading("Set | Tables | Rows: always 1 | Rows | Columns: always 1 | Columns")
    for path in [*sorted(data.glob("*/dev-*.jsonl.gz")), *data.glob("*/hierarchy-*.jsonl.gz")]:
        if stated := [table for table in read_tables(path) if table.headers_stated]:
            print_row(path.name.removesuffix(".jsonl.gz"), stated, score_counts(stated))


if __name__ == "__main__":
    main()
