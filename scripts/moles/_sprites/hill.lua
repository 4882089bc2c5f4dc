return [[
k = #241c2b above
m = #6f6580 above
M = #948aa6 above
L = #b9b1c7 above
s = #d9cdd6 above
p = #ffa3c2 above
P = #e0719b above
w = #ffffff above

.MMMM.
MkMMkM
pMppMp
x....x
x....x
4xxxx4

..MMMM..
.MMMMMM.
MMkMMkMM
MMMMMMMM
pp.pp.pp
x......x
xx....xx
4xxxxxx4

...MMMMMM...
..MLLMMMMm..
.MMkMMMMkMm.
.MMMMppMMMm.
.mMMsppsMmm.
ppm.swws.mpp
ppp......ppp
w.w......w.w
xx........xx
xxx......xxx
4xxxxxxxxxx4
444444444444

.....MMMMMM.....
...MMLLMMMMMm...
..MMLMMMMMMMmm..
..MMkkMMMMkkMm..
..MMkkMppMkkmm..
..mMMMppppMMmm..
.ppmmssppssmmpp.
pppp..swws..pppp
pppP........Pppp
w.w..........w.w
.x............x.
xxx..........xxx
x7xx........xx7x
xxxxxx....xxxxx4
4xxx7xxxxxxx7x44
4444444444444444

..........................kkkkkkkkkkkk..........................
......................kkkkmmmmmmmmmmmmkkkk......................
...................kkkmmMMMMMMMMMMMMmmmmmmkkk...................
.................kkkmMMMMMMMMMMMMMMMMMMmmmmmkkk.................
................kkMMMMLLLLLLLLMMMMMMMMMMMMmmmmkk................
..............kkMMMLLLLLLLLLLLLLLMMMMMMMMMMMmmmmkk..............
.............kkMMMLLLLLLLLLLLLLLLLMMMMMMMMMMMmmmmkk.............
............kkMMMMLLLLLLLLLLLLLLLLMMMMMMMMMMMMmmmmkk............
...........kkMMMMMMLLLLLLLLLLLLLLMMMMMMMMMMMMMMmmmmkk...........
...........kmMMMMMMkkkkLLLLLLLMMMMMMMMMMMkkkkMMmmmmmk...........
..........kmMMMMMMkwkkkkMMMMMMMMMMMMMMMMkwkkkkMMmmmmmk..........
..........kmMMMMMkwwwkkkkMMMMMMMMMMMMMMkwwwkkkkMmmmmmk..........
.........kmmMMMMMkkwkkkkkMMMMMMMMMMMMMMkkwkkkkkMmmmmmmk.........
.........kmmMMMMMkkkkkkkkMMMkppppppkMMMkkkkkkkkMmmmmmmk.........
.........kmmmMMMMkkkkkkkkMkPppppppppPkMkkkkkkkkmmmmmmmk.........
.........kmmmMMMMMkkkkkkkkPpwwwwpppppPkkkkkkkkMmmmmmmmk.........
.........kmmmmMMMMMkkkkksPppwwwwppppppPskkkkkMmmmmmmmmk.........
.........kmmmmmMMMMMMMkssPppppppppppppPsskMMMmmmmmmmmmk.........
..........kwwwmmMMMMMksssPPppppppppppPPssskMmmmmmmmwww..........
..........kmmmwwwwMMMksssPPPppppppppPPPssskmmmmwwwwmmk..........
...........kmmmmmmwwwsssssPPPppppppPPPssssskwwwmmmmmk...........
...........kkmmmmmmmkssssssPPPPPPPPPPsssssskmmmmmmmkk...........
............kkmmwwwwwssssssssPPPPPPsssssssskwwwwwmkk............
...........wwwwwmmmmksssssssssssksssssssssskmmmmmwwwww..........
.......kkkkkk.kkmmmmmksssssssssskssssssssskmmmmmkk.kkkkkk.......
.....kkPPPPPPkk2kkmmmkssssskkkkkkkkkkksssskmmmkk2kkPPPPPPkk.....
...kkPPppppppPPkkkkkmmksssssswwwswwwssssskmmkkkkkPPppppppPPkk...
..kkPppppppppppPkk4kkkmkssssswwwswwwsssskmkkk4kkPppppppppppPkk..
..kPppppppppppppPkxxxxkkkkssswwwswwwsskkkk4444kPppppppppppppPk..
.kPppppppppppppppPkxxxxxxxkkswwwswwwkkxxxxxx4kPppppppppppppppPk.
.kPppppppppppppppPkxxxxxxxxxkkkkkkkkxxxxxxxxxkPppppppppppppppPk.
.kPPppppppppppppPPkxxxxxxxxxxxxxxxxxxxxxxxxxxkPPppppppppppppPPk.
.kPPPppppppppppPPPkxxxxxxxxxxxxxxxxxxxxxxxxxxkPPPppppppppppPPPk.
..kPPPPppppppPPPPkxxxxxxxxxxxxxxxxxxxxxxxxxxxxkPPPPppppppPPPPk..
..kkPPPPPPPPPPPPkkxxxxxxxxxxxxxxxxxxxxxxxxxxxxkkPPPPPPPPPPPPkk..
..kkkPPPPPPPPPPkkkxxxxxxxxxxxxxxxxxxxxxxxxxxxxkkkPPPPPPPPPPkkk..
..kwwkkPPPPPPkkwwkxxxxxxxxxxxxxxxxxxxxxxxxxxxxkwwkkPPPPPPkkwwk..
..kwwwwkkkkkkwwwwkxxxxxxxxxxxxxxxxxxxxxxxxxxxxkwwwwkkkkkkwwwwk..
..kwwwwkwwwwkwwwwkxxxxxxxxxxxxxxxxxxxxxxxxxxxxkwwwwkwwwwkwwwwk..
.2kkwwkkkwwkkkwwkkxxxxxxxxxxxxxxxxxxxxxxxxxxxxkkwwkkkwwkkkwwkk2.
.24kwwkxkwwkxkwwkxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxkwwkxkwwk4kwwk42.
.244kkxxxkkxxxkkxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxkkxxxkk444kk442.
24444xxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxx44444444442
24444xxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxx44444444442
24444xxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxx44444444442
244444xxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxx444444444442
244444xxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxx444444444442
2444444xxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxx4444444444442
2444444xxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxx4444444444442
24444444xxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxx44444444444442
.24444444xxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxx44444444444442.
.244444444xxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxx444444444444442.
.2444444444xxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxx4444444777744442.
.22444444444xxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxx44444447777774422.
.2444777744444xxxxxxxxxxxxxxxxxxxxxxxxxxxxxx4444444447777772442.
2444777777444444xxxxxxxxxxxxxxxxxxxxxxxxxx4444444444447777224442
2444777777244444444xxxxxxxxxxxxxxxxxxxx4444444444444444222244442
44444777722444444444444xxxxxxxxxxxx44444444444444444444444444444
4444442222444444444444444444444444444444444447777444444444444444
4444444444444444777744444444444444444444444477777744444444444444
4444444444444447777774444444447777444444444477777724444444444444
4444444444444447777772444444477777744444444447777224444444444444
4444444444444444777722444444477777724444444444222244444444444444
2444444444444444422224444444447777224444444444444444444444444442
]]
