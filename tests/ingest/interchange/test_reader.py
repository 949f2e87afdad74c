import gzip
import hashlib
import json
import tracemalloc

import pytest

from crossfoot.core.documents import Cell, Document, Table, UnreadPage
from crossfoot.core.errors import RefusedFileError
from crossfoot.core.prose import Paragraph
from crossfoot.ingest.interchange import json_lines
from crossfoot.ingest.interchange.reader import read_interchange

CELLS = [
    {"ref": "B1", "text": "2024"},
    {"ref": "A2", "text": "Café"},
    {"ref": "B2", "text": "1,204"},
]


def record(cells=CELLS, source="a.pdf", **table):
    return json.dumps({"source": source, "tables": [{"cells": cells, **table}]}, ensure_ascii=False)


@pytest.fixture
def read(tmp_path):
    """Gives the documents of a file with this content, and the refusal that followed them."""

    def read(content):
        path = tmp_path / "tables.jsonl"
        path.write_bytes(content.encode() if isinstance(content, str) else content)
        documents = []
        try:
            documents.extend(read_interchange(path))
        except RefusedFileError as error:
            return documents, str(error)
        return documents, None

    return read


def test_every_stated_field_is_kept_and_what_is_worked_out_is_not(read):
    style = {"rowspan": 2, "colspan": 3, "bold": True, "italic": True, "indent": 1, "page": 4}
    style |= {
        "rule_above": True,
        "hidden": True,
        "missing": True,
        "parent": "A1",
        "sheet_ref": "C9",
    }
    stated = {"id": "t", "page": 3, "sheet": "S", "caption": "C", "unit": "$m", "warnings": ["w"]}
    stated |= {"header_rows": 1, "header_cols": 0, "header_repeats": True, "decimal_mark": ","}
    about = {"title": "T", "page_count": 5, "warnings": ["v"]}
    cells = [
        {"ref": "A2", "text": "7", "bbox": [1, 2, 3, 4.5], "value": "9", "role": "method", **style},
        {"ref": "A1", "text": "Top", "unknown": []},
    ]
    table = {"cells": cells, "formulas": [{"cell": "A2"}], "findings": 1, "results": [1], **stated}
    unread = [{"page": 2, "reason": "scanned"}]
    line = json.dumps(
        {"source": "a.pdf", "tables": [table], "unread_pages": unread, "text": "Prose", **about}
    )

    expected_cells = [Cell(0, 0, "Top"), Cell(1, 0, "7", bbox=(1, 2, 3, 4.5), **style)]
    expected = Document(
        "a.pdf",
        [Table(expected_cells, headers_stated=True, **stated)],
        paragraphs=[Paragraph("Prose")],
        unread_pages=[UnreadPage(2, "scanned")],
        sha256=hashlib.sha256(line.encode()).hexdigest(),
        **about,
    )
    assert read(line) == ([expected], None)


@pytest.mark.parametrize("packed", [False, True])
@pytest.mark.parametrize("end", ["\n", "\r\n", "\r", "\n \n"])
@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig"])
def test_the_way_a_file_was_saved_changes_nothing(read, encoding, end, packed):
    lines = [record(), record(source="b\u2028.pdf")]
    content = (end.join(lines) + end).encode(encoding)
    documents, refusal = read(gzip.compress(content) if packed else content)
    assert (len(documents), refusal) == (2, None)
    assert documents == read("\n".join(lines))[0]


def test_indented_records_are_read(read):
    documents, refusal = read((json.dumps(json.loads(record()), indent=2) + "\n") * 2)
    assert refusal is None
    assert [document.tables for document in documents] == [read(record())[0][0].tables] * 2


@pytest.mark.parametrize("packed", [False, True])
@pytest.mark.parametrize("encoding", ["cp1252", "utf-16", "utf-16-le", "utf-16-be", "utf-32"])
def test_another_encoding_is_refused_with_the_remedy(read, encoding, packed):
    content = (record() + "\n").encode(encoding)
    documents, refusal = read(gzip.compress(content) if packed else content)
    assert documents == []
    assert refusal.endswith("is not UTF-8: save the file as UTF-8")


def test_what_other_programs_write_loosely_is_understood(read):
    cell = r'{"ref": "b2", "text": 83.10, "colspan": 2.0, "indent": "1", "bold": 1, "page": NaN'
    cell += ', "italic": 0.0, "hidden": null, "rowspan": null, "sheet_ref": "a\tb"}'
    [document], _ = read(r'{"title": "\ud800", "tables": [{"cells": [' + cell + "]}]}")
    assert (document.source, document.title) == ("tables.jsonl", "\ufffd")
    assert document.tables[0].cells == [
        Cell(1, 1, "83.10", colspan=2, indent=1, bold=True, sheet_ref="a\tb")
    ]


@pytest.mark.parametrize(
    ("stated", "counts"),
    [
        ({"header_rows": 0}, (0, 1)),
        ({"header_cols": 0}, (1, 0)),
        ({"header_rows": 99, "header_cols": 1}, (2, 1)),
    ],
)
def test_a_header_count_is_inferred_only_where_it_is_absent(read, stated, counts):
    table = read(record(**stated))[0][0].tables[0]
    assert (table.header_rows, table.header_cols) == counts


@pytest.mark.parametrize(
    ("line", "cause"),
    [
        (record()[:40], "not JSON"),
        ('{"source": "a", "tables": [', "not JSON"),
        ("[1, 2]", "each document needs a line of its own"),
        ('{"source": "a"}', 'not a document with "tables"'),
        ('{"tables": ' + "[" * 100_000 + "}", "nesting"),
        ('{"tables": [1]}', "Expected `object` - at `$.tables[0]`"),
        (record([{"text": "7"}]), "missing required field `ref` - at `$.tables[0].cells[0]`"),
        (record([{"ref": "2B"}]), "table 1: '2B' is not a cell reference"),
        (record([{"ref": "B2", "text": []}]), "got `array` - at `$.tables[0].cells[0].text`"),
        (record([{"ref": "B2", "rowspan": -1}]), ">= 0 - at `$.tables[0].cells[0].rowspan`"),
        (
            record([{"ref": "B2", "bold": "no"}]),
            "Expected `bool | int` - at `$.tables[0].cells[0].bold`",
        ),
        (record(bbox=[1, 2, 3, float("nan")]), "got `null` - at `$.tables[0].bbox[3]`"),
        (record([{"ref": "B2"}, {"ref": "B2"}]), "two cells have the ref B2"),
        (record([{"ref": "ZZZZ999999999"}]), "too large"),
        (record([{"ref": "A1", "rowspan": 10**6, "colspan": 10**6}]), "too large"),
    ],
    ids=lambda value: value[:30],
)
def test_a_bad_line_is_named_and_costs_no_other(read, line, cause):
    documents, refusal = read("\n".join([record(), "", line, record(source="b.pdf")]))
    assert [document.source for document in documents] == ["a.pdf", "b.pdf"]
    assert refusal.startswith("tables.jsonl: line 3 is damaged: ")
    assert cause in refusal


def test_many_bad_lines_are_counted(read):
    _, refusal = read("x\n" * 50)
    assert (refusal.count("is damaged"), refusal.endswith("50 lines are damaged in all")) == (
        3,
        True,
    )


def test_a_corrupt_byte_is_not_taken_for_another_encoding(read):
    assert "not UTF-8" in read(record().encode().replace(b"2024", b"20\xff4"))[1]


@pytest.mark.parametrize("content", [b"", b"\xef\xbb\xbf\r\n \r\n", gzip.compress(b"", mtime=0)])
def test_an_empty_file_is_refused(read, content):
    assert read(content) == ([], "tables.jsonl: the file is empty")


def test_an_archive_that_was_cut_short_gives_what_it_holds(read):
    packed = gzip.compress("\n".join(record(source=f"{n}.pdf") for n in range(500)).encode())
    documents, refusal = read(packed[: len(packed) // 2])
    assert 100 < len(documents) < 500
    assert f"damaged or cut short after line {len(documents)}" in refusal


def test_an_archive_that_unpacks_too_far_is_refused_in_little_memory(read, monkeypatch):
    monkeypatch.setattr(json_lines, "ALWAYS_UNPACKED", 2**20)
    packed = gzip.compress(b" " * 2**25)
    tracemalloc.start()
    _, refusal = read(packed)
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    assert "too large: line 1" in refusal
    assert peak < 2**24


def test_a_span_swallows_blank_cells_and_stops_at_filled_ones(read):
    cells = [{"ref": "A1", "text": "Top", "colspan": 3}, {"ref": "B1"}, {"ref": "C1", "text": "7"}]
    table = read(record(cells))[0][0].tables[0]
    assert table.cells == [Cell(0, 0, "Top", colspan=2), Cell(0, 2, "7")]
    assert table.warnings == ["the span of A1 was cut short, since it covered C1"]


def test_parents_that_are_absent_or_circular_are_dropped(read):
    links = {"A1": "A2", "A2": "A1", "A3": "Z9", "A4": "A4", "A5": "A1"}
    [document], _ = read(record([{"ref": ref, "parent": parent} for ref, parent in links.items()]))
    assert [cell.parent for cell in document.tables[0].cells] == ["A2", None, None, None, "A1"]
    assert "parent of A2 was ignored" in document.warnings[0]
