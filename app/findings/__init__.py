"""Listing findings and queries with their coverage, and deciding on them."""
