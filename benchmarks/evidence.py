"""Measure roles, results and conflicts on the labelled evidence sets.

    python benchmarks/evidence.py DATA/evidence TOOLS [--split dev|train]

Conflicts are paired here as `crossfoot conflicts` pairs them in Cypher, so no database is needed.
"""

import argparse
import importlib
import json
import sys
from collections import defaultdict
from collections.abc import Iterable
from decimal import Decimal
from itertools import combinations
from pathlib import Path
from typing import Any

from crossfoot.core.documents import Document
from crossfoot.core.results import Result
from crossfoot.interchange import to_lines
from crossfoot.pipeline import Options, process

Json = dict[str, Any]


def analysed(paths: Iterable[Path]) -> list[Document]:
    documents = []
    for path in paths:
        outcome = process(path, Options())
        if outcome.refusal:
            raise outcome.refusal
        documents += outcome.documents
    return documents


def as_json(documents: list[Document]) -> list[Json]:
    return [json.loads(line) for line in to_lines(documents)]


def conflicts(documents: list[Document]) -> list[Json]:
    rivals = defaultdict(list)
    for document in documents:
        for table in document.tables:
            for result in table.results:
                parts = (result.method, result.dataset, result.metric)
                keys = tuple(part.key for part in parts if part and not part.local)
                if len(keys) == len(parts):
                    side = {"source": document.source, "page": table.page, "score": result.score}
                    rivals[keys, result.setting.departures].append((table, side, result))
    return [
        {"a": a, "b": b}
        for group in rivals.values()
        for (table, a, first), (other, b, second) in combinations(group, 2)
        if table is not other and disagree(first, second)
    ]


def disagree(a: Result, b: Result) -> bool:
    sizes = dict(a.setting.sizes)
    if any(sizes.get(facet, value) != value for facet, value in b.setting.sizes):
        return False
    step = max(Decimal(r.scale).scaleb(int(r.score.as_tuple().exponent)) for r in (a, b))
    return abs(a.score * a.scale - b.score * b.scale) > step / 2


def print_results(name: str, figures: Json) -> None:
    print(
        f"{name}: results F1 {figures['f1']:.3f} (precision {figures['precision']:.3f}, "
        f"recall {figures['recall']:.3f}), scores alone {figures['scores_alone']['f1']:.3f}, "
        f"{figures['tables_fully_right']:.0%} of {figures['tables']} tables wholly right"
    )


def main() -> None:
    parser = argparse.ArgumentParser(description="Measure the evidence stage.")
    parser.add_argument("data", type=Path, help="the folder of the evidence sets")
    parser.add_argument("tools", type=Path, help="the folder of the scorers")
    parser.add_argument("--split", choices=("dev", "train"), default="dev")
    args = parser.parse_args()
    sys.path.insert(0, str(args.tools))
    scorer = importlib.import_module("score_results")

    for name in ("tablepedia", "mltables", "metrictable"):
        path = args.data / f"{args.split}-{name}.jsonl.gz"
        predicted = as_json(analysed([path]))
        if name == "tablepedia":
            roles = scorer.score_roles(scorer.read(path), predicted)
            print(f"{name}: roles micro F1 {roles['micro_f1']:.3f}, macro {roles['macro_f1']:.3f}")
        else:
            print_results(name, scorer.score_results(scorer.read(path), predicted))

    papers = analysed(sorted((args.data / "papers").glob("*.pdf")))
    gold = scorer.read(args.data / "papers.jsonl")
    print_results("papers", scorer.score_results(gold, as_json(papers)))
    pairs = json.loads((args.data / "conflicts.json").read_text(encoding="utf-8"))
    found = importlib.import_module("score_conflicts").score(pairs, conflicts(papers))
    print("conflicts: {found} of {conflicts} found, {false} of {harmless} false".format(**found))


if __name__ == "__main__":
    main()
