"""What the network is told of cells and lines besides text and picture.

No digit is among it. Unless the run is blind it sees which figures are negative, since a cost in
brackets is added and one without them is subtracted.
"""

import zlib
from collections import Counter
from dataclasses import dataclass
from functools import lru_cache
from statistics import mode

import numpy as np
from numpy.typing import NDArray

from crossfoot.core.documents import Cell
from crossfoot.model.formulas.table.cues import Cue, stems_of
from crossfoot.model.formulas.table.frames import Floats, Frame, Indices
from crossfoot.model.formulas.table.lines import Line

Features = NDArray[np.float32]

CELL_FEATURES = 9
LINE_FEATURES = 2 * len(Cue) + 37
OFFSET_FEATURES = 4  # the first of the step features, which say only where a line is
STEP_FEATURES = OFFSET_FEATURES + 23

_STEM_BYTES = 32
_CUE_BITS = np.array([cue.value for cue in Cue])


def cell_features(frame: Frame) -> Features:
    figures = frame.figures
    formats = np.array([_format_of(cell) for cell in figures.cell[figures.present].tolist()])
    marks = figures.nil[figures.present], figures.value[figures.present] < 0
    return np.column_stack([formats, *marks]).astype(np.float32)


def _format_of(cell: Cell) -> tuple[float, ...]:
    style = (cell.bold, cell.italic, cell.rule_above)
    if (number := cell.number) is None:
        return (*style, 0, 0, 0, 0)
    places = min(max(number.decimals, 0), 3) / 3
    return (*style, number.percent, bool(number.currency), bool(number.suffix), places)


def line_features(frame: Frame) -> Features:
    lines = frame.lines
    cues = np.array([(line.cues, line.group_cues) for line in lines])[:, :, None] & _CUE_BITS
    decimals = mode(line.decimals for line in lines)
    leftmost = min(line.indent for line in lines)
    parents = {line.parent for line in lines}
    names = Counter(line.words for line in lines)
    ruled = sum(line.ruled for line in lines) / len(lines)
    bold = sum(line.bold for line in lines) / len(lines)
    neighbours = zip([lines[0], *lines], lines, [*lines[1:], lines[-1]], strict=False)
    style = [
        (
            *(frame.down, index == 0, index == len(lines) - 1),
            *(line.ruled, line.ruled - ruled, line.bold, line.bold - bold, line.label_bold),
            *(line.italic, line.upper_case, line.currency, line.percent),
            *(line.decimals > decimals, line.decimals < decimals, line.count / len(frame.lanes)),
            min(line.indent - leftmost, 4) / 4,
            (line.indent > before.indent) - (line.indent < before.indent),
            (line.indent > after.indent) - (line.indent < after.indent),
            *(bool(line.headings), line.gap > len(line.headings), not line.label),
            *(line.year is not None, line.parent is not None, index in parents),
            *(names[line.words] > 1, min(len(line.words), 12) / 6),
            *(any(it.bold for it in line.headings), line.group != before.group),
            *(line.group != after.group, _later(line, before), _later(line, after)),
            *(1 / len(frame.lanes), 1 / len(lines)),
        )
        for index, (before, line, after) in enumerate(neighbours)
    ]
    parts = [cues.reshape(len(lines), -1) > 0, np.array(style), _signs(frame)]
    return np.hstack(parts, dtype=np.float32)


def _later(line: Line, other: Line) -> int:
    return (line.year > other.year) - (line.year < other.year) if line.year and other.year else 0


def _signs(frame: Frame) -> Floats:
    """Each line's shares of dashes, negative and positive figures; and whether any is negative."""
    figures = frame.figures
    counts = np.stack([figures.nil, figures.value < 0, figures.value > 0]).sum(axis=2)
    shares = counts / figures.present.sum(axis=1)
    return np.column_stack([*shares, np.full(len(frame.lines), counts[1].any())])


@dataclass(frozen=True)
class Likeness:
    """What lines can have in common, with an entry for each row and then each column."""

    row_count: int
    name: Indices  # equal for equal labels
    group: Indices
    kind: Indices
    parent: Indices  # -1 for none
    indent: Indices
    year: Indices  # 0 for none
    label_stems: NDArray[np.uint64]  # a row of words, with a bit for each stem
    group_stems: NDArray[np.uint64]

    @classmethod
    def of(cls, rows: list[Line], columns: list[Line]) -> "Likeness":
        lines = [*rows, *columns]
        firsts = [0] * len(rows) + [len(rows)] * len(columns)
        placed = zip(lines, firsts, strict=True)
        return cls(
            len(rows),
            _numbered([line.words for line in lines]),
            _numbered([line.group for line in lines]),
            _numbered([line.kind for line in lines]),
            np.array([-1 if it.parent is None else it.parent + first for it, first in placed]),
            np.array([line.indent for line in lines]),
            np.array([line.year or 0 for line in lines]),
            _stems([line.label for line in lines]),
            _stems([line.group for line in lines]),
        )

    def step_features(self, origin: Indices, other: Indices) -> Features:
        """How each `other` line stands to the line of a result."""
        distance = np.abs(other - origin)
        dated = (self.year[origin] > 0) & (self.year[other] > 0)
        years = (self.year[other] - self.year[origin]) * dated
        labels, groups = self.label_stems, self.group_stems
        columns = [
            np.sign(other - origin),
            np.log(distance) / 3,
            distance == 1,
            origin < self.row_count,
            distance == 4,  # the same quarter
            *(it[origin] == it[other] for it in (self.name, self.group, self.kind, self.parent)),
            self.parent[other] == origin,
            self.parent[origin] == other,
            np.sign(self.indent[other] - self.indent[origin]),
            dated,
            np.sign(years),
            np.abs(years) == 1,
            np.clip(self.indent[other] - self.indent[origin], -3, 3) / 2,
            *(distance == 2, distance == 3, dated & (years == 0)),
            *shared(labels[origin], labels[other]),
            *shared(labels[origin], groups[other]),
            *shared(groups[origin], labels[other]),
            *shared(groups[origin], groups[other]),
        ]
        return np.stack(columns, axis=1, dtype=np.float32)


def _numbered(keys: list[object]) -> Indices:
    numbers: dict[object, int] = {}
    return np.array([numbers.setdefault(key, len(numbers)) for key in keys])


def _stems(labels: list[str]) -> NDArray[np.uint64]:
    return np.frombuffer(b"".join(map(_stem_bits, labels)), "<u8").reshape(len(labels), -1)


@lru_cache(maxsize=4096)
def _stem_bits(label: str) -> bytes:
    hashes = (zlib.crc32(stem.encode(errors="replace")) for stem in stems_of(label))
    return sum({1 << it % (8 * _STEM_BYTES) for it in hashes}).to_bytes(_STEM_BYTES)


def shared(one: NDArray[np.uint64], other: NDArray[np.uint64]) -> tuple[Floats, Floats]:
    """The stems that two labels have in common, as a share of each one's."""
    both, first, second = (np.bitwise_count(it).sum(axis=-1) for it in (one & other, one, other))
    return both / np.maximum(first, 1), both / np.maximum(second, 1)
