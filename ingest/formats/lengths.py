"""Lengths as CSS and OpenDocument write them."""

import re

_LENGTH = re.compile(r"(-?(?:\d+\.?\d*|\.\d+))([a-z%]*)")
# Relative units are taken at an ordinary size, since only the order of indents matters.
_POINTS = {"pt": 1, "px": 0.75, "": 0.75, "in": 72, "cm": 28.35, "mm": 2.835, "pc": 12}
_POINTS |= {"em": 10, "rem": 10, "ex": 5, "ch": 5, "%": 4}


def points(length: str) -> float:
    """A length in points, or 0 for anything that is no plain length, such as `auto`."""
    match = _LENGTH.fullmatch(length.strip())
    return float(match[1]) * _POINTS.get(match[2], 0) if match else 0.0
