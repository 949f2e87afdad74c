"""crossfoot."""
