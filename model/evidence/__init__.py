"""The methods, datasets, metrics and scores in result tables."""
