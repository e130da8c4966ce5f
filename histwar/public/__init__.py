"""The objects that users get, which can also draw themselves and write files."""
