import errno
import re
import shlex
import shutil
from pathlib import Path

import openpyxl
import pytest
from sample_files import EXAMPLES, SALES, write

from crossfoot.exports.workbook import writer
from crossfoot.findings.check import check_graph

MANUAL = Path(__file__).parents[3] / "docs" / "reference" / "exports.md"


@pytest.fixture(autouse=True)
def folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    shutil.copy(EXAMPLES / "annual-report.pdf", tmp_path)
    write(tmp_path / "sales" / "north.csv", SALES)
    return tmp_path


def contents(folder):
    return {path: path.read_bytes() for path in folder.rglob("*") if path.is_file()}


def test_the_manuals_commands_run(crossfoot):
    for command in re.findall(r"^crossfoot (export .*)", MANUAL.read_text("utf-8"), re.M):
        result = crossfoot(*shlex.split(command.replace("examples/documents/", "")))
        assert (result.exit_code, result.stdout) == (0, "")
        assert "1 finding in 2 tables" in result.stderr
    assert Path("footed.pdf").read_bytes().startswith(b"%PDF")
    assert len(openpyxl.load_workbook("footed.xlsx").sheetnames) == 4


def test_a_folder_gives_one_workbook_of_what_can_be_read(crossfoot, folder):
    write(folder / "sales" / "south.csv", SALES)
    write(folder / "sales" / "west.csv", "")
    result = crossfoot("export", "sales", "--output", "Sales ü.XLSX")
    assert (result.exit_code, "west.csv" in result.stderr) == (2, True)
    assert len(openpyxl.load_workbook("Sales ü.XLSX").sheetnames) == 4


@pytest.mark.parametrize(
    ("path", "output", "message"),
    [
        ("annual-report.pdf", "sales/../annual-report.pdf", "is the input"),
        ("annual-report.pdf", "out.docx", "F.xlsx"),
        ("annual-report.pdf", "nowhere/out.pdf", "no folder"),
        ("sales/north.csv", "out.pdf", "north.csv is no PDF"),
        (".", "out.pdf", "one PDF"),
        ("absent.pdf", "annual-report.pdf", "is there already"),
        ("absent.pdf", "out.pdf", "absent.pdf"),
    ],
)
def test_a_request_that_cant_be_met_changes_nothing(crossfoot, folder, path, output, message):
    before = contents(folder)
    result = crossfoot("export", path, "--output", output)
    assert (result.exit_code, message in result.stderr) == (2, True)
    assert contents(folder) == before


def test_a_full_disk_leaves_the_earlier_export(crossfoot, folder, monkeypatch):
    def fill_the_disk(documents, stream):
        stream.write(b"half")
        raise OSError(errno.ENOSPC, "No space left on device")

    crossfoot("export", "sales", "--output", "out.xlsx")
    before = contents(folder)
    monkeypatch.setattr(writer, "write_workbook", fill_the_disk)
    result = crossfoot("export", "sales", "--output", "out.xlsx")
    assert (result.exit_code, "No space left" in result.stderr) == (2, True)
    assert contents(folder) == before


def test_a_stored_document_is_exported_with_its_decisions(crossfoot, database):
    crossfoot("ingest", "annual-report.pdf", "--workers", 1)
    (finding,) = check_graph(database).findings
    crossfoot("decide", "dismiss", finding.id, "--note", "In the erratum")
    for output in ("out.pdf", "out.xlsx"):
        assert crossfoot("export", "annual-report.pdf", "--stored", "-o", output).exit_code == 0
    rows = openpyxl.load_workbook("out.xlsx")["Findings"].values
    assert any("In the erratum" in str(row) for row in rows)
    result = crossfoot("export", "annual-report.pdf", "--stored", "-o", "annual-report.pdf")
    assert (result.exit_code, "is the input" in result.stderr) == (2, True)
