"""The nodes and relationships in a query's answer, as plain values."""

from dataclasses import dataclass
from typing import Any


@dataclass(frozen=True, slots=True)
class Node:
    id: str  # Neo4j's element id, which means something only within one answer
    labels: tuple[str, ...]
    properties: dict[str, Any]


@dataclass(frozen=True, slots=True)
class Relationship:
    id: str
    type: str
    start: str
    end: str
    properties: dict[str, Any]


@dataclass(frozen=True, slots=True)
class Subgraph:
    nodes: list[Node]  # with both ends of every relationship
    relationships: list[Relationship]
