"""The Neo4j server that crossfoot downloads and runs for the user."""
