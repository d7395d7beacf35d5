"""Looking up a whole or partial arrangement among the solutions."""
