"""Has earlier commits store the example documents, for tests/graph/test_migrations.py.

    python scripts/write_old_stores.py COMMIT...

Each commit runs on today's libraries. One that has `db backup` also decides on a finding and a
formula, and writes COMMIT.zip. Of any other, COMMIT.jsonl.gz gets a line for each index, node and
edge. These files are never written again.
"""

import gzip
import json
import os
import shutil
import subprocess
import sys
import tempfile
from pathlib import Path

from crossfoot.graph.database import Database
from crossfoot.graph.server.managed import ManagedServer
from crossfoot.output import terminal

ROOT = Path(__file__).resolve().parents[1]
FILES = ROOT / "tests" / "graph" / "files"
REPORTS = Path("/tmp/reports")  # A store keeps its documents' paths.
INDEXES = "SHOW INDEXES YIELD * WHERE name STARTS WITH 'crossfoot' AND owningConstraint IS NULL"
DUMP = (
    f"{INDEXES} RETURN createStatement AS index",
    "MATCH (it) RETURN labels(it) AS labels, properties(it) AS properties",
    "MATCH (a)-[it]->(b) RETURN a.id AS from, type(it) AS type, b.id AS to, it {.*} AS properties",
)


def install(commit: str, folder: Path) -> Path:
    source, target = folder / f"source-{commit}", folder / commit
    subprocess.run(["git", "archive", commit, "-o", f"{source}.tar"], cwd=ROOT, check=True)
    shutil.unpack_archive(f"{source}.tar", source)
    options = ["--quiet", "--no-deps", "--python", sys.executable, "--target", target]
    subprocess.run(["uv", "pip", "install", *options, source], check=True)
    return target


def write(commit: str, database: Database, folder: Path) -> None:
    access = {"NEO4J_URI": database.address.uri, "NEO4J_PASSWORD": database.address.password}
    environment = os.environ | access | {"PYTHONPATH": str(install(commit, folder))}

    def run(*arguments: object) -> str:
        command = [sys.executable, "-m", "crossfoot", *map(str, arguments)]
        done = subprocess.run(command, env=environment, cwd=REPORTS, stdout=subprocess.PIPE)
        if done.returncode > 1:  # 1 means that there are findings.
            sys.exit(f"{commit} failed on {arguments}.")
        return done.stdout.decode()

    with database.session("WRITE") as session:
        session.run("MATCH (it) DETACH DELETE it").consume()
        for (name,) in session.run(f"{INDEXES} RETURN name").values():
            session.run(f"DROP INDEX {name}").consume()
        run("ingest", REPORTS, "--workers", 1)
        if "backup" in run("db", "--help"):
            finding = json.loads(run("check", "--json"))[0]["finding"]
            run("decide", "accept", finding, "--note", "Raised with the client")
            run("decide", "reject", "budget.xlsx#1", "G2", "--note", "Not an average")
            run("db", "backup", FILES / f"{commit}.zip")
        else:
            lines = [json.dumps(row) + "\n" for it in DUMP for row in session.run(it).data()]
            (FILES / f"{commit}.jsonl.gz").write_bytes(gzip.compress("".join(lines).encode()))


def main() -> None:
    shutil.copytree(ROOT / "examples" / "documents", REPORTS, dirs_exist_ok=True)
    with tempfile.TemporaryDirectory() as folder:
        os.environ["CROSSFOOT_HOME"] = str(Path(folder, "home"))
        try:
            with Database(ManagedServer().start(terminal)) as database:
                for commit in sys.argv[1:]:
                    write(commit, database, Path(folder))
        finally:
            ManagedServer().stop()


if __name__ == "__main__":
    main()
