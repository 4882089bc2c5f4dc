-- Acorns fall like any item, but only leave at the bottom.

potager.special { id = "acorn", name = { en = "Acorn", fr = "Gland" }, rules = {},
  mark = "&", colour = "#b5793b", emoji = "🌰", sturdy = true }

potager.counter {
  id = "acorns",
  name = { en = "Acorns", fr = "Glands" },
  rules = {},
  cells = function(board)
    local below = board:none()
    for row, col in board:of_special("acorn"):each() do
      below = below | board:rect(row + 1, col, board.rows, col)
    end
    return below
  end,
}

potager.on {
  id = "gather_acorns",
  rules = {},
  event = "fall",
  effect = function(board)
    local landed = board:of_special("acorn") & board:row(board.rows)
    board:collect(landed)
    board:add("acorns", #landed)
  end,
}
