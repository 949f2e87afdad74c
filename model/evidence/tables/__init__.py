"""A result table as figures under levels of headers."""
