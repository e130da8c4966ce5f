"""What spans the turns: reinforcements, war plans and victory."""
