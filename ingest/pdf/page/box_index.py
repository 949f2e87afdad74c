"""Finding the boxes at a point without trying them all: a map or a plot may have 100,000."""

from collections import defaultdict
from collections.abc import Iterable

from crossfoot.core.locations import Box
from crossfoot.ingest.pdf.page.content import holds

_TILES = 16  # along the page's longer side
_REACH = 4.0  # points


class BoxIndex:
    def __init__(self, width: float, height: float, boxes: Iterable[Box] = ()) -> None:
        self._step = max(width, height, 1) / _TILES
        self._tiles: dict[tuple[int, int], list[Box]] = defaultdict(list)
        for box in boxes:
            self.add(box)

    def add(self, box: Box) -> None:
        for column in range(self._tile(box[0] - _REACH), self._tile(box[2] + _REACH) + 1):
            for row in range(self._tile(box[1] - _REACH), self._tile(box[3] + _REACH) + 1):
                self._tiles[column, row].append(box)

    def near(self, x: float, y: float) -> list[Box]:
        """Every box within a few points of here, and some others."""
        return self._tiles.get((self._tile(x), self._tile(y)), [])

    def covers(self, x: float, y: float) -> bool:
        return any(holds(box, x, y) for box in self.near(x, y))

    def _tile(self, position: float) -> int:
        return int(min(_TILES, max(0, position / self._step)))
