"""The commands that need no database."""

import gzip
import json

import pytest
from sample_files import EXAMPLES, MISPRINTED_SALES, SALES, write


def documents(text):
    return [json.loads(line) for line in text.splitlines()]


def test_extract_writes_the_interchange_format(crossfoot, tmp_path):
    file, output = write(tmp_path / "sales.csv", MISPRINTED_SALES), tmp_path / "out.jsonl.gz"
    assert crossfoot("extract", file, "--output", output).exit_code == 0
    ((table,),) = (it["tables"] for it in documents(gzip.decompress(output.read_bytes())))
    assert (table["id"], table["header_rows"], table["header_cols"]) == ("sales.csv#1", 1, 1)
    assert {"ref": "C5", "text": "51,194", "value": "51194"} in table["cells"]
    (finding,) = table["findings"]
    broken = table["formulas"][finding["formulas"][0]]
    assert (broken["cell"], broken["plus"], broken["status"]) == (
        "C5",
        ["C2", "C3", "C4"],
        "broken",
    )
    assert (finding["suspects"][0], finding["expected"]) == ("C5", "51,914")


def test_extracting_its_own_output_gives_the_same(crossfoot, tmp_path):
    first = crossfoot("extract", EXAMPLES, "--workers", 2).stdout
    again = crossfoot("extract", write(tmp_path / "all.jsonl", first)).stdout
    assert len(documents(first)) == 5
    assert documents(again) == documents(first)


def test_tables_only_runs_no_model_and_blind_checks_no_value(crossfoot, tmp_path):
    file = write(tmp_path / "sales.csv", MISPRINTED_SALES)
    (plain,) = documents(crossfoot("extract", file, "--tables-only").stdout)
    (blind,) = documents(crossfoot("extract", file, "--blind").stdout)
    assert plain["tables"][0]["formulas"] == []
    assert [it["status"] for it in blind["tables"][0]["formulas"]] == ["unchecked"] * 3


def test_files_of_one_name_get_different_table_ids(crossfoot, tmp_path):
    for year in ("2024", "2025"):
        write(tmp_path / year / "sales.csv", SALES)
    written = documents(crossfoot("extract", tmp_path, "--workers", 1).stdout)
    assert [it["tables"][0]["id"] for it in written] == ["sales.csv#1", "sales.csv#1~2"]


def test_a_refusal_is_named_and_the_other_files_go_on(crossfoot, tmp_path):
    write(tmp_path / "a.csv", "")
    write(tmp_path / "b.csv", SALES)
    (tmp_path / "c.png").write_bytes(b"\x89PNG\r\n\x1a\n" + bytes(40))
    result = crossfoot("extract", tmp_path, tmp_path / "absent.pdf", "--workers", 1)
    assert result.exit_code == 2
    assert [it["source"] for it in documents(result.stdout)] == ["b.csv"]
    assert "Skipped 1 file of other types" in result.stderr
    assert "Refused 2 files: a.csv, absent.pdf" in result.stderr


def test_no_file_of_the_users_is_lost_to_the_output(crossfoot, tmp_path):
    file = write(tmp_path / "sales.csv", SALES)
    assert crossfoot("extract", file, "--output", file).exit_code == 2
    assert crossfoot("extract", tmp_path, "--output", file).exit_code == 2
    assert crossfoot("extract", tmp_path / "absent.pdf", "--output", file).exit_code == 2
    assert [it.read_text() for it in tmp_path.iterdir()] == [SALES]


def test_an_earlier_output_in_the_input_folder_is_not_read(crossfoot, tmp_path):
    write(tmp_path / "sales.csv", SALES)
    for _ in range(2):
        crossfoot("extract", tmp_path, "--output", tmp_path / "out.jsonl")
    assert len(documents((tmp_path / "out.jsonl").read_text())) == 1


def test_an_output_that_cant_be_written_is_named(crossfoot, tmp_path):
    output = tmp_path / "absent" / "out.jsonl"
    result = crossfoot("extract", write(tmp_path / "sales.csv", SALES), "--output", output)
    assert result.exit_code == 2
    assert f"{output} can't be written" in result.stderr


@pytest.mark.parametrize(("text", "code"), [(SALES, 0), (MISPRINTED_SALES, 1), ("", 2)])
def test_check_tells_the_outcome_by_its_exit_code(crossfoot, tmp_path, text, code):
    assert crossfoot("check", write(tmp_path / "sales.csv", text)).exit_code == code


def test_an_empty_folder_is_no_pass(crossfoot, tmp_path):
    assert crossfoot("check", tmp_path).exit_code == 2


def test_check_ends_with_what_was_not_checked(crossfoot, tmp_path):
    result = crossfoot("check", write(tmp_path / "sales.csv", SALES + "Staff,412,398,377\n"))
    assert "Of 15 numbers, 12 were checked and 3 were not." in result.stdout


def test_a_finding_has_its_labels_and_figures(crossfoot, tmp_path):
    result = crossfoot("check", "--json", write(tmp_path / "sales.csv", MISPRINTED_SALES))
    (finding,) = json.loads(result.stdout)
    assert (finding["row"], finding["column"]) == ("Total", "2024")
    assert finding["formula"] == "Total = North + South + Export"
    assert (finding["printed"], finding["computed"], finding["difference"]) == (
        "51,194",
        51914,
        -720,
    )


def test_a_documents_text_cant_steer_the_terminal(database, crossfoot):
    text = "[bold]x[/bold] \x1b[2J :smile:"
    result = crossfoot("query", "--cypher", "RETURN $it AS it", "--param", f"it={text}")
    assert "[bold]x[/bold] \ufffd[2J :smile:" in result.stdout
