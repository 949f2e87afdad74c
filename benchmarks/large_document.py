"""Storing, reading back and removing one large sheet, on a server with a small heap.

    python benchmarks/large_document.py [--cells 1000000] [--heap 1024]

Each row ends with its total. The sheet is built with those formulas, so only the store is timed.
"""

import argparse
import random
from decimal import Decimal
from unittest import mock

from temporary_store import seconds_of, temporary_store

from crossfoot.core.documents import Cell, Document, Table
from crossfoot.core.formulas import Formula, Operand
from crossfoot.core.numbers import Number
from crossfoot.graph.records import documents
from crossfoot.graph.schema import ids, versioning
from crossfoot.graph.server import process

COLUMNS = 20
PATH = "/sheet.csv"


def sheet(size: int) -> Document:
    rng = random.Random(0)
    cells, formulas = [Cell(0, it, f"Branch {it}") for it in range(COLUMNS)], []
    for row in range(1, size // COLUMNS):
        figures = [rng.randrange(100, 90_000) for _ in range(COLUMNS - 2)]
        *parts, total = (
            Cell(row, column, str(it), number=Number(Decimal(it)))
            for column, it in enumerate([*figures, sum(figures)], start=1)
        )
        cells += [Cell(row, 0, f"Account {row}"), *parts, total]
        operands = tuple(Operand("plus", it.ref) for it in parts)
        formulas.append(Formula(total.ref, "sum", operands, 1.0, "holds"))
    return Document("sheet.csv", [Table(cells, "sheet.csv#1", 1, 1, formulas=formulas)], sha256="0")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("--cells", type=int, default=1_000_000)
    parser.add_argument("--heap", type=int, default=1024, metavar="MB")
    options = parser.parse_args()
    document = sheet(options.cells)
    name = ids.document_id(PATH, document.source, 1)
    small_heap = mock.patch.object(process, "_heap_megabytes", lambda: options.heap)
    with small_heap, temporary_store() as (database, _):

        def read_back() -> None:
            stored = database.read(lambda it: documents.read_document(it, name))
            if stored != document:
                raise SystemExit("The document came back otherwise.")

        versioning.set_up(database)
        for step, work in {
            "storing": lambda: documents.store(database, name, PATH, document),
            "reading back": read_back,
            "removing": lambda: documents.remove(database, name),
        }.items():
            print(f"{step}: {seconds_of(work):.0f} s", flush=True)
        print(f"{database.rows('backup/size').records[0]['count'] - 1} nodes and edges are left.")


if __name__ == "__main__":
    main()
