"""Measures speed and memory, each beside its baseline."""
