# A Tilefolio book. Change it to yours, then run `tilefolio book` on this file.
title: My puzzle book
subtitle: Pentominoes and tangrams
author: Your name
language: en  # or de, es, fr, it, nl, pl, pt
layout: standard  # kdp or lulu for a paperback, whose cover `--cover` writes
cover: {design: playful}  # or classic, modern, pattern; also colours, picture and blurb
# brand: brand.yaml  # `tilefolio new brand.yaml --brand` starts one

# A title page and the contents come first, without being listed.
sections:
  - text: |
      # Welcome

      This is **Markdown**. It can also be the name of a file, such as introduction.md.
  - {challenges: yasumi-6x10, count: 12, levels: 1-3}  # a bundled puzzle, or your own file
  - {silhouettes: tangram, count: 6, true_size: true}
  - {cut-outs: tangram}
  - hints
  - answers
# Also: {solutions: PUZZLE} and {guide: PUZZLE}.
