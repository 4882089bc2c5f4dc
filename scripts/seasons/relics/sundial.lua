potager.relic {
  id = "sundial",
  name = { en = "Sundial", fr = "Cadran solaire" },
  about = {
    en = "Every fifth sun figure gives a move back, up to three times a round.",
    fr = "Cinq figures de soleils rendent un coup, jusqu'à trois fois par manche.",
  },
  rules = "run",
  cost = { coins = 3 },
  with = "count_suns",
  sprite = [[
    k = #2b2233
    w = #fff8ec
    s = #c3ccd9
    S = #78839a
    y = #ffd84a
    Y = #d9a21f
    g = #6cc94a
    G = #2f8a45

    y..Y..
    ..YY..
    sYYkks
    .SssS.
    ..sS..
    .SSSS.

    y...Y...
    ...YY...
    .ssYYss.
    ssYYYkks
    .SssssS.
    ...sS...
    ...sS...
    ..SSSS..

    y.y.............
    .yy......y......
    yyy.....yY......
    .......yyY......
    ....sssyyYss....
    ..sswwyyyYwwss..
    .swSwyyyyYwwSws.
    .swwyyyYYYSSwws.
    .SswSwwwwSSSSsS.
    ..SSsswwSwssSS..
    ....SSSSSSSS....
    ......wssS......
    ......wssS......
    ......wssS......
    ....gswsssSS.g..
    ..gGSSSSSSSSGGg.
  ]],
}

potager.on {
  id = "count_suns",
  rules = {},
  event = "fired",
  effect = function(board, match)
    local suns = match.kind == "S" and board:add("suns", 1)
    if suns and suns % 5 == 0 and suns <= 15 then
      board:add_moves(1)
      board:say { en = "One more move", fr = "Un coup de plus" }
    end
  end,
}
