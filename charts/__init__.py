"""A table in, a PNG out."""
