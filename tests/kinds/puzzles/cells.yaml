board: 3x5
pieces: {set: pentominoes, only: [L, P, U, V, Y, T], copies: 0-1}
