# Lay the cards in a square so that every two halves that touch make a whole figure.
title: Nine Cards
source: A model-made puzzle of the heads-and-tails kind
board: 3x3
match: [[a, A], [b, B], [c, C], [d, D]]
pieces:
  - {name: 1, shape: "#", edges: A D b c, flip: false}
  - {name: 2, shape: "#", edges: A a c B, flip: false}
  - {name: 3, shape: "#", edges: B c d A, flip: false}
  - {name: 4, shape: "#", edges: C b a C, flip: false}
  - {name: 5, shape: "#", edges: a D b C, flip: false}
  - {name: 6, shape: "#", edges: b D C a, flip: false}
  - {name: 7, shape: "#", edges: c B d A, flip: false}
  - {name: 8, shape: "#", edges: c c D A, flip: false}
  - {name: 9, shape: "#", edges: d D B c, flip: false}
