# Every way to colour a triangle's sides with four colours. Sides that touch must match, and the
# whole border must have one colour.
title: MacMahon's Triangles
source: Percy MacMahon, New Mathematical Pastimes, 1921
grid: triangle
board: |
  .^v^v^.
  ^v^v^v^
  v^v^v^v
  .v^v^v.
border: a
pieces: macmahon-triangles
