board: 2x2
border: a
match: [[b, B]]
pieces:
  - {name: P, shape: "#", edges: a b c a, flip: false}
  - {name: Q, shape: "#", edges: a a c B, flip: false}
  - {name: R, shape: "#", edges: c b a a, flip: false}
  - {name: S, shape: "#", edges: c a a B, flip: false}
