# Seven dice, each of which blocks one cell: 62,208 different throws.
board: |
  A1 A2 A3 A4 A5 A6
  B1 B2 B3 B4 B5 B6
  C1 C2 C3 C4 C5 C6
  D1 D2 D3 D4 D5 D6
  E1 E2 E3 E4 E5 E6
  F1 F2 F3 F4 F5 F6
open:
  - [A1, C1, D1, D2, E2, F3]
  - [A2, B2, C2, A3, B1, B3]
  - [C3, D3, E3, B4, C4, D4]
  - [E1, F2, F2, B6, A5, A5]
  - [A4, B5, C6, C5, D6, F6]
  - [E4, F4, E5, F5, D5, E6]
  - [F1, F1, F1, A6, A6, A6]
pieces: [monominoes, dominoes, trominoes, tetrominoes]
