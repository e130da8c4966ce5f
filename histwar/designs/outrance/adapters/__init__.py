"""What the computer players, studies and the comparison need of this design."""
