"""Cuts data/theatre from open geodata."""
