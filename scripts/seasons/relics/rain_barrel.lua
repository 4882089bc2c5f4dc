potager.relic {
  id = "rain_barrel",
  name = { en = "Rain barrel", fr = "Tonneau de pluie" },
  about = { en = "Each round starts with three rainbows.", fr = "Chaque manche commence avec trois arcs-en-ciel." },
  rules = "run",
  cost = { coins = 6 },
  with = "pour_rainbows",
  sprite = [[
    w = #fff8ec
    s = #c3ccd9
    S = #78839a
    r = #e8394a
    y = #ffd84a
    g = #6cc94a
    b = #6cc4ff
    B = #2f72c9
    t = #e8bd85
    n = #c58f57
    N = #7a4f2e

    .rrrr.
    ryyyyr
    ybbbby
    .nnnN.
    .SSSS.
    .nnnN.

    ..rrrr..
    .ryyyyr.
    rybbbbyr
    .nnnnnN.
    .SSSSSS.
    .nnNnnN.
    .SSSSSS.
    .nnNnnN.

    .....rrrrrr.....
    ...rryyyyyyrr...
    ..ryyggggggyyr..
    .ryggbbbbbbggyr.
    .rygb......bgyr.
    rygb........bgyr
    rygNNNNNNNNNNgyr
    ...NbwwbbbbBN...
    ...ttnNnnNnNN...
    ..ssssSSSSSSSS..
    ..ttnNnnnnNnNN..
    ..ttnNnnnnNnNN..
    ..ttnNnnnnNnNN..
    ..ssssSSSSSSSS..
    ...tnnNnnNnNN...
    ....NNNNNNNN....
  ]],
}

potager.on {
  id = "pour_rainbows",
  rules = {},
  event = "start",
  effect = function(board)
    for row, col in board:pick(board:all() - board:of_special() - board:of_tile(), 3):each() do
      board:put(row, col, nil, "rainbow")
    end
  end,
}
