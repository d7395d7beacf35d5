grid: dom
board: [[0, 0], [6, 0], [2.4, 4.8], [0, 3]]
pieces:
  - {set: didoms, only: [dart, domino, hook, kite, slant, spire]}
  - {set: didoms, only: [plank], copies: 2}
  - {name: gable, corners: [[0, 0], [4, 0], [2, 1]]}
