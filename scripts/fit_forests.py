"""Fit the small forests of model/formulas/ and the network's share, and write them there as JSON.

python scripts/fit_forests.py DATA/formulas STRUCTURE.jsonl ALARMS.jsonl [--only STEP ...]

The two files are `extract --tables-only` of the reports of those names in benchmarks/reports.tsv.
The steps after `rates` need the network to be trained already.
"""

import argparse
import random
import zlib
from collections.abc import Iterator
from functools import cache
from pathlib import Path

from crossfoot.core.labels import Labels
from crossfoot.ingest.interchange.reader import read_interchange
from crossfoot.ingest.labels import read_labels
from crossfoot.ingest.options import ReadOptions
from crossfoot.ingest.reading import read
from crossfoot.ingest.structure.interpret import interpret
from crossfoot.model.formulas.findings.elsewhere import Elsewhere
from crossfoot.model.formulas.recognise import recognise
from crossfoot.model.formulas.training.forests.alarms import fit_alarms
from crossfoot.model.formulas.training.forests.boosting import FOLDS, FoldedTable
from crossfoot.model.formulas.training.forests.calibration import fit_confidence, fit_mixture
from crossfoot.model.formulas.training.forests.rates import fit_rates
from crossfoot.model.formulas.training.forests.structure import fit_structure
from crossfoot.model.formulas.training.generated.figures import fill_in
from crossfoot.model.formulas.training.generated.reports import report_table
from crossfoot.model.formulas.training.generated.results import add_improvements, result_table

# Only sets whose terms allow it, each with the number of tables to take.
LABELLED = {"train-sec": 500, "train-mdna": 60}
SETS = LABELLED | {
    "unlabelled-sec": 1400,
    "unlabelled-tatqa": 560,
    "unlabelled-aitqa": 120,
    "unlabelled-tableeval": 490,
    "unlabelled-hitab": 900,
}
ROOT = Path(__file__).parent.parent
PRIORS, FINDINGS = (ROOT / "model" / "formulas" / it for it in ("priors", "findings"))
FAULTS = ROOT / "benchmarks" / "faults.tsv"  # real errors in the reports, which are no false alarms
GENERATED = 500
MOST_CELLS = 700


def read_reports(path: Path, most_tables: int, in_context: bool = False) -> Iterator[FoldedTable]:
    faults = {tuple(line.split("\t")[:2]) for line in FAULTS.read_text("utf-8").splitlines()}
    for document in read(path, ReadOptions()):
        tables = [
            it
            for it in document.tables
            if len(it.cells) <= MOST_CELLS and (document.source, str(it.page)) not in faults
        ]
        for table in (context := document.tables if in_context else []):
            recognise(table)
        fold, elsewhere = zlib.crc32(document.source.encode()) % FOLDS, Elsewhere.among(context)
        for table in random.Random(0).sample(tables, min(most_tables, len(tables))):
            yield FoldedTable(table, fold, elsewhere=elsewhere.seen_from(table))


def read_examples(folder: Path, sets: dict[str, int]) -> Iterator[FoldedTable]:
    for name, count in sets.items():
        path = folder / f"{name}.jsonl.gz"
        found = [(it.source, table) for it in read_interchange(path) for table in it.tables]
        stated = (it or Labels() for it in read_labels(path, [table for _, table in found]))
        examples = [
            FoldedTable(table, zlib.crc32(source.encode()) % FOLDS, it.formulas, it.ignored)
            for (source, table), it in zip(found, stated, strict=True)
            if len(table.cells) <= MOST_CELLS
        ]
        for example in random.Random(0).sample(examples, min(count, len(examples))):
            for cell in example.table.cells:
                cell.parent = None  # as for any other file, the hierarchy is inferred
            interpret(example.table)
            yield example


def invented_reports(count: int) -> Iterator[FoldedTable]:
    """Small, plain tables, as people type them and published reports seldom print them."""
    rng = random.Random(1)  # not the network's
    for number in range(count):
        table, labels = report_table(rng)
        fill_in(table, labels, rng)
        interpret(table)
        yield FoldedTable(table, number % FOLDS, labels.formulas)


def invented_results(improvements: bool = False) -> Iterator[FoldedTable]:
    rng = random.Random(improvements)
    for number in range(GENERATED):
        table = result_table(rng)
        if improvements and table.row_count > 2:
            add_improvements(table, rng)
        interpret(table)
        yield FoldedTable(table, number % FOLDS, generated=True)


def main() -> None:
    @cache
    def known() -> list[FoldedTable]:
        reports = read_reports(args.structure, most_tables=30)
        return [*read_examples(args.data, SETS), *invented_results(), *reports]

    @cache
    def held_out() -> list[FoldedTable]:
        """The alarms must learn how far the priors can be trusted on tables that are new."""
        return list(read_reports(args.alarms, most_tables=120, in_context=True))

    steps = {
        "structure": lambda: fit_structure(known(), PRIORS),
        "rates": lambda: fit_rates([*known(), *invented_reports(2 * GENERATED)], PRIORS),
        "mixture": lambda: fit_mixture(held_out()[::8], PRIORS),
        "confidence": lambda: fit_confidence(list(read_examples(args.data, LABELLED)), FINDINGS),
        "alarms": lambda: fit_alarms(
            [
                *held_out(),
                *invented_results(),
                *invented_results(True),
                *invented_reports(GENERATED),
            ],
            FINDINGS,
        ),
    }
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("data", type=Path, help="the folder of train-*.jsonl.gz and unlabelled-*")
    parser.add_argument("structure", type=Path, help="tables of reports, to fit the priors on")
    parser.add_argument("alarms", type=Path, help="tables of other issuers' reports")
    parser.add_argument("--only", nargs="+", choices=list(steps), default=list(steps))
    args = parser.parse_args()
    for step in args.only:
        steps[step]()


if __name__ == "__main__":
    main()
