"""The kinds of node and relationship that a user's Cypher can ask for."""

import neo4j

from crossfoot.core.rows import Row, Rows
from crossfoot.graph.database import Database

_CELL = "ref row column text value exact decimals percent currency bold indent bbox"
LABELS = {
    "Document": ("A file", "source path sha256 title page_count unread_pages warnings"),
    "Text": ("A document's running text", "text"),
    "Paragraph": ("A paragraph or a heading", "text position page headings is_heading"),
    "Reference": ("An entry of a reference list", "text position label year"),
    "Table": (
        "A table",
        "name position page sheet headings caption unit header_rows header_cols bbox",
    ),
    "Cell": ("A cell that isn't empty", _CELL),
    "Header": ("A Cell that heads a row or a column", "text role"),
    "Finding": ("A figure that doesn't add up", "cell formula printed computed expected slip"),
    "Query": ("A figure to look at", "cell reason probability formula printed"),
    "Score": ("A result in a paper", "value printed common_value setting departures sizes"),
    "Method": ("A Concept that was scored", "name key local"),
    "Dataset": ("A Concept to be scored on", "name key local"),
    "Metric": ("A Concept to be scored in", "name key local higher_is_better"),
}
_OPERANDS = (
    *("ADDS", "SUBTRACTS", "NUMERATOR", "DENOMINATOR", "NEW_VALUE", "OLD_VALUE", "AVERAGES"),
    *("MULTIPLIES", "WEIGHS", "WEIGHTED_BY"),
)
RELATIONSHIPS = (
    ("Document", "DRAFT_AFTER", "Document", ""),
    ("Document", "HAS_TABLE", "Table", ""),
    ("Document", "HAS_TEXT", "Text", ""),
    ("Document", "HAS_PARAGRAPH", "Paragraph", ""),
    ("Document", "HAS_REFERENCE", "Reference", ""),
    ("Table", "HAS_CELL", "Cell", ""),
    ("Cell", "ROW_HEADER", "Header", ""),
    ("Cell", "COLUMN_HEADER", "Header", ""),
    ("Header", "PARENT_OF", "Header", ""),
    *(("Cell", it, "Cell", "formula type position status confidence computed") for it in _OPERANDS),
    ("Table", "HAS_FINDING", "Finding", ""),
    ("Finding", "SUSPECTS", "Cell", "rank"),
    ("Table", "HAS_QUERY", "Query", ""),
    ("Query", "QUESTIONS", "Cell", ""),
    ("Score", "READ_FROM", "Cell", ""),
    ("Score", "OF_METHOD", "Method", "printed origin own citation"),
    ("Score", "ON_DATASET", "Dataset", "printed origin citation"),
    ("Score", "IN_METRIC", "Metric", "printed origin"),
)


def outline(database: Database) -> tuple[Rows, Rows]:
    """The nodes and the relationships, each with its main properties and its count."""
    with database.session(neo4j.READ_ACCESS) as session:
        nodes = [
            {"label": label, "meaning": meaning} | _facts(session, f"(:{label})", properties)
            for label, (meaning, properties) in LABELS.items()
        ]
        edges = [
            {"type": kind, "from": start, "to": end}
            | _facts(session, f"(:{start})-[:{kind}]->()", keys)
            for start, kind, end, keys in RELATIONSHIPS
        ]
    return Rows(list(nodes[0]), nodes), Rows(list(edges[0]), edges)


def _facts(session: neo4j.Session, pattern: str, properties: str) -> Row:
    """Neo4j keeps these counts, but only for a label or a type that is no parameter."""
    (count,) = session.run(f"MATCH {pattern} RETURN count(*)").single(strict=True)
    return {"count": count, "properties": properties.split()}
