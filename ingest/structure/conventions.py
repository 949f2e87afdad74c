"""Settling, for a whole table, whether `1.234` and `1,234` are thousands or fractions."""

import re
from collections import Counter, defaultdict
from collections.abc import Container
from decimal import Decimal

from crossfoot.core.documents import Cell, Table
from crossfoot.core.lexicon.matcher import pattern
from crossfoot.core.numbers import Number
from crossfoot.core.read_warnings import ReadWarning
from crossfoot.ingest.structure.notation import plain
from crossfoot.ingest.structure.numbers import DecimalMark, parse_number, possible_marks

_AMBIGUOUS = re.compile(r"[^\d.,]*[1-9]\d{0,2}([.,])\d{3}(?![.,']?\d)")
_DECISIVE_LEAD = 50
_FEWEST_UNAMBIGUOUS = 4
_DOUBT = "the table doesn't show whether its decimal mark is a point or a comma"
_TENS_OR_MORE = re.compile(r"\d\d\.")
_WHOLE_HUNDREDS = re.compile(r"[^\d.,]*[1-9]\d\d(?![.,' ]?\d)")

# Scripts and common words of the languages that write a decimal point, and of the others.
_POINT_WORDS = pattern(r"[\u3040-\u30ff\u4e00-\u9fff\uac00-\ud7af]|<decimal_mark.point>")
_COMMA_WORDS = pattern(r"[а-я]{3,}|[äöüßéèàçñãõåøæłčřěőş]|<decimal_mark.comma>")


def settle_decimal_mark(
    table: Table, figures: list[Cell], odd: Container[int]
) -> tuple[DecimalMark | None, ReadWarning | None]:
    """The decimal mark of a table's figures, and a warning if it had to be guessed.

    The mark is None where a table groups its thousands with both points and commas. The
    figures whose `id` is in `odd` may be misprints, so no reading gains by suiting them.
    """
    if table.decimal_mark:
        return ("," if table.decimal_mark == "," else "."), None
    ambiguous: dict[str, list[str]] = {".": [], ",": []}
    columns: dict[int, list[str]] = defaultdict(list)
    lead = 0  # of the figures that only a decimal point explains, over those of a comma
    for cell in figures:
        if id(cell) in odd:
            continue
        text = plain(cell.text)
        columns[cell.column].append(text)
        if match := _AMBIGUOUS.match(text):
            ambiguous[match[1]].append(text)
        elif ("." in text or "," in text) and abs(lead) < _DECISIVE_LEAD:
            lead += {".": 1, ",": -1}.get(possible_marks(text), 0)
    points, commas = ambiguous["."], ambiguous[","]
    doubtful = [texts for texts in columns.values() if any(map(_AMBIGUOUS.match, texts))]
    fewer, more = sorted((len(points), len(commas)))
    is_lone = fewer == 1 and more >= _FEWEST_UNAMBIGUOUS
    if fewer and not is_lone and _group_with_both(doubtful):
        return None, None
    if abs(lead) > 1 or not doubtful:  # a single odd figure may be a misprint
        return ("," if lead < 0 else "."), None
    if len(commas) >= len(points):
        mark, certain = _settle_commas(table, doubtful, lead)
    else:
        mark, certain = _settle_points(table, doubtful, lead)
        # Programs drop a last zero, so `3.95` among `9.147` is no misprint under a decimal point.
        certain = certain or (mark == "." and any(id(cell) in odd for cell in figures))
    if certain:
        return mark, None
    refs = (cell.ref for cell in figures if _AMBIGUOUS.match(plain(cell.text)))
    message = _warning(max(commas, points, key=len)[0], mark)
    return mark, ReadWarning(message, "decimal_mark", cells=refs)


def shared_decimal_mark(tables: list[Table]) -> DecimalMark | None:
    """The mark of nearly all the amounts in these tables that have only one reading."""
    marks = Counter(possible_marks(c.text) for table in tables for c in table.cells if c.number)
    for mark, other in (".,", ",."):
        if marks[mark] >= _FEWEST_UNAMBIGUOUS and marks[mark] > 20 * marks[other]:
            return "." if mark == "." else ","
    return None


def _settle_commas(table: Table, columns: list[list[str]], lead: int) -> tuple[DecimalMark, bool]:
    """`1,234` is in thousands unless something says otherwise: three decimals are rare."""
    if lead > 0 or (not lead and _have_whole_hundreds(columns)):
        return ".", True
    if mark := _mark_that_adds_up(columns):
        return mark, True
    if _language_mark(table) == ",":
        return ",", lead < 0
    return ".", not lead


def _settle_points(table: Table, columns: list[list[str]], lead: int) -> tuple[DecimalMark, bool]:
    """`1.234` is as common in a German report as in a paper's results."""
    if lead < 0:
        return ",", True
    if mark := _mark_that_adds_up(columns):
        return mark, True
    language = _language_mark(table)
    if language == ",":
        return ",", not lead
    if lead:
        return ".", True
    if not _have_whole_hundreds(columns):
        # English words vouch for an error of `1.176`, but less for sales of `48.343`.
        large = any(_TENS_OR_MORE.search(text) for column in columns for text in column)
        return ".", language == "." and not large
    return language or ",", False


def in_thousands(text: str) -> str:
    """`7.704` as `7,704`. A figure that has only one reading stays as it is."""
    return (
        text.replace(".", ",", 1) if (match := _AMBIGUOUS.match(text)) and match[1] == "." else text
    )


def _group_with_both(columns: list[list[str]]) -> bool:
    """Whether the columns add up best when `7.704` and `16,947` are both in thousands."""
    regrouped = [[in_thousands(text) for text in column] for column in columns]
    return _count_sums(regrouped, ".") > max(_count_sums(columns, "."), _count_sums(columns, ","))


def _have_whole_hundreds(columns: list[list[str]]) -> bool:
    """Whether the likes of `310` stand beside `1,204`, so that its mark is no decimal mark."""
    return any(_WHOLE_HUNDREDS.match(text) for column in columns for text in column)


def _mark_that_adds_up(columns: list[list[str]]) -> DecimalMark | None:
    return _favoured(_count_sums(columns, ".") - _count_sums(columns, ","))


def _favoured(lead: int) -> DecimalMark | None:
    return None if not lead else "." if lead > 0 else ","


def _count_sums(columns: list[list[str]], mark: DecimalMark) -> int:
    return sum(
        count_sums([number for text in column if (number := parse_number(text, mark))])
        for column in columns
    )


def count_sums(numbers: list[Number]) -> int:
    """How many of a column's figures total two or more directly above them."""
    count = 0
    running = Decimal(0)
    starts: dict[Decimal, int] = {}
    for position, number in enumerate(numbers):
        amount = number.amount
        exact = starts.get(running - amount, position) < position - 1
        # A long column's last line may be a total that was rounded on its own.
        rounded = (
            position == len(numbers) - 1 > 1
            and abs(running - amount) <= position * number.step / 2 < abs(running) / 100
        )
        count += bool(amount) and (exact or rounded)
        starts[running] = position
        running += amount
    return count


def _language_mark(table: Table) -> DecimalMark | None:
    texts = [table.caption or "", table.unit or "", *(cell.text for cell in table.cells)]
    words = " ".join(texts).lower()
    return _favoured(len(set(_POINT_WORDS.findall(words))) - len(set(_COMMA_WORDS.findall(words))))


def _warning(example: str, mark: DecimalMark) -> str:
    number = parse_number(example, mark)
    return f"{_DOUBT}: {example} was read as {number and number.value}"
