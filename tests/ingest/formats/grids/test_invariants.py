"""Whatever the spans and the texts, cells stay in order, never overlap, and no figure is lost."""

import re
from itertools import count

import openpyxl
from format_files import document_of, saved, written
from fuzzing import assert_well_formed, fuzzed
from hypothesis import given
from hypothesis import strategies as st

SPANS = st.sampled_from([1, 1, 1, 1, 2, 3])
TEXTS = st.sampled_from(
    ["", "", "Rent", "Tax", "{}", "{}", "({}", ")", "$", "%", "-", "2024", "---"]
)
GRIDS = st.lists(st.lists(st.tuples(TEXTS, SPANS, SPANS), max_size=7), min_size=1, max_size=7)


def numbered(grid):
    numbers = count(70001)
    return [[(text.format(next(numbers)), *spans) for text, *spans in row] for row in grid]


def figures(text):
    return sorted(re.findall(r"70\d\d\d", text))


def check(document, grid):
    for table in document.tables:
        assert_well_formed(table)
        rows = {cell.row + down for cell in table.cells for down in range(cell.rowspan)}
        columns = {cell.column + across for cell in table.cells for across in range(cell.colspan)}
        assert (len(rows), len(columns)) == (table.row_count, table.column_count)
    cells = [cell.text for table in document.tables for cell in table.cells]
    assert figures(" ".join([*cells, document.text or ""])) == figures(str(grid))


@fuzzed(200)
@given(GRIDS.map(numbered))
def test_html(tmp_path_factory, grid):
    markup = "".join(
        "<tr>"
        + "".join(f"<td rowspan={down} colspan={across}>{text}" for text, down, across in row)
        for row in grid
    )
    path = tmp_path_factory.getbasetemp() / "grid.html"
    check(document_of(written(path, f"<p>Text.</p><table>{markup}</table>")), grid)


@fuzzed(80)
@given(GRIDS.map(numbered))
def test_workbook(tmp_path_factory, grid):
    workbook = openpyxl.Workbook()
    workbook.create_sheet()["A1"] = "Text."
    sheet = workbook.active
    kept = []
    for row, cells in enumerate(grid, 1):
        for column, (text, down, across) in enumerate(cells, 1):
            end = sheet.cell(row + down - 1, column + across - 1).coordinate
            area = f"{sheet.cell(row, column).coordinate}:{end}"
            merge = openpyxl.worksheet.cell_range.CellRange(area)
            if all(merge.isdisjoint(other) for other in sheet.merged_cells.ranges):
                kept.append(sheet.cell(row, column, text).value)
                sheet.merge_cells(area)
    check(document_of(saved(workbook, tmp_path_factory.getbasetemp() / "grid.xlsx")), kept)
