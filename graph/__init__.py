"""The Neo4j graph: its server, schema, writes and queries."""
