"""Invented tables, for what real ones rarely show: averages, rates, Chinese and German headers."""
