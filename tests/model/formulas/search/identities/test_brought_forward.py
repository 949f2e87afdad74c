"""Totals that are carried over a page break."""

import pytest
from pdf_writer import draw_table, write_pdf

from crossfoot.api.inputs import Inputs

HEADER = ["Site", "2024", "2023"]
NORTH = [["Alder", "313", "267"], ["Birch", "2,632", "2,166"], ["Cedar", "87", "125"]]
SOUTH = [["Elm", "704", "619"], ["Fir", "2,790", "2,880"], ["Hazel", "15", "61"]]


@pytest.mark.parametrize(
    ("brought", "total", "wrong"), [("3,032", "6,541", []), ("3,302", "6,811", ["B6"])]
)
def test_what_is_brought_forward_was_carried_forward(tmp_path, brought, total, wrong):
    first = [HEADER, *NORTH, ["Carried forward", "3,032", "2,558"]]
    second = [HEADER, ["Brought forward", brought, "2,558"], *SOUTH, ["Total", total, "6,118"]]
    pages = [lambda it: draw_table(it, first, y=145), lambda it: draw_table(it, second)]
    (document,) = Inputs(write_pdf(tmp_path / "costs.pdf", *pages)).documents()
    (table,) = document.tables
    assert {it.cell for it in table.formulas} >= {"B5", "B6", "B10"}
    assert [it.cell for it in table.formulas if it.status != "holds"] == wrong
