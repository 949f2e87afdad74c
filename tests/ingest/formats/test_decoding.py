import pytest

from crossfoot.ingest.formats.decoding import decode

LABELS = {
    "cp1252": [
        "Kosten in €;März\nLöhne;1\nGröße;2",
        'Item,2024\nNorth,"£1,204"\nSouth,–\nTotal,"£1,204"',
        "Model;F1\nLSTM;78.1 ± 0.3\nCRF;76.5 ± 1.4",
        "Área m²;½",
        "été;Søren\nCrème;Año",
    ],
    "mac_roman": ["Kosten;März\nLöhne;1\nGebühren;2", "Dépenses;Février\nMatériel;1"],
    "cp1250": [
        "Pozycja;Wartość\nSprzedaż;1\nKoszty działalności;2\nŁącznie;3",
        "Položka;Částka\nTržby;1\nNáklady na zboží;2\nPříjmy celkem;3",
    ],
    "cp1251": ["Статья;Сумма\nВыручка;1\nРасходы;2\nИтого;3"],
    "cp1253": ["Κατηγορία;Ποσό\nΈσοδα;1\nΈξοδα;2\nΣύνολο;3"],
    "cp1254": ["Kalem;Tutar\nSatış gelirleri;1\nDiğer giderler;2\nİşletme kârı;3"],
    "cp932": ["科目,金額\n売上高,1\n売上原価,2\nその他の費用,3\n合計,6"],
    "gb18030": ["项目,金额\n营业收入,1\n营业成本,2\n合计,3"],
    "cp950": ["項目,金額\n營業收入,1\n營業成本,2\n合計,3"],
    "cp949": ["항목,금액\n매출액,1\n매출원가,2\n합계,3"],
    **dict.fromkeys(
        ("utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32"),
        ("Löhne;€ 1\n合計;2\nTotal;3",),
    ),
}


@pytest.mark.parametrize(
    ("encoding", "text"), [(encoding, text) for encoding in LABELS for text in LABELS[encoding]]
)
def test_a_few_labels_are_enough_to_tell_the_encoding(encoding, text):
    assert decode(text.encode(encoding)).text == text


@pytest.mark.parametrize(
    ("encoding", "text"),
    [("cp1252", "£ thousand;2024\nCafé – net;1"), ("cp850", "Kosten;März\nLöhne;1\nGebühren;2")],
)
def test_a_wrong_guess_is_never_silent(encoding, text):
    decoded = decode(text.encode(encoding))
    assert decoded.text == text or "save it as UTF-8" in decoded.warnings[0]


def test_a_character_that_is_lost_is_warned_of():
    text, [warning] = decode("Löhne;12\nBüro;7 €".encode()[:-1])
    assert (text, warning.kind) == ("Löhne;12\nBüro;7 \ufffd", "undecodable")


@pytest.mark.parametrize("encoding", ["utf-8", "cp1252"])
def test_the_first_accent_may_come_late(encoding):
    text = "Rent;1\n" * 100_000 + "Löhne und Gehälter;2"
    assert decode(text.encode(encoding)) == (text, [])


@pytest.mark.parametrize(
    ("label", "encoding", "text"),
    [
        ("iso-8859-1", "utf-8", "Löhne"),
        ("utf-8", "cp1252", "Löhne"),
        ("koi8-r", "koi8_r", "Да"),
        ("iso-8859-15", "iso8859_15", "1,204 €"),
    ],
)
def test_a_pages_declaration_holds_unless_its_bytes_belie_it(label, encoding, text):
    page = f'<meta charset="{label}">{text}'
    assert decode(page.encode(encoding), web_page=True).text == page
