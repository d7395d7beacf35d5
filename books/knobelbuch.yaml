title: Das Knobelbuch
subtitle: Tangram, Kalender und Soma-Würfel
language: de
paper: A5
cover: {design: classic}
sections:
  - {text: knobelbuch.md}
  - {silhouettes: tangram, title: Tangram, count: 12}
  - {challenges: calendar, member: Jan 1, title: Neujahr, count: 8}
  - {silhouettes: soma-figures, title: Soma-Figuren, count: 6}
  - hints
  - answers
  - {solutions: yasumi-3x20}
