"""Rebuilds what is in data/, and the kept saves."""
