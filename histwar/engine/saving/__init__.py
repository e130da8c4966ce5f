"""Saved games and studies: their envelope, their formats and their migrations."""
