from dataclasses import replace
from decimal import Decimal

import pytest
from checked_tables import checked, formula

from crossfoot.core.documents import Cell, Document, Table
from crossfoot.core.errors import UsageError
from crossfoot.core.formulas import Finding, Formula, Operand
from crossfoot.core.grid import Grid
from crossfoot.core.materiality import Materiality, is_rate
from crossfoot.findings.check import check_documents
from crossfoot.ingest.structure.numbers import parse_number


def broken(printed="1,360", computed="1000", *, unit=None, row="Total", column="2025", kind="sum"):
    """A document with one finding, named for what tells it from the others."""
    rows = [["", column], ["A", "600"], ["B", "400"], [row, printed]]
    cells = [
        Cell(r, c, text, number=parse_number(text) if r and c else None)
        for r, texts in enumerate(rows)
        for c, text in enumerate(texts)
    ]
    relations = ("plus", "plus") if kind == "sum" else ("numerator", "denominator")
    operands = tuple(map(Operand, relations, ("B2", "B3")))
    table = Table(cells, header_rows=1, header_cols=1, unit=unit)
    table.formulas = [Formula("B4", kind, operands, 0.9, "broken", Decimal(computed))]
    table.findings = [Finding((0,), ("B4",), computed)]
    return Document(printed, [table])


def check(materiality, *documents):
    return check_documents(documents, Materiality.parse(materiality))


@pytest.mark.parametrize(
    ("listing", "hiding"),
    [("360", "360.01"), (360, 1e21), ("0", "1,500"), ("36%", "36.1 %"), ("360m", "0.4 Billion")],
)
def test_a_finding_of_exactly_the_threshold_is_listed(listing, hiding):
    document = broken("640", unit="(In millions)")
    assert len(check(listing, document).findings) == 1
    assert len(check(hiding, document).findings) == 0


def test_the_summary_counts_what_is_left_out_even_if_nothing_is():
    assert "Left out: 0 findings below the materiality of 1." in check(1, broken()).summary()
    outcome = check("50%", broken(), broken())
    assert outcome.passes()
    assert outcome.summary().startswith("2 findings in 2 tables")
    assert "Left out: 2 findings below the materiality of 50%." in outcome.summary()


@pytest.mark.parametrize(
    ("unit", "scale"),
    [
        ("(Dollars in millions, except per share amounts)", 10**6),
        ("(shares in thousands, dollars in millions)", 10**6),
        ("£'000", 10**3),
        ("$000s", 10**3),
        ("TEUR", 10**3),
        ("in Mio. €", 10**6),
        ("€m", 10**6),
        ("£’m", 10**6),
        ("US$ bn", 10**9),
        ("₹ in crores", 10**7),
        ("单位：万元", 10**4),
        ("单位：百万元", 10**6),
        ("单位：元 币种：人民币", 1),
        ("(in euros)", 1),
        ("2025 Millions", 10**6),
        ("100 millions of yen", None),
        ("en miles de millones", None),
        ("Loans denominated in euros", None),
        ("Loans over $100,000 in 2000", None),
        ("A $5 million facility", None),
        (None, None),
    ],
)
def test_the_scale_is_what_the_table_states(unit, scale):
    for document in (broken(unit=unit), broken(column=unit or "2025")):
        assert check(None, document).findings[0].scale == scale


def test_an_amount_with_its_scale_is_converted_and_never_guessed():
    millions, thousands = broken("1,006", unit="In millions"), broken("1,900", unit="In thousands")
    outcome = check("5m", thousands, broken("1,001"), millions)
    assert [it.location.source for it in outcome.findings] == ["1,006", "1,001"]
    assert "state no scale" in outcome.notes[0]
    assert "different units" in check("100", thousands, millions).notes[0]


@pytest.mark.parametrize(
    "document",
    [
        broken("101%", "100"),
        broken("101", "100", column="% of sales"),
        broken("1.01", "1.00", row="Earnings per share", unit="In millions"),
        broken("101", "100", unit="(percent)"),
        broken("1.515", "1.5", kind="ratio"),
    ],
)
def test_only_a_share_measures_a_rate(document):
    assert [len(check(it, document).findings) for it in ("500", "5bn", "1%", "2%")] == [1, 1, 1, 0]


def test_a_figure_that_breaks_a_sum_and_a_ratio_is_measured_by_the_sum():
    document = broken()
    (table,) = document.tables
    table.formulas.append(
        replace(broken(computed="1.5", kind="ratio").tables[0].formulas[0], confidence=1.0)
    )
    table.findings = [Finding((0, 1), ("B4",), "1,000")]
    (finding,) = check(None, document).findings
    assert (finding.difference, finding.rate) == (360, False)


def test_an_aside_about_shares_makes_no_rate():
    document = broken(unit="(In millions, except per share)", row="Dividends ($0.10 per share)")
    assert not check("500", document).findings


def test_no_share_hides_a_figure_that_should_be_zero():
    assert len(check("100%", broken("3", "0")).findings) == 1


def test_the_largest_come_first_by_the_threshold_s_own_measure():
    documents = broken("150%", "100"), broken("1,360"), broken("12", "10", unit="In thousands")
    assert [it.location.source for it in check(None, *documents).findings] == [
        "12",
        "1,360",
        "150%",
    ]
    assert [it.location.source for it in check("1%", *documents).findings] == [
        "150%",
        "1,360",
        "12",
    ]


@pytest.mark.parametrize("given", ["-5", "0,5%", "0,500", "5 apples", "%", float("nan"), True])
def test_a_threshold_that_could_be_misread_is_refused(given):
    with pytest.raises(UsageError, match="The materiality is an amount"):
        Materiality.parse(given)


def test_a_rate_among_factors_or_weights_makes_no_rate_of_an_amount():
    grid = Grid(checked("Item | Base | Part | Due\na | 1,000 | 20% | 200\nb | 3,000 | 80% | 2,600"))
    assert not is_rate(formula("D2", "B2 C2", "product"), grid)
    assert not is_rate(formula("D3", "B2 *C2 B3 *C3", "weighted_average"), grid)
    assert is_rate(formula("D3", "*B2 C2 *B3 C3", "weighted_average"), grid)
