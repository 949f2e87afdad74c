import pytest

from crossfoot.core.lexicon.units import is_unit_line, scale_in, scale_of_suffix, unit_in


@pytest.mark.parametrize(
    ("line", "scale"),
    [
        ("in TEUR", 10**3),
        ("(in Mrd. €)", 10**9),
        ("EURm", 10**6),
        ("M$", 10**6),
        ("k€", 10**3),
        ("RMB’000", 10**3),
        ("En milliers d’euros", 10**3),
        ("Miles de euros", 10**3),
        ("(Em milhares de reais)", 10**3),
        ("в тыс. руб.", 10**3),
        ("All amounts are stated in thousands of US dollars unless we say otherwise below", 10**3),
        ("（単位：百万円）", 10**6),
        ("单位：万美元", 10**4),
        ("in Swiss francs", 1),
        ("in %", None),
        ("Unit: tonnes", None),
    ],
)
def test_a_unit_line_states_its_scale(line, scale):
    assert (is_unit_line(line), scale_in(line)) == (True, scale)


@pytest.mark.parametrize(
    "text",
    [
        "Sales in Europe",
        "IN ALL",
        "Business unit: Retail",
        "MARS",
        "MTL",
        "RMB",
        "Class B $",
        "万科",
    ],
)
def test_a_lookalike_states_no_unit(text):
    assert (unit_in(text), scale_in(text)) == (None, None)


@pytest.mark.parametrize(
    ("title", "unit"),
    [
        ("Sales (in millions)", "(in millions)"),
        ("Sales by region in EUR", "Sales by region in EUR"),
    ],
)
def test_a_title_that_states_a_unit_is_no_unit_line(title, unit):
    assert (is_unit_line(title), unit_in(title)) == (False, unit)


def test_a_suffix_has_a_factor():
    suffixes = ("m", "mrd", "万", "t", "kg", "")
    assert list(map(scale_of_suffix, suffixes)) == [10**6, 10**9, 10**4, None, None, None]


@pytest.mark.parametrize("text", ["bn", "under 500 Mio. €", "5 M€", "收入为5万元"])
def test_an_amount_or_a_language_code_is_no_unit_line(text):
    assert not is_unit_line(text)


def test_a_bare_unit_line_names_nothing_that_is_measured():
    lines = ["US$ in millions", "All amounts in euros", "Sales in millions"]
    assert [is_unit_line(line, bare=True) for line in lines] == [True, True, False]
