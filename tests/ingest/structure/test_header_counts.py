import pytest
from typed_tables import typed

TABLES = {
    "years": ("| 2024 | 2023\nSales | 120 | 110", 1, 1),
    "no header": ("Sales | 120 | 110\nCosts | 80 | 75", 0, 1),
    "no header, a round amount first": ("Rent | 1200\nPower | 85.5\nWater | 20.5", 0, 1),
    "no labels": ("North | South\n127 | 113\n83 | 79", 1, 0),
    "one row, its first heading lost": ("| 2025 | Total\n745 | $1,330 | $2,075", 1, 0),
    "amounts before dashes": ("Opening | Added | Closing\n4,217 | - | 4,217\n315 | - | 315", 1, 0),
    "amounts before shares": ("Amount | Share\n4,217 | 93%\n315 | 7%", 1, 0),
    "tiers and a unit": ("| Year<2>\n| 2024 | 2023\n| (in millions)<2>\nSales | 12 | 11", 3, 1),
    "a unit among the labels": ("| 2024 | 2023\nin Mio. €\nUmsatz | 12 | 11", 2, 1),
    "years with units": ("| 2024 €m | 2023 €m\nPay | 4 | 4\nBonus | 2 | 3", 1, 1),
    "thousands": ("| 2024 | 2023\n| $000 | $000\nSales | 12 | 11", 2, 1),
    "a section first": ("| 2024 | 2023\nAssets\nCash | 12 | 11", 1, 1),
    "bands": ("| P | R\n| Dev<2>\nA | 0.5 | 0.6\n| Test<2>\nA | 0.4 | 0.7", 1, 1),
    "dashes first": ("| 2024 | 2023\nGrants | — | —\nSales | 12 | 11", 1, 1),
    "stand-ins first": ("| P | R\nRandom | n/a | n/a\nOurs | 0.5 | 0.6", 1, 1),
    "settings over columns": ("k | 5 | 10 | 20\nOurs | 0.31 | 0.42 | 0.57", 1, 1),
    "settings under a span": ("| Hits<3>\nModel | 1 | 3 | 10\nOurs | 0.31 | 0.42 | 0.57", 2, 1),
    "repeated headings": ("| Cora | Cora\n| 10% | 20%\nOurs | 71.3 | 75.9", 2, 1),
    "numbered columns": ("| Low | Mid | High\n| (1) | (2) | (3)\nAge | 0.3 | 0.4 | 0.5", 2, 1),
    "two label columns": ("Data | Metric | PMF\nCiao^2 | MAE | 0.82\n| RMSE | 1.08", 1, 2),
    "a setting between labels": (
        "Data | Share | Metric | PMF\nCiao^2 | 80%^2 | MAE | 0.82\n| | RMSE | 1.08",
        1,
        3,
    ),
    "line numbers": ("No. | Item | Cost\n1 | Rent | 120\n2 | Power | 80", 1, 2),
    "years as labels": ("Year | Sales\n2023 | 110\n2024 | 120", 1, 1),
    "settings as labels": ("Rate | Score\n0.1 | 71.3\n0.5 | 75.9\n1 | 74.2", 1, 1),
    "switches": ("Model | Gate | F1\nBase | ✗ | 71.3\nFull | ✓ | 75.9", 1, 2),
    "words alone": ("Name | Post | Town\nAda | Chair | Leeds\nBo | Clerk | York", 1, 1),
    "words, then figures": (
        "| A | B\nKind | deep | wide\nLoss | l1 | l2\nInit | he | he\nSize | 12 | 24",
        1,
        1,
    ),
}


@pytest.mark.parametrize(("text", "rows", "columns"), TABLES.values(), ids=TABLES)
def test_header_counts_are_inferred(text, rows, columns):
    table = typed(text)
    assert (table.header_rows, table.header_cols) == (rows, columns)


def test_stated_counts_are_kept():
    table = typed("| 2024 | 2023\nSales | 120 | 110", headers_stated=True)
    assert (table.header_rows, table.header_cols) == (0, 0)


def test_a_hint_gives_way_to_figures_and_settles_a_table_of_words():
    assert typed("Sales | 127 | 113\nCosts | 83 | 79", header_rows=1).header_rows == 0
    words = "Name | Post\n(in full) | (now)\nAda | Chair\nBo | Clerk"
    assert typed(words, header_rows=2).header_rows == 2
