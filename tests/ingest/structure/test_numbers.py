import re
from decimal import Decimal

import pytest
from fuzzing import fuzzed
from hypothesis import given
from hypothesis import strategies as st

from crossfoot.ingest.structure.numbers import is_figure, parse_number


def cases(text):
    """Pairs typed as `printed => value`, with `;;` or a line end between them."""
    return [pair.strip().split(" => ") for pair in re.split(r";;|\n", text.strip())]


@pytest.mark.parametrize(
    ("text", "value"),
    cases("""
    1,234.5 => 1234.5 ;; 1.234,5 => 1234.5 ;; 1 234,5 => 1234.5 ;; 1\u202f234,50 => 1234.50
    1'234 => 1234 ;; 1’234.50 => 1234.50 ;; 4,82,10,345.00 => 48210345.00 ;; .822 => 0.822
    0,613 => 0.613 ;; 1.234.567 => 1234567 ;; 12. => 12 ;; 1'234.– => 1234 ;; 1.234,00 € => 1234.00
    Rs. 1,250/- => 1250 ;; （１，２０４） => -1204 ;; ١٢٣ => 123 ;; 0,000 => 0 ;; (0.0) => 0.0
    (1,204) => -1204 ;; $ (1,204 ) => -1204 ;; ($1,204) => -1204 ;; (1,204 => -1204
    1,204) => -1204 ;; <1,204> => -1204 ;; 1,204- => -1204 ;; 1.204,00- € => -1204.00
    12.5%- => -12.5 ;; −7 => -7 ;; – 7 => -7 ;; -$7 => -7 ;; $-7 => -7 ;; △669 => -669
    ▲ 3.5 => -3.5 ;; 1,204 CR => -1204 ;; (+1.3) => 1.3 ;; (-1.3) => -1.3 ;; ↓0.4 => -0.4
    0.613* => 0.613 ;; 0.613∗∗† => 0.613 ;; 1,204¹ => 1204 ;; 310⁽²⁾ => 310 ;; 310 (2) => 310
    (1,204)(a) => -1204 ;; (1,204¹) => -1204 ;; 12.5¹% => 12.5 ;; 310*) => 310 ;; 14 b) => 14
    1.73 (2), (3) => 1.73 ;; 85.2 [12] => 85.2 ;; 0.61a => 0.61 ;; 29.7↓ => 29.7 ;; 5bn¹ => 5
    2708 (1 graph) => 2708 ;; 0.87 (<0.001) => 0.87 ;; ~80 => 80 ;; 153,2 Mio.€ => 153.2
    4.3e-05 => 0.000043 ;; 3.42 × 10⁻¹ => 0.342 ;; 512² => 512
    '-47753 => -47753 ;; 2.134,70+ => 2134.70 ;; 12,50 €+ => 12.50 ;; 385,05 S => 385.05
    -٥٣٬٦٣٠٫٥ => -53630.5 ;; ۱۲٬۳۴۵ => 12345 ;; १,२३,४५६ => 123456
    10,193⁽a⁾ => 10193 ;; 45b⁾ => 45 ;; 45ᵏ => 45 ;; 1,204b) => 1204 ;; 7¹⁻³ => 7
    """),
)
def test_a_figure_has_its_exact_value_and_digits(text, value):
    number = parse_number(text)
    assert str(number.value) == value
    assert number.decimals == len(value.partition(".")[2])
    assert not number.others


@pytest.mark.parametrize(
    "text",
    [
        *["", "Total", "n/a", "..", "#DIV/0!", "<0.01", ">100%", "007", "2a", "1 (baseline)"],
        *["31.12.2023", "12/31/2023", "2023-12-31", "31-Dec-23", "2019/20", "03/2024", "2013–"],
        *["10-K", "Q1", "R1", "3rd", "2021年", "3-5", "2.0% - 2.4%", "1,23,4", "1,892 17,632"],
        *["$ 14 $ —", "1,204 —", "1:03.31", "65+", "10,000+", "737 C", "'24", "9" * 200],
    ],
)
def test_what_is_no_single_amount_has_no_number(text):
    assert parse_number(text) is None


@pytest.mark.parametrize("text", ["-", "—", "–", "--", "$ —", "—%", "- €", "Nil", "-0-", "—(1)"])
def test_a_dash_is_nil(text):
    assert (parse_number(text).nil, is_figure(text), parse_number(text).value) == (True, False, 0)


@pytest.mark.parametrize(
    ("text", "percent", "currency", "suffix"),
    [
        ("(12.5)%", True, None, None),
        ("%12,5", True, None, None),
        ("81.7 ± 0.5%", True, None, None),
        ("US$ 5", False, "US$", None),
        ("CHF21,350", False, "CHF", None),
        ("£20.6m", False, "£", "m"),
        ("1.3x", False, None, "x"),
        ("(2) bps", False, None, "bps"),
        ("0.1 pts", False, None, "pts"),
        ("1.5%-pts.", True, None, "pts"),
    ],
)
def test_units_are_kept_beside_the_value(text, percent, currency, suffix):
    number = parse_number(text)
    assert (number.percent, number.currency, number.suffix) == (percent, currency, suffix)


@pytest.mark.parametrize("text", ["81.3 ± 0.2", "81.3±.2†", "81.3 (± 0.2)", "81.3* +/- 0.2"])
def test_a_spread_is_not_a_second_figure(text):
    number = parse_number(text)
    assert (number.value, number.spread, number.others) == (Decimal("81.3"), Decimal("0.2"), ())


@pytest.mark.parametrize(
    ("text", "figures"),
    [
        *cases("""
    25.02 / 23.61 => 25.02 23.61 ;; 80/88/82/78 => 80 88 82 78 ;; 11.80(0.42) => 11.80 0.42
    94.6 (-2.6) => 94.6 -2.6 ;; (12)/(30) => -12 -30 ;; 26/119 (22%) => 26 119 22
    1.4 (0.9, 2.1) => 1.4 0.9 2.1 ;; 70.6±0.3 (+2.2) => 70.6 2.2
    """),
        ("12\n345", "12 345"),
    ],
)
def test_several_figures_keep_their_order(text, figures):
    number = parse_number(text)
    assert [str(figure.value) for figure in (number, *number.others)] == figures.split()


def test_the_mark_decides_only_what_is_ambiguous():
    assert [parse_number("1.234", mark).value for mark in ".,"] == [Decimal("1.234"), 1234]
    assert [parse_number("1.23", mark).value for mark in ".,"] == [Decimal("1.23")] * 2


def test_an_exponent_coarsens_the_precision():
    number = parse_number("1.2e5")
    assert (number.value, number.step) == (120_000, 10_000)


@fuzzed(300)
@given(
    units=st.integers(0, 10**15),
    decimals=st.integers(0, 6),
    marks=st.sampled_from([".,", ",.", ", ", ",\u00a0", ".'", ". ", ".", ","]),
    sign=st.sampled_from(["{}", "+{}", "-{}", "−{}", "({})", "△{}", "{}-"]),
    unit=st.sampled_from(["{}", "${}", "€ {}", "{} €", "{}%", "{} %"]),
)
def test_a_printed_amount_reads_back_exactly(units, decimals, marks, sign, unit):
    amount = Decimal(units).scaleb(-decimals)
    digits = f"{amount:,f}".translate({ord("."): marks[0], ord(","): marks[1:]})
    text = unit.format(sign.format(digits))
    number = parse_number(text, marks[0])
    if re.fullmatch(r"(19|20)\d\d-", text):  # an open range of years
        assert number is None
    else:
        assert number.value == (amount if sign in ("{}", "+{}") else -amount)
        assert (number.decimals, number.percent) == (decimals, "%" in unit)


@fuzzed(300)
@given(st.text("0123456789.,' ()-−%$€e*¹±/x[]a\n", max_size=14) | st.text(), st.sampled_from(".,"))
def test_any_text_gives_a_consistent_number_or_none(text, mark):
    number = parse_number(text, mark)
    assert (number is None) == (parse_number(text) is None)
    assert number == parse_number(f" {text}", mark)  # which takes no shortcut
    if number:
        assert number.value.as_tuple().exponent == -number.decimals


@pytest.mark.parametrize(
    ("text", "value"),
    [("※４ 41,090", 41090), ("※1,※2 146", 146), ("※ △310", -310), ("※¹ ※³ 86", 86), ("※1", None)],
)
def test_a_japanese_note_mark_stands_before_its_figure(text, value):
    number = parse_number(text)
    assert (number and number.value) == value
