import pytest

from crossfoot.core.refs import from_ref
from crossfoot.ingest.formats.workbooks.calculation import calculate
from crossfoot.ingest.formats.workbooks.sheet import DEFAULT_STYLE, Sheet, Uncomputed
from crossfoot.ingest.limits import CellBudget


def sheet(name, **cells):
    made = Sheet(CellBudget(), name)
    for ref, value in cells.items():
        position = from_ref(ref)
        if str(value).startswith("="):
            value = Uncomputed(value[1:], position)
        made.put(*position, value, DEFAULT_STYLE)
    return made


def result(formula):
    first = sheet("One", Z1=formula, A1=2.0, A2=3.0, A3="n/a", B1="=A1*A2", B2="=NOW()", B3="#REF!")
    calculate([first, sheet("Tom's sheet", A1=10.0)])
    return first.cells[from_ref("Z1")][0]


@pytest.mark.parametrize(
    ("formula", "value"),
    [
        ("=SUM(A1:A9)", 5),
        ("=+b1-$A$1*(A2+A9)", 0),
        ("=AVERAGE(A1:A4,4)", 3),
        ("=SUBTOTAL(109,A1:A3,B1)/SUBTOTAL(2,A1:A9)", 5.5),
        ("=ROUND(A1/A2,2)", 0.67),
        ("=MAX(A1,ABS(-A2))-MIN(A1:A2)", 1),
        ("='Tom''s sheet'!A1+One!A1", 12),
    ],
)
def test_plain_formulas_are_computed(formula, value):
    assert result(formula) == value


@pytest.mark.parametrize(
    "formula",
    [
        *("=IF(A1>1,1,2)", "=SUM(B1:B2)", "=SUM(B3)", "=A1+A3", "=A1/A9", "=Z1+1", "=-A1^2"),
        *("=A1%", "=Gone!A1", "=[1]One!A1", "=rate*2", "=A1:A2", "=SUM(A:A)", "=TRUE"),
        "=SUM(A1:XFD1048576)",
        "=SUBTOTAL(7,A1:A2)",
    ],
)
def test_anything_unsure_stays_uncomputed(formula):
    assert isinstance(result(formula), Uncomputed)


def test_a_long_chain_is_followed():
    chain = sheet("One", **{f"A{row}": f"=A{row + 1}+1" for row in range(1, 2001)})
    assert calculate([chain]) == 2000
    assert chain.cells[0, 0][0] == 2000
