"""A lesson as one HTML file, which needs no Python and asks for nothing."""
