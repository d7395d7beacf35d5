"""Placements of polygons on no grid."""
