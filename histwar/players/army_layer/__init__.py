"""The layer that turns orders for armies into a place and a task for each corps."""
