"""Tracing supply, and going without it."""
