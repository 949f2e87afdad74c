"""What becomes of a file that is in an output's place."""

import json
import os
import shutil
import stat
import zipfile
from pathlib import Path

import openpyxl
import pikepdf
import pytest
from pdf_writer import draw_table, write_pdf
from PIL import Image
from PIL.PngImagePlugin import PngInfo
from sample_files import SALES, interchange_line, write

import crossfoot as api
from crossfoot.pipeline.reading import Reading

EARLIER = Path(__file__).parent / "files"
posix = pytest.mark.skipif(os.name != "posix", reason="permissions and pipes of POSIX")


@pytest.fixture(autouse=True)
def folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    write_pdf(tmp_path / "report.pdf", draw_table)
    write(tmp_path / "sales.csv", SALES)


def edit_workbook(path):
    book = openpyxl.load_workbook(path)
    book["Index"]["H1"] = "Reviewed"
    book.save(path)


def edit_pdf(path):
    with pikepdf.open(path, allow_overwriting_input=True) as pdf:
        pdf.pages[0].Rotate = 90
        pdf.save()


def append_to_pdf(path):
    path.write_bytes(path.read_bytes() + b"99 0 obj\n(A reply)\nendobj\nstartxref\n0\n%%EOF\n")


def edit_lines(path):
    path.write_bytes(path.read_bytes().replace(b"North", b"Nord"))


def edit_picture(path):
    with Image.open(path) as image:
        image.putpixel((0, 0), (1, 2, 3))
        (texts := PngInfo()).add_text("crossfoot", image.info["crossfoot"])
        image.save(path, pnginfo=texts)


def add_to_archive(path):
    with zipfile.ZipFile(path, "a") as archive:
        archive.writestr("notes.txt", "Mine")


@pytest.mark.parametrize(
    ("command", "edit"),
    [
        ("export sales.csv -o out.xlsx", edit_workbook),
        ("export report.pdf -o out.pdf", edit_pdf),
        ("export report.pdf -o out.pdf", append_to_pdf),
        ("extract sales.csv -o out.jsonl", edit_lines),
        ("draw report.pdf -o out.png", edit_picture),
        ("db backup out.zip", add_to_archive),
    ],
)
def test_an_output_is_replaced_until_it_is_edited(crossfoot, database, command, edit):
    words = command.split()
    (output := Path(words[-1])).touch()
    assert [crossfoot(*words).exit_code for _ in range(2)] == [0, 0]
    edit(output)
    edited = output.read_bytes()
    refused = crossfoot(*words)
    assert (refused.exit_code, output.read_bytes()) == (2, edited)
    assert f"{output} is there already" in refused.stderr
    assert "--force" in refused.stderr
    assert crossfoot(*words, "--force").exit_code == 0
    assert output.read_bytes() != edited


@pytest.mark.parametrize(
    "command", ["export a.xlsx", "export a.pdf", "extract a.xlsx", "train a.weights"]
)
def test_a_users_file_is_refused_before_anything_is_read(crossfoot, monkeypatch, command):
    name, output = command.split()
    monkeypatch.delattr(Reading, "outcomes")
    Path(output).symlink_to(write(Path("mine"), "Mine"))
    refused = crossfoot(name, "report.pdf", "-o", output)
    assert (refused.exit_code, "--force" in refused.stderr) == (2, True)
    assert Path("mine").read_text() == "Mine"


def test_python_is_refused_likewise():
    write(Path("mine.xlsx"), "Mine")
    with pytest.raises(api.UsageError, match="force=True"):
        api.export("sales.csv", "mine.xlsx")
    assert zipfile.is_zipfile(api.export("sales.csv", "mine.xlsx", force=True))


def test_a_users_interchange_file_stays_and_an_input_even_if_forced(crossfoot):
    line = interchange_line("mine", [("Region", "2025"), ("North", "5")], "Sales")
    mine = write(Path("in/mine.jsonl"), line)
    assert crossfoot("extract", "sales.csv", "-o", mine).exit_code == 2
    assert "one of the inputs" in crossfoot("extract", "in", "-o", mine, "--force").stderr
    assert mine.read_text() == line
    prose = write(Path("prose.jsonl"), '{"source": "a", "text": "Mine", "tables": []}\n')
    assert crossfoot("extract", "sales.csv", "-o", prose).exit_code == 2


def test_a_moved_original_stays_even_if_it_is_an_export(crossfoot, database):
    api.export("sales.csv", "book.xlsx")
    crossfoot("ingest", "book.xlsx", "--workers", 1)
    content = Path("book.xlsx").rename("moved.xlsx").read_bytes()
    assert crossfoot("export", "book.xlsx", "--stored", "-o", "moved.xlsx").exit_code == 2
    assert Path("moved.xlsx").read_bytes() == content


@pytest.mark.parametrize(
    "command", ["export 6a3c79b.xlsx", "export 6a3c79b.pdf", "extract 6a3c79b.jsonl"]
)
def test_what_an_earlier_release_wrote_is_replaced(crossfoot, command):
    name, output = command.split()
    shutil.copy(EARLIER / output, output)
    assert crossfoot(name, "report.pdf", "-o", output, "--workers", 1).exit_code == 0


@posix
@pytest.mark.parametrize("mode", [0o600, 0o664])
def test_a_replaced_file_keeps_its_permissions_and_its_link(crossfoot, mode):
    write(Path("real.jsonl"), "").chmod(mode)
    Path("link.jsonl").symlink_to("real.jsonl")
    assert crossfoot("extract", "sales.csv", "-o", "link.jsonl").exit_code == 0
    assert json.loads(Path("real.jsonl").read_text())["source"] == "sales.csv"
    assert stat.S_IMODE(Path("real.jsonl").stat().st_mode) == mode


@posix
def test_a_pipe_or_an_open_file_is_written_into(crossfoot):
    os.mkfifo("pipe")
    with os.fdopen(os.open("pipe", os.O_RDONLY | os.O_NONBLOCK), "rb") as pipe:
        assert crossfoot("extract", "sales.csv", "-o", "pipe").exit_code == 0
        line = pipe.read()
    with write(Path("log"), "Earlier\n").open("ab") as log:
        crossfoot("extract", "sales.csv", "-o", f"/dev/fd/{log.fileno()}")
    assert json.loads(line)["source"] == "sales.csv"
    assert Path("log").read_bytes() == b"Earlier\n" + line
