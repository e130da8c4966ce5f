"""What every chapter asks about: zones, control, stacking and a counter's condition."""
