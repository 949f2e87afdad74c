"""The same words mean the same in a sheet, a web page and a PDF."""

import openpyxl
import pytest
from format_files import html_table, saved, table_of, texts, written
from pdf_writer import SALES, draw_table, write_pdf

from crossfoot.core.grid import Grid
from crossfoot.core.materiality import scale_of


def sheet(folder, lines, rows):
    workbook = openpyxl.Workbook()
    for row in [*([line] for line in lines), *rows]:
        workbook.active.append(row)
    return saved(workbook, folder / "a.xlsx")


def web_page(folder, lines, rows):
    above = "".join(f"<p><b>{line}</b></p>" for line in lines)
    return written(folder / "a.html", f'<meta charset="utf-8">{above}{html_table(rows)}')


def pdf(folder, lines, rows):
    def draw(canvas):
        for number, line in enumerate(reversed(lines), 1):
            canvas.drawString(72, 605 + 25 * number, line)
        draw_table(canvas, rows, 600)

    return write_pdf(folder / "a.pdf", draw)


@pytest.fixture(params=[sheet, web_page, pdf])
def read(request, tmp_path):
    return lambda rows, lines=(): table_of(request.param(tmp_path, lines, rows))


@pytest.mark.parametrize(
    ("line", "scale"),
    [
        ("in TEUR", 10**3),
        ("(in Mrd. €)", 10**9),
        ("(Millions)", 10**6),
        ("CHF 000", 10**3),
        ("En milliers d’euros", 10**3),
        ("in euros", 1),
    ],
)
def test_a_unit_line(read, line, scale):
    table = read(SALES, ["Sales by region", line])
    assert (table.caption, table.unit, texts(table)) == ("Sales by region", line, SALES)
    assert scale_of(table.cells[-1], Grid(table)) == scale


def test_a_unit_in_the_corner(read):
    assert read([["Umsatz (in TEUR)", "2024", "2023"], *SALES[1:]]).unit == "(in TEUR)"


@pytest.mark.parametrize("total", ["Total", "Insgesamt", "Totaal", "Totaux", "Zwischensumme"])
def test_a_total_closes_its_section(read, total):
    rows = [SALES[0], ["Home"], *SALES[1:4], [total, "1,600", "1,400"], ["Export", "70", "55"]]
    parents = {cell.text: cell.parent for cell in read(rows).cells}
    assert (parents[total], parents["Export"]) == ("A2", None)


@pytest.mark.parametrize("years", [["2024", "2023"], ["1999", "2000"], ["2024 €m", "2023 €m"]])
def test_years_head_columns_and_are_no_amounts(read, years):
    table = read([["", *years], *SALES[1:]])
    assert table.header_rows == 1
    assert [cell.number for cell in table.cells if cell.text in years] == [None, None]
