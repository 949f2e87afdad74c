"""The graph's shape: ids, constraints, indexes and the version of its format."""
