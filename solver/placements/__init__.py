"""Puzzles to placement tables: the one statement of where a piece may lie."""
