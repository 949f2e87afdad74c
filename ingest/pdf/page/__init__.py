"""From what a library reports of a page to the words and rules that a reader sees."""
