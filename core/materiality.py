"""How large a finding is, and whether it is large enough to list.

Every doubt counts for listing: a finding is left out only when it is known to be smaller.
"""

import math
import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from decimal import Decimal

from crossfoot.core.documents import Cell
from crossfoot.core.errors import UsageError
from crossfoot.core.formulas import Formula
from crossfoot.core.grid import Grid
from crossfoot.core.rows import Row

# What may follow a figure, as in "5m".
_SCALE_OF = {
    **dict.fromkeys(("k", "thousand", "tsd"), 10**3),
    **dict.fromkeys(("lakh", "lakhs"), 10**5),
    **dict.fromkeys(("m", "mm", "mn", "mio", "million"), 10**6),
    **dict.fromkeys(("crore", "crores"), 10**7),
    **dict.fromkeys(("b", "bn", "mrd", "billion"), 10**9),
    **dict.fromkeys(("tn", "trillion"), 10**12),
}
_MONEY = r"(?:[$€£¥₹]|usd|eur|gbp|chf|sek|nok|dkk|rmb)"
_COUNTED = r"(?=\w{0,3}[元円股])"  # of yuan, yen or shares, since 万 is in many names too
# What a heading may say. Where it says several, the largest comes first and counts.
_SCALE_IN_WORDS = {
    10**12: rf"trillion|billionen|(?:万亿|兆){_COUNTED}",
    10**9: rf"billion|milliard|十[亿億]{_COUNTED}|\b(?:bn|mrd)\b|{_MONEY}[ '’]?bn?\b",
    10**8: rf"[亿億]{_COUNTED}",
    10**7: rf"crore|千[万萬]{_COUNTED}",
    10**6: (
        rf"mill[io]on|millón|millones|milioni|百[万萬]{_COUNTED}|\b(?:mio|mn)\b"
        rf"|\bmill\.|{_MONEY}[ '’]?m[mn]?\b|\bm ?{_MONEY}|(?<![\d,.])000[,.]000"
    ),
    10**5: rf"lakh|十[万萬]{_COUNTED}",
    10**4: rf"[万萬]{_COUNTED}",
    10**3: (
        rf"thousand|tausend|millier|\bmiles de\b|千{_COUNTED}|\btsd\b|{_MONEY} ?k\b"
        rf"|\b[kt]{_MONEY}|(?<![\d,.])000s?\b"
    ),
    1: (
        r"[单單単]位 ?[:：] ?(?:人民币)?[元円]"
        rf"|^\(?(?:amounts )?in (?:whole )?(?:{_MONEY}|dollars|euros?|pounds)\)?$"
    ),
}
# An amount ("a $5 million loan") or a compound ("hundreds of millions"): not the word's own scale.
_QUALIFIED_SCALE = re.compile(
    r"\b(?:(?!(?:19|20)\d\d )[1-9][\d.,]*|tens?|hundreds?|thousands?|lakhs?|mil|miles)(?: of| de)? "
    r"(?:thousand|mill|billion|crore)\w*|[百千][亿億]"
)
_RATE_IN_WORDS = re.compile(
    r"[%％‰]|\b(?:per|percent\w*|prozent|ratio|eps|bps|je aktie)\b|每股", re.I
)
# "In millions, except per share data" and "Dividends ($0.10 per share)" head amounts.
_ASIDE = re.compile(r"\b(?:except|other than|excluding|außer|sauf)\b.*|\(\W?\d[^()]*\)", re.I)
_RATE_SUFFIXES = ("x", "bp", "bps", "pp", "pt", "pts")
_THRESHOLD = re.compile(
    r"(?P<figure>(?:[1-9]\d{0,2}(?:,\d{3})+|\d+)(?:\.\d+)?|\.\d+) ?(?P<unit>%|[a-z]*)", re.ASCII
)


@dataclass(frozen=True, slots=True)
class Materiality:
    """One of three: an amount as printed, an amount with its `scale`, or a share in percent."""

    text: str
    figure: Decimal
    scale: int | None = None
    percent: bool = False

    @classmethod
    def parse(cls, given: str | float | Decimal | None) -> "Materiality | None":
        if isinstance(given, float | Decimal) and math.isfinite(given):
            given = format(Decimal(str(given)), "f")
        if given is None or not (text := str(given).strip()):
            return None
        match = _THRESHOLD.fullmatch(text.lower())
        if not match or match["unit"] not in ("", "%", *_SCALE_OF):
            raise UsageError(
                "The materiality is an amount as printed (1,500), an amount with its scale "
                f"(1.5m) or a share (0.5%), not {text!r}."
            )
        figure = Decimal(match["figure"].replace(",", ""))
        return cls(text, figure, _SCALE_OF.get(match["unit"]), match["unit"] == "%")

    def is_above(self, finding: Row) -> bool:
        """Whether the finding falls below it. One of exactly this size doesn't."""
        if self.percent:
            return finding["share"] is not None and _exact(finding["share"]) * 100 < self.figure
        if finding["difference"] is None or finding["rate"] is not False:
            return False
        difference = abs(_exact(finding["difference"]))
        if self.scale is None:
            return difference < self.figure
        scale: int | None = finding["scale"]
        return scale is not None and difference * scale < self.figure * self.scale

    def caveats(self, listed: Sequence[Row], below: Sequence[Row]) -> Iterator[str]:
        """Where the threshold didn't do what its user may think."""
        if self.percent:
            return
        if any(finding["rate"] for finding in listed):
            yield "An amount can't measure a percentage or a ratio, so those are all listed."
        if self.scale and any(not (it["rate"] or it["scale"]) for it in listed):
            yield "Findings in tables that state no scale, such as millions, are all listed."
        scales = {finding["scale"] for finding in (*listed, *below) if not finding["rate"]}
        if below and not self.scale and len(scales - {None}) > 1:
            yield (
                f"The tables are in different units, and {self.text} was taken as printed in each. "
                "An amount with its scale, such as 5m, is converted to each table's."
            )


def largest_first(findings: Sequence[Row], by_share: bool = False) -> list[Row]:
    """Amounts by their difference, in units where the table states them; then rates by share."""

    def size(finding: Row) -> tuple[bool, float]:
        if by_share or finding["rate"]:
            return False, math.inf if finding["share"] is None else finding["share"]
        difference = math.inf if finding["difference"] is None else abs(finding["difference"])
        return True, difference * (finding["scale"] or 1)

    return sorted(findings, key=size, reverse=True)


def share_of(formulas: Sequence[Formula], grid: Grid) -> float | None:
    """The difference over the computed figure, where it is largest. None if that figure is 0."""
    shares = []
    for formula in formulas:
        if not formula.computed or not (number := grid[formula.cell].number):
            return None
        shares.append(abs(number.value / formula.computed - 1))
    return float(f"{max(shares):.6g}")


def is_rate(formula: Formula, grid: Grid) -> bool:
    """A percentage, a ratio or a figure per share, which no amount of money can measure."""
    cell = grid[formula.cell]
    if formula.type in ("ratio", "growth"):
        return True
    numbers = [grid[ref].number for ref in (cell.ref, *(it.cell for it in formula.operands))]
    if any(it and (it.percent or it.suffix in _RATE_SUFFIXES) for it in numbers):
        return True
    texts = (grid.table.unit or "", *grid.headings(cell))
    return any(_RATE_IN_WORDS.search(_ASIDE.sub("", text)) for text in texts)


def scale_of(cell: Cell, grid: Grid) -> int | None:
    """What one printed unit stands for: 1,000,000 in a table "in millions". None if unstated."""
    if cell.number and cell.number.suffix in _SCALE_OF:
        return _SCALE_OF[cell.number.suffix]
    table = grid.table
    # A row's label may raise the stated scale, but is too weak a sign to set one.
    stated = _scale_in(
        table.unit, table.caption, grid.column_label(0), grid.column_label(cell.column)
    )
    return stated and max(stated, _scale_in(*grid.headings(cell)) or 0)


def _scale_in(*texts: str | None) -> int | None:
    text = _QUALIFIED_SCALE.sub("", "\n".join(filter(None, texts)).lower())
    return next((scale for scale, it in _SCALE_IN_WORDS.items() if re.search(it, text, re.M)), None)


def _exact(figure: float) -> Decimal:
    return Decimal(str(figure))
