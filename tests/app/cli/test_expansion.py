"""Arguments as they arrive on Windows, whose shells expand no path."""

import json
import os
import sys
from types import SimpleNamespace

import pytest
from sample_files import SALES, write

from crossfoot.cli.main import main


@pytest.fixture(autouse=True)
def windows(monkeypatch, tmp_path):
    monkeypatch.setattr("crossfoot.cli.expansion.ON_WINDOWS", True)
    monkeypatch.setattr("click.core.os", SimpleNamespace(**vars(os) | {"name": "nt"}))
    monkeypatch.setenv("HOME", str(tmp_path))
    for name in ("a.csv", "b.csv", "[a].csv"):
        write(tmp_path / name, SALES)


def test_a_parameter_of_a_query_is_no_variable(database, monkeypatch, capsys):
    monkeypatch.setenv("name", "expanded")
    query = ["query", "--cypher", "RETURN $name AS it", "--param", "name=$name", "--json"]
    monkeypatch.setattr(sys, "argv", ["crossfoot", *query])
    main(standalone_mode=False)
    assert json.loads(capsys.readouterr().out) == [{"it": "$name"}]


@pytest.mark.parametrize(
    ("given", "sources"), [("~/*.csv", ["[a].csv", "a.csv", "b.csv"]), ("~/[a].csv", ["[a].csv"])]
)
def test_paths_are_expanded(crossfoot, tmp_path, given, sources):
    assert crossfoot("extract", given, "-o", "~/out.jsonl", "--workers", 1).exit_code == 0
    lines = (tmp_path / "out.jsonl").read_text("utf-8").splitlines()
    assert [json.loads(line)["source"] for line in lines] == sources


@pytest.mark.parametrize(
    ("arguments", "words"),
    [
        (("db", "restore", "~/?.csv"), "it matches 2 files, and takes 1"),
        (("compare", "~/?.csv", "~/a.csv"), "it matches 3 files, and takes 2"),
    ],
)
def test_more_matches_than_a_command_takes_are_refused(crossfoot, arguments, words):
    refused = crossfoot(*arguments)
    assert refused.exit_code == 2
    assert words in refused.stderr
