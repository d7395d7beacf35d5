grid: ball
board: pyramid 3
pieces:
  - {set: kanoodle, only: [A, F], copies: 1-2}
  - {name: bar, shape: "###", copies: 0-2}
