"""What the tests of faults share: a corpus, the graph of a clean run, and a run that is upset."""

import json
import subprocess
import sys

from graph_reading import run_cypher, snapshot
from sample_files import SALES, write

from crossfoot.graph.database import Transaction

_PAPER = """<!DOCTYPE html><p>Experiments on the datasets.</p><table>
<caption>Table 1: Accuracy of each method on the datasets.</caption>
<tr><td>Method<td>Harbour<tr><td>AshNet<td>7{0}.1<tr><td>ElmNet<td>65.3<tr><td>Oak{0}Net<td>50.5
</table>"""


def write_corpus(folder, pairs=2):
    for number in range(pairs):
        write(folder / f"{number}-paper.html", _PAPER.format(number))
        write(folder / f"{number}-sales.csv", SALES.replace("Region", f"Region {number}"))
    return folder


def clean_run(database, crossfoot, corpus):
    """The graph after an undisturbed ingest, and each document's size. It leaves none stored."""
    run_cypher(database, "MATCH (n) DETACH DELETE n")
    assert crossfoot("ingest", corpus, "--workers", 1).exit_code == 0
    graph = snapshot(database), sizes(database)
    run_cypher(database, "MATCH (n) DETACH DELETE n")
    return graph


def sizes(database):
    """For each document's id, how many nodes it owns and how many edges leave those."""
    owned = """MATCH (n) WHERE n.id STARTS WITH 'document:' AND NOT n:Terms
        RETURN split(n.id, '/')[0], [count(*), sum(COUNT { (n)-->(:!Terms) })]"""
    return dict(run_cypher(database, owned))


def assert_recovers(database, crossfoot, corpus, clean, stored):
    """`stored` documents are there, each whole, and a second run skips them and ends the work."""
    assert sizes(database).items() <= clean[1].items()
    again = crossfoot("ingest", corpus, "--workers", 1, "--json")
    statuses = [row["status"] for row in json.loads(again.stdout)]
    assert statuses == ["unchanged"] * stored + ["added"] * (len(clean[1]) - stored)
    assert snapshot(database) == clean[0]


def ingest_in_own_process(corpus, preparation=""):
    program = f"{preparation}\nfrom crossfoot.cli.main import main\nmain()"
    command = [sys.executable, "-c", program, "ingest", corpus, "--workers", "1"]
    return subprocess.Popen(command, stdout=subprocess.PIPE, stderr=subprocess.PIPE, text=True)


def after_statement(monkeypatch, name, occurrence, fault):
    """Has `fault` happen once, in the middle of a transaction."""
    run, seen = Transaction.run, []

    def run_and_upset(self, statement, /, **parameters):
        rows = run(self, statement, **parameters)
        seen.append(statement)
        if statement == name and seen.count(name) == occurrence:
            fault()
        return rows

    monkeypatch.setattr(Transaction, "run", run_and_upset)
