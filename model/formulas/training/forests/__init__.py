"""Fitting the boosted trees that `trees` runs. Only this package needs LightGBM."""
