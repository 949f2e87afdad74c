import pytest

from crossfoot.core.lexicon.entries import keys
from crossfoot.model.formulas.table.cues import Cue, cues_of


@pytest.mark.parametrize(
    ("label", "cue"),
    [
        ("TOTAL:", Cue.TOTAL),
        ("Bilanzsumme", Cue.TOTAL),
        ("合 计", Cue.TOTAL),
        ("Sous-total", Cue.SUBTOTAL),
        ("Veränderung in %", Cue.CHANGE),
        ("Résultat net", Cue.PROFIT),
        ("减：营业成本", Cue.LESS),
        ("営業活動によるキャッシュ・フロー", Cue.CASH_FLOW),
        ("– of which: leases", Cue.OF_WHICH),
    ],
)
def test_a_cue_is_found_in_any_language(label, cue):
    assert cues_of(label) & cue


@pytest.mark.parametrize("label", ["Summer", "Network", "Wireless", "减值"])
def test_part_of_a_word_is_no_cue(label):
    assert cues_of(label) == 0


def test_each_cue_has_words_and_each_list_of_cues_is_used():
    names = {cue.name.lower() for cue in Cue}
    assert {key for key in keys() if key.startswith("cue.")} <= {f"cue.{it}" for it in names}
    assert all({f"cue.{it}", f"label.{it}"} & set(keys()) for it in names)
