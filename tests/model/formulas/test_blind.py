import re

from formula_checks import formulas, recognised

STATEMENT = """
                              | 2024   | 2023   | % change
    Revenue:                  |        |        |
    >Products                 | 6,058  | 6,335  | (4)%
    >Services                 | 2,121  | 1,960  | 8%
    _Total revenue            | _8,179 | _8,295 | _(1)%
    Cost of revenue           | 4,538  | 4,707  | (4)%
    _Gross profit             | _3,641 | _3,588 | _1%
"""


def test_formulas_are_proposed_from_labels_and_layout():
    table = recognised(STATEMENT, blind=True)
    assert {"B5=B3+B4", "B7=B5-B6", "D5=growth(B5,C5)"} <= formulas(table, "unchecked")
    assert not any(f.type == "sum" for f in table.formulas if f.cell.startswith("D"))
    assert {(f.status, f.computed) for f in table.formulas} == {("unchecked", None)}
    assert table.findings == []


def test_the_values_play_no_part():
    scrambled = re.sub(r"\d,\d\d\d", "-17", STATEMENT)
    assert recognised(scrambled, blind=True).formulas == recognised(STATEMENT, blind=True).formulas


def test_an_empty_form_gets_cells_and_formulas():
    table = recognised("Item | 2024 | 2023 \n Wages \n Rent \n Supplies \n Total", blind=True)
    assert formulas(table, "unchecked") == {"B5=B2+B3+B4", "C5=C2+C3+C4"}
    assert sum(cell.missing for cell in table.cells) == 8
