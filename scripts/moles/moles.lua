-- A level opts in with `with = ["moles:hill", "moles:caught", "moles:arrive", "moles:dig"]`.

local CELLS_FOR_A_HILL = 40

local MOLE = [[
  M = #7a7390
  m = #4a4458
  p = #ff9ec4
  w = #ffffff

  .mmmm.
  mwmmwm
  mmppmm
  pmppmp
  7xx7xx
  x3xx3x

  ..mmmm..
  .mmmmmm.
  .mwmmwm.
  .mmppmm.
  pmmppmmp
  pp7mm7pp
  7xxx7xxx
  x3x3xx3x

  ................
  ......MMMm......
  ....MMMmmmmm....
  ...MMmmmmmmmm...
  ...Mmmmmmmmmm...
  ...Mmwmmmmwmm...
  ...Mmwmppmwmm...
  ..MMmmppppmmmm..
  ..Mmmmmppmmmmm..
  ..Mmmmmwwmmmmm..
  .pppmmmmmmmmppp.
  .ppppmmmmmmpppp.
  .p7p77xxxxxxp3p.
  .77xxxx3xxxxx33.
  7xx3xxxxxx33x333
  3333333333333333
]]

potager.tile {
  id = "hill",
  name = { en = "Molehill", fr = "Taupinière" },
  about = {
    en = "Make a figure here to catch the mole. A cascade scares it off.",
    fr = "Une figure ici attrape la taupe, mais une cascade la fait fuir.",
  },
  rules = {},
  mark = "m",
  colour = "#fbe9cf",
  emoji = "🟤",
  sound = "leaves",
  hit_by = "figure",
  sprite = [[
    n = #b9793f
    N = #7a4f2e

    xxxxxx
    x4444x
    x4224x
    x4224x
    x4444x
    xxxxxx

    xxxxxxxx
    xx4444xx
    x443344x
    x432234x
    x432234x
    x443344x
    nx4444xn
    nnxnnxnn

    xxxxxxxxxxxxxxxx
    xnxxx444444xxxxx
    xxx4444444444xnx
    xx444333333444xx
    xx443322223344xx
    x44332222223344x
    x44322111122344x
    x44322111122344x
    x44322111122344x
    x44322111122344x
    x44332222223344x
    xx443322223344xx
    xn444333333444nx
    nnnn44444444nnnn
    nNnnnnnnnnnnnnNn
    NNNnNNnNNNnNNNNN
  ]],
  effect = function(board, at)
    if at.wave == 1 and board.turn > 0 then
      board:add("caught", 1)
    end
  end,
}

potager.counter {
  id = "caught",
  name = { en = "Moles", fr = "Taupes" },
  rules = {},
  colour = "#b9793f",
  sprite = MOLE,
  cells = function(board)
    return board:of_tile("hill")
  end,
}

---@param board potager.Board
local function dig(board)
  local missing = #board:all() // CELLS_FOR_A_HILL + 1 - #board:of_tile("hill")
  for row, col in board:pick(board:all() - board:of_tile(), math.max(missing, 0)):each() do
    board:lay(row, col, "hill")
  end
end

potager.on { id = "arrive", rules = {}, event = "start", effect = dig }
potager.after_turn { id = "dig", rules = {}, effect = dig }
