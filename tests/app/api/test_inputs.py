import pytest
from sample_files import MISPRINTED_SALES, SALES, interchange_line, write

from crossfoot.api.inputs import Inputs
from crossfoot.core.errors import RefusedFileError
from crossfoot.core.locations import CellLocation


def test_a_check_gives_typed_findings(tmp_path):
    (finding,) = Inputs(write(tmp_path / "sales.csv", MISPRINTED_SALES)).check().findings
    assert finding.location == CellLocation("sales.csv", "sales.csv#1", "C5")
    assert (finding.printed, finding.difference) == ("51,194", -720)


def test_a_strict_export_writes_nothing_of_a_file_that_was_read_in_part(tmp_path):
    file = write(tmp_path / "all.jsonl", interchange_line("a.pdf", SALES) + "\n{broken\n")
    output = tmp_path / "out.xlsx"
    with pytest.raises(RefusedFileError, match=r"all\.jsonl"):
        Inputs(file).export(output, strict=True)
    assert not output.exists()
    assert Inputs(file).export(output).summary.startswith("0 findings in 1 table of 1 document")
    assert output.exists()
