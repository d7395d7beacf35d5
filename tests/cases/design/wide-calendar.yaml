# A rectangle of 5 by 10. The two cells beside each corner have labels of one kind.
board: |
  Jan Feb Mar Apr May Jun 1  2   Mon Tue
  Jul Aug Sep Oct Nov Dec 3  4   5   Wed
  6   7   8   9   10  11  12 13  14  Thu
  15  16  17  18  19  20  21 22  23  Fri
  24  25  26  27  28  29  30 31  Sun Sat
open: date
pieces:
  - {set: tetrominoes, copies: 0-1}
  - {set: pentominoes, copies: 0-1}
