"""How delimited text parts and quotes its fields."""

import csv
import re
from collections.abc import Iterator
from dataclasses import dataclass
from itertools import islice

from clevercsv.detect import Detector

from crossfoot.ingest.formats.grids.raw import RawType, clean, kind_of
from crossfoot.ingest.limits import MAX_TEXT_BYTES

_SEPARATORS = "\t;,|"
_SAMPLE_CHARACTERS = 1 << 16
_SAMPLE_LINES = 200
_LINE = re.compile(r"[^\r\n]*(?:\r\n?|\n)|[^\r\n]+")
# Figures, dates and labels are full of commas, which would outvote the separator.
_COMMA_OF_A_VALUE = re.compile(r"(?<=\d),(?=\d)|, (?=[^\W\d])|[a-z.] \d\d?, (?=\d{4})")
_WORDING = re.compile(rf'[^{_SEPARATORS}"\n]+')


@dataclass(frozen=True, slots=True)
class Dialect:
    separator: str
    quote: str = '"'
    escape: str | None = None
    spaced: bool = False  # a space stands between the separator and an opening quote

    def records(self, text: str, *, strict: bool = False) -> Iterator[list[str]]:
        csv.field_size_limit(max(csv.field_size_limit(), MAX_TEXT_BYTES))
        return csv.reader(
            (line[0] for line in _LINE.finditer(text)),
            delimiter=self.separator,
            quotechar=self.quote,
            escapechar=self.escape,
            skipinitialspace=self.spaced,
            strict=strict,
        )


def sample_of(text: str) -> str:
    """A text's first lines that aren't blank."""
    lines = (line[0].rstrip("\r\n") for line in _LINE.finditer(text, 0, _SAMPLE_CHARACTERS))
    return "\n".join(islice(filter(str.strip, lines), _SAMPLE_LINES))


def find_dialect(text: str, stated_separator: str | None = None) -> Dialect:
    """Where the first lines show nothing else, it is that of RFC 4180."""
    sample = sample_of(text)
    separator = stated_separator or _separator(sample)
    gap = re.escape(separator)
    return Dialect(
        separator,
        quote="'" if _is_single_quoted(sample, gap) else '"',
        escape="\\" if re.search(rf'\\"(?![{gap}\n"]|$)', sample) else None,
        spaced=f'{separator} "' in sample,
    )


def _separator(sample: str) -> str:
    """The detector sees only the shape of the lines, so that no label's signs mislead it."""
    shape = _WORDING.sub("x", _COMMA_OF_A_VALUE.sub("", sample))
    found = Detector().detect(shape, delimiters=list(_SEPARATORS))
    return (found and found.delimiter) or ("\t" if _is_one_column(sample) else ",")


def _is_single_quoted(sample: str, gap: str) -> bool:
    """Whether fields are quoted as `'1,204'`. `1'204` and `'-310` would mislead the detector."""
    fields = rf"(?:^|{gap})'[^'\n]*(?:'{gap}'|{gap})[^'\n]*'(?={gap}|$)"
    return '"' not in sample and re.search(fields, sample, re.MULTILINE) is not None


def _is_one_column(sample: str) -> bool:
    """Figures under a heading, such as `Amount`, `1,204`, `310`."""
    heading, *lines = sample.split("\n")
    return "," not in heading and all(kind_of(clean(it)) is not RawType.WORDS for it in lines)
