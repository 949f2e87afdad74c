"""A subgraph as py2neo's values. py2neo is no longer maintained, so it opens no connection here."""

from typing import Any

from crossfoot.core.errors import UsageError
from crossfoot.core.subgraph import Subgraph


def to_py2neo(subgraph: Subgraph) -> Any:
    try:
        import py2neo
    except ImportError:
        raise UsageError("to_py2neo needs an extra: pip install 'crossfoot[py2neo]'.") from None
    if not subgraph.nodes:  # py2neo has no empty Subgraph
        raise UsageError("The answer holds no node: return nodes, relationships or paths.")
    nodes = {}
    for node in subgraph.nodes:
        nodes[node.id] = py2neo.Node(*node.labels)
        nodes[node.id].update(node.properties)
    relationships = []
    for edge in subgraph.relationships:
        relationships.append(py2neo.Relationship(nodes[edge.start], edge.type, nodes[edge.end]))
        relationships[-1].update(edge.properties)
    return py2neo.Subgraph(nodes.values(), relationships)
