"""Lays each design's cells on the theatre."""
