"""The formulas that a table hides, and the figures that break them."""
