"""From files to analysed documents: the stages, and the workers that run them."""
