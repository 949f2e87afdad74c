"""Semantic embeddings: names are alike if the same words surround them, or they are spelt alike.

Both are factorisations of counts. For words that is what skip-gram training approximates (Levy
and Goldberg, 2014), and it needs neither a pretrained model nor many passes over the text.
"""

import re
from collections import Counter
from collections.abc import Iterator, Sequence

import numpy as np

from crossfoot.model.evidence.learning.arrays import Floats, Indices, unit_rows
from crossfoot.model.evidence.learning.corpus import Corpus
from crossfoot.model.evidence.learning.occurrences import tokens_of

_TEXT_DIMENSIONS = 32
_SPELLING_DIMENSIONS = 64
_WINDOW = 3
_POWER_STEPS = 2


def text_embeddings(corpus: Corpus) -> Floats:
    """A unit vector for each name, or zeros for one that no text or caption mentions."""
    counts: list[Counter[str]] = [Counter() for _ in corpus.names]
    for text in corpus.texts:
        tokens = tokens_of(text)
        for name, start, end in corpus.finder.spans(tokens):
            before, after = tokens[max(0, start - _WINDOW) : start], tokens[end : end + _WINDOW]
            counts[name].update(_surroundings(before, after))
    return _factorise(counts, _TEXT_DIMENSIONS)


def spelling_embeddings(corpus: Corpus) -> Floats:
    """A unit vector for each name, which brings "Prec." near "Precision" even without text."""
    return _factorise([Counter(_pieces(name)) for name in corpus.printed], _SPELLING_DIMENSIONS)


def _surroundings(before: list[str], after: list[str]) -> Iterator[str]:
    # The next word on each side tells most: "on Cora", "GCN outperforms".
    yield from (f"{word.lower()} _" for word in before[-1:])
    yield from (f"_ {word.lower()}" for word in after[:1])
    yield from (word.lower() for word in before + after if word.isalpha())


def _pieces(name: str) -> Iterator[str]:
    """A name's runs of three letters, its words, and the pattern of its capitals and digits."""
    marked = f"<{name.lower()}>"
    yield from (marked[start : start + 3] for start in range(len(marked) - 2))
    yield from (f"word {word.lower()}" for word in re.findall(r"[A-Z]?[a-z]+|[A-Z]+|\W", name))
    shape = re.sub(r"\d+", "0", re.sub("[a-z]+", "a", re.sub("[A-Z]{2,}", "AA", name)))
    shape = re.sub("[A-Z]", "A", shape)
    yield from (f"shape {shape}", f"starts {shape[:2]}", f"ends {shape[-2:]}")


def _factorise(counts: Sequence[Counter[str]], dimensions: int) -> Floats:
    """The rows of the positive mutual information of names and features, by randomised SVD."""
    rows, columns, values = _mutual_information(counts)
    if not len(values):
        return np.zeros((len(counts), 1))
    width = int(columns.max()) + 1

    def times(matrix: Floats, source: Indices, target: Indices, count: int) -> Floats:
        return np.stack([np.bincount(target, values * c[source], count) for c in matrix.T], axis=1)

    basis: Floats = np.random.default_rng(0).normal(size=(len(counts), dimensions))
    for _ in range(_POWER_STEPS + 1):
        axes = np.linalg.qr(times(basis, rows, columns, width))[0]
        basis = times(axes, columns, rows, len(counts))
    return unit_rows(basis)


def _mutual_information(counts: Sequence[Counter[str]]) -> tuple[Indices, Indices, Floats]:
    """A sparse matrix with rows of unit length. A feature of one name alone relates it to none."""
    names_with = Counter(feature for features in counts for feature in features)
    column_of = {f: i for i, f in enumerate(sorted(f for f, n in names_with.items() if n > 1))}
    entries = [
        (row, column_of[feature], count)
        for row, features in enumerate(counts)
        for feature, count in features.items()
        if feature in column_of
    ]
    rows, columns, seen = np.array(entries, np.intp).reshape(-1, 3).T
    damped = np.sqrt(seen)
    usual = np.bincount(columns, damped) ** 0.75  # as in word2vec, lest rare features prevail
    expected = np.bincount(rows, damped)[rows] * usual[columns] / usual.sum()
    values = np.log1p(damped / expected)
    return rows, columns, values / np.sqrt(np.bincount(rows, values**2))[rows]
