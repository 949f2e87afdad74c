"""The ids of nodes. All that a document owns has an id under its own, so it is found by prefix."""

import hashlib

from crossfoot.core.results import ConceptName

_LONGEST_PLAIN_KEY = 200  # Neo4j refuses index keys of some thousand bytes.


def document_id(path: str, source: str, occurrence: int) -> str:
    """The source and its occurrence, from 1, tell apart the documents of one interchange file."""
    return "document:" + _digest(f"{path}\n{source}\n{occurrence}")


def table_id(document: str, position: int) -> str:
    return f"{document}/{position}"


def cell_id(table: str, ref: str) -> str:
    return f"{table}/{ref}"


def finding_id(table: str, kind: str, position: int) -> str:
    """`kind` is "finding" or "query"."""
    return f"{table}/{kind}:{position}"


def concept_id(role: str, mention: ConceptName, document: str) -> str:
    key = mention.key if len(mention.key) <= _LONGEST_PLAIN_KEY else _digest(mention.key)
    return f"{document}/{role}:{key}" if mention.local else f"{role}:{key}"


def _digest(text: str) -> str:
    return hashlib.sha256(text.encode("utf-8", "surrogatepass")).hexdigest()[:20]
