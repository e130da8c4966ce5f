"""What each design gives the computer players, studies and the comparison."""
