"""Invented documents in any number: small papers as web pages, and small statements as CSV.

The field grows as real ones do. Every paper brings a method of its own and quotes earlier ones,
the popular more often; one dataset is in a fifth of the papers, and new ones keep coming.
"""

import random
from pathlib import Path

POPULAR_DATASET = "Harbour"
EARLY_DATASET = "Tramway"  # only the first papers use it, so its leaderboard doesn't grow
METRIC = "Accuracy"
_EARLY_PAPERS = 10
_PAPERS_PER_DATASET = 10
_MISQUOTED = 0.002  # the share of scores that differ from the method's own
_SYLLABLES = ["ka", "lor", "mi", "tan", "ves", "qu", "ro", "dex", "bi", "sol", "ne", "gra"]


def write_corpus(folder: Path, documents: int) -> None:
    """A larger corpus begins with the documents of a smaller one. Half are papers."""
    folder.mkdir(parents=True)
    for number in range(documents):
        if number % 2:
            (folder / f"{number:05}.csv").write_text(statement(number), "utf-8")
        else:
            (folder / f"{number:05}.html").write_text(paper(number // 2), "utf-8")


def statement(number: int) -> str:
    rng = random.Random(number)
    regions = ["North", "South", "East", "West", "Export"]
    rows = [[rng.randrange(1000, 90_000) for _ in range(3)] for _ in regions]
    totals = [sum(column) for column in zip(*rows, strict=True)]
    totals[0] += 900 if rng.random() < 0.05 else 0
    lines = zip([*regions, "Total"], [*rows, totals], strict=True)
    return "Region,2025,2024,2023\n" + "".join(
        f"{label},{','.join(map(str, figures))}\n" for label, figures in lines
    )


def paper(number: int) -> str:
    rng = random.Random(f"paper {number}")
    earlier = {int((number + 5) * rng.random() ** 3) for _ in range(5)}
    methods = [_name(it) + "Net" for it in sorted({*earlier, number + 5})]
    known = number // _PAPERS_PER_DATASET + 3
    datasets = [_name(it).upper() for it in rng.sample(range(known), 2)]
    datasets += [POPULAR_DATASET] if number % 5 == 0 else []
    datasets += [EARLY_DATASET] if number < _EARLY_PAPERS else []
    rows = [["Method", *datasets]]
    rows += ([it, *(_score(it, dataset, rng) for dataset in datasets)] for it in methods)
    body = "".join("<tr>" + "".join(f"<td>{it}</td>" for it in row) + "</tr>" for row in rows)
    return (
        f"<!DOCTYPE html><title>{methods[-1]}</title><p>We propose {methods[-1]}. In experiments "
        f"on the {' and '.join(datasets)} datasets it is compared with the baselines.</p><table>"
        f"<caption>Table 1: {METRIC} of each method on the datasets.</caption>{body}</table>"
    )


def _name(number: int) -> str:
    digits = (number // len(_SYLLABLES) ** place % len(_SYLLABLES) for place in range(4))
    return "".join(_SYLLABLES[digit] for digit in digits).title()


def _score(method: str, dataset: str, rng: random.Random) -> str:
    usual = random.Random(method + dataset).uniform(40, 95)
    return f"{usual - 3 * (rng.random() < _MISQUOTED):.1f}"
