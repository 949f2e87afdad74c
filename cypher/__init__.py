"""One Cypher file for each question or write."""
