return [[
  e = #6b4a2f
  s = #f3c49b
  w = #f7f7f2
  b = #3f74d0
  k = #2a2020

  eeeeex7eeeee
  eeeexx7xeeee
  eeeexxx7eeee
  eeexxxx7xeee
  eexxxxxx7xee
  e3xxxxxxxxxe
  e3333333333e
  ewssksskssee
  ewwssxxsswwe
  ewwwwsswwwwe
  bbwwwwwwwwbb
  bbbwwwwwwbbb
  sbbbwwwwbbbs
  sbbbbwwbbbbs
  ekkkkkkkkkke
  ebbbbbbbbbbe
  ebbbbeebbbbe
  kkkkkeekkkkk
]]
