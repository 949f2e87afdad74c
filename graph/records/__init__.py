"""Each kind of value as nodes and edges, to the graph and back."""
