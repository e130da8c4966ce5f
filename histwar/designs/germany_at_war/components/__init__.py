"""What comes in the box: counters, cells, tables and the calendar."""
