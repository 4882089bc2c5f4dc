-- Each win pays coins, and opens the shop.

local WAGE = 5

potager.counter {
  id = "coins",
  name = { en = "Coins", fr = "Pièces" },
  about = {
    en = "A win pays 5¢, a boss 3¢ more, and every two spare moves 1¢.",
    fr = "Une victoire rapporte 5¢, un boss 3¢ de plus, et deux coups restants 1¢.",
  },
  rules = "run",
  lasts = "run",
  unit = "¢",
  colour = "#ffd84a",
  sprite = require "_sprites.coin",
}

-- What kits and stakes change.
potager.counter { id = "extra_wage", rules = "run", lasts = "run" }
potager.counter { id = "extra_slots", rules = "run", lasts = "run" }
potager.counter { id = "extra_figure_slots", rules = "run", lasts = "run" }

-- What a level says of itself: what its boss pays, and that no shop comes after its own.
potager.counter { id = "bounty", rules = "run" }
potager.counter { id = "last_shop", rules = "run" }

-- It runs after the relics, which add what they pay to the counter `tips`.
potager.on {
  id = "pay_wage",
  rules = "run",
  event = "won",
  priority = 20,
  effect = function(board)
    local wage = math.max(WAGE + board:get("extra_wage"), 0) + board:get("bounty")
    local spare = (board.moves_left or 0) // 2
    local tips = board:get("tips")
    board:add("coins", wage + spare + tips)

    local english = ("+%d¢ for the round"):format(wage)
    local french = ("+%d¢ de gages"):format(wage)
    if spare > 0 then
      english = english .. (", +%d¢ for spare moves"):format(spare)
      french = french .. (", +%d¢ de coups restants"):format(spare)
    end
    if tips > 0 then
      english = english .. (", +%d¢ from relics"):format(tips)
      french = french .. (", +%d¢ de reliques"):format(tips)
    end
    board:say { en = english, fr = french }
  end,
}

potager.on {
  id = "offer",
  rules = "run",
  event = "won",
  priority = 0,
  effect = function(board)
    board:offer(board:relics(), 4, {
      picks = 99,
      skip = true,
      reroll = { coins = 2 },
      price = { coins = 5 },
      slots = math.max(5 + board:get("extra_slots"), 1),
      figure_slots = math.max(2 + board:get("extra_figure_slots"), 0),
    })
  end,
}
