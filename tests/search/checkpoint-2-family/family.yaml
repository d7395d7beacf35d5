boards:
  a: 3x4
  b: 2x6
  c: 4x4
  d: 2x4
  e: 2x8
  f: "####./#####/###.."
  g: "#####/#####/##..."
  h: "######/####.."
  i: "######/######/##...."
pieces:
  - {name: L, shape: "###/#..", flip: false, copies: 0-2}
  - {name: J, shape: "###/..#", flip: false, copies: 0-1}
  - {name: D, shape: "##", copies: any}
