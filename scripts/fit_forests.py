"""Fit the three small forests of model/formulas/, and write them there as JSON.

python scripts/fit_forests.py DATA/formulas REPORTS.jsonl [--only structure|alarms]

REPORTS.jsonl is `extract --tables-only` of the `train` reports in benchmarks/reports.tsv.
"""

import argparse
import random
import zlib
from collections.abc import Iterator
from pathlib import Path

from crossfoot.ingest.interchange.reader import read_interchange
from crossfoot.ingest.labels import read_labels
from crossfoot.ingest.options import ReadOptions
from crossfoot.ingest.reading import read
from crossfoot.ingest.structure.interpret import interpret
from crossfoot.model.formulas.training.forests.alarms import fit_alarms
from crossfoot.model.formulas.training.forests.boosting import FOLDS, FoldedTable
from crossfoot.model.formulas.training.forests.structure import fit_structure
from crossfoot.model.formulas.training.generated.reports import report_table
from crossfoot.model.formulas.training.generated.results import result_table

# Only sets whose terms allow it, each with the number of tables to take.
SETS = {
    "train-sec": 500,
    "train-mdna": 60,
    "unlabelled-sec": 1400,
    "unlabelled-tatqa": 560,
    "unlabelled-aitqa": 120,
    "unlabelled-tableeval": 490,
    "unlabelled-hitab": 900,
}
# HiTab and TableEval have too many errors of their own to show what a false alarm looks like.
ALARM_SETS = {"unlabelled-sec": 500, "unlabelled-tatqa": 200, "unlabelled-aitqa": 100}
ROOT = Path(__file__).parent.parent
OUT = ROOT / "model" / "formulas"
FAULTS = ROOT / "benchmarks" / "faults.tsv"  # real errors in the reports, which are no false alarms
MOST_TABLES = 120  # of one report
GENERATED = 500
MOST_CELLS = 700


def read_reports(path: Path) -> Iterator[FoldedTable]:
    faults = {tuple(line.split("\t")[:2]) for line in FAULTS.read_text("utf-8").splitlines()}
    for document in read(path, ReadOptions()):
        tables = [
            it
            for it in document.tables
            if len(it.cells) <= MOST_CELLS and (document.source, str(it.page)) not in faults
        ]
        for table in random.Random(0).sample(tables, min(MOST_TABLES, len(tables))):
            yield FoldedTable(table, zlib.crc32(document.source.encode()) % FOLDS)


def invented_reports() -> Iterator[FoldedTable]:
    """Small, plain tables, as people type them and published reports seldom print them."""
    rng = random.Random(0)
    for count in range(GENERATED):
        table, _ = report_table(rng)
        interpret(table)
        yield FoldedTable(table, count % FOLDS)


def read_examples(folder: Path, sets: dict[str, int]) -> Iterator[FoldedTable]:
    for name, count in sets.items():
        path = folder / f"{name}.jsonl.gz"
        found = [(it.source, table) for it in read_interchange(path) for table in it.tables]
        stated = read_labels(path, [table for _, table in found])
        examples = [
            FoldedTable(table, zlib.crc32(source.encode()) % FOLDS, it.formulas if it else [])
            for (source, table), it in zip(found, stated, strict=True)
            if len(table.cells) <= MOST_CELLS
        ]
        for example in random.Random(0).sample(examples, min(count, len(examples))):
            for cell in example.table.cells:
                cell.parent = None  # as for any other file, the hierarchy is inferred
            interpret(example.table)
            yield example
    rng = random.Random(0)
    for count in range(GENERATED):
        table = result_table(rng)
        interpret(table)
        yield FoldedTable(table, count % FOLDS, generated=True)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("data", type=Path, help="the folder of train-*.jsonl.gz and unlabelled-*")
    parser.add_argument("reports", type=Path, help="the tables of published reports")
    parser.add_argument("--only", choices=["structure", "alarms"])
    args = parser.parse_args()
    if args.only != "alarms":
        examples = list(read_examples(args.data, SETS))
        fit_structure(examples[::4], OUT / "priors", fitted=False)
        fit_structure(examples, OUT / "priors", fitted=True)
    if args.only != "structure":
        examples = [*read_examples(args.data, ALARM_SETS), *invented_reports()]
        examples += read_reports(args.reports)
        fit_alarms(examples, OUT / "findings")


if __name__ == "__main__":
    main()
