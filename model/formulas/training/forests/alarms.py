"""The forest `alarms`, which tells planted misprints from formulas that fail as published."""

import random
import re
from dataclasses import replace
from pathlib import Path

from crossfoot.core.documents import Cell, Table
from crossfoot.model.formulas.findings.alarms import cause_features, causes_of
from crossfoot.model.formulas.network.weights import SHIPPED, Network
from crossfoot.model.formulas.priors.structure import FittedStructure
from crossfoot.model.formulas.search.decoding import decode
from crossfoot.model.formulas.search.hypotheses import Hypothesis
from crossfoot.model.formulas.table.frames import make_frames
from crossfoot.model.formulas.training.forests.boosting import SURE, FoldedTable, Rows, fit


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


def plant(
    table: Table, hypotheses: list[Hypothesis], rng: random.Random
) -> tuple[Table, Cell] | None:
    """A copy of the table with one figure of a sure formula changed beyond rounding."""
    sure = [c for c in hypotheses if c.verdict == "holds" and c.support.log_odds > SURE]
    for _ in range(20 if sure else 0):
        hypothesis = rng.choice(sure)
        cell = rng.choice(hypothesis.cells)
        if (number := cell.number) is None:
            continue
        digits = re.sub(r"\D", "", f"{number.value:f}").lstrip("0") or "0"
        value = int(misprint(digits, rng)) * number.step * (-1 if number.value < 0 else 1)
        if (
            cell is hypothesis.cell
            and hypothesis.type == "sum"
            and len(hypothesis.operands) > 2
            and rng.random() < 0.25
        ):
            left_out = rng.choice(hypothesis.operands)[1].number
            value = number.value - (left_out.value if left_out else 0)
        if len(digits) > 1 and abs(value - number.value) > 5 * number.step:
            planted = replace(cell, number=replace(number, value=value))
            return replace(table, cells=[planted if c is cell else c for c in table.cells]), planted
    return None


def fit_alarms(examples: list[FoldedTable], folder: Path) -> None:
    rng = random.Random(0)
    rows, network = Rows(), Network(SHIPPED)
    for example in examples:
        if not (frames := make_frames(example.table, blind=False)):
            continue
        hypotheses = decode(frames, FittedStructure, network)
        for features in cause_features(example.table, hypotheses, causes_of(hypotheses)):
            rows.add(features, False, example.fold)
        if example.generated:
            continue
        failed = {hypothesis.cell.ref for hypothesis in hypotheses if hypothesis.verdict == "fails"}
        if planted := plant(example.table, hypotheses, rng):
            table, cell = planted
            after = decode(make_frames(table, blind=False) or frames, FittedStructure, network)
            causes = [
                cause
                for cause in causes_of(after)
                if any(
                    c.cell.ref not in failed and any(x is cell for x in c.cells)
                    for c in cause.hypotheses
                )
            ]
            for features in cause_features(table, after, causes):
                rows.add(features, True, example.fold)
    fit(folder / "alarms.json", rows, trees=200, leaves=14)
