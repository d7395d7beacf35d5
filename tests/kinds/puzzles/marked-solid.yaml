grid: cube
board: 2x2x2
marks: ["BW/WB", "WB/BW"]
pieces:
  - {name: A, shape: "##/#.", marks: "BW/W."}
  - {name: B, shape: "##/#.", marks: "WB/B."}
  - {name: C, shape: "##", marks: "BW"}
