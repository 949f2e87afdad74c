"""From cells at their positions in a file to tables, alike for every format but PDF."""
