"""The marked-up PDF."""
