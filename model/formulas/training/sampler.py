"""Which tables an epoch shows, how augmented and in which order. The seed alone decides."""

import random
from collections import Counter
from collections.abc import Iterator, Sequence

from crossfoot.model.formulas.training.augmentation import augmented, with_unknown_words
from crossfoot.model.formulas.training.duplicates import families
from crossfoot.model.formulas.training.examples import GENERATED_SOURCE, Example
from crossfoot.model.formulas.training.targets import Sample, sample_of

_BATCH = 32  # tables
_BATCH_CELLS = 6000
_SORTED_TOGETHER = 48 * _BATCH  # so that tables of like length share a batch, and pad less
_EPOCHS_PER_AUGMENTATION = 4
_UNAUGMENTED = 0.25
_BLIND = 0.5
_UNKNOWN_WORDS = 0.08
_SHOWN_WITHOUT_FORMULA = 0.5
_CELLS_PER_FILE = 100_000  # in an epoch, so that no file of unlabelled tables drowns the others
_STATED_SHOWINGS = 2  # in an epoch, of a table that its file labels
_GENERATED_SHOWINGS = 0.2


class Sampler:
    """Near-duplicates among the tables that arithmetic labelled take turns, and count as one."""

    def __init__(self, examples: Sequence[Example], seed: int) -> None:
        found = [it for it in examples if not it.stated and it.source != GENERATED_SOURCE]
        self._families = [[found[at] for at in it] for it in families([it.table for it in found])]
        self._showings = _shares([family[0] for family in self._families])
        for example in (it for it in examples if it.stated or it.source == GENERATED_SOURCE):
            self._families.append([example])
            self._showings.append(_STATED_SHOWINGS if example.stated else _GENERATED_SHOWINGS)
        self._seed = seed
        self._samples: dict[tuple[int, int], tuple[int, Sample | None]] = {}

    def epoch(self, number: int) -> list[list[tuple[int, int]]]:
        """Batches of showings: a family's position, and which of its showings this is."""
        rng = random.Random(f"{self._seed} {number}")
        shown = [
            (position, showing)
            for position, expected in enumerate(self._showings)
            for showing in range(int(expected + rng.random()))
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

    def _length(self, showing: tuple[int, int]) -> int:
        return self._families[showing[0]][0].table.cells[-1].row

    def _batches(self, shown: list[tuple[int, int]]) -> Iterator[list[tuple[int, int]]]:
        batch: list[tuple[int, int]] = []
        cells = 0
        for showing in shown:
            batch.append(showing)
            cells += len(self._families[showing[0]][0].table.cells)
            if len(batch) == _BATCH or cells > _BATCH_CELLS or showing is shown[-1]:
                yield batch
                batch, cells = [], 0

    def _sample(self, showing: tuple[int, int], epoch: int) -> Sample | None:
        """Preparing one costs about as much as learning from it, so it serves for some epochs."""
        term = (epoch + sum(showing)) // _EPOCHS_PER_AUGMENTATION
        if self._samples.get(showing, (-1, None))[0] != term:
            rng = random.Random(f"{self._seed} {showing} {term}")
            self._samples[showing] = term, _drawn(rng.choice(self._families[showing[0]]), rng)
        return self._samples[showing][1]


def _shares(examples: list[Example]) -> list[float]:
    """How often an epoch shows each, on average."""
    cells: Counter[str] = Counter()
    for example in examples:
        cells[example.source] += len(example.table.cells)
    return [
        min(_CELLS_PER_FILE / cells[it.source], 1)
        * (1 if it.labels.formulas else _SHOWN_WITHOUT_FORMULA)
        for it in examples
    ]


def _drawn(example: Example, rng: random.Random) -> Sample | None:
    table, labels = example.table, example.labels
    if rng.random() > _UNAUGMENTED:
        table, labels = augmented(table, labels, rng)
    sample = sample_of(table, labels, rng, blind=rng.random() < _BLIND)
    return with_unknown_words(sample, rng) if sample and rng.random() < _UNKNOWN_WORDS else sample
