board: 3x4
marks: "BWBW/WBWB/BWBW"
pieces:
  - {name: A, shape: "##/#.", marks: "BW/W."}
  - {name: B, shape: ".#/##", marks: ".B/BW"}
  - {name: C, shape: "###/#..", marks: "BWB/W.."}
  - {name: D, shape: "##", marks: "BW"}
