import pytest
from format_files import delimited, written

from crossfoot.ingest.formats.lists import read_list

NAMES = [["metric", "F1, macro"], ["dataset", "Café; reviews"]]


@pytest.mark.parametrize("separator", ",;\t|")
@pytest.mark.parametrize("title", ["", "Our seeds, 2024; a draft\n\n"])
def test_a_list_is_read_with_any_separator_and_under_a_title(tmp_path, separator, title):
    path = written(tmp_path / "seeds.csv", title + delimited([["Role", "Name"], *NAMES], separator))
    assert [list(row.values()) for _, row in read_list(path, ["role", "name"])] == NAMES
