"""Joining the parts of a table that runs over several pages."""
