title: Sample title
subtitle: Sample subtitle
author: Sample author
publisher: Sample publisher
copyright: Sample copyright
isbn: 978-3-16-148410-0
layout: kdp
paper: 8.5x11in
language: it.po
phrases: {Hints: Sample hints}
unit: 10mm
title_page: true
contents: true
exclude: [challenges.json]
cover: {paper: cream, blurb: Sample blurb}
sections:
  - text: "# Sample heading\n\nSample paragraph"
  - {challenges: yasumi-3x20, title: Sample challenges, count: 1, seed: 2, levels: 1-3, per_page: 2}
  - {silhouettes: catalog-2/boards.json, title: Sample silhouettes, true_size: true, intro: false}
  - {solutions: puzzle.yaml, title: Sample solutions, only: 1}
  - {solutions: catalog-2/open.json, title: Sample atlas, keep: 1}
  - {guide: catalog-2/open.json, member: a, title: Sample guide}
  - {cut-outs: puzzle.yaml, title: Sample pieces, board: false}
  - hints
  - answers: {numbers: true}
