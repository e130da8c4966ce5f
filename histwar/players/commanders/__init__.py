"""The commanders. Each reads a briefing, and gives orders to armies and nothing smaller."""
