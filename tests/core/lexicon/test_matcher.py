import pytest

from crossfoot.core.lexicon.matcher import pattern


@pytest.mark.parametrize(
    ("key", "text", "found"),
    [
        ("label.total", "Grand TOTALS:", "TOTALS"),
        ("label.total", "Total¹", "Total"),
        ("label.total", "Totalling", None),
        ("label.total", "Totalité", None),
        ("label.total", "Итоговый", None),
        ("column.note", "Notes附註", "Notes"),
        ("label.subtotal", "Subtotal", "Subtotal"),
        ("label.subtotal", "Sub total", "Sub total"),
        ("label.of_which", "of  which: leases", "of  which"),
        ("label.profit", "Das Konzernergebnis", "Konzernergebnis"),
        ("label.profit", "RESULTAT NET", "RESULTAT"),
        ("label.profit", "RÉSULTAT NET", "RÉSULTAT"),
        ("label.total", "资产合计金额", "合计"),
        ("label.total", "合 计", "合 计"),
        ("label.total", "자산총계", "총계"),
        ("cue.opening", "January 1, 2024", "January 1"),
        ("cue.opening", "January 15, 2024", None),
        ("caption.continued", "(cont’d)", "cont’d"),
        ("caption.table", "Table1", "Table"),
        ("currency.code", "in TRY", "TRY"),
        ("currency.code", "try again", None),
        ("currency.code", "ENTRY", None),
        ("~currency.code", "ENTRY", "TRY"),
        ("scale", "in Mrd. €", "Mrd"),
        ("section.references", "Literaturverzeichnis", "Literaturverzeichnis"),
        ("section.references", "参 考 文 献", "参 考 文 献"),
        ("section.appendix", "APPENDIX A", "APPENDIX"),
    ],
)
def test_an_entry_matches_as_the_english_file_explains(key, text, found):
    match = pattern(f"<{key}>").search(text)
    assert (match and match[0]) == found


def test_groups_and_lookbehinds_are_no_keys():
    assert pattern(r"(?<=\()(?P<scale><scale>)(?<!s)").search("(million)")["scale"] == "million"


def test_a_misspelt_key_is_named():
    with pytest.raises(KeyError, match=r"label\.totl"):
        pattern("<label.totl>").search("Total")
