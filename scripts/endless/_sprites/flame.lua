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
]]
