"""Invented documents for the demo, and the script that makes them."""
