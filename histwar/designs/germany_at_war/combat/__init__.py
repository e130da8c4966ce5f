"""Attacks, from choosing them to the retreat and the advance."""
