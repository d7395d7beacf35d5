# Hexagons in staggered rows, for months and days.
grid: hex
board: |
    Jan Feb Mar Apr May Jun
  Jul Aug Sep Oct Nov Dec 1
    2   3   4   5   6   7
  8   9   10  11  12  13  14
    15  16  17  18  19  20
  21  22  23  24  25  26  27
    .   28  29  30  31  .
open: date
pieces:
  - {set: tetrahexes, copies: 0-1}
  - {set: pentahexes, copies: 0-1}
