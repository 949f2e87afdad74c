"""Questions about papers' scores, and the user's corrections to their names."""
