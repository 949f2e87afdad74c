"""The geometry that finds tables among a page's words and rules."""
