local name = { en = "Compost", fr = "Compost" }

potager.counter {
  id = "compost",
  name = name,
  about = {
    en = "When you win, each spare move adds 1% to all points for the rest of the game.",
    fr = "Chaque coup restant à la victoire ajoute 1 % aux points, jusqu'à la fin de la partie.",
  },
  rules = "run",
  lasts = "run",
  colour = "#c58f57",
  sprite = [[
    w = #fff8ec
    s = #c3ccd9
    r = #e8394a
    R = #9c1f38
    y = #ffd84a
    Y = #d9a21f
    l = #b5ec7a
    g = #6cc94a
    G = #2f8a45
    t = #e8bd85
    n = #c58f57
    N = #7a4f2e
    f = #ffb0b8

    ...g..
    ..gG..
    ..nN..
    .nNrN.
    nnNnNy
    NNNNNN

    ....g...
    ...gG...
    ...nN...
    ..nnNn..
    .nNnnNN.
    .nnrNnN.
    nNnnNyNN
    NNNNNNNN

    .........lg.....
    .....gg.lgG.....
    .....glggG......
    .......G........
    .......G........
    ......tnnN......
    ....ttnnnnNN....
    ...tnnrfnNnNN...
    ...tnNrRnnnNN...
    ..tnnnnnnyyNNN..
    .tngGnnNnnYYNNN.
    .nnnnnnnnNNNNNN.
    tnNnnwsnNNNffNNN
    nnnnNnnNNNfNNfNN
    NnNNNNNNNNNNNNNN
    .NNNNNNNNNNNNNN.
  ]],
}

potager.on {
  id = "make_compost",
  rules = "run",
  event = "won",
  effect = function(board)
    local spare = board.moves_left or 0
    if spare > 0 then
      board:add("compost", spare)
      board:say { en = "Compost: +" .. spare .. "%", fr = "Compost : +" .. spare .. " %" }
    end
  end,
}

potager.adjust {
  id = "times_compost",
  name = name,
  rules = "run",
  points = function(points, _, board)
    return points * (100 + board:get("compost")) / 100
  end,
}
