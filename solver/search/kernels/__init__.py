"""Exact cover: the problem, the compiled kernel and its tuning. Knows no geometry."""
