-- The counters that an `unlock` can name. The game remembers the most that each has stood at, at the end of a round.

potager.counter {
  id = "rounds_won",
  about = { en = "Rounds won in a run", fr = "Manches gagnées en une partie" },
  rules = "run",
  lasts = "run",
}

potager.counter {
  id = "medals",
  about = { en = "Medals bought in a run", fr = "Médailles achetées en une partie" },
  rules = "run",
  lasts = "run",
}

potager.counter {
  id = "richest",
  about = { en = "Coins held at once", fr = "Pièces en poche" },
  rules = "run",
}

potager.counter {
  id = "best_turn",
  about = { en = "Points in one turn", fr = "Points en un tour" },
  rules = "run",
}

potager.counter {
  id = "longest_cascade",
  about = { en = "Waves in one turn", fr = "Vagues en un tour" },
  rules = "run",
}

potager.counter {
  id = "shapes_made",
  about = { en = "Figures from the shop made in a round", fr = "Figures achetées formées en une manche" },
  rules = "run",
}

-- After the wage, and before the shop.
potager.on {
  id = "note_win",
  rules = "run",
  event = "won",
  priority = 10,
  effect = function(board)
    board:add("rounds_won")
    board:set("richest", board:get("coins"))
  end,
}

potager.on {
  id = "note_turn",
  rules = "run",
  event = "settled",
  priority = 0,
  effect = function(board, turn)
    local score = board.score
    local points = score - board:get("score_before")
    board:set("score_before", score)
    if points > board:get("best_turn") then
      board:set("best_turn", points)
    end
    if turn.waves > board:get("longest_cascade") then
      board:set("longest_cascade", turn.waves)
    end
  end,
}
