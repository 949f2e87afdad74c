"""Finding the formulas that both the priors and the figures support."""
