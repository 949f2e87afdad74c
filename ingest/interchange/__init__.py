"""The interchange format: JSON Lines, one document a line."""
