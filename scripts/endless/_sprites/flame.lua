return [[
  y = #ffe14d

  ..x...
  ..xx.x
  .xxxxx
  xxyyxx
  xyyyyx
  .3yy3.

  ...x....
  ...xx...
  ..xxx.x.
  .xxxxxx.
  xxxyxxxx
  xxyyyyxx
  3xyyyyx3
  .33yy33.

  .......x........
  .......xx.......
  ......xxxx......
  ..x...xxxx......
  ..x..xxxxxx..x..
  ....xxx6xxx..xx.
  ...xxx66xxx.xxx.
  ..xxxx6y6xxxxxx.
  ..xxx6yy6xxxxxx.
  .xxx6yyyy6x6xx4.
  .xxx6yyyyy66xx4.
  .xx6yyy9yyy6x44.
  .4x6yy999yy6x43.
  ..4xyy9999yx43..
  ...44yy99yy33...
  .....333333.....
]]
