return [[
w = #fff8ec
O = #c95f18
y = #ffd84a
Y = #d9a21f
l = #b5ec7a
g = #6cc94a
G = #2f8a45

.yyyY.
ywyyyY
yyYYyY
yyYyyY
yyYYYY
.YYYY.

..yyyY..
.ywyyyY.
ywyYYyyY
yyYyyyyY
yyYyyyyY
yyyYYyYY
.YyyyYY.
..YYYY..

.....yyyyyY.....
...yywwwyyyYY...
..ywwYYYYYYyYY..
.ywYYyyyyyyYyYY.
.ywYyyyyGyyyYyY.
ywYyyyggGyyyyYYO
ywYyygllgggyyYYO
yyYyyglggggyyYYO
yyYyyggggGGyyYYO
yyYyyygGGGyyyYYO
YyYyyyyyGyyyyYYO
.YyYyyyyGyyyYYO.
.YYyYyyyyyyYYYO.
..YYyYYYYYYYOO..
...OYYYYYYYOO...
.....OOOOOO.....
]]
