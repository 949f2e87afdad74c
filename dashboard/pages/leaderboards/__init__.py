"""The page State of the art."""
