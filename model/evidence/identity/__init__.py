"""When two names, metrics or settings are the same."""
