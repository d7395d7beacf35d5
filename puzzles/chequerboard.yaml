# Eleven pieces, chequered on one face, that make a chessboard.
title: The Broken Chequerboard
source: A model-made dissection
board: 8x8
marks: |
  WBWBWBWB
  BWBWBWBW
  WBWBWBWB
  BWBWBWBW
  WBWBWBWB
  BWBWBWBW
  WBWBWBWB
  BWBWBWBW
pieces:
  - {name: A, shape: "###./####", marks: "WBW./BWBW", flip: false}
  - {name: B, shape: "###/#.#", marks: "BWB/W.W", flip: false}
  - {name: C, shape: "##/##/##", marks: "WB/BW/WB", flip: false}
  - {name: D, shape: "#../###/..#", marks: "W../BWB/..W", flip: false}
  - {name: E, shape: "#./#./##/.#", marks: "B./W./BW/.B", flip: false}
  - {name: F, shape: ".#./###/##.", marks: ".W./WBW/BW.", flip: false}
  - {name: G, shape: ".#./###/.#.", marks: ".B./BWB/.B.", flip: false}
  - {name: H, shape: "..#./.##./####", marks: "..B./.BW./BWBW", flip: false}
  - {name: I, shape: "..#/.##/###", marks: "..W/.WB/WBW", flip: false}
  - {name: J, shape: "..#/..#/###/.#.", marks: "..B/..W/BWB/.B.", flip: false}
  - {name: K, shape: "..#/..#/###/..#", marks: "..B/..W/BWB/..W", flip: false}
