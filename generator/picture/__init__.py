"""A picture of the finished puzzle, rendered from the geometry of its kit or its model."""
