grid: free
board: [[1, 0], [2, 0], [2, 3], [3, 3], [3, 4], [0, 4], [0, 3], [1, 3]]
pieces:
  - {name: triangle, corners: [[0, 3], [1, 3], [0, 4]]}
  - {name: notch, corners: [[0, 4], [2, 2], [2, 3], [1+sqrt(2), 3], [sqrt(2), 4]]}
  - {name: short, corners: [[sqrt(2), 4], [1+sqrt(2), 3], [3, 3], [3, 4]]}
  - {name: long, corners: [[1, 0], [2, 0], [2, 2], [1, 3]]}
