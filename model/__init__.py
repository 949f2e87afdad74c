"""Tables to formulas, findings and results."""
