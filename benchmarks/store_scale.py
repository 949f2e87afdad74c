"""What ten times the documents cost, each number of them in a new store with a new server.

    python benchmarks/store_scale.py [--documents 300 3000] [--backup]

It also names each statement of cypher/ whose plan, in the larger store, scans for what an index
could find.
"""

import argparse
import runpy
from collections.abc import Callable
from itertools import count
from pathlib import Path

import generated_corpus as corpus
from temporary_store import CROSSFOOT, run, seconds_and_megabytes, seconds_of, temporary_store

from crossfoot.core.corrections import Correction
from crossfoot.cypher.catalogue import statement
from crossfoot.graph.database import Database
from crossfoot.graph.records import documents
from crossfoot.graph.schema import ids
from crossfoot.leaderboards import corrections, questions
from crossfoot.library import backups
from crossfoot.pipeline.stages import Options, process

PLANS = runpy.run_path(str(Path(__file__).parents[1] / "tests" / "support" / "query_plans.py"))

Figures = dict[str, float]


def measure(size: int, with_backup: bool, with_plans: bool) -> Figures:
    with temporary_store() as (database, folder):
        corpus.write_corpus(folder / "corpus", size)
        first_two = sorted((folder / "corpus").iterdir())[:2]
        run(*CROSSFOOT, "extract", *first_two, "--output", folder / "compiles.jsonl")
        seconds, megabytes = seconds_and_megabytes(*CROSSFOOT, "ingest", folder / "corpus")
        figures = {"ingest with learning, s": seconds, "its peak memory, MB": megabytes}
        figures |= measure_questions(database) | measure_correction(database)
        if with_backup:
            file = folder / "backup.zip"
            figures["backup, s"] = seconds_of(lambda: backups.backup(database, file))
            figures["its size, MB"] = file.stat().st_size / 2**20
            figures["restore, s"] = seconds_of(lambda: backups.restore(database, file, True))
        figures |= measure_adding(database, folder, size)
        if with_plans:
            print_scans(database)
        return figures


def warm_milliseconds(work: Callable[[], object], runs: int = 15) -> float:
    """The first runs pay for planning, and for the server's compiler."""
    seconds_of(work, runs)
    return 1000 * seconds_of(work, runs)


def measure_questions(database: Database) -> Figures:
    def top(dataset: str) -> Callable[[], object]:
        return lambda: questions.top(database, dataset, corpus.METRIC, 10, None)

    table = database.rows("tables", source="00001.csv").records[0]["table_id"]
    command = ("top", "--dataset", corpus.POPULAR_DATASET, "--metric", corpus.METRIC)
    return {
        "opening a table, ms": warm_milliseconds(lambda: documents.read_table(database, table)),
        "top, one leaderboard, ms": warm_milliseconds(top(corpus.EARLY_DATASET)),
        "top, a leaderboard that grows, ms": warm_milliseconds(top(corpus.POPULAR_DATASET)),
        "the same as a command, s": seconds_of(lambda: run(*CROSSFOOT, *command), runs=3),
        "conflicts, ms": warm_milliseconds(lambda: questions.conflicts(database, False), runs=2),
        "its pairs": len(questions.conflicts(database, False)),
        "scores": sum(row["scores"] for row in database.rows("documents")),
    }


def measure_correction(database: Database) -> Figures:
    """Of a name that one paper uses."""
    names = [row["name"] for row in database.rows("evidence/concept_list", label="Method")]
    merges = (Correction("merge", "method", name, names[0]) for name in reversed(names))
    milliseconds = warm_milliseconds(lambda: corrections.correct(database, next(merges)), runs=3)
    return {"one correction, ms": milliseconds}


def measure_adding(database: Database, folder: Path, size: int) -> Figures:
    numbers = count(size)

    def new_paper() -> Path:
        file = folder / f"{(number := next(numbers))}.html"
        file.write_text(corpus.paper(number), "utf-8")
        return file

    files = [new_paper() for _ in range(20)]
    read = [(str(file), process(file, Options()).documents[0]) for file in files]

    def write() -> None:
        path, paper = read.pop()
        documents.store(database, ids.document_id(path, paper.source, 1), path, paper)

    def ingest() -> None:
        run(*CROSSFOOT, "ingest", "--no-learn", new_paper())

    return {
        "adding one paper as a command, s": seconds_of(ingest, runs=3),
        "its write alone, ms": warm_milliseconds(write, runs=10),
    }


def print_scans(database: Database) -> None:
    names = PLANS["statements"]()
    scans = {name: PLANS["needless_scans"](database, statement(name)) for name in names}
    for name in filter(scans.get, names):
        print(f"{name}: {'; '.join(scans[name])}")
    print(f"{sum(map(bool, scans.values()))} of {len(names)} statements scan needlessly.")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("--documents", type=int, nargs=2, default=[300, 3000], metavar="N")
    parser.add_argument("--backup", action="store_true", help="also back up and restore")
    options = parser.parse_args()
    few, many = options.documents
    smaller, larger = measure(few, options.backup, False), measure(many, options.backup, True)
    print(f"{'documents':<36}{few:>10,}{many:>10,}{'ratio':>8}")
    for name, figure in smaller.items():
        ratio = f"{larger[name] / figure:8.2f}" if figure else ""
        print(f"{name:<36}{figure:>10,.1f}{larger[name]:>10,.1f}{ratio}")


if __name__ == "__main__":
    main()
