-- Each win pays 3 gold and 1 for each spare move, and opens a shop. Two relics can be held.

potager.ruleset { id = "trading", name = { en = "Trading", fr = "Négoce" }, extends = "garden" }
potager.counter { id = "gold", name = { en = "Gold", fr = "Or" }, rules = "trading", lasts = "run" }

potager.on { id = "open_shop", rules = "trading", event = "won", effect = function(board)
  board:add("gold", 3 + (board.moves_left or 0))
  board:offer(board:relics(), 3, { picks = 2, skip = true, reroll = { gold = 1 }, slots = 2 })
end }

potager.relic { id = "scales", name = { en = "Scales", fr = "Balance" }, rules = "trading", cost = { gold = 4 },
  about = { en = "Everything scores 2 more.", fr = "Tout rapporte 2 points de plus." }, add = 2 }

potager.relic { id = "medal", name = { en = "Medal", fr = "Médaille" }, rules = "trading", cost = { gold = 9 },
  about = { en = "Everything scores double.", fr = "Tout compte double." }, times = 2 }

potager.relic { id = "money_box", name = { en = "Money box", fr = "Tirelire" }, rules = "trading",
  cost = { gold = 2 }, add = function(_, board) return board:get("gold") // 3 end, about = function(board)
    local points = board:get("gold") // 3
    return { en = "+1 point for every 3 gold: now +" .. points, fr = "+1 point pour 3 pièces : ici +" .. points }
  end }

potager.on { id = "lend", event = "picked", of = "loan", effect = function(board) board:add("gold", 6) end }
potager.relic { id = "loan", name = { en = "Loan", fr = "Prêt" }, rules = "trading", with = "lend",
  about = { en = "6 gold at once, for a slot.", fr = "6 pièces d'or tout de suite, contre une place." } }
