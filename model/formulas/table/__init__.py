"""A table as the searches see it: lines of figures, with the cues in their labels."""
