-- A mole, hurt by each item taken round it, which throws frost every third turn.

local function around(board)
  return board:of_tile("molehill"):grow(1)
end

potager.tile { id = "molehill", name = { en = "Molehill", fr = "Taupinière" }, rules = {}, colour = "#8a6242",
  size = { 2, 3 }, blocks = true, hit_by = {}, with = { "mole", "hurt_mole" } }

potager.counter { id = "mole", name = { en = "Mole", fr = "Taupe" }, colour = "#d9534f",
  countdown = true, cells = around }

potager.on {
  id = "hurt_mole",
  event = "taken",
  effect = function(board)
    local damage = #(board:taken() & around(board))
    board:add("mole", damage)
    if damage > 0 then
      board:say("-" .. damage, board:of_tile("molehill"))
    end
  end,
}

potager.after_turn {
  id = "mole_strikes",
  tile = "molehill",
  effect = function(board)
    if board.turn % 3 == 0 and board:needed("mole") > 0 then
      local struck = board:pick(board:all() - board:of_tile(), 3)
      board:say { en = "The mole throws frost!", fr = "La taupe lance du givre !" }
      board:fly(2, 5, struck)
      for row, col in struck:each() do
        board:lay(row, col, "frost")
      end
    end
  end,
}
