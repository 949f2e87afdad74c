import pytest
from typeset_page import grid_of, rows, typeset

from crossfoot.ingest.pdf.page.elements import Word
from crossfoot.ingest.pdf.tables.finder import find_tables


def test_leaders_go_and_detached_signs_join_their_figures():
    assert grid_of("""
                                       2024       Change
        Net sales . . . . . . .   $   1,200          4   %
        Costs..................   $    (300   )     (2   )%
    """) == ["|2024|Change", "Net sales|$ 1,200|4 %", "Costs|$ (300 )|(2 )%"]


def test_a_currency_code_at_the_start_of_a_row_is_its_label():
    assert grid_of("""
        Currency      Assets     Debts
        USD            1,200       300
        EUR              450       120
    """)[1:] == ["USD|1,200|300", "EUR|450|120"]


def test_a_raised_digit_is_no_digit_of_the_figure():
    assert grid_of("""
                      2024        2023
        North        1,200^1     1,100
        South          300         250^(2)
    """)[1:] == ["North|1,200¹|1,100", "South|300|250⁽²⁾"]


def test_a_mark_that_is_drawn_last_still_joins_its_figure():
    page = typeset("""
                      2024        2023
        North        1,200       1,100
        South          300         250
    """)
    figure = next(word for word in page.words if word.text == "300")
    page.words.append(Word("3", figure.x1, figure.top - 1, figure.x1 + 3, figure.top + 5, 6))
    (table,) = find_tables(page)
    assert rows(table)[2] == "South|300³|250"


def test_spaces_group_thousands_but_part_whole_amounts():
    assert (
        grid_of("""
                            2024         2023
        Ventes      1 694 082,00     1 366,76
        Achats        751 520,46       790,97
    """)[1]
        == "Ventes|1 694 082,00|1 366,76"
    )
    assert (
        grid_of("""
        Size        Low  High
        Small       800   880
        Medium      900   960
        Large     1,040 1,120
    """)[3]
        == "Large|1,040|1,120"
    )


def test_typed_dashes_are_a_rule():
    assert grid_of("""
        Share       1.0     1.1
        -----------------------
        Half        800     880
        Third       160     176
    """) == ["Share|1.0|1.1", "Half|800|880", "Third|160|176"]


def beside_300(mark, gap, size):
    page = typeset("""
                        2024            2023
        North          1,200           1,100
        South      1,000,300             250
        West              40              70
    """)
    figure = next(word for word in page.words if word.text == "1,000,300")
    x, top = figure.x1 + gap, figure.top - (size < 10)
    word = Word(mark, x, top, x + 2 * len(mark), top + size, size)
    page.words.insert(page.words.index(figure) + 1, word)
    (table,) = find_tables(page)
    return rows(table)[1:]


@pytest.mark.parametrize(
    ("mark", "gap", "size", "shown"),
    [
        ("(b)", 12, 6, "⁽b⁾"),
        ("(1)", 20, 6, "⁽¹⁾"),
        ("(c)(f)", 5, 6, "⁽c⁾⁽f⁾"),
        ("(b)", 10, 10, "⁽b⁾"),
        ("(2)", 6, 10, "⁽²⁾"),
        (")", 7, 10, ""),
    ],
)
def test_a_mark_apart_from_its_figure_makes_no_row_column_or_minus(mark, gap, size, shown):
    expected = ["North|1,200|1,100", f"South|1,000,300{shown}|250", "West|40|70"]
    assert beside_300(mark, gap, size) == expected


def test_a_small_negative_figure_in_the_next_column_is_no_mark():
    assert beside_300("(2)", 20, 10)[1] == "South|1,000,300|(2)|250"


def test_a_currency_sign_close_behind_a_word_belongs_to_its_figure():
    page = typeset("""
                          Life          Cost
        Patents       18 years  $      1,200
        Brands        12 years           300
    """)
    sign = next(word for word in page.words if word.text == "$")
    sign.x0 -= 2
    assert rows(*find_tables(page))[1] == "Patents|18 years|$ 1,200"


def test_mirrored_brackets_are_turned_round():
    assert (
        grid_of("""
                      2024        2023
        Sales        4,200       1,100
        Costs       )3,520(       (250)
    """)[2]
        == "Costs|(3,520)|(250)"
    )
