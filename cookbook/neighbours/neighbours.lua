-- Items beside a figure grow by one. An item that is taken counts for its growth too.

potager.on {
  id = "grow_neighbours",
  name = { en = "Growth", fr = "Croissance" },
  about = { en = "Items beside a figure grow, and are worth more.",
    fr = "Les items voisins d'une figure grossissent et valent plus." },
  rules = {},
  event = "fired",
  effect = function(board, match)
    board:add_value(match.cells:beside() - board:taken(), 1)
  end,
}

potager.on {
  id = "harvest_growth",
  rules = {},
  event = "taken",
  effect = function(board)
    for row, col in (board:taken() & board:with_value()):each() do
      board:credit(board:kind_at(row, col), board:value_at(row, col))
    end
  end,
}
