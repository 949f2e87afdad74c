"""Whether a level of headers names methods, datasets or metrics."""
