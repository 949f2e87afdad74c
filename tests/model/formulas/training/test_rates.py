import random

import numpy as np
from typed_tables import typed

from crossfoot.ingest.structure.interpret import interpret
from crossfoot.model.formulas.training.forests import rates
from crossfoot.model.formulas.training.forests.boosting import FoldedTable
from crossfoot.model.formulas.training.generated.reports import report_table
from crossfoot.model.formulas.trees import forest, parse_forest


def test_the_shipped_forests_were_fitted_to_as_many_features_as_there_are(tmp_path):
    rng = random.Random(0)
    examples = []
    for _ in range(12):
        table, labels = report_table(rng)
        interpret(table)
        examples.append(FoldedTable(table, 0, labels.formulas))
    rates.fit_rates(examples, tmp_path)
    for name in ("rates", "numerators", "bases"):
        fitted = parse_forest((tmp_path / f"{name}.json").read_text())
        assert fitted.width == forest(f"priors/{name}").width
        assert np.isfinite(fitted.log_odds(np.zeros((1, fitted.width)))).all()


def test_of_earnings_per_share_and_shares_the_finer_is_labelled_as_the_rate():
    table = typed(
        """
                   | 2024    | 2023    | 2022    | 2021
        Net income | 1,842.0 | 2,547.3 | 3,491.8 | 1,530.6
        Shares     | 151.2   | 157.4   | 158.1   | 156.3
        EPS        | 12.18   | 16.18   | 22.09   | 9.79
        """,
        False,
        header_rows=1,
        header_cols=1,
        headers_stated=True,
    )
    down, _ = rates._as_stated(FoldedTable(table, 0))
    labelled = rates._by_arithmetic(down, rates.Teacher(down.options, None))
    assert {line: (it.top, it.base) for line, it in labelled.rates.items()} == {2: (0, 1)}
