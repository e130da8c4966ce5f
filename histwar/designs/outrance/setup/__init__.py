"""The first position, from a scenario or from a day of history."""
