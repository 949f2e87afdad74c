"""Measure what the graph layer adds to the network, over three seeds.

    python benchmarks/graph_layer.py DATA_FOLDER SCORERS_FOLDER WORK_FOLDER REPORTS HELD_OUT.jsonl

REPORTS is the folder of the `structure` reports of reports.tsv. HELD_OUT.jsonl is `extract` of
reports that no network has learnt from. WORK_FOLDER keeps the networks, so that a run can go on.
"""

import argparse
import json
import os
import random
import sys
from functools import partial
from pathlib import Path
from statistics import fmean

from formulas import Bench
from network import cell_by_cell, f1_of, print_row, trained, training_examples

from crossfoot.core.documents import Document
from crossfoot.ingest.interchange.writer import write_file
from crossfoot.ingest.options import ReadOptions
from crossfoot.ingest.reading import read
from crossfoot.model.formulas.network.weights import VARIABLE, Network
from crossfoot.model.formulas.training.examples import labelled
from crossfoot.model.formulas.training.fitting import Plan
from crossfoot.model.formulas.training.tafor import Design

SEEDS = (0, 1, 2)
EPOCHS = 4
TABLES, MOST_CELLS = 1500, 500


def labelled_by_arithmetic(held_out: Path, path: Path) -> Path:
    """Some tables, labelled as for training: cells that arithmetic is unsure of are ignored."""
    tables = [it for document in read(held_out, ReadOptions()) for it in document.tables]
    tables = [it for it in tables if len(it.cells) <= MOST_CELLS]
    some = random.Random(0).sample(tables, min(TABLES, len(tables)))
    examples = [it for table in some if (it := labelled(table, None, held_out.name))]
    for it in examples:
        it.table.formulas, it.table.findings, it.table.queries = it.labels.formulas, [], []
    write_file([Document(held_out.name, [it.table for it in examples])], path)
    gold = json.loads(path.read_text("utf-8"))
    for table, example in zip(gold["tables"], examples, strict=True):
        for cell in table["cells"]:
            cell["ignore"] = cell["ref"] in example.labels.ignored
    path.write_text(json.dumps(gold) + "\n", "utf-8")
    return path


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    for name in ("data", "scorers", "work", "reports", "held_out"):
        parser.add_argument(name, type=Path)
    args = parser.parse_args()
    sys.path.insert(0, str(args.scorers))
    args.work.mkdir(parents=True, exist_ok=True)
    examples = training_examples(args.data / "formulas", args.reports, args.work)[::2]
    weights = {
        (graph, seed): trained(examples, Plan(EPOCHS, seed, design=Design(graph=graph)), args.work)
        for seed in SEEDS
        for graph in (True, False)
    }
    bench = Bench(args.data, args.scorers, args.work)
    golds = [labelled_by_arithmetic(args.held_out, args.work / "gold.jsonl")]
    golds += [args.data / "formulas" / f"dev-{name}.jsonl.gz" for name in ("sec", "mdna")]
    planted, key = args.work / "planted.jsonl", args.work / "key.json"
    bench.tool("plant_hard_errors", "plant", args.held_out, planted, key)

    def scores(path: Path) -> list[float]:
        method = partial(cell_by_cell, Network(path))
        blind = [f1_of(method, gold, True, args.work) for gold in golds]
        os.environ[VARIABLE] = str(path)
        scored = bench.tool("plant_hard_errors", "score", key, bench.extract([planted]), "--json")
        return [*blind, *(json.loads(scored)["all"][it] / 100 for it in ("caught", "silent"))]

    print_row("Graph layer", "Seed", "Reports", "sec", "mdna", "Caught", "Silent")
    for graph in (True, False):
        rows = [scores(weights[graph, seed]) for seed in SEEDS]
        means = [fmean(column) for column in zip(*rows, strict=True)]
        for name, row in zip([*map(str, SEEDS), "Mean"], [*rows, means], strict=True):
            print_row("with" if graph else "without", name, *row)


if __name__ == "__main__":
    main()
