# Found by annealing over the owners of the 32 inner cubes, with the level as the score.
title: Level-Five Burr
source: Model-made, by a search with Tilefolio
grid: cube
# A cube marked + may stay empty.
board:
  - "....../....../.####./.####./....../......"
  - "..##../..##../.#++#./.#++#./..##../..##.."
  - "..##../##++##/#++++#/#++++#/##++##/..##.."
  - "..##../##++##/#++++#/#++++#/##++##/..##.."
  - "..##../..##../.#++#./.#++#./..##../..##.."
  - "....../....../.####./.####./....../......"
pieces:
  - {name: A, shape: ["######/######", "##...#/##...#"]}
  - {name: B, shape: ["######/##.###", "#.#..#/#....#"]}
  - {name: C, shape: ["######/##..##", "#.##.#/#.##.#"]}
  - {name: D, shape: ["######/######", "#.#..#/#.#..#"]}
  - {name: E, shape: ["######/##..##", "#..#.#/#....#"]}
  - {name: F, shape: ["######/##..##", "#...##/#....#"]}
