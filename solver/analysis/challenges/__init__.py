"""Graded starting positions, each with exactly one completion."""
