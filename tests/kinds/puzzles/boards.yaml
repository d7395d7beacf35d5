pieces: {set: pentominoes, only: [P, U, V]}
boards:
  box: 3x5
  steps: "####./#####/.####/...##"
