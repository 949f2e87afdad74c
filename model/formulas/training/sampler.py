"""Which tables an epoch shows, how augmented and in which order. The seed alone decides."""

import random
from collections import Counter
from collections.abc import Iterator, Sequence

from crossfoot.model.formulas.training.augmentation import augmented
from crossfoot.model.formulas.training.examples import Example
from crossfoot.model.formulas.training.targets import Sample, sample_of

_BATCH = 24  # tables
_BATCH_CELLS = 6000
_SORTED_TOGETHER = 12 * _BATCH  # so that tables of like length share a batch, and pad less
_EPOCHS_PER_AUGMENTATION = 4
_UNAUGMENTED = 0.25
_SHOWN_WITHOUT_FORMULA = 0.5
_CELLS_PER_SOURCE = 60_000  # in an epoch, so that no file of unlabelled tables drowns the others


class Sampler:
    def __init__(self, examples: Sequence[Example], seed: int) -> None:
        self._examples = examples
        self._seed = seed
        cells: Counter[str] = Counter()
        for example in examples:
            cells[example.source] += len(example.table.cells)
        self._shares = {source: _CELLS_PER_SOURCE / count for source, count in cells.items()}
        self._samples: dict[tuple[int, int], tuple[int, Sample | None]] = {}

    def epoch(self, number: int) -> list[list[tuple[int, int]]]:
        """Batches of showings: an example's position, and which of its showings this is."""
        rng = random.Random(f"{self._seed} {number}")
        shown = [
            (position, showing)
            for position, example in enumerate(self._examples)
            for showing in range(self._showings(example, rng))
        ]
        rng.shuffle(shown)
        batches: list[list[tuple[int, int]]] = []
        for start in range(0, len(shown), _SORTED_TOGETHER):
            some = shown[start : start + _SORTED_TOGETHER]
            batches += self._batches(sorted(some, key=self._length))
        rng.shuffle(batches)
        return batches

    def samples(self, batch: list[tuple[int, int]], epoch: int) -> list[Sample]:
        return [sample for showing in batch if (sample := self._sample(showing, epoch))]

    def _showings(self, example: Example, rng: random.Random) -> int:
        if example.stated:
            return 2
        share = min(self._shares[example.source], 1)
        return rng.random() < share * (1 if example.labels.formulas else _SHOWN_WITHOUT_FORMULA)

    def _length(self, showing: tuple[int, int]) -> int:
        return self._examples[showing[0]].table.cells[-1].row

    def _batches(self, shown: list[tuple[int, int]]) -> Iterator[list[tuple[int, int]]]:
        batch: list[tuple[int, int]] = []
        cells = 0
        for showing in shown:
            batch.append(showing)
            cells += len(self._examples[showing[0]].table.cells)
            if len(batch) == _BATCH or cells > _BATCH_CELLS or showing is shown[-1]:
                yield batch
                batch, cells = [], 0

    def _sample(self, showing: tuple[int, int], epoch: int) -> Sample | None:
        """Preparing one costs about as much as learning from it, so it serves for some epochs."""
        example = self._examples[showing[0]]
        rare = self._shares[example.source] < 0.5 or not example.labels.formulas
        term = 0 if rare else (epoch + sum(showing)) // _EPOCHS_PER_AUGMENTATION
        if self._samples.get(showing, (-1, None))[0] != term:
            rng = random.Random(f"{self._seed} {showing} {term}")
            table, labels = example.table, example.labels
            if rng.random() > _UNAUGMENTED:
                table, labels = augmented(table, labels, rng)
            self._samples[showing] = term, sample_of(table, labels, rng)
        return self._samples[showing][1]
