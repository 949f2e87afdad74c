"""Measure the corpus learner: the product with and without it, and Tablepedia's ablation.

    python benchmarks/learner.py DATA/evidence TOOLS

The learner sees tables and text, never their labels.
"""

import argparse
import importlib
import sys
import time
from collections.abc import Callable, Iterator, Sequence
from functools import partial
from pathlib import Path
from typing import Any

import numpy as np
from evidence import Json, analysed, as_json

from crossfoot.core.documents import Document, Table
from crossfoot.core.results import Role
from crossfoot.model.evidence.learning.arrays import UNLABELLED
from crossfoot.model.evidence.learning.bootstrap import (
    EMBEDDINGS,
    PAPER_SEEDS,
    bootstrap,
    learn,
    seed_labels,
)
from crossfoot.model.evidence.learning.classifier import Classifier
from crossfoot.model.evidence.learning.corpus import Corpus
from crossfoot.model.evidence.learning.learner import name_key
from crossfoot.model.evidence.learning.rule_votes import RULES, Rule, RuleVotes
from crossfoot.model.evidence.paper.definitions import caption_aliases
from crossfoot.model.evidence.paper.prose import caption_of
from crossfoot.model.evidence.results import find_results
from crossfoot.model.evidence.roles.rules import ROLES
from crossfoot.model.evidence.tables.layout import lay_out

Labels = dict[str, Role]
SETS = ("tablepedia", "mltables", "metrictable")
STRUCTURE, TEXT, SPELLING = ALL = (0, 1, 2)  # places in EMBEDDINGS
VARIANTS: dict[str, tuple[Sequence[Rule], Sequence[int]]] = {
    "Rules alone": (RULES, ()),
    "Learner alone": ((), ALL),
    "Indication + learner": (["indication"], ALL),
    "Consistency + learner": (["consistency"], ALL),
    "Completeness + learner": (["completeness"], ALL),
    "Rules + HEBE": (RULES, [STRUCTURE]),
    "Rules + text": (RULES, [TEXT]),
    "Rules + spelling": (RULES, [SPELLING]),
    "Everything but text": (RULES, [STRUCTURE, SPELLING]),
    "Everything": (RULES, ALL),
}


def ablation(documents: list[Document]) -> Iterator[Labels]:
    """The labels that each variant gives, from the paper's 15 seeds and no other known name."""
    corpus = Corpus(documents)
    embeddings = [embed(corpus) for embed in EMBEDDINGS]
    for rules, used in VARIANTS.values():
        judges = [RuleVotes(corpus, rules, cues=False).of_names] if rules else []
        if used:
            judges.append(Classifier(np.hstack([embeddings[place] for place in used])).of_names)
        labels = bootstrap(seed_labels(corpus, PAPER_SEEDS), judges)
        pairs = zip(corpus.names, labels, strict=True)
        yield {name: ROLES[label] for name, label in pairs if label != UNLABELLED}


def header_names(table: Table) -> dict[str, str]:
    aliases = caption_aliases(caption_of(table))
    headers = (header for level in lay_out(table).levels for header in level.headers)
    return {h.cell.ref: name_key(aliases.get(h.text, h.text)) for h in headers}


def roles_f1(scorer: Any, gold: list[Json], names: dict[str, Json], labels: Labels) -> str:
    """Each header takes the label of its name."""
    tables = [
        {"id": table, "cells": [{"ref": r, "role": labels.get(n)} for r, n in cells.items()]}
        for table, cells in names.items()
    ]
    return f"{scorer.score_roles(gold, [{'tables': tables}])['micro_f1']:.3f}"


def name_accuracy(gold: list[Json], headers: set[str], labels: Labels) -> str:
    """The papers' cells have no labels, so this counts the headers that spell a result's part."""
    parts = {
        (name_key(result[role]), role)
        for document in gold
        for table in document["tables"]
        for result in table.get("results", [])
        for role in ROLES
        if result.get(role)
    }
    right = [labels.get(name) == role for name, role in parts if name in headers]
    return f"{sum(right)} of {len(right)}"


def product_row(
    name: str, scored: list[Document], corpus: list[Document], score: Callable[[list[Json]], float]
) -> list[str]:
    start = time.process_time()
    learner = learn(corpus)
    seconds = time.process_time() - start
    figures = []
    for sources in ([], [learner.source]):
        for document in scored:
            find_results(document, sources)
        figures.append(f"{score(as_json(scored)):.3f}")
    return [name, *figures, f"{seconds:.1f} s", f"{len(learner.to_json()) / 1000:.0f} kB"]


def product_f1(scorer: Any, name: str, gold: list[Json], predicted: list[Json]) -> float:
    if name == "tablepedia":
        return float(scorer.score_roles(gold, predicted)["micro_f1"])
    return float(scorer.score_results(gold, predicted)["f1"])


def print_table(heading: list[str], rows: Sequence[Sequence[str]]) -> None:
    print()
    for row in (heading, ["---"] * len(heading), *rows):
        print(f"| {' | '.join(row)} |")


def main() -> None:
    parser = argparse.ArgumentParser(description="Measure the corpus learner.")
    parser.add_argument("data", type=Path, help="the folder of the evidence sets")
    parser.add_argument("tools", type=Path, help="the folder of the scorers")
    args = parser.parse_args()
    sys.path.insert(0, str(args.tools))
    scorer = importlib.import_module("score_results")

    rows, columns = [], []
    for name in SETS:
        paths = [args.data / f"{split}-{name}.jsonl.gz" for split in ("train", "dev")]
        train, dev = (analysed([path]) for path in paths)
        golds = [scorer.read(path) for path in paths]
        on_train, on_dev = (partial(product_f1, scorer, name, gold) for gold in golds)
        rows.append(product_row(f"train-{name}", train, train, on_train))
        rows.append(product_row(f"dev-{name}", dev, dev, on_dev))
        rows.append(product_row(f"dev-{name}, train's tables too", dev, train + dev, on_dev))
        names = {t.id: header_names(t) for document in train + dev for t in document.tables}
        columns.append(
            [
                " / ".join(roles_f1(scorer, gold, names, labels) for gold in golds)
                for labels in ablation(train + dev)
            ]
        )

    papers = analysed(sorted((args.data / "papers").glob("*.pdf")))
    gold = scorer.read(args.data / "papers.jsonl")
    rows.append(product_row("papers", papers, papers, partial(product_f1, scorer, "papers", gold)))
    headers = set(Corpus(papers).names)
    columns.append([name_accuracy(gold, headers, labels) for labels in ablation(papers)])

    print_table(["Set", "F1 without", "F1 with", "CPU", "Stored"], rows)
    print_table(["Variant", *SETS, "papers"], list(zip(VARIANTS, *columns, strict=True)))


if __name__ == "__main__":
    main()
