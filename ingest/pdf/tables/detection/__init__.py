"""Table detection: which regions of a page are tables."""
