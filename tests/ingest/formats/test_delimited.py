import pytest
from format_files import SALES, delimited, document_of, refusal_of, table_of, texts, written


@pytest.fixture
def csv_file(tmp_path):
    return lambda content: written(tmp_path / "sales.csv", content)


@pytest.mark.parametrize("separator", ",;\t|")
@pytest.mark.parametrize("line_end", ["\n", "\r\n", "\r", "\r\r\n"])
def test_any_separator_and_line_end(csv_file, separator, line_end):
    assert texts(table_of(csv_file(delimited(SALES, separator, line_end)))) == SALES


@pytest.mark.parametrize(
    "content",
    [
        "\ufeffsep=:\n" + delimited(SALES, ":"),
        delimited(SALES) + "\x1a",
        "\n\n" + delimited([["", *row, "", ""] for row in SALES]) + ",,,,\n",
        "".join(", ".join(f'"{text}"' for text in row) + "\n" for row in SALES),
        "".join(",".join(f"'{text}'" for text in row) + "\n" for row in SALES),
        delimited([[f'="{text}"' for text in row] for row in SALES], ";"),
        delimited([*SALES[:2], SALES[0], *SALES[2:]]),
    ],
)
def test_the_habits_of_exports_change_nothing(csv_file, content):
    table = table_of(csv_file(content))
    assert texts(table) == SALES
    assert not table.warnings


def test_decimal_commas_are_not_taken_for_separators(csv_file):
    rows = [["Miete, kalt", "1,50", "2,25"], ["Strom, Gas", "3,50", "4,25"]]
    assert texts(table_of(csv_file(delimited(rows, ";")))) == rows
    column = [["Betrag"], ["1,50"], ["2,25"], ["3,75"]]
    assert texts(table_of(csv_file(delimited(column, ";")))) == column


def test_lines_above_and_below_are_caption_unit_and_text(csv_file):
    above = "Sales; by region\nPrepared by:,A. Clerk\n(in thousands)\n"
    document = document_of(csv_file(above + delimited(SALES) + "Source: the ledger\n"))
    (table,) = document.tables
    assert texts(table) == SALES
    assert table.caption == "Sales; by region Prepared by: A. Clerk"
    assert table.unit == "(in thousands)"
    assert document.text.endswith("Source: the ledger")


def test_a_title_keeps_its_own_commas(csv_file):
    table = table_of(csv_file("Sales, by region, 2024\n" + delimited(SALES)))
    assert (table.caption, texts(table)) == ("Sales, by region, 2024", SALES)


def test_columns_lined_up_with_spaces(csv_file):
    rows = [*SALES[:2], ["South", "", "(95)"], SALES[3]]
    assert texts(table_of(csv_file("".join("{:10}{:>8}{:>8}\n".format(*r) for r in rows)))) == rows


def test_short_rows_and_quoted_line_breaks(csv_file):
    table = table_of(csv_file('Item,A,B\nCosts\n"Rent\nand ""rates""",1\nFuel,2,3\n'))
    assert texts(table)[1:] == [
        ["Costs", "", ""],
        ['Rent and "rates"', "1", ""],
        ["Fuel", "2", "3"],
    ]


def test_an_unclosed_quote_swallows_no_rows(csv_file):
    table = table_of(csv_file('Item,A,B\n"Rent,1,2\nFuel,3,4\nTotal,4,6\n'))
    assert texts(table)[1:] == [['"Rent', "1", "2"], ["Fuel", "3", "4"], ["Total", "4", "6"]]
    assert "line 2 has a quote that is never closed" in table.warnings


@pytest.mark.parametrize("row", ["Rent,1,204,310", "Rent, office,12,31.5"])
def test_an_unquoted_comma_is_warned_of(csv_file, row):
    table = table_of(csv_file(f"Item,A,B\nFuel,3,4\n{row}\n"))
    assert any("row 3 has 4 fields" in warning for warning in table.warnings)


def test_a_wider_second_table_is_no_cause_for_a_warning(csv_file):
    tables = document_of(csv_file("Item,A,B\nFuel,3,4\nOil,1,2\n\nItem,C,D,E\nTax,1,2,3\n")).tables
    assert [(table.column_count, table.warnings) for table in tables] == [(3, []), (4, [])]


def test_separators_alone_are_empty(csv_file):
    assert "empty" in refusal_of(csv_file(",,,\n,,,\n")).cause


def test_labels_in_single_quotes_do_not_make_them_the_files_quotes(csv_file):
    table = table_of(csv_file("Item,A\n'Other',1\n'Rest',2\n\"Rent\nand rates\",3\nFuel,4\n"))
    assert [row[0] for row in texts(table)[1:]] == ["'Other'", "'Rest'", "Rent and rates", "Fuel"]


@pytest.mark.parametrize("separator", ";\t")
def test_commas_in_figures_and_dates_do_not_outvote_the_separator(csv_file, separator):
    rows = [["Due", "Dec. 31, 2022"], ["Rent, net", "$ 7,169,000"], ["Fuel", "1,473,000"]]
    assert texts(table_of(csv_file(delimited(rows, separator)))) == rows


def test_apostrophes_in_figures_are_no_quotes(csv_file):
    table = table_of(csv_file("Item,A,B\nRent,'-310,1'204\nFuel,'-95,2'118\n"))
    assert [row[2] for row in texts(table)] == ["B", "1'204", "2'118"]


@pytest.mark.parametrize(
    ("label", "text"), [(r'"Pipes 5\" wide"', 'Pipes 5" wide'), ("'Rent, net'", "Rent, net")]
)
def test_other_ways_of_quoting(csv_file, label, text):
    table = table_of(csv_file(f"Item,A\n{label},1\nFuel,2\n"))
    assert texts(table) == [["Item", "A"], [text, "1"], ["Fuel", "2"]]


@pytest.mark.parametrize(
    ("line", "columns", "cause"),
    [("Rent,1,204,310", "ABCD", "row 8 has 4 fields"), ('"Rent,1,2', "ABC", "line 8 has a quote")],
)
def test_shifted_fields_are_placed_in_each_row_and_table(csv_file, line, columns, cause):
    sound = "Item,A,B\nFuel,3,4\nOil,1,2\n\n"
    content = f"{sound}Costs\nKind,C,D\nTax,5,6\n{line}\nFees,7,8\n{line}\n"
    first, second = document_of(csv_file(content)).tables
    (warning,) = second.warnings
    refs = tuple(f"{column}{row}" for row in (3, 5) for column in columns)
    assert (first.warnings, warning.kind, warning.cells) == ([], "shifted_fields", refs)
    assert warning.startswith(cause)
    assert tuple(cell.ref for cell in second.cells if cell.confidence < 1) == refs


def test_a_guessed_code_page_is_named(csv_file):
    content = "Статья;Сумма\nВыручка;1\nРасходы;2\nИтого;3".encode("cp1251")
    (warning,) = document_of(csv_file(content)).warnings
    assert "read as cp1251" in warning


@pytest.mark.parametrize(("figure", "count"), [("12,7", 0), ("1,204", 1)])
def test_a_header_without_its_corner_puts_no_row_in_doubt(csv_file, figure, count):
    rows = "".join(f"{label},{figure}\n" for label in ("Rent", "Fuel", "Tax"))
    assert len(table_of(csv_file(f"Plan,Actual\n{rows}")).warnings) == count
