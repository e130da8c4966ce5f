"""Reads and writes the files that users bring: spreadsheets, and the tables in them."""
