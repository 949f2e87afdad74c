"""The reader of CSV, TSV and their like."""

import csv
import re
from collections import Counter
from collections.abc import Iterator
from pathlib import Path

from crossfoot.core.documents import Document
from crossfoot.core.errors import RefusedFileError
from crossfoot.ingest.formats.decoding import decode, read_text_bytes
from crossfoot.ingest.formats.dialects import Dialect, find_dialect, sample_of
from crossfoot.ingest.formats.grids.assembly import Assembly
from crossfoot.ingest.formats.grids.raw import RawCell, RawType, clean, kind_of, raw_cell
from crossfoot.ingest.limits import MAX_CELLS, CellBudget

_MOST_TITLE_LINES = 10
_SPACED_FIELD = re.compile(r"\S+(?: \S+)*")
_ANY_SEPARATOR = re.compile(r"[\t;|\"]|(?<!\d),(?! [^\W\d])|(?<=\d),(?!\d| \S)")
_STATED_SEPARATOR = re.compile(r'"?sep=(.)"?[,;\t ]*(?:\r\n?|\n)', re.IGNORECASE)
_TEXT_FORMULA = re.compile(r'="(.*)"')  # how exports keep a spreadsheet from changing a value
_SPLIT_FIGURE = re.compile(r"(?<![\w.])\d{1,3},\d{3}(?!\d)")
_LINE_END = re.compile(r"\r\n?|\n")


def read_delimited(path: Path) -> Document:
    text, warnings = decode(read_text_bytes(path))
    # DOS ends a file with ^Z, and some exports pad theirs with zeros.
    text = text.rstrip("\x1a\x00").lstrip("\ufeff")
    if stated := _STATED_SEPARATOR.match(text):
        text = text[stated.end() :]
    dialect = find_dialect(text, stated[1] if stated else None)
    if text.count(dialect.separator) + text.count("\n") + text.count("\r") > MAX_CELLS:
        _count_cells(text, dialect)
    aligned = not stated and _is_aligned(sample_of(text))
    cells = list(_aligned_cells(text) if aligned else _cells(*_checked_records(text, dialect)))
    if not cells:
        raise RefusedFileError(path.name, "the file is empty: it has no filled cell")
    assembly = Assembly()
    assembly.add_sheet(cells)
    document = assembly.document(path.name)
    document.warnings += warnings
    return document


def looks_delimited(text: str) -> bool:
    """Whether text under a name that promises nothing is a table rather than prose or code."""
    if _STATED_SEPARATOR.match(text):
        return True
    records = [it for it in find_dialect(text).records(sample_of(text)) if "".join(it).strip()]
    widths = Counter(len(record) for record in records if len(record) > 1)
    width, count = widths.most_common(1)[0] if widths else (1, 0)
    fields = [field.strip() for record in records if len(record) == width for field in record]
    figures = sum(kind_of(field) is RawType.FIGURE for field in fields)
    short = sum(len(field.split()) <= 6 for field in fields)
    return (
        count >= max(3, 0.6 * len(records)) and figures >= count / 2 and short >= 0.8 * len(fields)
    )


def _count_cells(text: str, dialect: Dialect) -> None:
    budget = CellBudget()
    for record in dialect.records(text):
        budget.spend(max(len(record) - record.count(""), 1))


def _checked_records(text: str, dialect: Dialect) -> tuple[list[list[str]], dict[int, str]]:
    """The records, and by row the reasons why fields may stand in the wrong columns.

    A quote that is never closed would swallow the lines after it, so each is then read alone.
    """
    separator, shifted = dialect.separator, {}
    try:
        records = [each if any(each) else [] for each in dialect.records(text, strict=True)]
    except csv.Error:
        records = list(dialect.records(text))
        if any("\n" in field and separator in field for record in records for field in record):
            records = []
            for row, line in enumerate(_LINE_END.split(text)):
                record, *after = dialect.records(f"{line}\n\n")
                records.append(record if after else line.split(separator))
                if not after:
                    shifted[row] = f"line {row + 1} has a quote that is never closed"
    if separator == ",":
        _rejoin_titles(records)
        shifted = dict(_split_figures(records)) | shifted
    return records, shifted


def _rejoin_titles(records: list[list[str]]) -> None:
    """A comma with a space after it, in a file that otherwise has none, is a title's own."""
    spaced = (all(field.startswith(" ") for field in record[1:] if field) for record in records)
    count = next((number for number, is_spaced in enumerate(spaced) if not is_spaced), 0)
    if count <= _MOST_TITLE_LINES:
        records[:count] = [[",".join(filter(None, record))] for record in records[:count]]


def _split_figures(records: list[list[str]]) -> Iterator[tuple[int, str]]:
    """Each row that an unquoted comma seems to have pushed past the header, and its warning."""
    headers: list[tuple[int, int, list[int]]] = []  # each one's row and width, and the longer rows
    for row, record in enumerate(records):
        width = headers[-1][1] if headers else 1
        if len(record) <= width:
            continue
        kinds = [kind_of(clean(field)) for field in record]
        if not headers or RawType.FIGURE not in kinds:
            headers.append((row, len(record), []))
        elif RawType.FIGURE in kinds[width:]:
            headers[-1][2].append(row)
    cause = "a comma in a figure or a label may lack its quotes"
    for start, width, rows in headers:
        for row in [] if _lacks_a_heading(records, start, rows) else rows:
            count = len(records[row])
            yield row, f"row {row + 1} has {count} fields and the header {width}: {cause}"


def _lacks_a_heading(records: list[list[str]], header: int, longer: list[int]) -> bool:
    """Whether all rows under a header are as long as each other, though no figure seems split."""
    return (
        len(longer) > 2
        and all(
            len(it) in (0, 1, len(records[longer[0]]))
            for it in records[header + 1 : longer[-1] + 1]
        )
        and not all(_SPLIT_FIGURE.search(",".join(records[row])) for row in longer)
    )


def _is_aligned(sample: str) -> bool:
    """Whether spaces line the columns up, and any comma is part of a figure or a label."""
    counts = [len(_SPACED_FIELD.findall(line)) for line in sample.splitlines() if line.strip()]
    return 2 * sum(count > 1 for count in counts) > len(counts) and not _ANY_SEPARATOR.search(
        sample
    )


def _aligned_cells(text: str) -> Iterator[RawCell]:
    """Each character is a column, and those that are not needed are closed up later."""
    budget = CellBudget()
    for row, line in enumerate(_LINE_END.split(text)):
        for field in _SPACED_FIELD.finditer(line):
            budget.spend(1)
            if cell := raw_cell(row, field.start(), field[0]):
                cell.colspan = len(field[0])
                yield cell


def _cells(records: list[list[str]], shifted: dict[int, str]) -> Iterator[RawCell]:
    for row, record in enumerate(records):
        for column, field in enumerate(record):
            if field.startswith("=") and (formula := _TEXT_FORMULA.fullmatch(field)):
                field = formula[1]
            if field and (cell := raw_cell(row, column, field)):
                cell.shifted = shifted.get(row)
                yield cell
