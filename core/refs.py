"""A1 notation. Rows and columns count from 0, so (0, 0) is `A1`."""

import re

_REF = re.compile(r"([A-Z]{1,4})([1-9][0-9]{0,8})")


def to_ref(row: int, column: int) -> str:
    letters = ""
    remaining = column + 1
    while remaining:
        remaining, letter = divmod(remaining - 1, 26)
        letters = chr(ord("A") + letter) + letters
    return f"{letters}{row + 1}"


def from_ref(ref: str) -> tuple[int, int]:
    """The row and the column of a reference; ValueError if it is none."""
    match = _REF.fullmatch(ref)
    if match is None:
        raise ValueError(f"{ref!r} is not a cell reference such as B2")
    column = 0
    for letter in match[1]:
        column = column * 26 + ord(letter) - ord("A") + 1
    return int(match[2]) - 1, column - 1
