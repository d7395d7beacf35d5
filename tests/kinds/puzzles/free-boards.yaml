grid: free
pieces:
  - {name: small, corners: [[0, 0], [1, 0], [0, 1]], copies: 2}
  - {name: large, corners: [[0, 0], [sqrt(2), 0], [0, sqrt(2)]]}
boards:
  square: [[0, 0], [sqrt(2), 0], [sqrt(2), sqrt(2)], [0, sqrt(2)]]
  oblong: [[0, 0], [2, 0], [2, 1], [0, 1]]
  roof: [[0, 0], [2, 0], [0, 2]]
