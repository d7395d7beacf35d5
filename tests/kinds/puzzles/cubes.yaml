grid: cube
board: 2x2x3
pieces:
  - {name: screw, shape: ["##/#.", ".#/.."], copies: 2}
  - {name: slab, shape: "##/##"}
