"""Results on their way out: terminal messages, rows as CSV, JSON or DataFrames, files."""
