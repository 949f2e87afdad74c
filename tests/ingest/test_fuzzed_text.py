"""Ordinary files of any dialect are read right, and damaged ones are read or refused in words."""

import csv
import gzip
import io
import json
import random
from contextlib import suppress

import pytest
from fuzzing import SEEDS, assert_well_formed, damaged, fuzzed, statement
from hypothesis import given
from pdf_writer import texts_of

from crossfoot.core.errors import RefusedFileError
from crossfoot.core.refs import to_ref
from crossfoot.exports.workbook.writer import write_workbook
from crossfoot.ingest.formats.delimited import read_delimited
from crossfoot.ingest.interchange.reader import read_interchange
from crossfoot.ingest.interchange.writer import to_lines
from crossfoot.ingest.reading import completed
from crossfoot.ingest.structure.numbers import parse_number

LABELS = [
    *("Rent, net", "Land; plant", "In | out", 'Pipes 5" wide', '"Other" fees', "Owners' fees"),
    *("Rent\nand rates", "Café", "C:\\Goods", "'Other'", "Fees, tax, fuel", "Tax (a; b; c)"),
]
PIECES_OF_FIGURES = [
    *"019٣３.,'-−—+()%$€eE^²±/|[]<>",
    *("12", "204", "2024", "000", "CHF", "kr.", "×10", "⁻¹"),
    *("*", "△", "bps", "x", "m", "CR", "a", "nil", "万", " ", " ", "\u00a0", "\n", "\u200b", "~"),
]
PIECES_OF_CSV = [b'"', b"'", b",", b";", b"\t", b"\r", b"\n", b"\\", b"\0", b"\xff\xfe", b"  "]
PIECES_OF_CSV += [b'\\"', b'="', b"sep=", b"\xef\xbb\xbf", b"\x1a", b"\xe2\x80\xa8"]
PIECES_OF_JSON = [b'"', b"{", b"}", b"[", b"]", b",", b"\n", b"\\u", b"\0", b"e99999", b"-", b"9"]
ODD_VALUES = [None, True, 0, 1, 3, -1, 2.5, 999, 10**9, 10**30, float("nan"), "", "A1", "B2", "7"]
ODD_VALUES += ["ZZZZ999999999", ",", "\ud800", "1e99", [], [1, 2, 3, 4], [None], {}, [{}], ["a"]]
FIELDS = {
    "document": "source title text page_count unread_pages warnings tables",
    "table": "id page bbox sheet caption unit decimal_mark header_rows header_cols warnings cells",
    "cell": "ref text rowspan colspan bold indent bbox page hidden missing parent sheet_ref",
}


@pytest.fixture(scope="module")
def path(tmp_path_factory):
    return tmp_path_factory.mktemp("fuzzed") / "file"


def assert_usable(document):
    """It can be interpreted, written and exported."""
    completed(document, blind=False)
    for table in document.tables:
        assert_well_formed(table)
    (line,) = to_lines([document])
    assert len(json.loads(line)["tables"]) == len(document.tables)
    write_workbook([document], io.BytesIO())


@fuzzed(20)
@given(SEEDS)
def test_a_number_has_the_digits_that_were_printed(seed):
    chance = random.Random(seed)
    for _ in range(500):
        text = "".join(chance.choices(PIECES_OF_FIGURES, k=chance.randint(1, 7)))
        number = parse_number(text, chance.choice(".,"))
        if number and not number.nil:
            printed = "".join(str(int(it)) for it in text if it.isdecimal())
            assert printed.lstrip("0").startswith(
                "".join(map(str, number.value.as_tuple().digits)).lstrip("0")
            ), text
            assert number.value >= 0 or set(text) & set("-−—()<△C"), text


def as_csv(chance, rows):
    stream = io.StringIO()
    csv.writer(
        stream,
        delimiter=chance.choice(",;\t|"),
        quoting=chance.choice([csv.QUOTE_MINIMAL, csv.QUOTE_MINIMAL, csv.QUOTE_ALL]),
        lineterminator=chance.choice(["\r\n", "\r\n", "\n"]),
    ).writerows(rows)
    return stream.getvalue().encode(chance.choice(["utf-8", "utf-8-sig", "utf-16", "cp1252"]))


@fuzzed(150)
@given(SEEDS)
def test_a_table_comes_back_from_any_dialect_of_csv(path, seed):
    chance, rows = statement(seed)
    share = chance.choice([0, 0.2, 1])
    for row in rows[1:]:
        row[0] = chance.choice(LABELS) if chance.random() < share else row[0]
    path.write_bytes(as_csv(chance, rows))
    document = read_delimited(path)
    # These two bytes are also one Chinese character. Where they are read so, a warning says it.
    if document.warnings and "é|".encode("cp1252") in path.read_bytes():
        return
    (table,) = document.tables
    assert texts_of(table) == [[" ".join(text.split()) for text in row] for row in rows]


@fuzzed(60)
@given(SEEDS)
def test_damaged_csv_is_read_or_refused(path, seed):
    chance, rows = statement(seed)
    stated = chance.choice([b""] * 4 + [b"sep=" + chance.choice(PIECES_OF_CSV) + b"\n"])
    path.write_bytes(stated + damaged(as_csv(chance, rows), chance, PIECES_OF_CSV))
    with suppress(RefusedFileError):
        assert_usable(read_delimited(path))


@fuzzed(80)
@given(SEEDS)
def test_a_damaged_interchange_line_is_read_or_refused(path, seed):
    chance, rows = statement(seed)
    cells = [
        {"ref": to_ref(row, column), "text": text}
        for row, texts in enumerate(rows)
        for column, text in enumerate(texts)
    ]
    table = {"cells": cells}
    document = {"tables": [table]}
    for _ in range(chance.randint(0, 3)):
        part, kind = chance.choice(
            [(document, "document"), (table, "table"), *[(chance.choice(cells), "cell")] * 3]
        )
        part[chance.choice(FIELDS[kind].split())] = chance.choice(ODD_VALUES)
    chance.choice(cells)["text"] = "".join(chance.choices(PIECES_OF_FIGURES, k=4))
    data = json.dumps(document, indent=chance.choice([None, 1])).encode()
    data = gzip.compress(data, mtime=0) if chance.random() < 0.1 else data
    path.write_bytes(damaged(data, chance, PIECES_OF_JSON) if chance.random() < 0.3 else data)
    with suppress(RefusedFileError):
        for read in read_interchange(path):
            assert_usable(read)
