"""A game with its seats: who plays, what they see, and their standing orders. No widgets."""
