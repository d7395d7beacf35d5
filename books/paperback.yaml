title: Pentomino Challenges
subtitle: 200 puzzles, each with exactly one solution
series: Example Puzzle Books
volume: 1
layout: kdp
paper: 6x9in
text_size: 9pt
theme: mono
copyright: An example book that comes with Tilefolio, under its MIT licence.
cover:
  design: modern
  paper: white
  blurb: >
    Twelve pieces, one box, and 2339 ways to fill it. Here a few pieces are laid for you, and only
    **one** of those ways is left. The first pages take a minute each. The last may take an evening.
sections:
  - {text: paperback.md}
  - {challenges: yasumi-6x10, title: The challenges, count: 200, per_page: 2}
  - hints
  - answers
  - {cut-outs: yasumi-6x10, title: Pieces to cut out}
