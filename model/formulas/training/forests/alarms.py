"""The forest `alarms`, which tells planted errors from formulas that fail as published."""

import random
from collections.abc import Iterator
from dataclasses import dataclass
from itertools import islice
from pathlib import Path

from crossfoot.core.documents import Table
from crossfoot.model.formulas.findings.alarms import causes_of
from crossfoot.model.formulas.findings.causes import Cause
from crossfoot.model.formulas.findings.doubts import Doubts
from crossfoot.model.formulas.findings.features import Features, features_of
from crossfoot.model.formulas.recognise import search
from crossfoot.model.formulas.search.hypotheses import Hypothesis
from crossfoot.model.formulas.table.frames import Floats
from crossfoot.model.formulas.training.forests.boosting import SURE, FoldedTable, Rows, fit
from crossfoot.model.formulas.training.forests.plants import KINDS, plant
from crossfoot.model.formulas.training.forests.styles import STYLES

_PLANTS = 2  # in each table
_RESTYLED = 0.5  # the share of tables
# What can only make an error likelier, or less likely. This keeps it sane on unusual tables.
_RAISING = {
    *("formulas", "firm_formulas", "directions", "prior", "likelihood", "log_odds", "holding"),
    *("lane_holds", "named_total", "ruled", "skipped_by_total", "slips_in_line", "share_with_slip"),
    *("heading_overlap", "same_length"),
}
_LOWERING = {
    *("contradicts", "tentative", "lane_is_intensive", "lane_is_statistic", "parts_have_own_total"),
    *("gap_is_another_line", "all_are_100", "equals_a_part"),
    *("lines_failing", "lane_words", "parts_of_other_kind", "kinds_of_decimals"),
    *("absent_parts", "share_absent"),
}


@dataclass(frozen=True)
class Failure:
    features: Features
    planted: str | None  # the kind of plant; None in a table as it was published


def failures_of(example: FoldedTable, rng: random.Random) -> Iterator[Failure]:
    """A table's own failures, and those that planted errors add, also in another style."""
    restyles = [] if example.generated or rng.random() > _RESTYLED else [rng.choice(STYLES)]
    for table in (example.table, *(restyle(example.table, rng) for restyle in restyles)):
        hypotheses = search(table)
        yield from _failures(table, hypotheses, causes_of(hypotheses), None)
        if not example.generated:
            yield from _planted_failures(table, hypotheses, rng)


def _planted_failures(
    table: Table, hypotheses: list[Hypothesis], rng: random.Random
) -> Iterator[Failure]:
    failed = {it.cell.text for it in hypotheses if it.verdict == "fails"}
    holding = [it for it in hypotheses if it.verdict == "holds" and it.support.log_odds > SURE]
    kinds = rng.sample(["figure", *KINDS], len(KINDS) + 1)
    plants = filter(None, (plant(table, holding, kind, rng) for kind in kinds))
    for planted in islice(plants, _PLANTS):
        after = search(planted.table)
        causes = [
            cause
            for cause in causes_of(after)
            if any(
                it.cell.text not in failed and any(cell.ref in planted.wrong for cell in it.cells)
                for it in cause.hypotheses
            )
        ]
        yield from _failures(planted.table, after, causes, planted.kind)


def _failures(
    table: Table, hypotheses: list[Hypothesis], causes: list[Cause], planted: str | None
) -> Iterator[Failure]:
    """Not those that may be ours, which would teach it to forgive real errors."""
    doubts = Doubts(table)
    sure = [
        cause
        for cause in causes
        if not any(doubts.reason(it) or it.support.error_probability for it in cause.hypotheses)
    ]
    return (Failure(features, planted) for features in features_of(table, hypotheses, sure))


def fit_alarms(examples: list[FoldedTable], folder: Path) -> None:
    rng = random.Random(0)
    failures = [(it, example.fold) for example in examples for it in failures_of(example, rng)]
    fit_failures(failures, folder / "alarms.json")


def fit_failures(failures: list[tuple[Failure, int]], path: Path) -> Floats:
    """Each comes with its fold. Returns its log-odds from a forest that didn't see that fold."""
    rows = Rows()
    for failure, fold in failures:
        rows.add(list(failure.features.values()), bool(failure.planted), fold)
    signs = [(name in _RAISING) - (name in _LOWERING) for name in failures[0][0].features]
    return fit(path, rows, 500, 31, monotone_constraints=signs, learning_rate=0.05, max_bin=63)
