-- Acorns fall like any item, and leave only through a basket.
-- A level opts in with `with = ["acorn", "basket", "acorns", "gather_acorns"]`.

-- More wait above the board, until there is room for them.
local MOST_AT_ONCE = 3

potager.special {
  id = "acorn",
  name = { en = "Acorn", fr = "Gland" },
  about = {
    en = "It cannot be cleared. Bring it down to a basket.",
    fr = "Indestructible. Faites-le descendre jusqu'à un panier.",
  },
  rules = {},
  mark = "&",
  colour = "#d89a4e",
  emoji = "🌰",
  sprite = require "_sprites.acorn",
  sturdy = true,
  points = 20,
}

potager.tile {
  id = "basket",
  name = { en = "Basket", fr = "Panier" },
  about = { en = "Collects any acorn that reaches it.", fr = "Recueille les glands qui y arrivent." },
  rules = {},
  mark = "u",
  colour = "#e0b060",
  emoji = "🧺",
  sprite = require "_sprites.basket",
  hit_by = {},
}

potager.counter {
  id = "acorns",
  name = { en = "Acorns", fr = "Glands" },
  rules = {},
  colour = "#d89a4e",
  sprite = require "_sprites.acorn",
  cells = function(board)
    return board:downstream(board:of_special("acorn"))
  end,
}

potager.on {
  id = "gather_acorns",
  rules = {},
  event = "fall",
  effect = function(board)
    local landed = board:of_special("acorn") & board:of_tile("basket")
    if #landed > 0 then
      board:collect(landed)
      board:add("acorns", #landed)
      board:sound("acorn_lands")
    end
  end,
}

potager.tile {
  id = "oak",
  name = { en = "Oak branch", fr = "Branche de chêne" },
  about = { en = "New acorns fall from it.", fr = "Fait tomber de nouveaux glands." },
  rules = {},
  mark = "o",
  colour = "#4fae4a",
  emoji = "🌳",
  sprite = require "_sprites.oak",
  hit_by = {},
}

potager.spawn {
  id = "drop_acorns",
  tile = "oak",
  item = function(board)
    local wanted = board:needed("acorns") + board:needed("squirrel_health")
    local room = math.min(MOST_AT_ONCE, wanted) - #board:of_special("acorn")
    if room > 0 and board:get("acorn_fell_in") < board.turn then
      board:set("acorn_fell_in", board.turn)
      return nil, "acorn"
    end
  end,
}
