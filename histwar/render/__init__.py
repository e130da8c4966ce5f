"""Draws maps and charts: symbols, labels and their placement. No widgets."""
