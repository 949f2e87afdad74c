"""Looking into the tests' Neo4j past the product's own queries."""

import json


def run_cypher(database, cypher, **parameters):
    with database.session("WRITE") as session:
        return [tuple(record.values()) for record in session.run(cypher, parameters)]


def snapshot(database):
    """The whole graph, in a form that compares equal when two graphs are the same."""
    nodes = run_cypher(database, "MATCH (n) RETURN labels(n), properties(n)")
    for _, properties in nodes:
        properties.pop("last_switch", None)  # a random token
    edges = run_cypher(database, "MATCH (a)-[e]->(b) RETURN a.id, type(e), properties(e), b.id")
    items = [(sorted(labels), properties) for labels, properties in nodes] + edges
    return sorted(json.dumps(item, sort_keys=True) for item in items)
