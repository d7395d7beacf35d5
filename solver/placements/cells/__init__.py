"""Puzzles on a grid of cells, as cases and as catalogs."""
