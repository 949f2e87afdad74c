"""Table structure recognition: a region's rows, columns, spans and header."""
