potager.relic {
  id = "seed_packet",
  name = { en = "Seed packet", fr = "Sachet de graines" },
  about = { en = "Each round starts with four furrows.", fr = "Chaque manche commence avec quatre sillons." },
  rules = "run",
  with = "sow_furrows",
  sprite = [[
    w = #fff8ec
    s = #c3ccd9
    r = #e8394a
    y = #ffd84a
    g = #6cc94a
    G = #2f8a45
    n = #c58f57

    .nnnnnn.
    .wwwwww.
    .wwrrww.
    .wrryrw.
    .wwrrww.
    .wwGgww.
    .wwGwww.
    .ssssss.
  ]],
}

potager.on {
  id = "sow_furrows",
  rules = {},
  event = "start",
  effect = function(board)
    for row, col in board:pick(board:all() - board:of_special() - board:of_tile(), 4):each() do
      board:put(row, col, board:kind_at(row, col), "furrow")
    end
  end,
}
