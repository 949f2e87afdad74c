"""Score the grids that crossfoot and pdfplumber find in the labelled PDFs.

    python benchmarks/table_grids.py DATA TOOLS [--set icdar2013]

The scores are those of TOOLS/score_tables.py, and TOOLS/run_peers.py runs pdfplumber.
"""

import argparse
import importlib
import json
import sys
import tempfile
import time
from collections.abc import Callable, Sequence
from pathlib import Path
from typing import Any

from crossfoot.ingest.interchange.writer import to_lines
from crossfoot.ingest.options import ReadOptions
from crossfoot.ingest.reading import read

SETS = ("icdar2013", "arxiv", "fintabnet")
ROW = "{:<11}{:<12}{:>7}{:>7}{:>14}{:>14}{:>12}{:>13}"

Extractor = Callable[[Sequence[Path]], list[bytes]]


def crossfoot_lines(paths: Sequence[Path]) -> list[bytes]:
    return list(to_lines([document for path in paths for document in read(path, ReadOptions())]))


def measure(extract: Extractor, folder: Path, scorer: Any, pages: int) -> list[str]:
    paths = sorted(folder.glob("*.pdf"))
    extract(paths[:1])  # so that imports aren't timed
    start = time.process_time()
    lines = extract(paths)
    seconds = time.process_time() - start
    with tempfile.TemporaryDirectory() as scratch:
        predicted = Path(scratch, "predicted.jsonl")
        predicted.write_bytes(b"\n".join(lines))
        result = scorer.score(scorer.load(folder / "gold.jsonl"), scorer.load(predicted))
    scores = [*result["adjacency"].values(), result["detection"]["f1"], result["exact_grid"]]
    return [*(f"{score:.3f}" for score in scores), f"{1000 * seconds / pages:.0f}"]


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("data", type=Path, help="the folder that holds pdf-tables/")
    parser.add_argument("tools", type=Path, help="the folder that holds score_tables.py")
    parser.add_argument("--set", choices=SETS, help="one set only")
    options = parser.parse_args()
    sys.path.insert(0, str(options.tools))
    scorer, peers = importlib.import_module("score_tables"), importlib.import_module("run_peers")
    _, run_pdfplumber = peers.PEERS["pdfplumber"]
    extractors: dict[str, Extractor] = {
        "crossfoot": crossfoot_lines,
        "pdfplumber": lambda paths: [json.dumps(found).encode() for found in run_pdfplumber(paths)],
    }
    headings = ("P", "R", "Adjacency F1", "Detection F1", "Exact grid", "CPU ms/page")
    print(ROW.format("Set", "Extractor", *headings))
    for name in [options.set] if options.set else SETS:
        folder = options.data / "pdf-tables" / name
        pages = sum(len(peers.page_heights(path)) for path in folder.glob("*.pdf"))
        if not pages:
            parser.error(f"no PDF files in {folder}")
        for label, extract in extractors.items():
            print(ROW.format(name, label, *measure(extract, folder, scorer, pages)), flush=True)


if __name__ == "__main__":
    main()
