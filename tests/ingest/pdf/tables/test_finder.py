import random

import pytest
from typeset_page import grid_of, rows, tables_of, typeset

from crossfoot.ingest.pdf.page.elements import Page, Rule, Word
from crossfoot.ingest.pdf.tables.finder import find_tables

STATEMENT = """
    *Statement *of *income
    (in thousands)

                                2024       2023
    Sales:
      Goods                    1,200      1,100
      Services                   300        250
                              ======     ======
    *Total                     1,500      1,350
"""


def test_an_unruled_statement_keeps_its_grid_styles_and_boxes():
    (table,) = tables_of(STATEMENT)
    assert rows(table) == [
        "|2024|2023",
        "Sales:||",
        "Goods|1,200|1,100",
        "Services|300|250",
        "Total|1,500|1,350",
    ]
    cells = {cell.ref: cell for cell in table.cells}
    assert [cells[f"A{row}"].indent for row in range(2, 6)] == [0, 1, 1, 0]
    assert [cell.ref for cell in table.cells if cell.bold] == ["A5"]
    assert [cell.ref for cell in table.cells if cell.rule_above] == ["B5", "C5"]
    assert cells["B3"].bbox == (188, 140, 208, 150)
    assert (table.page, table.header_rows) == (1, 1)


def test_rules_under_the_figures_alone_do_not_cut_off_the_labels():
    assert grid_of("""
                                       2024        2023
        Trade payables                4,100       2,100
        Accruals                      1,000         500
                                  =====================
                                      5,100       2,600
                                  =====================
    """) == ["|2024|2023", "Trade payables|4,100|2,100", "Accruals|1,000|500", "|5,100|2,600"]


def test_tables_side_by_side_that_share_baselines_stay_apart():
    left, right = tables_of("""
        Assets         2024     2023           Region        2024     2023
        Land          1,200    1,100           North           510      480
        Plant           300      250           South           220      210
        Total         1,500    1,350           Islands          70       60
                                               Total           800      750
    """)
    assert rows(left)[-1] == "Total|1,500|1,350"
    assert rows(right)[1:] == ["North|510|480", "South|220|210", "Islands|70|60", "Total|800|750"]


def test_a_table_beside_prose_takes_none_of_it():
    assert grid_of("""
        The method was run ten times on each of
        the sets, and we report the mean of the      ===========================
        runs. It does best where the graph is        Method      Cora    Pubmed
        dense, as we had expected from the           ===========================
        theory, and it is never the slowest of       Ours        83.0      79.0
        the methods that we have compared here.      Theirs      81.5      78.1
        We leave larger graphs to later work.        ===========================
    """) == ["Method|Cora|Pubmed", "Ours|83.0|79.0", "Theirs|81.5|78.1"]


def test_ruled_tables_of_one_width_are_parted_by_the_heading_between_them():
    upper, lower = tables_of("""
        +========+========+
        | Gas    | Limit  |
        +========+========+
        | Argon  | 100    |
        +========+========+
        Metals
        +========+========+
        | Metal  | Limit  |
        +========+========+
        | Zinc   | 200    |
        +========+========+
    """)
    assert rows(upper) == ["Gas|Limit", "Argon|100"]
    assert (lower.caption, rows(lower)) == ("Metals", ["Metal|Limit", "Zinc|200"])


def test_a_new_header_starts_a_new_unruled_table():
    upper, lower = tables_of("""
                           2024      2023
        Goods             1,200     1,100
        Services            300       250

                          Staff     Sites
        North               410        12
        South               220        11
    """)
    assert (upper.row_count, rows(lower)[0]) == (3, "|Staff|Sites")


def test_a_continued_box_has_no_header_and_takes_no_running_head_or_page_number():
    (table,) = tables_of("""
                         Annual report

        +===============+==========+==========+
        | Bonds         |          |          |
        +===============+==========+==========+
        | Loans         | 1,200.00 | 1,100.00 |
        +===============+==========+==========+
        | Total         | 1,200.00 | 1,100.00 |
        +===============+==========+==========+
                          54 / 124
    """)
    assert rows(table) == ["Bonds||", "Loans|1,200.00|1,100.00", "Total|1,200.00|1,100.00"]
    assert table.header_rows == 0


def test_a_turned_label_spans_the_rows_beside_it():
    page = typeset("""
        =============================
               Count          Total
        =============================
               Sentences      9,634
               Tokens        23,628
               Names          1,098
        =============================
    """)
    page.turned_words.append(Word("Train", 84, 106, 94, 130, 10))
    (table,) = find_tables(page)
    assert rows(table)[1] == "Train<3x1>|Sentences|9,634"


def test_shaded_cells_of_words_are_a_table_without_any_rule():
    page = typeset("""
        Risk         Owner
        Fraud        Audit committee
        Outage       Head of operations
    """)
    for top in (79, 103):
        page.shades += [Rule(78, top, 126, top + 12), Rule(126, top, 220, top + 12)]
    (table,) = find_tables(page)
    assert rows(table) == ["Risk|Owner", "Fraud|Audit committee", "Outage|Head of operations"]


NOT_TABLES = {
    "list": """
        (1)   The lease ends in 2031 and may be renewed.
        (2)   The loan of 1,200 bears interest at 4.5%.
        (3)   The land was last valued in 2019.
    """,
    "equations": """
        h = W x + b          (1)
        y = softmax(h)       (2)
        L = - log y          (3)
    """,
    "algorithm": """
        ============================================
        Algorithm 1 Training
        ============================================
        1:   for each batch do
        2:       update the weights
        3:   end for
        ============================================
    """,
    "contents": """
        Introduction           3
        Strategy               8
        Risks                 15
        Governance            21
        Accounts              40
    """,
}


@pytest.mark.parametrize("name", NOT_TABLES)
def test_what_only_lines_up_is_no_table(name):
    assert tables_of(NOT_TABLES[name]) == []


def test_labels_and_figures_over_curves_are_a_chart():
    page = typeset(STATEMENT)
    page.drawings.append(Rule(100, 130, 240, 170))
    assert find_tables(page) == []


def test_a_full_statement_on_a_picture_is_still_a_table():
    lines = [f"Depot {name}      1,200      1,100" for name in "ABCDEF"]
    page = typeset("\n".join(["              2024       2023", *lines]))
    page.drawings.append(Rule(80, 100, 200, 150))
    (table,) = find_tables(page)
    assert table.row_count == 7


def scattered_page(seed):
    chance = random.Random(seed)
    texts = ["Total", "net of tax", "1,204", "(310)", "—", "2024", "$", "%", "....", "合计", "a)"]
    page = Page(1, 600, 800)
    for _ in range(chance.randrange(120)):
        x, y = 50 * chance.randrange(8) + chance.choice([0, 0, 7, 31]), 6 * chance.randrange(30)
        text, size = chance.choice(texts), chance.choice([10, 10, 10, 6, 0])
        page.words.append(Word(text, x, y, x + 0.5 * size * len(text), y + size, size))
    for _ in range(chance.randrange(12)):
        x, y = 50 * chance.randrange(8) - 3, 12 * chance.randrange(15) - 1
        page.horizontal_rules.append(Rule(chance.choice([-3, x]), y, 400, y))
        page.vertical_rules.append(Rule(x, chance.choice([-1, y]), x, 180))
    return page


def test_any_page_gives_cells_in_reading_order_that_never_overlap():
    tables = [table for seed in range(400) for table in find_tables(scattered_page(seed))]
    assert len(tables) > 50
    for table in tables:
        starts = [(cell.row, cell.column) for cell in table.cells]
        places = [
            (cell.row + down, cell.column + across)
            for cell in table.cells
            for down in range(cell.rowspan)
            for across in range(cell.colspan)
        ]
        assert starts == sorted(starts)
        assert len(places) == len(set(places))
        assert all(min(c.row, c.column, c.rowspan - 1, c.colspan - 1) >= 0 for c in table.cells)
        assert all(cell.text and cell.bbox for cell in table.cells)


def ruled_list(*entries):
    rule = "=" * 40
    return "\n".join([rule, *(f"{label:<34}{figure:>6}\n{rule}" for label, figure in entries)])


CHAPTERS = [("Letter", 4), ("Strategy", 9), ("Risks", 21), ("Accounts", 30)]


def test_a_ruled_table_of_contents_is_no_table():
    assert tables_of(ruled_list(*CHAPTERS, ("Notes", 36))) == []


@pytest.mark.parametrize("last", [("Total", 94), ("All parts", 64), ("All parts", 67)])
def test_rising_figures_with_a_total_are_no_table_of_contents(last):
    assert len(tables_of(ruled_list(*CHAPTERS, last))) == 1


def test_two_columns_of_prose_above_a_header_are_no_part_of_it():
    (table,) = tables_of("""
        Aset lainnya terdiri atas hak        Other assets consist of land
        atas tanah.                          rights.

                              2025           2024
        Tanah                  272            238     Land
        Lainnya                 12              9     Other
        Jumlah                 284            247     Total
    """)
    assert rows(table)[:2] == ["|2025|2024|", "Tanah|272|238|Land"]


def test_a_header_is_found_above_a_label_of_many_lines():
    (table,) = tables_of("""
                         2025       2024
        Allowance
        for loan and
        lease losses
        at the start
        of the first
        quarter           272        238
        Charges            12          9
        Closing           284        247
    """)
    assert rows(table)[0] == "|2025|2024"


def test_one_line_and_its_unlabelled_total_are_a_table():
    assert (
        len(
            tables_of("""
                           2018         2017
                              £            £
        Loans           250,000      705,000
                        250,000      705,000
    """)
        )
        == 1
    )


def test_a_heading_may_take_many_lines():
    heading = "                  Saldo       Manfaat\n" * 14
    body = "Loans         1,204,100       705,300\nBonds            31,200         4,100"
    (table,) = tables_of(heading + body)
    assert rows(table)[table.header_rows :] == ["Loans|1,204,100|705,300", "Bonds|31,200|4,100"]
