"""The forest `alarms`, which tells planted errors from formulas that fail as published."""

import random
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path

from crossfoot.core.documents import Table
from crossfoot.model.formulas.findings.alarms import causes_of
from crossfoot.model.formulas.findings.causes import Cause
from crossfoot.model.formulas.findings.doubts import Doubts
from crossfoot.model.formulas.findings.elsewhere import Elsewhere
from crossfoot.model.formulas.findings.features import Features, features_of
from crossfoot.model.formulas.recognise import search
from crossfoot.model.formulas.search.hypotheses import Hypothesis, value_of
from crossfoot.model.formulas.table.frames import Floats
from crossfoot.model.formulas.training.forests.boosting import SURE, FoldedTable, Rows, fit
from crossfoot.model.formulas.training.forests.plants import Plant, plant
from crossfoot.model.formulas.training.forests.styles import STYLES

Name = tuple[str, str, frozenset[str]]

# The share of tables that get each kind of plant, if they have a place for it.
_SHARES = {
    "figure": 0.8, "rate": 1.0, "several": 0.2, "whole line": 0.3, "carried": 0.15,
    "left out": 0.12, "deleted row": 0.35,
}  # fmt: skip
_RESTYLED = 0.5  # the share of tables
# What can only make an error likelier, or less likely. This keeps it sane on unusual tables.
_RAISING = {
    *("formulas", "firm_formulas", "directions", "prior", "likelihood", "log_odds", "holding"),
    *("lane_holds", "named_total", "ruled", "skipped_by_total", "slips_in_line", "share_with_slip"),
    *("heading_overlap", "same_length", "gap_zeros", "gap_of_nines"),
    *("cell_expected", "line_expected", "cell_over_line", "prior_of_operands"),
}
_LOWERING = {
    *("contradicts", "tentative", "lane_is_intensive", "lane_is_statistic", "parts_have_own_total"),
    *("gap_is_another_line", "all_are_100", "equals_a_part"),
    *("lines_failing", "lane_words", "parts_of_other_kind", "kinds_of_decimals"),
    *("absent_parts", "share_absent", "has_no_header", "begins_page", "result_in_table"),
    *("is_continued", "has_excuse", "is_absurd"),
    *("result_elsewhere", "total_elsewhere", "gap_elsewhere", "all_elsewhere"),
    "other_type_expected",
}


@dataclass(frozen=True)
class Failure:
    features: Features
    planted: str | None  # the kind of plant; None in a table as it was published
    weight: float = 1.0


def failures_of(example: FoldedTable, rng: random.Random) -> Iterator[Failure]:
    """A table's own failures, and those that planted errors add, also in another style."""
    restyles = [] if example.generated or rng.random() > _RESTYLED else [rng.choice(STYLES)]
    for table in (example.table, *(restyle(example.table, rng) for restyle in restyles)):
        hypotheses = search(table)
        yield from _failures(table, hypotheses, causes_of(hypotheses), None, example.elsewhere)
        yield from _planted_failures(table, hypotheses, example.elsewhere, rng)


def _planted_failures(
    table: Table, hypotheses: list[Hypothesis], elsewhere: Elsewhere, rng: random.Random
) -> Iterator[Failure]:
    holding = [it for it in hypotheses if it.verdict == "holds" and it.support.log_odds > SURE]
    kinds = [kind for kind, share in _SHARES.items() if rng.random() < share]
    held = set(map(_name, holding))
    for planted in filter(None, (plant(table, holding, kind, rng) for kind in kinds)):
        after = search(planted.table)
        causes = [
            cause
            for cause in causes_of(after)
            if any(_is_planted(it, planted, held) for it in cause.hypotheses)
        ]
        yield from _failures(planted.table, after, causes, planted.kind, elsewhere)


def _is_planted(hypothesis: Hypothesis, planted: Plant, held: set[Name]) -> bool:
    """A wrong guess that happens to touch the planted cell is no example of an error."""
    if planted.kind == "deleted row":
        return hypothesis.cell.ref in planted.wrong and hypothesis.support.frame.down
    return _name(hypothesis) in held and any(it.ref in planted.wrong for it in hypothesis.cells)


def _name(hypothesis: Hypothesis) -> Name:
    """A part that is 0 makes no other formula."""
    parts = frozenset(cell.ref for _, cell in hypothesis.operands if value_of(cell))
    return hypothesis.cell.ref, hypothesis.type, parts


def _failures(
    table: Table,
    hypotheses: list[Hypothesis],
    causes: list[Cause],
    planted: str | None,
    elsewhere: Elsewhere,
) -> Iterator[Failure]:
    """Not those that may be ours, which would teach it to forgive real errors."""
    doubts = Doubts(table)
    sure = [
        cause
        for cause in causes
        if not any(doubts.reason(it) or it.support.error_probability for it in cause.hypotheses)
    ]
    # Each false alarm costs the reader as much, but one plant's second alarm tells little more.
    weight = len(sure) ** -0.5 if planted and sure else 1.0
    return (Failure(it, planted, weight) for it in features_of(table, hypotheses, sure, elsewhere))


def fit_alarms(examples: list[FoldedTable], folder: Path) -> None:
    rng = random.Random(0)
    failures = [(it, example.fold) for example in examples for it in failures_of(example, rng)]
    fit_failures(failures, folder / "alarms.json")


def fit_failures(failures: list[tuple[Failure, int]], path: Path) -> Floats:
    """Each comes with its fold. Returns its log-odds from a forest that didn't see that fold."""
    rows = Rows()
    for failure, fold in failures:
        rows.add(list(failure.features.values()), bool(failure.planted), fold, failure.weight)
    signs = [(name in _RAISING) - (name in _LOWERING) for name in failures[0][0].features]
    return fit(path, rows, 500, 31, monotone_constraints=signs, learning_rate=0.05, max_bin=63)
