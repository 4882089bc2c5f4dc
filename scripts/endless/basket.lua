-- The bar. Points fill it; a full one buys more play, and the next is larger and brings trouble.

local lengthen = require "_time"

local MOVES_FOR_A_BASKET = 6

--- What each new level lays on the board, in turn.
local TROUBLES = {
  { en = "You get a bomb.", fr = "Vous gagnez une bombe.", bonus = "bomb" },
  { en = "Crates arrive.", fr = "Des cageots arrivent.", tile = "crate" },
  { en = "Frost: melt it for points.", fr = "Faites fondre le givre : il rapporte.", tile = "frost" },
  { en = "Bindweed takes root.", fr = "Le liseron prend racine.", tile = "bindweed" },
}

---@param board potager.Board
---@return integer
local function size(board)
  local filled = math.max(board:get("level") - 1, 0)
  return 1000 + 500 * filled + 50 * filled * filled
end

--- What the basket that is being filled will give, in moves. Only the storm makes that dwindle.
---@param board potager.Board
---@return integer
local function reward(board)
  return math.max(MOVES_FOR_A_BASKET - board:get("dwindling") * (board:get("level") - 1), 1)
end

---@param board potager.Board
local function weigh(board)
  board:set("basket", board.score - board:get("emptied"))
end

potager.counter { id = "level", name = { en = "Level", fr = "Niveau" }, rules = "endless" }

potager.counter {
  id = "basket",
  name = { en = "Basket", fr = "Panier" },
  about = {
    en = "Fill it with points to earn 6 moves, or up to 18 seconds. Each basket is larger than the last.",
    fr = "Remplissez-le de points pour gagner 6 coups, ou jusqu'à 18 secondes. Le suivant est plus grand.",
  },
  rules = "endless",
  colour = "#e0a04a",
  sprite = require "_sprites.basket",
  goal = size,
}

potager.on {
  id = "first_basket",
  rules = "endless",
  event = "start",
  effect = function(board)
    board:set("level", 1)
  end,
}

potager.on { id = "fill_basket", rules = "endless", event = "fall", effect = weigh }

---@param board potager.Board
---@param level integer the one that begins
local function bring_trouble(board, level)
  local trouble = TROUBLES[(level - 2) % #TROUBLES + 1]
  if trouble.bonus then
    board:grant(trouble.bonus, 1)
  else
    local bare = board:rect(board.rows // 2 + 1, 1, board.rows, board.cols) - board:of_tile() - board:of_special()
    for row, col in board:pick(bare, math.min(2 + level // 2, 10)):each() do
      board:lay(row, col, trouble.tile)
    end
  end
  return trouble
end

-- Its id sorts after the chain's, so that its words are the ones left on screen.
potager.after_turn {
  id = "next_basket",
  rules = "endless",
  effect = function(board)
    local moves, trouble = 0, nil
    weigh(board)
    while board:get("basket") >= size(board) do
      board:add("emptied", size(board))
      moves = moves + reward(board)
      trouble = bring_trouble(board, board:add("level", 1))
      weigh(board)
    end
    if trouble then
      local level, english, french = board:get("level"), lengthen(board, moves)
      board:say {
        en = ("Level %d! %s. %s"):format(level, english, trouble.en),
        fr = ("Niveau %d ! %s. %s"):format(level, french, trouble.fr),
      }
      board:sound("full_basket")
    end
  end,
}
