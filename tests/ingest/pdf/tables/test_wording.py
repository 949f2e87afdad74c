import pytest

from crossfoot.ingest.pdf.tables.wording import TextType, kind_of

KINDS = {
    TextType.FIGURE: [
        "19717",
        "20000",
        "$ (1,204)",
        "△747",
        "81.3 ± 0.2",
        ".822",
        "3.4×10⁻¹",
        "5 %",
    ],
    TextType.YEAR: ["2024", "2023-24", "2018-2017", "2013–", "31.12.22"],
    TextType.NIL: ["—", "$ —", "n/a", "......"],
    TextType.TEXT: [
        "30,",
        "2024 vs. 2023",
        "£'000",
        "3D",
        "Note 4",
        "2021 年度",
        "8 Billion",
        "None",
        "NMF",
    ],
}


@pytest.mark.parametrize(("kind", "text"), [(k, text) for k in KINDS for text in KINDS[k]])
def test_kinds(kind, text):
    assert kind_of(text) is kind
