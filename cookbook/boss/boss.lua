-- A mole, hurt by each item taken round its hill, which throws frost every third turn.

local function hill(board)
  return board:rect(1, 3, 3, 7)
end

potager.counter { id = "mole", name = { en = "Mole", fr = "Taupe" }, rules = {},
  colour = "#d9534f", countdown = true, cells = hill }

potager.on {
  id = "hurt_mole",
  rules = {},
  event = "taken",
  effect = function(board)
    local damage = #(board:taken() & hill(board))
    board:add("mole", damage)
    if damage > 0 then
      board:say("-" .. damage, hill(board))
    end
  end,
}

potager.after_turn {
  id = "mole_strikes",
  rules = {},
  effect = function(board)
    if board.turn % 3 == 0 and board:needed("mole") > 0 then
      local struck = board:pick(board:all() - board:of_tile(), 3)
      board:say { en = "The mole throws frost!", fr = "La taupe lance du givre !" }
      board:fly(3, 5, struck)
      for row, col in struck:each() do
        board:lay(row, col, "frost")
      end
    end
  end,
}
