"""A part without a value makes its total a query, whatever the type of file."""

import docx
import openpyxl
import pandas as pd
import pytest
from format_files import delimited, html_table, ods, saved, written
from typed_tables import results

import crossfoot


def rows_with(text, row):
    rows = [
        ["Item", "2025", "2024", "2023"],
        ["Selling", "9147", "8623", "8011"],
        ["Research", "4382", "3951", "3377"],
        ["Administration", "6205", "5874", "5412"],
        ["Distribution", "1733", "1618", "1549"],
        ["Total", "21467", "20066", "18349"],
    ]
    rows[row][2] = text
    return rows


def as_csv(rows, folder):
    return written(folder / "a.csv", delimited(rows))


def as_html(rows, folder):
    return written(folder / "a.html", html_table(rows))


def as_xlsx(rows, folder):
    workbook = openpyxl.Workbook()
    for row in rows:
        workbook.active.append([int(it) if it.isdigit() else it for it in row])
    return saved(workbook, folder / "a.xlsx")


def as_ods(rows, folder):
    def cell(text):
        failed = 'table:formula="of:=1/0" office:value-type="float" office:value="0"'
        stored = failed if text.startswith(("#N", "#D", "#¡", "Err")) else ""
        return f"<table:table-cell {stored}><text:p>{text}</text:p></table:table-cell>"

    lines = (f"<table:table-row>{''.join(map(cell, row))}</table:table-row>" for row in rows)
    return ods(folder / "a.ods", "".join(lines))


def as_docx(rows, folder):
    document = docx.Document()
    for row, texts in zip(document.add_table(len(rows), 4).rows, rows, strict=True):
        for cell, text in zip(row.cells, texts, strict=True):
            cell.text = text
    return saved(document, folder / "a.docx")


def as_frame(rows, _):
    return pd.DataFrame(rows[1:], columns=rows[0]).set_index("Item")


def assert_queried(source):
    ((table,),) = (document.tables for document in crossfoot.extract(source))
    assert (table.findings, [query.cell for query in table.queries]) == ([], ["C6"])
    assert results(table, "holds") == ["21467", "18349"]


@pytest.mark.parametrize("make", [as_csv, as_html, as_xlsx, as_ods, as_docx, as_frame])
@pytest.mark.parametrize(("text", "row"), [("n/a", 1), ("#DIV/0!", 2), ("#N/A", 4)])
def test_in_every_type_of_file(tmp_path, make, text, row):
    assert_queried(make(rows_with(text, row), tmp_path))


@pytest.mark.parametrize(
    "text", ["#¡DIV/0!", "#ЗНАЧ!", "Err:502", "#####", "k.A.", "tbd", "..", "x", "inf", "5, 7"]
)
def test_in_every_spelling(tmp_path, text):
    assert_queried(as_ods(rows_with(text, 2), tmp_path))
