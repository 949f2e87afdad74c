"""From formulas that fail to the figures that are to blame."""
