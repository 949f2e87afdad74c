import json
import zipfile

import openpyxl
import pytest
from formula_checks import written

from crossfoot.core.errors import RefusedFileError
from crossfoot.ingest.labels import read_labels
from crossfoot.ingest.options import ReadOptions
from crossfoot.ingest.reading import read


def labels_of(path):
    return read_labels(
        path, [it for document in read(path, ReadOptions()) for it in document.tables]
    )


def workbook_with(formula, path):
    """The table starts at C3, so that its own refs differ from the sheet's."""
    workbook = openpyxl.Workbook()
    rows = [["Item", "Amount"], ["Wages", 120], ["Rent", 80], ["Fuel", 45], ["Result", formula]]
    for row, values in enumerate(rows, 3):
        for column, value in enumerate(values, 3):
            workbook.active.cell(row, column, value)
    workbook.create_sheet("Other")
    workbook.save(path)
    return path


@pytest.mark.parametrize(
    ("formula", "label"),
    [
        ("=SUM(D3:D6)", "B5=B2+B3+B4"),
        ("=+D4-(D5-$D$6)", "B5=B2+B4-B3"),
        ("=D4-sum(D5:D6)", "B5=B2-B3-B4"),
        ("=ROUND(D5/D4*100,1)", "B5=ratio(B3,B2)"),
        ("=100*D5/D4", "B5=ratio(B3,B2)"),
        ("=D5/D4-1", "B5=growth(B3,B2)"),
        ("=(D5-D4)/ABS(D4)", "B5=growth(B3,B2)"),
        ("=AVERAGE(D4:D6)", "B5=average(B2,B3,B4)"),
        ("=Sheet!D4+SUM(D6:D5)", "B5=B2+B3+B4"),
    ],
)
def test_a_workbooks_formula_is_a_label(formula, label, tmp_path):
    [labels] = labels_of(workbook_with(formula, tmp_path / "book.xlsx"))
    assert [written(it) for it in labels.formulas] == [label]


@pytest.mark.parametrize(
    "formula",
    ["=D4*D5", "=D4+D5+7", "=D4+Other!D5", "=D4+D5+H20", "=D4+D4", "=AVERAGE(D4-D5,D6)"],
)
def test_a_formula_of_another_kind_teaches_nothing(formula, tmp_path):
    [labels] = labels_of(workbook_with(formula, tmp_path / "book.xlsx"))
    assert (labels.formulas, labels.ignored) == ([], {"B5"})


def test_a_range_that_takes_in_another_tables_figures_teaches_nothing(tmp_path):
    workbook = openpyxl.load_workbook(path := workbook_with(245, tmp_path / "book.xlsx"))
    rows = [[], [], ["Site", "Cost"], ["North", 7], ["South", 9], ["All", "=SUM(D7:D12)"]]
    for row in rows:
        workbook.active.append([None, None, *row])
    workbook.save(path)
    _, labels = labels_of(path)
    assert (labels.formulas, labels.ignored) == ([], {"B4"})


def test_a_shared_formula_moves_with_its_cell(tmp_path):
    workbook = openpyxl.Workbook()
    for row in [["Item", "Plan", "Actual"], ["Rent", 8, 9], ["Fuel", 4, 5], ["All", "=X", "=Y"]]:
        workbook.active.append(row)
    workbook.save(tmp_path / "plain.xlsx")
    path = tmp_path / "shared.xlsx"
    with zipfile.ZipFile(tmp_path / "plain.xlsx") as plain, zipfile.ZipFile(path, "w") as shared:
        for name in plain.namelist():
            part = plain.read(name).replace(b"<f>X</f>", b'<f t="shared" si="0">B2+B3</f><v>12</v>')
            shared.writestr(name, part.replace(b"<f>Y</f>", b'<f t="shared" si="0"/><v>14</v>'))
    [labels] = labels_of(path)
    assert [written(it) for it in labels.formulas] == ["B4=B2+B3", "C4=C2+C3"]


def test_a_typed_workbook_has_no_labels(tmp_path):
    assert labels_of(workbook_with(245, tmp_path / "book.xlsx")) == [None]


def interchange(path, *formulas):
    cells = [{"ref": f"A{row}", "text": "12", "ignore": row == 4} for row in range(1, 5)]
    tables = [{"cells": cells, "formulas": list(formulas)}, {"cells": cells}]
    path.write_text(json.dumps({"source": "ours", "tables": tables}) + "\n\n")
    return path


def test_an_interchange_file_labels_the_tables_that_have_formulas(tmp_path):
    growth = {"cell": "A3", "type": "growth", "new": "a2", "old": "$A$1"}
    labelled, unlabelled = labels_of(interchange(tmp_path / "ours.jsonl", growth))
    assert [written(it) for it in labelled.formulas] == ["A3=growth(A2,A1)"]
    assert (labelled.ignored, unlabelled) == ({"A4"}, None)


@pytest.mark.parametrize(
    "formula",
    [
        {"cell": "A3", "type": "product"},
        {"cell": "3", "type": "sum"},
        {"cell": "A3", "type": "sum"},
        7,
    ],
)
def test_a_malformed_label_names_its_file_and_table(formula, tmp_path):
    with pytest.raises(RefusedFileError, match=r"ours\.jsonl: table ours#1 has a formula"):
        labels_of(interchange(tmp_path / "ours.jsonl", formula))


def test_a_label_that_leads_out_of_its_table_is_named(tmp_path):
    total = {"cell": "A3", "type": "sum", "plus": ["A1", "A9"]}
    with pytest.raises(RefusedFileError, match="ours#1 has no cell A9"):
        labels_of(interchange(tmp_path / "ours.jsonl", total))
