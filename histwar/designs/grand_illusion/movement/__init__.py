"""Moving, on foot and otherwise."""
