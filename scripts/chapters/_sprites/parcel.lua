return [[
r = #f0384f
R = #a11a38
g = #6ccf4a
Y = #ffc61f

..g...
.rrr.Y
.rrRYY
..R..Y
777777
3x33x3

..gg....
.rrrr.Y.
.rrrR.YY
.rrRR.Y.
..RR....
77777777
3x33x33x
.333333.

................
....g..g........
...ggggg........
..rrgggrr...Y...
.rrrrrrrrR..YY..
.rrYrrrYrR.YYYY.
.rrrrYrrRR.YYYYY
..rrrrrrR..YYYY.
..rYrrYRR...YY..
...rrrRR....Y...
....rRR.........
.77777777777777.
7333333333333337
73x833x833x833x7
7333333333333337
.xxxxxxxxxxxxxx.
]]
