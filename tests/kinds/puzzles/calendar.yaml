# Straight bars, which solve only a few dates.
board: |
  Jan Feb Mar Apr May Jun .
  Jul Aug Sep Oct Nov Dec .
  1   2   3   4   5   6   7
  8   9   10  11  12  13  14
  15  16  17  18  19  20  21
  22  23  24  25  26  27  28
  29  30  31  .   .   .   .
open: date
pieces:
  - {name: A, shape: "#######", copies: 3}
  - {name: B, shape: "######", copies: 2}
  - {name: C, shape: "#####"}
  - {name: D, shape: "###"}
