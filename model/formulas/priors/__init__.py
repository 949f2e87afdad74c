"""Which formulas the labels and the layout suggest, before any value is read."""
