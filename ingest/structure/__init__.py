"""What a grid of texts means: its headers, their hierarchy and its numbers."""
