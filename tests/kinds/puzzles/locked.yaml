# Two rings, linked.
grid: cube
board: [".../.#./.#./.#.", "###/###/###/.#.", ".../.#./.#./.#."]
pieces: {name: ring, shape: "###/#.#/###", copies: 2}
