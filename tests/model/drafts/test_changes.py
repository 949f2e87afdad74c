import random
from collections import Counter
from copy import deepcopy

import pytest
from fuzzing import SEEDS, fuzzed
from hypothesis import given
from typed_tables import typed

from crossfoot.core.documents import Document
from crossfoot.model.drafts.changes import Difference

SALES = "Region|2025|2024\nNorth|1,204|1,100\nSouth|310|290\nWest|86|10\nTotal|1,600|1,400"
SEGMENTS = """Segment|{}
Europe
>Sales|{}
>Costs|{}
Asia
>Sales|{}
>Costs|{}"""


def changes(old, new):
    """Each draft is a table, its text, or a list of those."""
    drafts = [
        Document("", [typed(it) if isinstance(it, str) else it for it in tables])
        for tables in (it if isinstance(it, list) else [it] for it in (old, new))
    ]
    rows = (it.as_row() for it in Difference(*drafts).changes)
    return [(it["old"], it["new"]) for it in rows]


@pytest.mark.parametrize(
    ("old", "new"),
    [
        ("1,204", "1204"),
        ("1,204", "$1,204"),
        ("1,204", "1,204.0"),
        ("(86)", "-86"),
        ("—", "0"),
        ("—", ""),
        ("€86", "EUR 86"),
        ("US$86", "$86"),
        ("86m", "86 million"),
        ("86", "86*"),
    ],
)
def test_a_figure_that_is_only_printed_otherwise_has_not_changed(old, new):
    assert changes(SALES.replace("86", old), SALES.replace("86", new)) == []


@pytest.mark.parametrize(
    ("old", "new"),
    [
        ("86", "(86)"),
        ("86", "86%"),
        ("86", "86m"),
        ("86m", "86bn"),
        ("$86", "€86"),
        ("86%", "86 bps"),
        ("—", "86"),
        ("86", "n/a"),
        ("1,086", "1.086"),
        ("8.6 ± 0.2", "8.6 ± 0.3"),
        ("$5 to $10", "$5 to $12"),
        ("31 March 2027", "30 March 2027"),
    ],
)
def test_another_sign_unit_scale_or_part_is_a_change(old, new):
    assert changes(SALES.replace("86", old), SALES.replace("86", new)) == [(old, new)]


@pytest.mark.parametrize(
    ("old", "new", "changed"),
    [
        ("(In millions)", "(In thousands)", ["1,204"]),
        ("in € million", "in $ million", ["1,204", "2.50"]),
        ("in € million", "(In millions of euros)", []),
        ("(In millions)", None, []),
    ],
)
def test_the_unit_of_a_table_is_that_of_its_amounts(old, new, changed):
    text = "Item|2025\nSales|1,204\nMargin|12%\nEarnings per share|2.50"
    assert changes(typed(text, unit=old), typed(text, unit=new)) == [(it, it) for it in changed]


def test_a_unit_that_a_label_no_longer_states_has_not_changed():
    text = "€ million|2025\nSales|1,204\n{}|21\nOther|5"
    assert changes(text.format("Organic growth, %"), text.format("Organic growth")) == []
    assert changes(text.format("Dollar"), text.format("Dollar and euro")) == []
    assert changes(text.format("Growth (%)"), text.format("Growth (€m)")) == [("21", "21")]


def test_another_physical_unit_is_a_change_and_another_name_for_one_is_not():
    text = "Item|Weight ({})\nOre|5\nSand|6"
    assert changes(text.format("kg"), text.format("tonnes")) == [("5", "5"), ("6", "6")]
    assert changes(text.format("kg"), text.format("kilograms")) == []


def test_a_wide_table_may_be_cut_between_its_columns():
    whole = "Item|Q1|Q2|Q3|Q4\nRent|11|12|13|14\nFuel|21|22|23|24\nFees|31|32|33|34"
    left = "Item|Q1|Q2\nRent|11|12\nFuel|21|22\nFees|31|32"
    right = "Item|Q3|Q4\nRent|13|14\nFuel|23|24\nFees|33|35"
    assert changes(whole, [left, right]) == [("34", "35")]
    assert changes([left, right], whole) == [("35", "34")]


def test_one_segment_in_the_place_of_another_is_no_change_of_that():
    text = "Item|2025\nSales|{}\nCosts|{}"
    old, new = (
        typed(text.format(50, 20), caption="Asia"),
        typed(text.format(7, 3), caption="Africa"),
    )
    assert changes(old, new) == [("50", None), ("20", None), (None, "7"), (None, "3")]
    grown = SEGMENTS.format(2025, 51, 20, 70, 30).replace("Europe", "Africa\n>Sales|50\nEurope")
    assert changes(SEGMENTS.format(2025, 50, 20, 70, 30), grown) == [(None, "50"), ("50", "51")]


def test_a_date_in_a_label_is_no_row_number():
    text = "Date|Text|Amount\n2025-01-01|Fuel|60\n2025-01-02|Fees|70\n{}|Rent|500"
    assert changes(text.format("2025-01-03"), text.format("2025-01-04")) == [
        ("2025-01-03", "2025-01-04")
    ]


def test_rows_may_be_pushed_over_page_breaks():
    rows = [f"{('Rent', 'Fuel')[it % 3 > 0]}|{it * 37 + 5000}|{it * 41 + 9000}" for it in range(60)]

    def pages(rows, size):
        return ["\n".join(["Item|A|B", *rows[at : at + size]]) for at in range(0, len(rows), size)]

    assert changes(pages(rows, 9), pages(["Fees|7|", *rows], 11)) == [(None, "7")]


@pytest.mark.parametrize("cuts", [(3, 4), (4, 3), (6, 3), (6, 5), (3, 3)])
@pytest.mark.parametrize("reworded", range(6))
def test_a_row_may_be_reworded_wherever_the_page_breaks(cuts, reworded):
    rows = [f"{it}|{at * 37 + 5000}|{at * 41 + 9000}" for at, it in enumerate(Draft.WORDS[:6])]
    edited = [*rows]
    edited[reworded] = f"Sundries|{rows[reworded].partition('|')[2]}"
    old, new = (
        ["\n".join(["Item|A|B", *it]) for it in (own[:cut], own[cut:]) if it]
        for own, cut in zip((rows, edited), cuts, strict=True)
    )
    assert changes(old, new) == changes(new, old) == []


def test_rows_may_become_columns():
    turned = "Year|North|South|West|Total\n2025|1,204|310|86|1,600\n2024|1,100|290|10|1,400"
    assert changes(SALES, turned) == changes(turned, SALES) == []
    assert changes(SALES, turned.replace("290", "209")) == [("290", "209")]
    square = "From|Oslo|Rome\nOslo|11|12\nRome|21|22"
    assert changes(square, square.replace("12", "13")) == [("12", "13")]


def test_figures_in_labels_count_but_not_the_numbers_of_notes_or_rows():
    old = "Item|Note|2025\n1. Shares, 1,500 issued|4|15\n2. Reserves (note 7)|5|1,204\nTotal||1,219"
    new = "Item|Note|2025\n2. Shares, 1,600 issued|5|15\n3. Reserves (note 8)|6|1,204\nTotal||1,219"
    assert changes(old, new) == [("1. Shares, 1,500 issued", "2. Shares, 1,600 issued")]


def test_a_row_that_is_put_in_renumbers_the_others_and_changes_none():
    old = "No.|Item|Amount\n1|Rent|500\n2|Fuel|70\n3|Fees|1,204"
    new = "No.|Item|Amount\n1|Wages|900\n2|Rent|500\n3|Fuel|70\n4|Fees|1,204"
    assert changes(old, new) == [(None, "900")]


def test_figures_that_change_places_under_like_labels_have_changed():
    old, new = SEGMENTS.format(2025, 50, 20, 70, 30), SEGMENTS.format(2025, 70, 20, 50, 30)
    assert changes(old, new) == [("50", "70"), ("70", "50")]
    swapped = SALES.replace("2025|2024", "2024|2025")
    assert len(changes(SALES, swapped)) == 8


def test_this_years_note_is_not_taken_for_last_years():
    def notes(this_year, last_year):
        return [SEGMENTS.format(2025, *this_year), SEGMENTS.format(2024, *last_year)]

    one, other = (51, 21, 71, 31), (52, 22, 72, 32)
    assert changes(notes(one, other), notes(one, other)[::-1]) == []
    assert len(changes(notes(one, other), notes(other, one))) == 8
    assert changes(notes(one, other), notes(one, other)[1:]) == [(str(it), None) for it in one]


def test_of_two_equal_tables_the_one_that_changed_is_named():
    old, new = [SALES, SALES], [SALES.replace("310", "301"), SALES]
    (change,) = Difference(*(Document("", list(map(typed, it))) for it in (old, new))).changes
    assert (change.old.position, change.new.position) == (0, 0)


def test_a_line_in_the_place_of_another_is_no_change_of_that():
    assert changes(SALES, SALES.replace("West|86|10", "Online|45|7")) == [
        *(("86", None), ("10", None), (None, "45"), (None, "7"))
    ]


def test_a_piece_of_a_table_may_lack_the_header_or_stand_apart():
    first, second = SALES.replace("86", "68").split("\nWest")
    other = SEGMENTS.format(2025, 50, 20, 70, 30)
    assert changes([SALES, other], [first, f"West{second}", other]) == [("86", "68")]
    apart = [first, other, f"Region|2025|2024\nWest{second}"]
    assert changes([SALES, other], apart) == [("86", "68")]


def test_a_ledger_of_few_different_rows_is_followed_row_by_row():
    chance = random.Random(1)
    old = [f"{chance.choice(['Rent', 'Fuel'])}|{chance.choice([5, 20, 75])}" for _ in range(3000)]
    new = [*old[:500], "Fees|9", *old[500:2000], old[2000] + "1", *old[2001:]]
    drafts = (Document("", [typed("\n".join(["Item|Amount", *it]))]) for it in (old, new))
    found = [(it.kind, it.figure.cell) for it in Difference(*drafts).changes]
    assert found == [("added", "B502"), ("changed", "B2003")]


class Draft:
    """Random tables that share their labels, and random edits, each of which notes what it does."""

    WORDS = ("Sales", "Rent", "Wages", "Interest", "Tax", "Land", "Plant", "Goods", "Loans", "Fees")

    def __init__(self, seed):
        self.chance = random.Random(seed)
        self.figures = iter(f"{it:,}" for it in self.chance.sample(range(10_000, 999_999), 2000))
        self.names = iter(f"{a}{b}{c}ing" for a in "BCDFG" for b in "aeiou" for c in "lmnprst")
        self.tables = [self.table() for _ in range(self.chance.randint(1, 5))]
        self.before = deepcopy(self.tables)

    def table(self):
        years = [str(2025 - it) for it in range(self.chance.randint(2, 4))]
        labels = self.chance.choices(self.WORDS, k=self.chance.randint(5, 10))
        return [["Item", *years], *([it, *(next(self.figures) for _ in years)] for it in labels)]

    def edit(self):
        """Gives each figure that it changed with what it was."""
        chance, was = self.chance, {}
        for rows in self.tables:
            # Few enough edits to a row that a reader would still know it.
            reworded, changed, removed = chance.sample(rows[1:], 3)
            if chance.random() < 0.5:
                reworded[0] = chance.choice([next(self.names), f"{reworded[0]}, net"])
            if chance.random() < 0.7:
                column, figure = chance.randrange(1, len(changed)), next(self.figures)
                was[figure], changed[column] = changed[column], figure
            if chance.random() < 0.4:
                rows.remove(removed)
            if chance.random() < 0.4:
                row = [next(self.names), *(next(self.figures) for _ in rows[0][1:])]
                rows.insert(chance.randint(1, len(rows)), row)
            if chance.random() < 0.3:
                rows.insert(chance.randint(1, len(rows) - 1), rows.pop())
            self.edit_columns(rows)
        if chance.random() < 0.3:
            self.tables.append(self.table())
        if chance.random() < 0.5:
            chance.shuffle(self.tables)
        if chance.random() < 0.4:
            at = chance.randrange(len(self.tables))
            rows, cut = self.tables[at], chance.randint(3, len(self.tables[at]) - 2)
            self.tables[at : at + 1] = rows[:cut], [rows[0], *rows[cut:]]
        return was

    def edit_columns(self, rows):
        way = self.chance.choice(["add", "remove", "move", None, None])
        for number, row in enumerate(rows):
            if way == "add":
                row.insert(1, next(self.figures) if number else "Budget")
            elif way == "move":
                row.insert(1, row.pop())
            elif way == "remove" and len(row) > 3:
                row.pop()


@fuzzed(60)
@given(SEEDS)
def test_random_edits_of_random_tables_are_listed_exactly(seed):
    draft = Draft(seed)
    was = draft.edit()
    sides = draft.before, draft.tables
    old, new = ({it for rows in own for row in rows[1:] for it in row[1:]} for own in sides)
    changed = {(was[it], it) for it in was.keys() & new}
    expected = [*changed, *((None, it) for it in new - old - was.keys())]
    expected += [(it, None) for it in old - new - {it for it, _ in changed}]
    texts = [["\n".join(map("|".join, rows)) for rows in own] for own in sides]
    assert Counter(changes(*texts)) == Counter(expected)
    assert Counter(changes(*texts[::-1])) == Counter(it[::-1] for it in expected)
