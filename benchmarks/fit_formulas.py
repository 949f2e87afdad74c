"""Fit the three small forests in model/formulas/, and write them there as JSON.

    python benchmarks/fit_formulas.py DATA/formulas [--only structure|alarms]

`totals` and `parts` learn structure from the sums that arithmetic is sure of. `alarms` learns to
tell planted misprints from the formulas that fail in tables as they were published.
"""

import argparse
import gzip
import json
import random
import re
import zlib
from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass, field, replace
from pathlib import Path

import lightgbm
import numpy as np

from crossfoot.core.documents import Cell, Table
from crossfoot.core.refs import from_ref
from crossfoot.ingest.formats.interchange import read_interchange
from crossfoot.ingest.structure.interpret import interpret
from crossfoot.model.formulas import trees
from crossfoot.model.formulas.alarms import cause_features, causes_of
from crossfoot.model.formulas.claims import Claim
from crossfoot.model.formulas.cues import Cue
from crossfoot.model.formulas.decoding import decode
from crossfoot.model.formulas.frames import Frame, make_frames
from crossfoot.model.formulas.layout import candidate_sums, line_features
from crossfoot.model.formulas.lines import Heading
from crossfoot.model.formulas.network.weights import SHIPPED, Network
from crossfoot.model.formulas.outline import Outline, Proposal, Terms, View
from crossfoot.model.formulas.structure import FittedStructure
from crossfoot.model.formulas.sums import Reading, find_sums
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
OUT = Path(__file__).parent.parent / "model" / "formulas"
GENERATED = 500
MOST_CELLS = 700
SURE = 1.5  # log-odds from which a sum is taken as a label
FOLDS = 3


@dataclass
class Example:
    table: Table
    fold: int  # a document's tables share one
    labels: list[dict] = field(default_factory=list)
    generated: bool = False  # and so known to hold no sum


@dataclass
class Rows:
    features: list = field(default_factory=list)
    labels: list = field(default_factory=list)
    folds: list = field(default_factory=list)

    def add(self, features, label: bool, fold: int) -> None:
        self.features.append(np.asarray(features, dtype=np.float32))
        self.labels.append(label)
        self.folds.append(fold)


def read_examples(folder: Path) -> Iterator[Example]:
    for name, count in SETS.items():
        path = folder / f"{name}.jsonl.gz"
        with gzip.open(path, "rt", encoding="utf-8") as lines:
            labels = {
                t["id"]: t.get("formulas", []) for x in lines for t in json.loads(x)["tables"]
            }
        examples = [
            Example(table, zlib.crc32(document.source.encode()) % FOLDS, labels[table.id])
            for document in read_interchange(path)
            for table in document.tables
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
        yield Example(table, count % FOLDS, generated=True)


class Teacher:
    """Structure for labelling: a table's own labels, and otherwise the last round's forests."""

    def __init__(self, outline: Outline, labels: list[dict], fitted: bool) -> None:
        self._fitted = FittedStructure(outline) if fitted else None
        self._labelled = labelled_sums(outline, labels)
        named = [line.has(Cue.TOTAL | Cue.SUBTOTAL) for line in outline.frame.lines]
        plain = [(0.5 if name else 0.1) * (0.3 if outline.backwards else 1) for name in named]
        totals = self._fitted.totals if self._fitted else plain
        self.totals = [0.95 if i in self._labelled else max(p, 0.03) for i, p in enumerate(totals)]

    def propose(self, index: int, views: dict[View, list[int]]) -> list[Proposal]:
        if index in self._labelled:
            return [Proposal(self._labelled[index], 0.9)]
        return self._fitted.propose(index, views) if self._fitted else []


def labelled_sums(outline: Outline, labels: list[dict]) -> dict[int, Terms]:
    frame = outline.frame
    axis = 0 if frame.down else 1
    index_of = {line.position: index for index, line in enumerate(frame.lines)}
    sums: dict[int, dict[int, int]] = defaultdict(dict)
    for label in (label for label in labels if label["type"] == "sum"):
        total = from_ref(label["cell"])
        parts = [(from_ref(ref), 1) for ref in label["plus"]]
        parts += [(from_ref(ref), -1) for ref in label["minus"]]
        in_lane = all(at[1 - axis] == total[1 - axis] for at, _ in parts)
        on_side = all((at[axis] > total[axis]) == outline.backwards for at, _ in parts)
        if in_lane and on_side and all(at[axis] in index_of for at, _ in [(total, 0), *parts]):
            sums[index_of[total[axis]]] |= {index_of[at[axis]]: sign for at, sign in parts}
    return {i: tuple(sorted(t.items(), reverse=not outline.backwards)) for i, t in sums.items()}


def disguises(frame: Frame, totals: set[int], rng: random.Random) -> Iterator[Frame]:
    """The frame, and a copy as another house style or an unknown language would give it."""
    yield frame
    if not frame.down or not any(line.ruled or line.bold or line.indent for line in frame.lines):
        return
    changes = {
        "no rules": lambda line: replace(line, ruled=0.0, currency=0.0),
        "all rules": lambda line: replace(line, ruled=float(rng.random() < 0.9), currency=0.0),
        "no bold": lambda line: replace(line, bold=0.0, label_bold=False),
        "no indent": lambda line: replace(
            line,
            indent=0,
            parent=None,
            headings=tuple(Heading(heading.text, 0, False) for heading in line.headings),
        ),
        "foreign": lambda line: replace(
            line, cues=0, group_cues=0, label="?", words=tuple(word[::-1] for word in line.words)
        ),
    }
    chosen = rng.choice(
        [
            ["no rules"],
            ["no rules", "no bold", "no indent"],
            ["all rules"],
            ["all rules", "no indent"],
            ["all rules", "no bold", "no indent"],
            ["no indent"],
            ["foreign"],
        ]
    )
    lines = frame.lines
    for name in chosen:
        lines = [changes[name](line) for line in lines]
    if rng.random() < 0.15:
        lines = [
            replace(line, cues=0, label="", words=())
            if i in totals and line.has(Cue.TOTAL)
            else line
            for i, line in enumerate(lines)
        ]
    yield replace(frame, lines=lines)


def sure_sums(reading: Reading) -> dict[int, Terms | None]:
    """The main sums that hold in some lane, with None for those that may be chance."""
    lanes = np.arange(len(reading.ledger.frame.lanes))
    return {
        index: best.terms if best.log_odds > SURE else None
        for index, (best, *_) in reading.sums.items()
        if reading.ledger.fit(index, [best.terms], lanes).holds.any()
    }


def fit_structure(examples: list[Example], fitted: bool) -> None:
    rng = random.Random(0)
    passes = []
    for example in examples:
        for frame in make_frames(example.table, blind=False) or ():
            if len(frame.lines) > 2:
                readings = find_sums(frame, lambda o, e=example: Teacher(o, e.labels, fitted))
                if example.generated:
                    readings = [replace(reading, sums={}, closed={}) for reading in readings]
                sure = [sure_sums(reading) for reading in readings]
                passes += [
                    (seen, readings, side, sure[side], example.fold)
                    for seen in disguises(frame, set(sure[1]), rng)
                    for side in (0, 1)
                ]
    totals = Rows()
    for frame, readings, side, sure, fold in passes:
        for index, features in enumerate(line_features(frame, readings[side].backwards)):
            totals.add(features, index in sure, fold)
    heads = iter(fit("totals", totals, trees=160, leaves=28).tolist())
    parts = Rows()
    for frame, readings, side, sure, fold in passes:
        log_odds = [next(heads) for _ in frame.lines]
        for features, label in part_examples(frame, readings, side, sure, log_odds):
            parts.add(features, label, fold)
    fit("parts", parts, trees=200, leaves=28, cross_validate=False)


def part_examples(
    frame: Frame,
    readings: list[Reading],
    side: int,
    sure: dict[int, Terms | None],
    heads: list[float],
) -> Iterator[tuple[list[float], bool]]:
    """Replay a reading, and label what structure would have offered at each line."""
    reading = readings[side]
    outline = Outline(frame, reading.backwards)
    claimed = {line for terms in readings[0].closed.values() for line, _ in terms} if side else ()
    lanes = np.arange(len(frame.lanes))
    for index in outline.order():
        right = sure.get(index, ())
        offered = []
        if heads[index] > -4 and right is not None:
            offered = list(candidate_sums(outline, index, outline.views(index, 48), heads))
        if offered:
            trial = reading.ledger.fit(index, [terms for terms, _ in offered], lanes)
            undecided = (trial.holds | ~trial.tested).all(axis=1) & trial.tested.any(axis=1)
            undecided &= (bool(right) and right not in dict(offered)) or (not right and side == 1)
            for (terms, features), doubt in zip(offered, undecided, strict=True):
                if not doubt:
                    yield features, terms == right
        outline.advance(index, reading.closed.get(index, ()), claimed=index in claimed)


def misprint(digits: str, rng: random.Random) -> str:
    at = rng.randrange(len(digits))
    return rng.choice(
        [
            digits[: at - 1] + digits[at] + digits[at - 1] + digits[at + 1 :] if at else digits,
            digits[:at] + rng.choice("0123456789") + digits[at + 1 :],
            "".join(rng.choices("0123456789", k=len(digits))),
            str(round(int(digits) * rng.gauss(1, 0.05))),  # last draft's figure
            rng.choice([digits[:at] + digits[at + 1 :] or "0", digits + "0", "-" + digits]),
        ]
    )


def plant(table: Table, claims: list[Claim], rng: random.Random) -> tuple[Table, Cell] | None:
    """A copy of the table with one figure of a sure formula changed beyond rounding."""
    sure = [c for c in claims if c.verdict == "holds" and c.support.log_odds > SURE]
    for _ in range(20 if sure else 0):
        claim = rng.choice(sure)
        cell = rng.choice(claim.cells)
        number = cell.number
        digits = re.sub(r"\D", "", f"{number.value:f}").lstrip("0") or "0"
        value = int(misprint(digits, rng)) * number.step * (-1 if number.value < 0 else 1)
        if (
            cell is claim.cell
            and claim.type == "sum"
            and len(claim.operands) > 2
            and rng.random() < 0.25
        ):
            value = number.value - rng.choice(claim.operands)[1].number.value  # a part left out
        if len(digits) > 1 and abs(value - number.value) > 5 * number.step:
            planted = replace(cell, number=replace(number, value=value))
            return replace(table, cells=[planted if c is cell else c for c in table.cells]), planted
    return None


def fit_alarms(examples: list[Example]) -> None:
    rng = random.Random(0)
    rows, network = Rows(), Network(SHIPPED)
    for example in examples:
        if not (frames := make_frames(example.table, blind=False)):
            continue
        claims = decode(frames, FittedStructure, network)
        for features in cause_features(example.table, claims, causes_of(claims)):
            rows.add(features, False, example.fold)
        if example.generated:
            continue
        failed = {claim.cell.ref for claim in claims if claim.verdict == "fails"}
        if planted := plant(example.table, claims, rng):
            table, cell = planted
            after = decode(make_frames(table, blind=False), FittedStructure, network)
            causes = [
                cause
                for cause in causes_of(after)
                if any(
                    c.cell.ref not in failed and any(x is cell for x in c.cells)
                    for c in cause.claims
                )
            ]
            for features in cause_features(table, after, causes):
                rows.add(features, True, example.fold)
    fit("alarms", rows, trees=200, leaves=14)


def fit(name: str, rows: Rows, trees: int, leaves: int, cross_validate: bool = True) -> np.ndarray:
    """Fit and write a forest. Returns each row's log-odds from one that didn't see its fold."""
    x, y, folds = np.array(rows.features), np.array(rows.labels), np.array(rows.folds)
    settings = {
        "objective": "binary", "num_leaves": leaves, "max_depth": 7, "learning_rate": 0.09,
        "min_data_in_leaf": 25, "lambda_l2": 5, "feature_fraction": 0.4, "max_bin": 31,
        "num_threads": 1, "seed": 0, "deterministic": True, "force_row_wise": True, "verbose": -1,
    }  # fmt: skip
    held_out = np.zeros(len(y))
    for fold in range(FOLDS if cross_validate else 0):
        model = lightgbm.train(
            settings, lightgbm.Dataset(x[folds != fold], y[folds != fold]), trees
        )
        held_out[folds == fold] = model.predict(x[folds == fold], raw_score=True)
    for cut in (0, 1, 2) if cross_validate else ():
        right, wrong = (held_out[y] > cut).sum(), (held_out[~y] > cut).sum()
        print(f"{name}, held out, log-odds > {cut}: {right} of {y.sum()} found, {wrong} false")
    write(name, lightgbm.train(settings, lightgbm.Dataset(x, y), trees), settings["max_depth"])
    return held_out


def write(name: str, model: lightgbm.Booster, depth: int) -> None:
    nodes = [tree["tree_structure"] for tree in model.dump_model()["tree_info"]]
    stored = {
        "width": model.num_feature(),
        "depth": depth,
        "roots": list(range(len(nodes))),
        "feature": [],
        "number": [],
        "left": [],
    }
    for node in nodes:  # grows as it goes, breadth first
        splits = "split_feature" in node
        stored["feature"].append(node["split_feature"] if splits else -1)
        stored["number"].append(
            round(node["threshold"] + 1e-4 if splits else node["leaf_value"], 4)
        )
        stored["left"].append(len(nodes) if splits else 0)
        nodes += [node["left_child"], node["right_child"]] if splits else []
    (OUT / f"{name}.json").write_text(json.dumps(stored, separators=(",", ":")) + "\n")
    trees.forest.cache_clear()


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("data", type=Path, help="the folder of train-*.jsonl.gz and unlabelled-*")
    parser.add_argument("--only", choices=["structure", "alarms"])
    args = parser.parse_args()
    examples = list(read_examples(args.data))
    if args.only != "alarms":
        fit_structure(examples[::4], fitted=False)
        fit_structure(examples, fitted=True)
    if args.only != "structure":
        fit_alarms(examples)


if __name__ == "__main__":
    main()
