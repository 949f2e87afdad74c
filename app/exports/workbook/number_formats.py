"""Excel number formats that show a figure as it was printed."""

import re
from collections import Counter

from crossfoot.core.documents import Cell, Table
from crossfoot.core.numbers import Number

_DIGITS = re.compile(r"[.,]?\d+(?:[.,'’٫٬．，]\d+|\s\d{3}(?!\d))*")
_EXPONENT = re.compile(r"\s?[eE][-+−]?\d+|\s?[x×·]\s?10(?:\^?[-+−]?\d+|[⁻⁰¹²³⁴⁵⁶⁷⁸⁹]+)")
_MINUS_SIGNS = "-−‐‑‒–—―﹣－△▲▽▼↓"
_SIGN_BEFORE = re.compile(rf"[{_MINUS_SIGNS}+↑(（<]\s?")
_SIGN_AFTER = re.compile(rf"^([^(（]*?)\s?(?:[)）>]|[{_MINUS_SIGNS}]$|CR$)")
_MOST_DECIMALS = 30
_LONGEST_AFFIX = 40  # so that three sections stay within Excel's 255 characters


class Notation:
    """How one table prints negative figures and nil, for cells that come to have such a value."""

    def __init__(self, table: Table) -> None:
        figures = [cell for cell in table.cells if cell.number]
        negative = [cell.text for cell in figures if cell.number and cell.number.value < 0]
        self._brackets = 2 * sum("(" in text for text in negative) > len(negative)
        decimals = Counter(
            (it.column, it.number.decimals) for it in figures if it.number and not it.number.nil
        )
        self._decimals = {column: count for (column, count), _ in decimals.most_common()[::-1]}

    def plain(self, decimals: int, fraction: bool) -> str:
        digits = _digits(decimals, grouped=True) + ("%" if fraction else "")
        return f"{digits}_);({digits})" if self._brackets else f"{digits};-{digits}"

    def printed(self, cell: Cell, number: Number, fraction: bool) -> str | None:
        """A format that shows all that is printed, if any can. A `fraction` is stored over 100."""
        if number.nil:
            plain = self.plain(self._decimals.get(cell.column, 0), fraction)
            fits = len(cell.text) <= _LONGEST_AFFIX
            return f"{plain};{self._padded(_literal(cell.text))}" if fits else None
        match = _DIGITS.search(cell.text)
        if match is None or not _spells(match[0], number):
            return None
        before, after = cell.text[: match.start()], cell.text[match.end() :]
        digits = _digits(number.decimals, _is_grouped(match[0], number))
        if exponent := _EXPONENT.match(after):
            mantissa = re.search(r"[.,](\d+)$", match[0])
            digits = _digits(len(mantissa[1]) if mantissa else 0, grouped=False) + "E+00"
            after = after[exponent.end() :]
        if len(before + after) > _LONGEST_AFFIX or (fraction and "%" not in before + after):
            return None
        as_printed = self._padded(_section(before, digits, after, fraction))
        unsigned = _section(_SIGN_BEFORE.sub("", before), digits, _unsigned(after), fraction)
        if number.value < 0:
            return f"{self._padded(unsigned)};{as_printed}"
        negative = f"({unsigned})" if self._brackets else f"-{unsigned}"
        if not number.value and _SIGN_BEFORE.search(before):  # a small loss, such as `(0)`
            return f"{self._padded(unsigned)};{negative};{as_printed}"
        return f"{as_printed};{negative}"

    def _padded(self, section: str) -> str:
        """Leaves room for a closing bracket, so that digits stand under one another."""
        return section + "_)" if self._brackets and not section.endswith(')"') else section


def _spells(printed: str, number: Number) -> bool:
    """Not so for a figure that was mended in reading, as `33. 0` is."""
    digits = int("".join(filter(str.isdecimal, printed)))
    return digits == abs(number.value).scaleb(number.decimals)


def _unsigned(after: str) -> str:
    return _SIGN_AFTER.sub(r"\1", after, count=1)


def _is_grouped(printed: str, number: Number) -> bool:
    marks = sum(not character.isdigit() for character in printed)
    return abs(number.value) < 1000 or marks > (number.decimals > 0)


def _digits(decimals: int, grouped: bool) -> str:
    fraction = "." + "0" * min(decimals, _MOST_DECIMALS) if decimals > 0 else ""
    return ("#,##0" if grouped else "0") + fraction


def _section(before: str, digits: str, after: str, fraction: bool) -> str:
    """Outside quotes, `%` multiplies by 100."""
    if fraction and "%" in after:
        return _literal(before) + digits + "%".join(map(_literal, after.split("%", 1)))
    if fraction:
        return "%".join(map(_literal, before.split("%", 1))) + digits + _literal(after)
    return _literal(before) + digits + _literal(after)


def _literal(text: str) -> str:
    text = re.sub(r"[\s\x00-\x1f\ud800-\udfff\ufffe\uffff]+", " ", text).replace('"', "”")
    return f'"{text}"' if text else ""
