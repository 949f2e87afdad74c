import pytest
from result_tables import results

from crossfoot.model.evidence.identity.settings import parse_setting


@pytest.mark.parametrize(
    ("typed", "departures", "sizes"),
    [
        ("80%", (), (("training", "80%"),)),
        ("training 80.0 %", (), (("training", "80%"),)),
        ("validation set", ("dev",), ()),
        ("raw; d=10", ("raw",), (("dimension", "10"),)),
        ("test, filtered", (), ()),
        ("5-shot", ("5-shot",), ()),
        ("Night Scenes", ("night scenes",), ()),
        ("", (), ()),
    ],
)
def test_a_typed_setting_takes_the_comparable_form(typed, departures, sizes):
    setting = parse_setting(typed)
    assert (setting.departures, setting.sizes) == (departures, sizes)


def test_a_setting_can_be_typed_as_it_is_shown():
    rows = "Dataset | Method | Dev F1\nHarbour (60%) | Quill (rand. splits) | 71.0"
    setting = results(rows, "Table 1: Results (dimensionality = 10).", headers=(1, 2))[0].setting
    assert setting.departures == ("dev", "random splits")
    assert setting.sizes == (("dimension", "10"), ("training", "60%"))
    assert parse_setting(setting.text) == setting


def test_a_word_in_a_methods_name_is_not_a_setting():
    found = results("Model | F1\nRaw features | 61.0\nKalman filter | 62.0\nSR Sim=1 | 63.0")
    assert [(result.method.name, result.setting.text) for result in found] == [
        ("Raw features", None),
        ("Kalman filter", None),
        ("SR Sim=1", None),
    ]
