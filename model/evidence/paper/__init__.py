"""What a paper's captions and running text say about its tables."""
