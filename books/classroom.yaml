title: Shapes that fit
subtitle: A classroom pack of pentominoes and tangrams
name_line: true
sections:
  - {text: classroom.md}
  - {silhouettes: yasumi-6x10, title: First shapes, count: 8, pieces: 2-4, true_size: true}
  - {challenges: yasumi-6x10, title: Finish the rectangle, count: 6, levels: 1-3, true_size: true}
  - {silhouettes: tangram-figures, title: Tangram figures, pick: [animals, boats, buildings, people], count: 12,
     true_size: true}
  - hints
  - answers
  - {cut-outs: yasumi-6x10, title: Pentominoes to cut out}
  - {cut-outs: tangram-figures, title: A tangram to cut out}
