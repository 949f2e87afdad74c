import gzip
import hashlib
import random
import subprocess
import sys

import docx
import pytest
from format_files import (
    SALES,
    delimited,
    document_of,
    html_table,
    refusal_of,
    sales_workbook,
    saved,
    table_of,
    texts,
    written,
    zipped,
)

from crossfoot.core.errors import RefusedFileError, UnsupportedFileError
from crossfoot.ingest.formats.file_types import detect

PNG = b"\x89PNG\r\n\x1a\n" + bytes(range(256))
INTERCHANGE = '{"source": "a.pdf", "tables": [{"cells": [{"ref": "A1", "text": "x"}]}]}\n'


def test_tables_are_numbered_and_interpreted_and_the_file_is_hashed(tmp_path):
    path = written(tmp_path / "two.html", html_table(SALES) * 2)
    document = document_of(path)
    assert [table.id for table in document.tables] == ["two.html#1", "two.html#2"]
    assert document.sha256 == hashlib.sha256(path.read_bytes()).hexdigest()
    assert document.tables[0].cells[-1].number.value == 1005


@pytest.mark.parametrize("name", ["sales.xls", "sales.csv", "sales.txt", "sales", "sales v1.2"])
def test_content_outranks_the_name(tmp_path, name):
    path = tmp_path / name
    assert texts(table_of(written(path, html_table(SALES)))) == SALES
    assert texts(table_of(written(path, delimited(SALES, "\t")))) == SALES
    assert texts(table_of(saved(sales_workbook(), path))) == SALES
    assert detect(written(path, b"%PDF-1.7\n")) == "pdf"
    assert detect(written(path, gzip.compress(INTERCHANGE.encode()))) == "interchange"


@pytest.mark.parametrize(
    ("name", "content"),
    [
        ("chart.png", PNG),
        ("notes.txt", "Dear all,\nSales rose by 4, or so, in May.\nCosts, alas, rose too.\nBye,\n"),
        ("LICENSE", "Permission is granted, free of charge, to any person\n" * 5),
        ("tool.py", 'MAGIC = b"%PDF-"\nROWS = [\n1, 2,\n3, 4,\n5, 6,\n]\n'),
        ("README.md", "<table><tr><td>1</td><td>2</td></tr></table>\n\n|a|b|\n|1|2|\n|3|4|\n"),
        ("package.json", '{"name": "x", "tables": 3}'),
        ("log.jsonl", '{"level": "info"}\n{"level": "warn"}\n'),
        ("~$budget.xlsx", b"\x05Clerk" + bytes(159)),
        ("._report.pdf", b"\x00\x05\x16\x07"),
        ("__init__.py", ""),
    ],
)
def test_other_types_are_unsupported(tmp_path, name, content):
    assert isinstance(refusal_of(written(tmp_path / name, content)), UnsupportedFileError)


def test_other_archives_are_unsupported(tmp_path):
    text = zipped(tmp_path / "a.odt", {"mimetype": "application/vnd.oasis.opendocument.text"})
    for path in (text, zipped(tmp_path / "a.zip", {"a.csv": "1,2"})):
        assert isinstance(refusal_of(path), UnsupportedFileError)


@pytest.mark.parametrize("suffix", ["pdf", "xlsx", "xls", "ods", "docx", "html", "csv", "jsonl"])
@pytest.mark.parametrize(
    ("content", "cause"), [(b"", "empty"), (b"\xef\xbb\xbf \r\n", "empty"), (PNG, "damaged")]
)
def test_a_broken_file_of_a_supported_type_is_refused(tmp_path, suffix, content, cause):
    refusal = refusal_of(written(tmp_path / f"file.{suffix}", content))
    assert cause in refusal.cause
    assert not isinstance(refusal, UnsupportedFileError)


def test_an_error_page_saved_as_a_pdf_is_refused(tmp_path):
    path = written(tmp_path / "report.pdf", "<html><body>403 Forbidden</body></html>")
    assert "not a PDF" in refusal_of(path).cause


def test_a_missing_file_is_refused(tmp_path):
    assert "can't be opened" in refusal_of(tmp_path / "gone.csv").cause


@pytest.mark.parametrize("suffix", ["xlsx", "docx"])
def test_damage_is_refused_or_harmless(tmp_path, suffix):
    path = tmp_path / f"sales.{suffix}"
    word = docx.Document()
    word.add_paragraph("Sales")
    whole = saved(sales_workbook() if suffix == "xlsx" else word, path).read_bytes()
    expected = [texts(table) for table in document_of(path).tables]
    assert "damaged" in refusal_of(written(path, whole[:-100])).cause
    chance = random.Random(0)
    for _ in range(20):
        at = chance.randrange(len(whole))
        written(path, whole[:at] + chance.randbytes(8) + whole[at + 8 :])
        try:
            assert [texts(table) for table in document_of(path).tables] == expected
        except RefusedFileError as refusal:
            assert "damaged" in refusal.cause


def test_a_csv_loads_no_heavy_library(tmp_path):
    script = (
        "import pathlib, sys; from crossfoot.ingest.reading import read;"
        "from crossfoot.ingest.options import ReadOptions;"
        "list(read(pathlib.Path(sys.argv[1]), ReadOptions())); print(*sys.modules)"
    )
    path = written(tmp_path / "sales.csv", delimited(SALES))
    loaded = subprocess.check_output([sys.executable, "-c", script, path], text=True).split()
    assert "crossfoot.ingest.formats.delimited" in loaded
    assert not {"numpy", "pandas", "pypdfium2", "pdfplumber", "lxml", "openpyxl"} & set(loaded)


@pytest.mark.parametrize(("other", "value"), [("12,5", "1204"), ("12.5", "1.204")])
def test_other_tables_settle_a_doubtful_decimal_mark(tmp_path, other, value):
    doubtful = html_table([["", "A"], ["X", "1.204"], ["Y", "3.518"]])
    witness = html_table([["", "A", "B"], ["X", other, other], ["Y", other, other]])
    path = tmp_path / "report.html"
    path.write_text(doubtful)
    assert document_of(path).tables[0].warnings
    path.write_text(doubtful + witness)
    table = document_of(path).tables[0]
    assert (str(table.cells[2].number.value), table.warnings) == (value, [])
