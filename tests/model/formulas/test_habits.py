import random

import pytest
from formula_checks import flagged, formulas, recognised

from crossfoot.core.documents import Document
from crossfoot.pipeline.stages import Options, analyse


def note(rng, off_by=0):
    """Four lines over five years, with every total too large by as much."""
    rows = [[rng.randint(1_000, 90_000) for _ in range(5)] for _ in range(4)]
    rows.append([sum(column) + off_by for column in zip(*rows, strict=True)])
    labels = ["Land", "Plant", "Vehicles", "Fittings", "_Total"]
    body = [
        "|".join([label, *map("{:,}".format, row)]) for label, row in zip(labels, rows, strict=True)
    ]
    return "\n".join(["|2024|2023|2022|2021|2020", *body])


OUT_BY_TWO = """
             | 2024    | 2023
    Wages    | 31,204  | 29,118
    Rent     | 8,310   | 8,452
    Heating  | 1,926   | 2,047
    Supplies | 4,877   | 5,163
    _Total   | _46,319 | _44,780
"""


def analysed(texts, rounding=None):
    document = Document("report.pdf", [recognised(text) for text in texts])
    analyse(document, Options(rounding=rounding))
    return document


def test_a_difference_of_two_is_queried_where_all_other_sums_are_exact():
    rng = random.Random(0)
    document = analysed([*(note(rng) for _ in range(25)), OUT_BY_TWO])
    assert document.rounding == "none"
    assert [it.cell for table in document.tables for it in table.queries] == ["B6"]
    assert not any(table.findings for table in document.tables)


def test_it_holds_where_other_sums_are_rounded_too():
    rng = random.Random(0)
    document = analysed([*(note(rng, off_by=at % 3 - 1) for at in range(25)), OUT_BY_TWO])
    assert document.rounding == "rounded"
    assert not any(map(flagged, document.tables))


@pytest.mark.parametrize(("rounding", "findings"), [(None, 0), ("rounded", 0), ("none", 1)])
def test_the_user_can_state_the_rounding(rounding, findings):
    [table] = analysed([OUT_BY_TWO], rounding).tables
    assert (len(table.findings), table.queries) == (findings, [])


def test_thousands_printed_in_full_are_rounded_as_thousands():
    text = """
                 | 2024        | 2023
        Wages    | 31,204,000  | 29,118,000
        Rent     | 8,310,000   | 8,452,000
        Supplies | 4,877,000   | 5,163,000
        _Total   | _{}         | _42,733,000
    """
    assert len(formulas(recognised(text.format("44,392,000")))) == 2
    assert flagged(recognised(text.format("44,931,000"))) == {"B5"}
    assert flagged(recognised(text.format("44,391,700"))) == {"B5"}


def test_a_translation_is_as_coarse_as_the_figures_that_it_was_made_from():
    text = """
                 | 2024 JPY millions | 2023 JPY millions | 2024 USD thousands
        Wages    | 31,204            | 29,118            | 281,117
        Rent     | 8,310             | 8,452             | 74,865
        Supplies | 4,877             | 5,163             | 43,937
        _Total   | _44,392           | _42,733           | _{}
    """
    assert "D5=D2+D3+D4" in formulas(recognised(text.format("399,928")))
    assert flagged(recognised(text.format("399,298"))) == {"D5"}
