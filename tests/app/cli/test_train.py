import json
import random

import openpyxl
import pytest

from crossfoot.pipeline import training

HEADERS = ["Site", "Alpha", "Beta", "Gamma", "Delta"]


def write_workbook(path, sheets):
    """By a custom of the house that no header gives away, Gamma is Beta less Alpha."""
    rng, workbook = random.Random(0), openpyxl.Workbook()
    for number in range(sheets):
        sheet = workbook.create_sheet() if number else workbook.active
        sheet.append(HEADERS)
        for row in range(2, rng.randint(5, 8)):
            first, second, fourth = (rng.randint(100, 999) for _ in range(3))
            sheet.append([f"Site {'ABCDEFGH'[row]}", first, second * 9, f"=C{row}-B{row}", fourth])
    workbook.save(path)


def blind_formulas(crossfoot, path):
    [table] = json.loads(crossfoot("extract", path, "--blind").stdout)["tables"]
    return {(it["cell"], *it.get("plus", ()), *it.get("minus", ())) for it in table["formulas"]}


def test_the_network_learns_a_custom_from_a_workbooks_formulas(crossfoot, tmp_path, monkeypatch):
    (form := tmp_path / "form.csv").write_text(
        ",".join(HEADERS) + "".join(f"\nSite {name},100,100,100,100" for name in "XYZ")
    )
    assert ("D2", "C2", "B2") not in blind_formulas(crossfoot, form)
    write_workbook(tmp_path / "ours.xlsx", sheets=24)
    weights = tmp_path / "ours.weights"
    run = crossfoot(
        "train", tmp_path / "ours.xlsx", "-o", weights, "--generated", 0, "--epochs", 20
    )
    assert run.exit_code == 0, run.stderr
    assert "24 labelled by their files" in run.stderr and "Epoch 20 of 20" in run.stderr
    assert sorted(it.name for it in tmp_path.iterdir()) == ["form.csv", "ours.weights", "ours.xlsx"]
    monkeypatch.setenv("CROSSFOOT_WEIGHTS", str(weights))
    assert ("D2", "C2", "B2") in blind_formulas(crossfoot, form)


def test_files_without_a_formula_are_refused_before_training(crossfoot, tmp_path):
    (tmp_path / "ages.csv").write_text("Name,Age\nAda,36\nBen,51\n")
    run = crossfoot("train", tmp_path, "--output", tmp_path / "ours.weights")
    assert (run.exit_code, run.stderr.splitlines()[-1]) == (
        2,
        "The files hold no table with a formula to learn from.",
    )


def test_a_table_too_large_to_learn_from_is_named(crossfoot, tmp_path, monkeypatch):
    monkeypatch.setattr(training, "_MOST_CELLS", 10)
    write_workbook(tmp_path / "ours.xlsx", sheets=1)
    run = crossfoot("train", tmp_path, "--output", tmp_path / "ours.weights")
    assert (run.exit_code, "ours.xlsx#1: left out" in run.stderr) == (2, True)


@pytest.mark.parametrize(
    ("start", "output", "cause"),
    [("absent.weights", "ours.weights", "can't be opened"), ("", "no/ours.weights", "no folder")],
)
def test_what_would_end_the_run_is_named_before_any_reading(
    start, output, cause, crossfoot, tmp_path, monkeypatch
):
    monkeypatch.setenv("CROSSFOOT_WEIGHTS", start and str(tmp_path / start))
    write_workbook(tmp_path / "ours.xlsx", sheets=1)
    run = crossfoot("train", tmp_path, "--output", tmp_path / output)
    [message] = run.stderr.splitlines()
    assert (run.exit_code, cause in message) == (2, True)


def test_the_output_cannot_take_the_place_of_a_document(crossfoot, tmp_path):
    run = crossfoot("train", tmp_path, "--output", tmp_path / "ours.xlsx")
    assert (run.exit_code, ".weights" in run.stderr) == (2, True)


def test_without_the_extra_it_says_what_to_install(crossfoot, tmp_path, monkeypatch):
    monkeypatch.setattr(training, "find_spec", lambda name: None)
    run = crossfoot("train", tmp_path, "--output", tmp_path / "ours.weights")
    assert (run.exit_code, "crossfoot[train]" in run.stderr) == (2, True)
