"""Text that can be stored and printed."""

import re

_SURROGATE = re.compile(r"[\ud800-\udfff]")


def without_surrogates(text: str) -> str:
    """JSON and file names can hold half of a surrogate pair, which UTF-8 can't."""
    return text if text.isascii() else _SURROGATE.sub("\N{REPLACEMENT CHARACTER}", text)
