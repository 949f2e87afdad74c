"""Settling, for a whole table, whether `1.234` and `1,234` are thousands or fractions."""

import re
from collections import Counter, defaultdict
from decimal import Decimal

from crossfoot.core.documents import Cell, Table
from crossfoot.ingest.structure.numbers import DecimalMark, parse_number, plain, possible_marks

_AMBIGUOUS = re.compile(r"[^\d.,]*[1-9]\d{0,2}([.,])\d{3}(?![.,']?\d)")
_WHOLE_HUNDREDS = re.compile(r"[^\d.,]*[1-9]\d\d(?![.,' ]?\d)")
_OTHER_MARK: dict[str, DecimalMark] = {".": ",", ",": "."}

# Common words of the languages that write a decimal point, and of those that write a comma.
_POINT_WORDS = re.compile(
    r"[\u3040-\u30ff\u4e00-\u9fff\uac00-\ud7af]|[$£]|\b(?:the|of|and|for|from|with|on|by|to|other"
    r"|table|years?|net|gross|sales|revenues?|income|costs?|expenses?|assets|cash|profit|amount"
    r"|shares?|price|rate|number|value|item|average|mean|methods?|models?|results?|datasets?"
    r"|north|south|east|west|thousands|products?|balance|tax(?:es)?|ours|error|accuracy|[a-z]{3,}ing)\b"
)
_COMMA_WORDS = re.compile(
    r"[а-я]{3,}|[äöüßéèàçñãõåøæłčřěőş]|\b(?:und|der|des|von|summe|gesamt|insgesamt|jahr|sonstige"
    r"|umsatz|betrag|teur|tsd|les|du|et|autres|montant|del|los|las|otros|ventas|importe|ingresos"
    r"|totale|della|ricavi|altri|totaal|het|overige|omzet|outros|receitas?|och|summa|razem)\b"
    r"|kosten\b|ungen\b"
)


def settle_decimal_mark(table: Table, figures: list[Cell]) -> tuple[DecimalMark, str | None]:
    """The decimal mark of a table's figures, and a warning if it had to be guessed."""
    if table.decimal_mark:
        return ("," if table.decimal_mark == "," else "."), None
    texts = [plain(cell.text) for cell in figures]
    ambiguous = [match for text in texts if (match := _AMBIGUOUS.match(text))]
    if not ambiguous:
        return ".", None  # each figure can be read in one way only
    votes = Counter(possible_marks(text) for text in texts if "." in text or "," in text)
    lead = votes["."] - votes[","]
    separators = Counter(match[1] for match in ambiguous)
    separator = "," if separators[","] >= separators["."] else "."
    if lead >= 2 or (lead > 0 and separator == ","):
        return ".", None
    if lead <= -2 or (lead < 0 and separator == "."):
        return ",", None

    # One odd figure may be a misprint, so it counts only after the table's sums.
    columns: dict[int, list[str]] = defaultdict(list)
    for cell, text in zip(figures, texts, strict=True):
        columns[cell.column].append(text)
    mixed = [column for column in columns.values() if any(map(_AMBIGUOUS.match, column))]
    if proof := _count_sums(mixed, ".") - _count_sums(mixed, ","):
        return ("." if proof > 0 else ","), None
    language = _language_mark(table)
    if not lead and any(_WHOLE_HUNDREDS.match(text) for column in mixed for text in column):
        mark = _OTHER_MARK[separator]  # `1.204` beside `310`
        certain = mark == "." or language == ","
    else:
        mark = language or ("," if lead < 0 else ".")
        certain = mark == "." and (lead > 0 or language == ".")
    example = next(match for match in ambiguous if match[1] == separator).string
    return mark, None if certain else _warning(example, mark)


def _count_sums(columns: list[list[str]], mark: DecimalMark) -> int:
    """How many figures equal a run of two or more directly above them, when read with this mark."""
    count = 0
    for column in columns:
        running = Decimal(0)
        starts: dict[Decimal, int] = {}
        for position, text in enumerate(column):
            number = parse_number(text, mark)
            value = number.value if number else Decimal(0)
            count += starts.get(running - value, position) < position - 1
            starts[running] = position
            running += value
    return count


def _language_mark(table: Table) -> DecimalMark | None:
    texts = [table.caption or "", table.unit or "", *(cell.text for cell in table.cells)]
    words = " ".join(texts).lower()
    lead = len(set(_POINT_WORDS.findall(words))) - len(set(_COMMA_WORDS.findall(words)))
    if not lead:
        return None
    return "." if lead > 0 else ","


def _warning(example: str, mark: DecimalMark) -> str:
    number = parse_number(example, mark)
    return (
        "the table doesn't show whether its decimal mark is a point or a comma: "
        f"{example} was read as {number and number.value}"
    )
