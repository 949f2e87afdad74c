"""How well sheets are cut into their tables, and how reading grows with their size.

Usage: formats.py DATA_FOLDER [--split train|dev] [--speed]

Real tables from DATA_FOLDER/formulas are laid out on sheets in several ways, as bare CSV with no
styles to help. A table is recovered if one table that is read has exactly its figures. Then the
original workbooks are read, to count their sums that stay within one table.

--speed instead reads 10,000 and 100,000 rows of 8 columns in three formats.
"""

import argparse
import csv
import gzip
import json
import random
import re
import subprocess
import sys
import tempfile
from collections import Counter
from itertools import product
from pathlib import Path

import openpyxl

from crossfoot.core.refs import from_ref
from crossfoot.ingest.options import ReadOptions
from crossfoot.ingest.reading import read
from crossfoot.ingest.structure.numbers import is_figure

Grid = list[list[str]]

SOURCES = ("euses", "models", "sec", "mdna")
TABLES_A_SOURCE = 100
MEASURE = """
import pathlib, resource, sys, time
from crossfoot.ingest.options import ReadOptions
from crossfoot.ingest.reading import read
path = pathlib.Path(sys.argv[1])
next(read(path, ReadOptions()))
peak = resource.getrusage(resource.RUSAGE_SELF).ru_maxrss // 1024  # Linux counts kilobytes
print(f"{path.name:12} {time.process_time():5.1f} s of CPU {peak:5} MB")
"""


def grids(path: Path) -> list[Grid]:
    with gzip.open(path, "rt", encoding="utf-8") as lines:
        tables = [table for line in lines for table in json.loads(line)["tables"]]
    found = []
    for table in random.Random(0).sample(tables, min(len(tables), TABLES_A_SOURCE)):
        texts = {from_ref(cell["ref"]): cell["text"] for cell in table["cells"]}
        height, width = (max(position[axis] for position in texts) + 1 for axis in (0, 1))
        found.append([[texts.get((r, c), "") for c in range(width)] for r in range(height)])
    return found


def spaced(grid: Grid) -> Grid:
    """An empty column after each, and an empty row before about one in four."""
    chance = random.Random(len(grid))
    rows: Grid = []
    for row in grid:
        rows += [[]] * (chance.random() < 0.25)
        rows.append([field for text in row for field in (text, "")])
    return rows


def beside(left: Grid, right: Grid) -> Grid:
    height = max(len(left), len(right))
    left, right = ([*g, *[[""] * len(g[0])] * (height - len(g))] for g in (left, right))
    return [[*a, "", *b] for a, b in zip(left, right, strict=True)]


def layouts(first: Grid, second: Grid) -> dict[str, tuple[Grid, list[Grid]]]:
    """For each layout, the sheet and the tables on it."""
    return {
        "alone": ([["A title"], [], *first, [], ["Source: the company"]], [first]),
        "spaced": (spaced(first), [first]),
        "stacked": ([*first, [], *second], [first, second]),
        "stacked, spaced": ([*spaced(first), [], ["A title"], *spaced(second)], [first, second]),
        "side by side": (beside(first, second), [first, second]),
    }


def figures(texts: list[str]) -> Counter[str]:
    """Without years, which may as well end up in a caption."""
    kept = (text for text in texts if is_figure(text) and not re.fullmatch(r"(19|20)\d\d", text))
    return Counter(re.sub(r"\D", "", text) for text in kept)


def recovered(sheet: Grid, expected: list[Grid], scratch: Path) -> int:
    with scratch.open("w", encoding="utf-8", newline="") as file:
        csv.writer(file).writerows(sheet)
    tables = next(read(scratch, ReadOptions())).tables
    found = [figures([cell.text for cell in table.cells]) for table in tables]
    return sum(figures([text for row in grid for text in row]) in found for grid in expected)


def sums_kept_whole(path: Path) -> tuple[int, int]:
    """Of the workbook's own SUM formulas over one range of its sheet."""
    tables = next(read(path, ReadOptions())).tables
    owner = {(t.sheet, cell.sheet_ref): t.id for t in tables for cell in t.cells if cell.number}
    whole = total = 0
    for sheet in openpyxl.load_workbook(path):
        for cell in (cell for row in sheet.iter_rows() for cell in row):
            if match := re.fullmatch(r"=\+?SUM\(([A-Z]+\d+:[A-Z]+\d+)\)", str(cell.value)):
                refs = [cell.coordinate, *(c.coordinate for row in sheet[match[1]] for c in row)]
                owners = [owner[sheet.title, ref] for ref in refs if (sheet.title, ref) in owner]
                total += len(owners) > 1
                whole += len(owners) > 1 and len(set(owners)) == 1
    return whole, total


def write_large(path: Path, height: int) -> None:
    chance = random.Random(0)
    rows = [["Item", *(f"Q{number}" for number in range(1, 8))]] + [
        [f"Item {row}", *(chance.randrange(10**7) / 100 for _ in range(7))] for row in range(height)
    ]
    if path.suffix == ".xlsx":
        workbook = openpyxl.Workbook(write_only=True)
        sheet = workbook.create_sheet()
        for row in rows:
            sheet.append(row)
        workbook.save(path)
    elif path.suffix == ".html":
        lines = ("<tr>" + "".join(f"<td>{value}</td>" for value in row) for row in rows)
        path.write_text(f"<table>{''.join(lines)}</table>")
    else:
        path.write_text("\n".join(",".join(map(str, row)) for row in rows))


def print_speed() -> None:
    """Each file is read in a process of its own, so that its peak memory can be told."""
    with tempfile.TemporaryDirectory() as scratch:
        for height, suffix in product((10_000, 100_000), ("csv", "xlsx", "html")):
            path = Path(scratch, f"{height}.{suffix}")
            write_large(path, height)
            subprocess.run([sys.executable, "-c", MEASURE, path], check=True)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data", type=Path)
    parser.add_argument("--split", choices=("train", "dev"), default="dev")
    parser.add_argument("--speed", action="store_true")
    arguments = parser.parse_args()
    if arguments.speed:
        print_speed()
        return
    folder = arguments.data / "formulas"
    right: Counter[str] = Counter()
    total: Counter[str] = Counter()
    with tempfile.TemporaryDirectory() as scratch:
        for source in SOURCES:
            tables = grids(folder / f"{arguments.split}-{source}.jsonl.gz")
            for first, second in zip(tables, [*tables[1:], tables[0]], strict=True):
                for name, (sheet, expected) in layouts(first, second).items():
                    right[name] += recovered(sheet, expected, Path(scratch, "sheet.csv"))
                    total[name] += len(expected)
    for name, count in total.items():
        print(f"{name:16} {right[name] / count:.3f} of {count} tables recovered")
    if arguments.split == "dev":
        counts = [sums_kept_whole(path) for path in sorted(folder.glob("workbooks/*.xlsx"))]
        print("sums within one table: {} of {}".format(*map(sum, zip(*counts, strict=True))))


if __name__ == "__main__":
    main()
