# Every way to colour a square's sides with three colours. Sides that touch must match, and the
# whole border must have one colour.
title: MacMahon's Squares
source: Percy MacMahon, New Mathematical Pastimes, 1921
board: 4x6
border: a
pieces: macmahon-squares
