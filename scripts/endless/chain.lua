-- The multiplier: moves that take more than three items build it, and each wave of a cascade adds to it.

local LONGEST_CHAIN = 5
local LARGEST_MULTIPLIER = 10

potager.counter {
  id = "chain",
  name = { en = "Chain multiplier", fr = "Multiplicateur" },
  about = {
    en = "Multiplies all points. Each move that clears four or more items adds 1, up to 5. A smaller move resets it.",
    fr = "Multiplie les points. Monte de 1 (jusqu'à 5) à chaque coup d'au moins quatre items, sinon retombe à 1.",
  },
  rules = "endless",
  colour = "#ff7a3d",
  sprite = require "_sprites.flame",
  goal = function()
    return LONGEST_CHAIN
  end,
}

potager.on {
  id = "start_chain",
  rules = "endless",
  event = "start",
  effect = function(board)
    board:set("chain", 1)
  end,
}

potager.adjust {
  id = "multiplier",
  name = { en = "Chain and cascade", fr = "Chaîne et cascade" },
  about = {
    en = "Each further wave of a cascade adds 1 to the multiplier, up to ×10.",
    fr = "Chaque vague de plus augmente le multiplicateur de 1, jusqu'à ×10.",
  },
  rules = "endless",
  times = function(event, board)
    return math.min(board:get("chain") + event.wave - 1, LARGEST_MULTIPLIER)
  end,
}

potager.after_turn {
  id = "follow_chain",
  rules = "endless",
  effect = function(board, turn)
    local chain = board:get("chain")
    if turn.taken > 3 then
      board:set("chain", math.min(chain + 1, LONGEST_CHAIN))
      if chain == LONGEST_CHAIN - 1 then
        board:say { en = "Top multiplier: all points ×5!", fr = "Multiplicateur au maximum : points ×5 !" }
        board:sound("full_chain")
      end
    elseif chain > 1 then
      board:set("chain", 1)
      board:say { en = "Too few items: the multiplier resets.", fr = "Trop peu d'items : retour à ×1." }
      board:sound("broken_chain")
    end
  end,
}
