"""Compare the formula network with the paper's baselines, with its own parts, and with arithmetic.

    python benchmarks/network.py DATA_FOLDER SCORERS_FOLDER WORK_FOLDER REPORTS [--epochs N]

REPORTS is the folder of the `structure` reports of reports.tsv. Each ablation is trained on half of
the shipped weights' tables for the same few epochs. WORK_FOLDER keeps them, so a run can go on.
"""

import argparse
import pickle
import runpy
import sys
from collections import Counter
from collections.abc import Callable, Iterator
from dataclasses import asdict
from functools import partial
from pathlib import Path

import numpy as np
from formulas import SETS, with_labelled_kinds
from retrieval import Retrieval

from crossfoot.core.documents import Table
from crossfoot.core.formulas import RELATIONS, Formula, Operand
from crossfoot.core.refs import from_ref
from crossfoot.ingest.interchange.writer import write_file
from crossfoot.ingest.labels import read_labels
from crossfoot.ingest.options import ReadOptions
from crossfoot.ingest.reading import read
from crossfoot.model.formulas.network.candidates import Query, ResultType
from crossfoot.model.formulas.network.chain import likeliest
from crossfoot.model.formulas.network.inference import Inference, PairScores
from crossfoot.model.formulas.network.weights import SHIPPED, Network
from crossfoot.model.formulas.priors.structure import FittedStructure, StructureSource
from crossfoot.model.formulas.recognise import report
from crossfoot.model.formulas.search.decoding import decode
from crossfoot.model.formulas.table.frames import Frame, make_frames
from crossfoot.model.formulas.training.examples import Example
from crossfoot.model.formulas.training.export import write_weights
from crossfoot.model.formulas.training.fitting import Plan, fit
from crossfoot.model.formulas.training.forests.structure import Teacher
from crossfoot.model.formulas.training.tafor import Design
from crossfoot.model.formulas.training.targets import places_of, query_for
from crossfoot.output import terminal
from crossfoot.pipeline.inputs import list_files
from crossfoot.pipeline.reading import Reading
from crossfoot.pipeline.stages import Options
from crossfoot.pipeline.training import GENERATED, gather_examples

TRAINING_SETS = runpy.run_path(str(Path(__file__).parents[1] / "scripts" / "fit_forests.py"))[
    "SETS"
]
Method = Callable[[Table], list[Formula]]

PAPER = {"graph": False, "cues": False, "scan": False}
DESIGNS = {
    "TAFOR": Design(**PAPER),
    "TAFOR without text": Design(text=False, **PAPER),
    "TAFOR without vision": Design(vision=False, **PAPER),
    "TAFOR with the graph network": Design(cues=False, scan=False),
    "TAFOR with cues and the scan": Design(graph=False),
    "TAFOR with all three": Design(),
}


def cell_by_cell(network: Network, table: Table) -> list[Formula]:
    """As the paper decodes: each detected cell takes the likeliest label of each of its pairs."""
    if not (frames := make_frames(table, blind=True)):
        return []
    inference = Inference(network, frames)
    queries = [
        Query(frame.down, line, lane, ResultType(kind))
        for frame, chances in zip(frames, inference.cells, strict=True)
        for line, lane, kind in np.argwhere(chances > 0.5).tolist()
    ]
    return [formula_of(it, frames[not it.query.down]) for it in inference.answers(queries)]


def formula_of(answer: PairScores, frame: Frame) -> Formula:
    query, cells = answer.query, frame.figures.cell
    name = query.kind.name.lower().removeprefix("leading_")
    if query.kind.is_rate:
        labelled = [(answer.labels[:, label].argmax(), label) for label in (1, 2)]
    elif query.kind.is_sum:
        steps = np.exp(answer.labels).tolist()
        chances = likeliest(range(len(steps)), steps, is_cut=False)
        terms = max(chances, key=chances.get, default=())
        labelled = [(at, 1 + (sign < 0)) for at, sign in terms]
    else:
        labelled = [(at, label) for at, label in enumerate(answer.labels.argmax(axis=1)) if label]
    operands = tuple(
        Operand(RELATIONS[name][label - 1], cell.ref)
        for at, label in labelled
        if (cell := cells[answer.lines[at], answer.lanes[at]])
    )
    return Formula(cells[query.line, query.lane].ref, name, operands, 1.0, "unchecked")


def line_by_line(
    source: StructureSource, network: Network | None, blind: bool, table: Table
) -> list[Formula]:
    frames = make_frames(table, blind)
    report(table, decode(frames, source, network) if frames else [])
    return table.formulas


def training_examples(data: Path, reports: Path, work: Path) -> list[Example]:
    if not (kept := work / "examples.pickle").exists():
        files = list_files([*(data / f"{name}.jsonl.gz" for name in TRAINING_SETS), reports])
        reading = Reading(Options(tables_only=True, blind=True))
        kept.write_bytes(pickle.dumps(gather_examples(files, reading, GENERATED, seed=0)))
    return pickle.loads(kept.read_bytes())


def trained(examples: list[Example], plan: Plan, work: Path) -> Path:
    parts = "-".join(name for name, is_used in asdict(plan.design).items() if is_used)
    if not (path := work / f"{parts}-{plan.epochs}-{plan.seed}.weights").exists():
        write_weights(fit(examples, plan, path.with_suffix(".checkpoint"), terminal), path, {})
    return path


def methods(examples: list[Example], work: Path, epochs: int) -> Iterator[tuple[str, bool, Method]]:
    """Each with its name, and whether it is blind."""
    networks = {
        name: Network(trained(examples[::2], Plan(epochs, design=design), work))
        for name, design in DESIGNS.items()
    }
    known = Retrieval([example for example in examples if example.source != "generated"])
    tafor = partial(cell_by_cell, networks["TAFOR"])
    yield "HHM", True, lambda table: known.hard(table) or []
    yield "HSM", True, known.soft
    yield "HHM with TAFOR", True, lambda t: tafor(t) if known.hard(t) is None else known.hard(t)
    for name, network in networks.items():
        yield name, True, partial(cell_by_cell, network)
    shipped, unlearnt = Network(SHIPPED), partial(Teacher, labels=[], fitted=False)
    yield "The shipped network alone", True, partial(cell_by_cell, shipped)
    for name, source, network, blind in [
        ("The trees alone", FittedStructure, None, True),
        ("The network and the trees", FittedStructure, shipped, True),
        ("Arithmetic alone", unlearnt, None, False),
        ("Arithmetic and the trees", FittedStructure, None, False),
        ("Arithmetic and the network", unlearnt, shipped, False),
        ("Everything", FittedStructure, shipped, False),
    ]:
        yield name, blind, partial(line_by_line, source, network, blind)


def f1_of(method: Method, gold: Path, blind: bool, work: Path) -> float:
    import score_formulas

    stripped, found = work / "stripped.jsonl", work / "found.jsonl"
    score_formulas.strip(gold, stripped, blind)
    documents = list(read(stripped, ReadOptions(blind=blind)))
    for table in (table for document in documents for table in document.tables):
        table.formulas = method(table)
    write_file(documents, found)
    return score_formulas.score(gold, with_labelled_kinds(found))["formula"]["f1"]


def coverage(gold: Path) -> dict[str, float]:
    """The share of labelled formulas whose operands are all among each choice of candidates."""
    tables = [table for document in read(gold, ReadOptions()) for table in document.tables]
    counts, total = Counter(), 0
    for table, labels in zip(tables, read_labels(gold, tables), strict=True):
        frames = make_frames(table, blind=True)
        places = places_of(frames[0]) if frames else {}
        for formula in labels.formulas:
            row, column = from_ref(formula.cell)
            operands = [from_ref(operand.cell) for operand in formula.operands]
            off = max(min(abs(at[0] - row), abs(at[1] - column)) for at in operands)
            total += 1
            counts["Own row and column"] += off == 0
            counts["The paper's"] += off <= 1
            counts["Ours"] += formula.cell in places and query_for(formula, places) is not None
    return {name: count / total for name, count in counts.items()}


def print_row(*cells: object) -> None:
    print("|", " | ".join(f"{it:.3f}" if isinstance(it, float) else it for it in cells), "|")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    for name in ("data", "scorers", "work", "reports"):
        parser.add_argument(name, type=Path)
    parser.add_argument("--epochs", type=int, default=4)
    args = parser.parse_args()
    sys.path.insert(0, str(args.scorers))
    args.work.mkdir(parents=True, exist_ok=True)
    golds = [args.data / "formulas" / f"dev-{name}.jsonl.gz" for name in SETS]
    print_row("Method", "Reads values", *SETS)
    examples = training_examples(args.data / "formulas", args.reports, args.work)
    for name, blind, method in methods(examples, args.work, args.epochs):
        scores = [f1_of(method, gold, blind, args.work) for gold in golds]
        print_row(name, "no" if blind else "yes", *scores)
    print_row("Candidates", *SETS)
    covered = [coverage(gold) for gold in golds]
    for name in covered[0]:
        print_row(name, *(shares[name] for shares in covered))


if __name__ == "__main__":
    main()
