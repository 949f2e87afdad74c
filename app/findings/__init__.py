"""Listing findings with their coverage, and deciding on them."""
