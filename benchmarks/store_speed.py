"""The wall time of `ingest` over that of `extract`, and of `top` over importing pandas.

    python benchmarks/store_speed.py DATA/reports/*.pdf
    python benchmarks/store_speed.py --sheet 60000

Each is a process of its own. The server is running and has stored the examples, but nothing else.
"""

import argparse
import random
import statistics
import sys
from functools import partial
from importlib import resources
from pathlib import Path

from temporary_store import CROSSFOOT, run, seconds_of, temporary_store

COLUMNS = 20


def write_sheet(path: Path, cells: int) -> Path:
    """Each row ends with its total."""
    rng = random.Random(0)
    lines = [["Account", *(f"Branch {it}" for it in range(1, COLUMNS - 1)), "Total"]]
    for row in range(1, cells // COLUMNS):
        figures = [rng.randrange(100, 90_000) for _ in range(COLUMNS - 2)]
        lines.append([f"Account {row}", *map(str, figures), str(sum(figures))])
    path.write_text("".join(",".join(line) + "\n" for line in lines), "utf-8")
    return path


def compare(name: str, seconds: float, other: str, other_seconds: float) -> None:
    ratio = seconds / other_seconds
    print(f"{name} {seconds:.2f} s, {other} {other_seconds:.2f} s: {ratio:.2f} (target: 2 or less)")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("paths", nargs="*", type=Path, help="files or folders")
    parser.add_argument("--sheet", type=int, metavar="CELLS", help="a generated sheet instead")
    options = parser.parse_args()
    if bool(options.paths) == bool(options.sheet):
        parser.error("give either paths or --sheet")
    with temporary_store() as (_, folder):
        run(*CROSSFOOT, "ingest", resources.files("crossfoot.examples") / "documents")
        top = (*CROSSFOOT, "top", "--dataset", "Orchard", "--metric", "accuracy")
        commands = (top, (sys.executable, "-c", "import pandas"))
        rounds = [[seconds_of(partial(run, *it)) for it in commands] for _ in range(10)]
        asking, importing = map(statistics.median, zip(*rounds[1:], strict=True))
        compare("top", asking, "import pandas", importing)
        paths = options.paths or [write_sheet(folder / "sheet.csv", options.sheet)]
        output = folder / "extracted.jsonl"
        extracting = seconds_of(lambda: run(*CROSSFOOT, "extract", *paths, "--output", output))
        ingesting = seconds_of(lambda: run(*CROSSFOOT, "ingest", *paths))
        compare("ingest", ingesting, "extract", extracting)
        if options.sheet:
            print(f"remove {seconds_of(lambda: run(*CROSSFOOT, 'remove', 'sheet.csv')):.2f} s")


if __name__ == "__main__":
    main()
