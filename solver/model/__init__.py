"""Puzzles and families, as data."""
