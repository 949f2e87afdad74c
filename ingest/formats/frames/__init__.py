"""pandas DataFrames as tables."""
