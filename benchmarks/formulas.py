"""Measure formula recognition: accuracy, false alarms, planted misprints, calibration and speed.

python benchmarks/formulas.py DATA_FOLDER SCORERS_FOLDER [--only sets|reports|papers|speed]
"""

import argparse
import json
import random
import subprocess
import sys
import tempfile
import time
from collections import defaultdict
from collections.abc import Iterable
from functools import cache
from itertools import pairwise
from pathlib import Path

from crossfoot.core.documents import Cell, Table
from crossfoot.ingest.structure.interpret import interpret
from crossfoot.model.formulas.recognise import recognise

SETS = ("sec", "mdna", "euses", "models")
BANDS = (0.0, 0.6, 0.8, 0.9, 0.97, 1.01)
SEEDS = (0, 1, 2)


class Bench:
    def __init__(self, data: Path, scorers: Path, work: Path) -> None:
        self.data, self.scorers, self.work = data, scorers, work

    def tool(self, name: str, *arguments: object) -> str:
        command = [sys.executable, self.scorers / f"{name}.py", *map(str, arguments)]
        return subprocess.run(command, check=True, capture_output=True, text=True).stdout

    def extract(self, paths: Iterable[Path], *options: str) -> Path:
        output = self.work / "found.jsonl"
        program = Path(sys.executable).with_name("crossfoot")
        command = [program, "extract", *paths, "--output", output, "--workers", "1", *options]
        output.unlink(missing_ok=True)
        subprocess.run(command, check=False, capture_output=True)  # it refuses one of the reports
        return output

    def sets(self) -> None:
        print("| Set | Precision | Recall | F1 | F1, blind |\n| --- | --: | --: | --: | --: |")
        judged: dict[str, list[tuple[float, bool]]] = defaultdict(list)
        stripped = self.work / "stripped.jsonl"
        for name in SETS:
            gold = self.data / "formulas" / f"dev-{name}.jsonl.gz"
            scores = []
            for blind in ((), ("--blind",)):
                self.tool("score_formulas", "--strip", gold, stripped, *blind)
                found = with_labelled_kinds(self.extract([stripped], *blind))
                scores.append(
                    json.loads(self.tool("score_formulas", gold, found, "--json"))["formula"]
                )
                status = "unchecked" if blind else "holds"
                judged[status] += self.judge(gold, found, status)
            figures = [
                scores[0]["precision"],
                scores[0]["recall"],
                scores[0]["f1"],
                scores[1]["f1"],
            ]
            print(f"| {name} |", " | ".join(f"{figure:.3f}" for figure in figures), "|")
        gold = self.data / "formulas" / "dev-sec.jsonl.gz"
        for found in self.planted("dev-sec", gold):
            judged["broken"] += self.judge(gold, with_labelled_kinds(found), "broken")
        print("\n| Status | Confidence | Formulas | Mean | Equal to a label |")
        for status, formulas in judged.items():
            for low, high in pairwise(BANDS):
                if band := [pair for pair in formulas if low <= pair[0] < high]:
                    mean, right = (sum(column) / len(band) for column in zip(*band, strict=True))
                    limits = f"{low} to {min(high, 1)}"
                    print(f"| {status} | {limits} | {len(band)} | {mean:.2f} | {right:.2f} |")

    def judge(self, gold: Path, found: Path, status: str) -> list[tuple[float, bool]]:
        """Each formula's confidence, and whether the scorer takes it for right."""
        sys.path.insert(0, str(self.scorers))
        from score_formulas import normalise, read_tables

        predicted = {table["id"]: table.get("formulas", []) for table in read_tables(found)}
        judged = []
        for table in read_tables(gold):
            filled = {c["ref"] for c in table["cells"] if any(map(str.isdigit, c["text"]))}
            ignored = {c["ref"] for c in table["cells"] if c.get("ignore")}
            labels = normalise(table["formulas"], filled, ignored)
            for formula in (it for it in predicted.get(table["id"], []) if it["status"] == status):
                if seen := normalise([formula], filled, ignored):
                    judged.append((formula["confidence"], seen <= labels))
        return judged

    def planted(self, name: str, tables: Path) -> list[Path]:
        """Returns what was found for each seed."""
        planted, key = self.work / "planted.jsonl", self.work / "key.json"
        outputs = [self.work / f"planted-{seed}.jsonl" for seed in SEEDS]
        for seed, output in zip(SEEDS, outputs, strict=True):
            self.tool("plant_errors", "plant", tables, planted, key, "--seed", seed)
            scores = self.tool(
                "plant_errors", "score", key, self.extract([planted]).replace(output)
            )
            print(f"{name}, seed {seed}: {scores}", end="")
        return outputs

    def reports(self) -> None:
        folder = self.data / "reports"
        files = sorted(
            path for path in folder.iterdir() if path.suffix in (".pdf", ".html", ".xlsx")
        )
        found = self.extract(files).rename(self.work / "reports.jsonl")
        print(
            *self.tool("score_reports", folder / "formulas.jsonl", found).splitlines()[-2:],
            sep="\n",
        )
        self.planted("reports", found)

    def papers(self) -> None:
        found = self.extract(sorted((self.data / "evidence").glob("dev-*.jsonl.gz")))
        tables = [
            table
            for line in found.read_text("utf-8").splitlines()
            for table in json.loads(line)["tables"]
        ]
        findings = sum(len(table.get("findings", [])) for table in tables)
        print(f"papers: {findings} findings in {len(tables)} tables")

    def speed(self) -> None:
        recognise(sheet(20))
        for rows in (20, 300, 1000, 3000, 10000):
            table = sheet(rows)
            start = time.process_time()
            recognise(table)
            seconds = time.process_time() - start
            print(f"{rows} rows: {seconds:.3f} s of CPU, {len(table.formulas)} formulas")
            print(f"  {peak_megabytes(rows) - peak_megabytes(3):.0f} MB more than for 3 rows")


def with_labelled_kinds(found: Path) -> Path:
    """The scorer of formulas refuses queries' attempts, and the types that no label has."""
    documents = [json.loads(line) for line in found.read_text("utf-8").splitlines()]
    for table in (table for document in documents for table in document["tables"]):
        table["formulas"] = [
            it
            for it in table.get("formulas", [])
            if it["status"] != "queried" and it["type"] not in ("product", "weighted_average")
        ]
    found.write_text("".join(json.dumps(it) + "\n" for it in documents), "utf-8")
    return found


@cache
def peak_megabytes(rows: int) -> float:
    """Of a process that does nothing else. Linux only."""
    program = (
        f"from formulas import *; recognise(sheet({rows}));"
        "print(Path('/proc/self/status').read_text().split('VmHWM:')[1].split()[0])"
    )
    folder = Path(__file__).parent
    return int(subprocess.check_output([sys.executable, "-c", program], cwd=folder)) / 1024


def sheet(rows: int) -> Table:
    """Four columns of amounts, with a total column and a total row."""
    rng = random.Random(0)
    body = [[rng.randint(100, 99999) for _ in range(4)] for _ in range(rows)]
    body = [[*row, sum(row)] for row in body]
    texts = [["Account", "Q1", "Q2", "Q3", "Q4", "Total"]]
    texts += [[f"Account {number}", *map(str, row)] for number, row in enumerate(body)]
    texts.append(["Total", *(str(sum(column)) for column in zip(*body, strict=True))])
    table = Table([Cell(r, c, text) for r, row in enumerate(texts) for c, text in enumerate(row)])
    interpret(table)
    return table


def main() -> None:
    parts = ["sets", "reports", "papers", "speed"]
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("data", type=Path)
    parser.add_argument("scorers", type=Path)
    parser.add_argument("--only", choices=parts)
    args = parser.parse_args()
    with tempfile.TemporaryDirectory() as work:
        bench = Bench(args.data, args.scorers, Path(work))
        for part in [args.only] if args.only else parts:
            getattr(bench, part)()


if __name__ == "__main__":
    main()
