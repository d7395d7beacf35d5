"""Polygons on no grid, with exact coordinates."""
