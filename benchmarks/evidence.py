"""Measure roles, results and conflicts on the labelled evidence sets.

    python benchmarks/evidence.py DATA/evidence TOOLS [--split dev|train]

Conflicts come from `crossfoot conflicts`, on a Neo4j that is started in a temporary folder.
"""

import argparse
import importlib
import json
import os
import subprocess
import sys
import tempfile
from collections.abc import Iterable
from pathlib import Path
from typing import Any

from crossfoot.core.documents import Document
from crossfoot.ingest.interchange.writer import to_lines
from crossfoot.pipeline.stages import Options, process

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


def conflicts(papers: Path) -> list[Json]:
    with tempfile.TemporaryDirectory() as home:
        outside = {name: it for name, it in os.environ.items() if not name.startswith("NEO4J_")}

        def crossfoot(*arguments: str) -> bytes:
            command = [sys.executable, "-m", "crossfoot", *arguments]
            return subprocess.check_output(command, env=outside | {"CROSSFOOT_HOME": home})

        try:
            crossfoot("ingest", str(papers))
            pairs: list[Json] = json.loads(crossfoot("conflicts", "--json"))
        finally:
            crossfoot("db", "stop")
    return pairs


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
    found = importlib.import_module("score_conflicts").score(pairs, conflicts(args.data / "papers"))
    print("conflicts: {found} of {conflicts} found, {false} of {harmless} false".format(**found))


if __name__ == "__main__":
    main()
