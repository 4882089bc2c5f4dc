-- The multiplier: moves that take more than three items build it, and each wave of a cascade adds to it.

local LONGEST_CHAIN = 5
local LARGEST_MULTIPLIER = 10

potager.counter {
  id = "chain",
  name = { en = "Chain multiplier", fr = "Multiplicateur" },
  about = {
    en = "Multiplies all points. A move that takes four items or more adds one, up to 5. A bare three ends it.",
    fr = "Multiplie les points. Un coup qui prend quatre items ou plus ajoute un, jusqu'à 5. Un simple trio la brise.",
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
  name = { en = "Cascades", fr = "Cascades" },
  about = {
    en = "Points count tenfold, times the chain. Each wave after the first adds one to that, up to ×10.",
    fr = "Les points comptent dix fois, multipliés par la chaîne. Chaque vague de plus ajoute un, jusqu'à ×10.",
  },
  rules = "endless",
  points = function(points, event, board)
    return 10 * points * math.min(board:get("chain") + event.wave - 1, LARGEST_MULTIPLIER)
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
        board:say { en = "Full chain: all counts five times!", fr = "Chaîne complète : tout compte cinq fois !" }
        board:sound("full_chain")
      end
    elseif chain > 1 then
      board:set("chain", 1)
      board:say { en = "A bare three: the chain is broken.", fr = "Un simple trio : la chaîne est brisée." }
      board:sound("broken_chain")
    end
  end,
}
