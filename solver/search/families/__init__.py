"""Families: puzzles with many members, each a board or a choice of pieces."""
