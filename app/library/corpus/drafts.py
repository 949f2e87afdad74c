"""The corpus stages that find the drafts of each report, and put them in order."""

import re
from collections.abc import Sequence
from contextlib import suppress
from itertools import pairwise
from pathlib import Path

from crossfoot.core.documents import Document
from crossfoot.core.files import sha256_of
from crossfoot.core.rows import Row
from crossfoot.graph.database import Database, Transaction
from crossfoot.graph.records import decisions, evidence
from crossfoot.graph.schema import versioning
from crossfoot.ingest.dates import saved_date, stated_date
from crossfoot.library import uploads
from crossfoot.library.corpus.stage import CorpusStage, StoredCorpus
from crossfoot.model.drafts.chains import Draft, Pair, chains_of
from crossfoot.model.drafts.recognition import likeness
from crossfoot.model.drafts.sketches import Sketch, sketch_of
from crossfoot.output.terminal import counted

_MOST_CANDIDATES = 25  # Further drafts are joined through these.


def known_dates(database: Database, document_id: str, document: Document) -> list[Row]:
    """Those of what storing a document will take the place of, for `record` to carry on."""
    return database.rows("drafts/dates", id=document_id, sha256=document.sha256).records


def record(
    database: Database,
    document_id: str,
    document: Document,
    file: Path | None,
    known: Sequence[Row],
    password: str | None = None,
) -> None:
    """Date a stored document, and compare it with those that have some of the same figures."""
    same = next((row for row in known if row["sha256"] == document.sha256), None)
    replaced = {it for row in known for it in row["replaced"]}
    replaced |= {f"{it['sha256']} {it['modified']} {it['saved']}" for it in known if it is not same}
    dates = {it: same[it] for it in ("modified", "saved")} if same else _dates_of(file, password)
    dates["replaced"] = sorted(replaced) or None
    sketch = sketch_of(document)
    before = (Sketch.from_json(it["sketch"]) for it in known if it is not same and it["sketch"])
    if not all(likeness(it, sketch) for it in before):
        _leave_links(database, document_id)
    _write_sketch(database, document_id, document.sha256, sketch, dates)


@versioning.locked_write
def _leave_links(transaction: Transaction, document_id: str) -> None:
    transaction.run("drafts/leave_links", id=document_id)


@versioning.locked_write
def forget_sketches(transaction: Transaction) -> None:
    transaction.run("drafts/mark_unsketched")


def _dates_of(file: Path | None, password: str | None) -> Row:
    with suppress(OSError):
        if file:
            saved = saved_date(file)
            dates = {"modified": stated_date(file, password) or saved, "saved": saved}
            return {name: it.isoformat(timespec="microseconds") for name, it in dates.items()}
    return {}


@versioning.locked_write
def _write_sketch(
    transaction: Transaction, document_id: str, sha256: str, sketch: Sketch, dates: Row
) -> None:
    keys = [f"figure#{it:x}" for it in sketch.keys]
    values = {"id": document_id, "sha256": sha256, "sketch": sketch.to_json(), "dates": dates}
    for written in transaction.run("drafts/write_sketch", keys=keys, **values):
        found = transaction.run(
            "drafts/candidates", id=document_id, keys=keys, most=_MOST_CANDIDATES
        )
        alike = []
        for row in found:
            pair = [
                (written["document"], sketch),
                (row["document"], Sketch.from_json(row["sketch"])),
            ]
            (old, before), (new, after) = sorted(pair, key=lambda it: _draft(it[0]).date)
            if share := likeness(before, after, bool(old["is_paper"] or new["is_paper"])):
                alike.append({"old": old["id"], "new": new["id"], "share": share})
        transaction.run_in_batches("drafts/create_likenesses", alike)


def _draft(stored: Row) -> Draft:
    """One whose file was gone before it was dated comes first. Names only break ties."""
    name = re.sub(r"\d+", lambda it: it[0].zfill(9), Path(stored["source"]).stem.casefold())
    date = (stored["modified"] or "", stored["saved"] or "", name, stored["sha256"])
    replaced = (it.split() for it in sorted(stored.get("replaced") or (), reverse=True))
    return Draft(stored["id"], stored["sha256"], date, {sha: tuple(it) for sha, *it in replaced})


def _sketch(stored: StoredCorpus) -> None:
    """For the documents of an earlier release, of a refresh, or of an ingest that was cut short."""
    database = stored.database
    paths = {row["id"]: row["path"] for row in database.rows("drafts/unsketched")}
    description = f"Looking for drafts among {counted(len(paths), 'document')}"
    with stored.reading(description, list(paths)) as read:
        for document_id, document in read:
            known = known_dates(database, document_id, document)
            file = None if known else _unchanged(uploads.locate(paths[document_id]), document)
            _follow(database, document_id)  # An earlier release's decisions gain loose prints.
            record(database, document_id, document, file, known)


_follow = versioning.locked_write(decisions.follow)


def _unchanged(file: Path, document: Document) -> Path | None:
    with suppress(OSError):
        return file if sha256_of(file) == document.sha256 else None
    return None


def _chains(transaction: Transaction) -> list[list[str]]:
    alike = {(it["old"], it["new"]): it["share"] for it in transaction.run("drafts/likenesses")}
    said = transaction.run("drafts/links")
    linked = [(it["old"], it["new"]) for it in said if it["linked"] and not it["old_is_replaced"]]
    # What has replaced the earlier of a linked pair may be the latest, so it goes by its date.
    alike |= {(it["old"], it["new"]): 1 for it in said if it["linked"] and it["old_is_replaced"]}
    parted = [(it["old"], it["new"]) for it in said if not it["linked"]]
    ids = sorted({it for pair in (*alike, *linked) for it in pair})
    drafts = [_draft(row["document"]) for row in transaction.run("drafts/described", ids=ids)]
    return chains_of(drafts, alike, linked, parted)


def _edges(transaction: Transaction, chains: list[list[str]]) -> tuple[set[Pair], set[Pair]]:
    """Those that are stored, and those that should be."""
    stored = {(row["old"], row["new"]) for row in transaction.run("drafts/edges")}
    return stored, {pair for chain in chains for pair in pairwise(chain)}


def _is_out_of_order(transaction: Transaction) -> bool:
    stored, wanted = _edges(transaction, _chains(transaction))
    return stored != wanted or bool(transaction.run("drafts/papers_due"))


def put_in_order(transaction: Transaction) -> None:
    chains = _chains(transaction)
    stored, wanted = _edges(transaction, chains)
    for name, pairs in (("delete_edges", stored - wanted), ("create_edges", wanted - stored)):
        transaction.run_in_batches(f"drafts/{name}", [{"old": a, "new": b} for a, b in pairs])
    touched = {it for pair in stored ^ wanted for it in pair}
    in_order = [it for chain in chains if touched.intersection(chain) for it in chain]
    for document_id in dict.fromkeys([*in_order, *sorted(touched)]):
        decisions.follow(transaction, document_id)
    for paper in transaction.run("drafts/papers_due"):
        _count_only_the_latest(transaction, paper["id"], paper["superseded"])


def _count_only_the_latest(transaction: Transaction, paper: str, superseded: bool) -> None:
    """The learning phase gives a paper that is the latest again its scores back."""
    with evidence.withdrawing_results(transaction, paper):
        transaction.run("evidence/delete_results", id=paper)
    summary = {"score_count": 0, "results_digest": "withdrawn" if superseded else ""}
    transaction.run("documents/update_document", id=paper, properties=summary)


_NOTE = "Some drafts may not be linked"
SKETCHING = CorpusStage(lambda it: bool(it.run("drafts/unsketched")), _sketch, _NOTE)
ORDERING = CorpusStage(
    _is_out_of_order, lambda it: versioning.locked_write(put_in_order)(it.database), _NOTE
)
STAGES = [SKETCHING, ORDERING]
