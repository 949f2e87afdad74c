"""The reader of CSV, TSV and their like."""

import csv
import math
import re
from collections import Counter
from collections.abc import Iterator
from itertools import islice
from pathlib import Path

from crossfoot.core.documents import Document
from crossfoot.core.errors import RefusedFileError
from crossfoot.core.read_warnings import ReadWarning
from crossfoot.ingest.formats.decoding import decode, read_text_bytes
from crossfoot.ingest.formats.grids.assembly import Assembly
from crossfoot.ingest.formats.grids.raw import RawCell, RawType, clean, kind_of, raw_cell
from crossfoot.ingest.limits import MAX_CELLS, MAX_TEXT_BYTES, CellBudget

SEPARATORS = "\t;,|"  # where two fit equally, the earlier is less likely to be part of a text

_SAMPLE_CHARACTERS = 1 << 16
_SAMPLE_ROWS = 200
_MOST_TITLE_LINES = 10
_SPACED_FIELD = re.compile(r"\S+(?: \S+)*")
_ANY_SEPARATOR = re.compile(r"[\t;|\"]|(?<!\d),(?! [^\W\d])|(?<=\d),(?!\d| \S)")
_STATED_SEPARATOR = re.compile(r'"?sep=(.)"?[,;\t ]*(?:\r\n?|\n)', re.IGNORECASE)
_TEXT_FORMULA = re.compile(r'="(.*)"')  # how exports keep a spreadsheet from changing a value
_LINE = re.compile(r"[^\r\n]*(?:\r\n?|\n)|[^\r\n]+")
_LINE_END = re.compile(r"\r\n?|\n")


def read_delimited(path: Path) -> Document:
    # DOS ends a file with ^Z, and some exports pad theirs with zeros.
    text = decode(read_text_bytes(path)).rstrip("\x1a\x00").lstrip("\ufeff")
    if stated := _STATED_SEPARATOR.match(text):
        separator, text = stated[1], text[stated.end() :]
    else:
        separator = find_separator(text)
    if text.count(separator) + text.count("\n") + text.count("\r") > MAX_CELLS:
        _count_cells(text, separator)
    warnings: list[str] = []
    aligned = not stated and _is_aligned(text)
    cells = list(
        _aligned_cells(text) if aligned else _cells(_checked_records(text, separator, warnings))
    )
    if not cells:
        raise RefusedFileError(path.name, "the file is empty: it has no filled cell")
    assembly = Assembly()
    assembly.add_sheet(cells)
    for table in assembly.tables:
        table.warnings += (ReadWarning(warning, "shifted_fields") for warning in warnings)
    return assembly.document(path.name)


def find_separator(text: str) -> str:
    return max(SEPARATORS, key=lambda separator: _fit(_sample(text, separator), separator))


def looks_delimited(text: str) -> bool:
    """Whether text under a name that promises nothing is a table rather than prose or code."""
    if _STATED_SEPARATOR.match(text):
        return True
    records = _sample(text, find_separator(text))
    width, count = _usual_width(records)
    fields = [field.strip() for record in records if len(record) == width for field in record]
    figures = sum(kind_of(field) is RawType.FIGURE for field in fields)
    short = sum(len(field.split()) <= 6 for field in fields)
    return (
        count >= max(3, 0.6 * len(records)) and figures >= count / 2 and short >= 0.8 * len(fields)
    )


def _records(text: str, separator: str, *, strict: bool = False) -> Iterator[list[str]]:
    sample = text[:_SAMPLE_CHARACTERS]
    gap = re.escape(separator)
    csv.field_size_limit(max(csv.field_size_limit(), MAX_TEXT_BYTES))
    return csv.reader(
        (line[0] for line in _LINE.finditer(text)),
        delimiter=separator,
        quotechar=_quote(sample, separator),
        skipinitialspace=f'{separator} "' in sample,
        escapechar="\\" if re.search(rf'\\"(?![{gap}\r\n"]|$)', sample) else None,
        strict=strict,
    )


def _quote(sample: str, separator: str) -> str:
    """Single quotes only where they are needed or used throughout, and not round a few labels."""
    gap = re.escape(separator)
    double, single = (
        re.findall(rf"(?:^|{gap}){quote}([^{quote}\n]*){quote}(?={gap}|\r|$)", sample, re.M)
        for quote in "\"'"
    )
    needed = any(separator in field for field in single)
    usual = len(single) >= sum(separator in line for line in sample.splitlines())
    return "'" if len(single) > 1 and not double and (needed or usual) else '"'


def _sample(text: str, separator: str) -> list[list[str]]:
    records = _records(text[:_SAMPLE_CHARACTERS], separator)
    return list(islice((record for record in records if "".join(record).strip()), _SAMPLE_ROWS))


def _usual_width(records: list[list[str]]) -> tuple[int, int]:
    """The commonest number of fields above one, and how many records have it."""
    widths = Counter(len(record) for record in records if len(record) > 1)
    return widths.most_common(1)[0] if widths else (1, 0)


def _fit(records: list[list[str]], separator: str) -> float:
    """The share of records that split, alike and cleanly. A wrong separator leaves the right one
    inside the fields, or quotes in the middle of them."""
    if not records:
        return math.inf  # nothing but this separator
    others = [other for other in SEPARATORS if other not in (separator, ",")]
    split = [record for record in records if len(record) > 1]
    tidy = sum(
        not any(field.endswith('"') or any(other in field for other in others) for field in record)
        for record in split
    )
    if separator == "," and _commas_are_in_figures(records):
        return -1
    return (_usual_width(records)[1] + len(split) + tidy) / len(records)


def _commas_are_in_figures(records: list[list[str]]) -> bool:
    """A single column under a heading, such as `Amount`, `1,204`, `310`."""
    lines = [",".join(record) for record in records[1:]]
    return len(records[0]) == 1 and all(kind_of(clean(line)) is not RawType.WORDS for line in lines)


def _count_cells(text: str, separator: str) -> None:
    budget = CellBudget()
    for record in _records(text, separator):
        budget.spend(max(len(record) - record.count(""), 1))


def _checked_records(text: str, separator: str, warnings: list[str]) -> list[list[str]]:
    """A quote that is never closed would swallow the lines after it, so each is then read alone."""
    try:
        records = [each if any(each) else [] for each in _records(text, separator, strict=True)]
    except csv.Error:
        records = list(_records(text, separator))
        if any("\n" in field and separator in field for record in records for field in record):
            lines = _LINE_END.split(text)
            records = [_lone_record(line, separator) for line in lines]
            odd = next((n for n, line in enumerate(lines, 1) if line.count('"') % 2), 1)
            warnings.append(f"line {odd} has a quote that is never closed")
    if separator == ",":
        _rejoin_titles(records)
        warnings += _split_figures(records)
    return records


def _lone_record(line: str, separator: str) -> list[str]:
    if line.count('"') % 2:
        return line.split(separator)
    return next(csv.reader([line], delimiter=separator), [])


def _rejoin_titles(records: list[list[str]]) -> None:
    """A comma with a space after it, in a file that otherwise has none, is a title's own."""
    spaced = (all(field.startswith(" ") for field in record[1:] if field) for record in records)
    count = next((number for number, is_spaced in enumerate(spaced) if not is_spaced), 0)
    if count <= _MOST_TITLE_LINES:
        records[:count] = [[",".join(filter(None, record))] for record in records[:count]]


def _split_figures(records: list[list[str]]) -> list[str]:
    """Warns where an unquoted comma seems to have pushed a row past the width of the header."""
    width = 0  # of the header
    for number, record in enumerate(records, 1):
        if len(record) <= max(width, 1):
            continue
        kinds = [kind_of(clean(field)) for field in record]
        if not width or RawType.FIGURE not in kinds:
            width = len(record)
        elif RawType.FIGURE in kinds[width:]:
            return [
                f"row {number} has {len(record)} fields and the header {width}: "
                "a comma in a figure or a label may lack its quotes"
            ]
    return []


def _is_aligned(text: str) -> bool:
    """Whether spaces line the columns up, and any comma is part of a figure or a label."""
    sample = text[:_SAMPLE_CHARACTERS]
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


def _cells(records: list[list[str]]) -> Iterator[RawCell]:
    for row, record in enumerate(records):
        for column, field in enumerate(record):
            if field.startswith("=") and (formula := _TEXT_FORMULA.fullmatch(field)):
                field = formula[1]
            if field and (cell := raw_cell(row, column, field)):
                yield cell
