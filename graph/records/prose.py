"""A document's paragraphs and references, to the graph and back."""

from collections.abc import Iterator
from dataclasses import asdict

from crossfoot.core.documents import Document
from crossfoot.core.locations import PageBox
from crossfoot.core.prose import Paragraph, Reference
from crossfoot.core.rows import Row
from crossfoot.graph.database import Transaction


def write_prose(transaction: Transaction, document_id: str, document: Document) -> None:
    for kind, nodes in prose_nodes(document_id, document):
        transaction.run_in_batches(f"documents/create_{kind}s", nodes, id=document_id)


def prose_nodes(document_id: str, document: Document) -> Iterator[tuple[str, list[Row]]]:
    for kind, rows in (
        ("paragraph", map(_paragraph_properties, document.paragraphs)),
        ("reference", map(asdict, document.references)),
    ):
        nodes = [
            {"id": f"{document_id}/{kind}:{position}", "position": position} | properties
            for position, properties in enumerate(rows)
        ]
        yield kind, nodes


def _paragraph_properties(paragraph: Paragraph) -> Row:
    """A property can't hold a list of lists, so the lines' boxes follow each other in one."""
    return {
        "text": paragraph.text,
        "headings": paragraph.headings,
        "is_heading": paragraph.is_heading,
        "sheet": paragraph.sheet,
        "page": paragraph.page,
        "line_pages": [box.page for box in paragraph.boxes],
        "line_boxes": [edge for box in paragraph.boxes for edge in box.bbox],
        "line_starts": paragraph.starts,
    }


def paragraph_from(properties: Row) -> Paragraph:
    edges = iter(properties["line_boxes"])
    boxes = zip(edges, edges, edges, edges, strict=True)
    return Paragraph(
        properties["text"],
        tuple(properties["headings"]),
        properties["is_heading"],
        tuple(map(PageBox, properties["line_pages"], boxes)),
        tuple(properties["line_starts"]),
        properties.get("sheet"),
    )


def reference_from(properties: Row) -> Reference:
    label, year = properties.get("label"), properties.get("year")
    return Reference(properties["text"], properties["paragraph"], label, year)
