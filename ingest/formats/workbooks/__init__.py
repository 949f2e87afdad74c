"""Readers of spreadsheet files."""
