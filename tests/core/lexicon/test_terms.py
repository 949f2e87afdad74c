import pytest

from crossfoot.core.lexicon import terms

CASES = {
    terms.is_year: (["1999", "2024"], ["1899", "20245", "2024 €m"]),
    terms.is_total: (
        [
            "Total sales",
            "Sales, total",
            "Sub-total",
            "Umsatz gesamt",
            "资产合计（元）",
            "计",
            "Итого",
        ],
        ["Totalizer", "Share of total sales", "Summer", "会计政策", "Lump sum"],
    ),
    terms.is_grand_total: (
        ["TOTAL:", "Grand total", "Summe der Aktiva", "Total de l’actif", "合 计"],
        ["Total current assets", "Zwischensumme", "Subtotal"],
    ),
    terms.is_table_caption: (
        ["Table 2: Sales", "TABLE IV", "Tabel 3.1 Omzet", "Exhibit A-1", "表1 主要数据"],
        ["Table 4 shows", "Table 4.1a shows", "Table 4, below", "Table of contents", "Figure 1"],
    ),
    terms.is_caption: (["Figure 1. Sales", "Abbildung 2", "Table 1"], ["Figures in euros"]),
    terms.is_note: (["Source: ONS", "Quellen: Destatis", "注：未经审计"], ["Notes payable"]),
}


@pytest.mark.parametrize("holds", CASES, ids=lambda holds: holds.__name__)
def test_a_term_is_told_from_its_lookalikes(holds):
    texts, lookalikes = CASES[holds]
    assert list(filter(holds, texts + lookalikes)) == texts


def test_a_year_is_no_part_of_a_longer_number():
    assert [terms.year_in(it) for it in ("FY2024", "No. 120245", "2023/2024")] == [2024, None, 2023]
