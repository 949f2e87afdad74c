"""What a PDF prints outside its tables: lines, paragraphs, running heads and the title."""
