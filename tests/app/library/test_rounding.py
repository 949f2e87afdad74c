"""The rounding that a user states, for files and for stored documents."""

import pytest
from sample_files import SALES, write

import crossfoot as api
from crossfoot.findings import decisions

OFF_BY_ONE = SALES.replace("51,914", "51,915")


@pytest.fixture
def path(tmp_path):
    return write(tmp_path / "sales.csv", OFF_BY_ONE)


@pytest.fixture
def store(database):
    with api.connect() as opened:
        yield opened


def test_without_rounding_a_difference_of_one_is_a_finding(path, crossfoot):
    assert crossfoot("check", path, "--workers", 1).exit_code == 0
    exact = crossfoot("check", path, "--workers", 1, "--rounding", "none")
    assert (exact.exit_code, "Rounding: none, as you stated." in exact.stdout) == (1, True)
    assert list(api.check(api.extract(path), rounding="none")["difference"]) == [1]
    with pytest.raises(api.UsageError, match="none, rounded, truncated"):
        api.check(path, rounding="exact")


def test_it_stays_until_another_is_stated(store, path):
    store.ingest(path, rounding="none")
    for step in (
        store.refresh,
        lambda: store.reread("sales.csv"),
        lambda: store.ingest(write(path, OFF_BY_ONE.replace("North", "Nord"))),
        lambda: store.ingest(path.rename(path.with_name("moved.csv"))),
    ):
        step()
        assert list(store.check()["difference"]) == [1]
    store.reread("moved.csv", rounding="rounded")
    assert store.check().empty
    assert store.document("moved.csv").rounding == "rounded"


def test_an_unchanged_file_is_judged_again_by_a_new_one(store, path):
    store.ingest(path)
    notes = [store.ingest(path, rounding="none")["note"][0] for _ in range(2)]
    assert notes == ["checked again, with the rounding none", None]
    assert len(store.check()) == 1


def test_undoing_a_rejection_judges_by_the_whole_document(store, path, monkeypatch):
    store.ingest(write(path, f"{OFF_BY_ONE}\n\n{SALES}"), rounding="none")
    number = store.reject(store.check()["finding"][0])
    seen, analyse = [], decisions.analyse
    monkeypatch.setattr(decisions, "analyse", lambda it: (seen.append(it), analyse(it)))
    store.undo_decision(number)
    assert (len(seen[0].tables), len(store.check())) == (2, 1)


@pytest.mark.parametrize("command", ["check", "unchecked", "export a.pdf --stored -o a.xlsx"])
def test_it_is_not_passed_over_where_no_file_is_read(crossfoot, command):
    refused = crossfoot(*command.split(), "--rounding", "none")
    assert (refused.exit_code, "--rounding is for files" in refused.stderr) == (2, True)
