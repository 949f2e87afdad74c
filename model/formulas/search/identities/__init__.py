"""Kinds of arithmetic that a reader knows by name, each with a search of its own."""
