"""Invented tables of results, styled as papers style them.

They hold no sum, though their last row is often bold and ruled off as a total would be.
"""

import random
from dataclasses import replace

from crossfoot.core.documents import Cell, Table
from crossfoot.model.formulas.training.generated.axes import invented_name

OWN_NAMES = ["Ours", "This work", "Our model", "Full model", "Proposed", "All features", "Combined"]
VARIANTS = [
    "",
    "",
    "",
    "",
    " (large)",
    " + pretraining",
    " w/o attention",
    " Net",
    " et al. (2019)",
]
IMPROVEMENTS = ["Improv.", "Improvement", "% Improv.", "Gain", "Rel. improvement"]
MEASURES = ["Acc.", "F1", "Precision", "Recall", "BLEU", "RMSE", "MAE", "Dev", "Test", "Overall"]


def result_table(rng: random.Random) -> Table:
    methods = [invented_name(rng) + rng.choice(VARIANTS) for _ in range(rng.randint(3, 12))]
    if rng.random() < 0.5:
        methods[-1] = rng.choice(OWN_NAMES)
    columns = [
        rng.choice([invented_name(rng), rng.choice(MEASURES)])
        for _ in range(rng.choice([1, 1, 2, 3, 4, 6]))
    ]
    scale, decimals = rng.choice([(100, 1), (100, 2), (1, 3), (1, 2), (400, 1), (9000, 0)])
    suffix = "%" if scale == 100 and rng.random() < 0.2 else ""
    ruled = {1, *rng.sample(range(2, len(methods) + 1), rng.randint(0, 2))}
    ruled |= {len(methods)} if rng.random() < 0.6 else set()
    own_bold = rng.random() < 0.4

    cells = [Cell(0, column, text) for column, text in enumerate(["Method", *columns])]
    for row, method in enumerate(methods, 1):
        last = row == len(methods)
        cells.append(Cell(row, 0, method, bold=own_bold and last, rule_above=row in ruled))
    for column in range(1, len(columns) + 1):
        level, spread = rng.uniform(0.2, 0.9), rng.choice([0.005, 0.03, 0.1, 0.4])
        scores = [scale * level * rng.lognormvariate(0, spread) for _ in methods]
        if rng.random() < 0.6:
            scores.sort(reverse=rng.random() < 0.3)
        best = len(scores) if rng.random() < 0.8 else rng.randint(1, len(scores))
        for row, score in enumerate(scores, 1):
            text = "-" if row != best and rng.random() < 0.05 else f"{score:.{decimals}f}{suffix}"
            cells.append(Cell(row, column, text, bold=row == best, rule_above=row in ruled))
    if rng.random() < 0.25:  # methods across the top
        cells = [
            Cell(c.column, c.row, c.text, bold=c.bold, rule_above=c.column == 1) for c in cells
        ]
    cells.sort(key=lambda cell: (cell.row, cell.column))
    return Table(cells, header_rows=1, header_cols=1, headers_stated=True)


def add_improvements(table: Table, rng: random.Random) -> None:
    """A last row with the gain of the last method on the one before it."""
    *_, rival, own = rows = range(1, table.row_count)
    texts = {(it.row, it.column): it.text.rstrip("%") for it in table.cells}
    cells = [Cell(len(rows) + 1, 0, rng.choice(IMPROVEMENTS), rule_above=rng.random() < 0.5)]
    sign, decimals = rng.choice([1, 1, -1]), rng.choice([1, 2])
    for column in range(1, table.column_count):
        if "-" not in (old := texts[rival, column], new := texts[own, column]) and float(old):
            gain = sign * 100 * (float(new) / float(old) - 1)
            cells.append(replace(cells[0], column=column, text=f"{gain:.{decimals}f}%"))
    table.cells += cells
