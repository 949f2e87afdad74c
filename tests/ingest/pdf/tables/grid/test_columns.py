"""Which column a label or a sign belongs to."""

from typeset_page import grid_of, rows, typeset

from crossfoot.ingest.pdf.tables.finder import find_tables


def test_a_long_label_does_not_swallow_the_first_figure():
    assert (
        grid_of("""
                                        2024          2023
        Finance costs         $         82.0   $      66.7
        Pensions                        (2.0)         (2.1)
        Income on all the leases         2.3           1.7
        Interest              $         82.3   $      66.3
    """)[3]
        == "Income on all the leases|2.3|1.7"
    )


def test_nor_does_an_earlier_line_of_a_wrapped_label():
    assert (
        grid_of("""
                                        2024          2023
        Finance costs         $         82.0   $      66.7
        Pensions                        (2.0)         (2.1)
        Income on all the leases and
          loans                          2.3           1.7
        Interest              $         82.3   $      66.3
    """)[3]
        == "Income on all the leases and loans|2.3|1.7"
    )


def test_a_minus_at_the_left_of_its_cell_belongs_to_the_figure():
    assert grid_of("""
                          2024            2023
        Receipts           500               -
        Payments         1,518             744
        Net     -        1,018  -          744
    """)[1:] == ["Receipts|500|-", "Payments|1,518|744", "Net|- 1,018|- 744"]


def test_a_column_of_nils_is_no_minus():
    assert grid_of("""
                        Bought     Sold       Held
        Bonds            1,518        -      1,518
        Shares                        -        744
    """)[1:] == ["Bonds|1,518|-|1,518", "Shares||-|744"]


def test_nor_is_it_without_a_header():
    assert (
        grid_of("""
        Bonds            1,518        -      1,518
        Loans               20        -         20
        Shares             744        -        744
    """)[2]
        == "Shares|744|-|744"
    )


def test_currency_signs_close_behind_the_figures_before_do_not_hide_a_border():
    page = typeset("""
                              Loans       Bonds
        Opening         $       392  $    2,670
        Closing         $       747  $    4,099
    """)
    for word in page.words:
        word.x0 -= 2 * (word.text == "$")
    assert rows(*find_tables(page))[1:] == ["Opening|$ 392|$ 2,670", "Closing|$ 747|$ 4,099"]


def test_no_border_falls_in_the_stretched_space_of_a_justified_label():
    page = typeset("""
                                                     2024        2023
        Spare parts                               337,919     314,555
        Less provision for slow  and
        damaged stock                             (29,248)    (34,813)
        Net                                       308,671     279,742
    """)
    next(word for word in page.words if word.text == "and").x0 -= 2
    label = "Less provision for slow and damaged stock"
    assert rows(*find_tables(page))[2] == f"{label}|(29,248)|(34,813)"
