"""A lesson, and the panels beside its map."""
