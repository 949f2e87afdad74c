"""Drafts of one report: which of their tables, lines and figures are the same."""
