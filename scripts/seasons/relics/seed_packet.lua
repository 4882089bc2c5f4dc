potager.relic {
  id = "seed_packet",
  name = { en = "Seed packet", fr = "Sachet de graines" },
  about = { en = "Each round starts with four furrows.", fr = "Chaque manche commence avec quatre sillons." },
  rules = "run",
  cost = { coins = 3 },
  with = "sow_furrows",
  sprite = [[
    w = #fff8ec
    s = #c3ccd9
    S = #78839a
    r = #e8394a
    R = #9c1f38
    y = #ffd84a
    Y = #d9a21f
    g = #6cc94a
    G = #2f8a45
    t = #e8bd85
    n = #c58f57
    N = #7a4f2e
    f = #ffb0b8

    .nnnn.
    .wwww.
    .wrrw.
    .wrrw.
    .wGgw.
    .ssss.

    .nnnnnn.
    .wwwwww.
    .wwrrww.
    .wrryrw.
    .wwrrww.
    .wwGgww.
    .wwGwww.
    .ssssss.

    ..ttttttttttn...
    ..nnnnnnnnnnN...
    ..wwwwwwwwwws...
    ..wwwwrrwwwws...
    ..wwrrfrrrwws...
    ..wwrryYrRwws...
    ..wwwrYYRwwws...
    ..wwwrRrRwwws...
    ..wwwwwGwggws...
    ..wwggwGggwws...
    ..wwwggGwwwws...
    ..wwwwwGwwwws...
    ..gggggggggGG.t.
    ..wSSSwSSwwws...
    ..sssssssssSSt.n
    ..............n.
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
