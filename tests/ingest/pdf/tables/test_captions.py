from typeset_page import tables_of

GRID = """
        =====================
        Method          Cora
        =====================
        Ours            83.0
        Theirs          81.5
        =====================
"""


def test_a_caption_wider_than_its_table_is_whole():
    (table,) = tables_of(f"""
        Table 2: Accuracy on the test split, aver-
        aged over ten runs.{GRID}""")
    assert table.caption == "Table 2: Accuracy on the test split, averaged over ten runs."


def test_captions_below_go_to_the_tables_above_them():
    tables = tables_of(f"{GRID}        Table 1: First.\n{GRID}        Table 2: Second.")
    assert [table.caption for table in tables] == ["Table 1: First.", "Table 2: Second."]


def test_a_sentence_that_names_a_table_is_no_caption():
    (table,) = tables_of(f"{GRID}\n        Table 4 shows the rest.")
    assert table.caption is None


def test_a_heading_and_a_unit_line_are_kept_apart():
    (table,) = tables_of(f"""
        *Balance *sheet
        (In millions){GRID}""")
    assert (table.caption, table.unit) == ("Balance sheet", "(In millions)")


def test_the_sentence_that_leads_to_a_table_gives_its_caption_and_unit():
    (table,) = tables_of(f"""
        Sales grew. They were as follows (in millions):{GRID}""")
    assert (table.caption, table.unit) == ("They were as follows (in millions):", "(in millions)")


def test_one_columns_unit_is_not_the_tables():
    (table,) = tables_of("""
        (In millions)
        ================================
        Region        Sales       in %
        ================================
        North          83.0       50.5
        South          81.5       49.5
        ================================""")
    assert table.unit == "(In millions)"
