potager.relic {
  id = "graft",
  name = { en = "Graft", fr = "Greffe" },
  about = {
    en = "After each turn, two apples become strawberries.",
    fr = "Après chaque tour, deux pommes deviennent des fraises.",
  },
  rules = "run",
  cost = { coins = 4 },
  with = "graft_apples",
  sprite = [[
    w = #fff8ec
    s = #c3ccd9
    S = #78839a
    r = #e8394a
    R = #9c1f38
    y = #ffd84a
    l = #b5ec7a
    g = #6cc94a
    G = #2f8a45
    t = #e8bd85
    n = #c58f57
    N = #7a4f2e
    f = #ffb0b8

    gg..G.
    gG.rrr
    .n..r.
    ..nn..
    ..ww..
    ..nN..

    .gg..GG.
    gggg.rr.
    .gG.rrfr
    ..n..rR.
    ..nn.n..
    ...wwn..
    ...ww...
    ...nN...

    ...N.......gG...
    .glNgg...gGgGGg.
    gllgggG..rrGrrR.
    glggggG..ryrryR.
    gggggGG..rrrrrR.
    .ggGGG....ryrR..
    ...nN......rR...
    ...tnN....nN....
    ....tnN..nN.....
    .....tnNnN......
    .....wwwws......
    .....swwss.s....
    .....wwsssS.....
    ......tnN.......
    ......tnN.......
    ....NnnnNNN.....
  ]],
}

potager.after_turn {
  id = "graft_apples",
  rules = {},
  effect = function(board)
    for row, col in board:pick(board:of_kind("P") - board:of_special(), 2):each() do
      board:put(row, col, "F")
    end
  end,
}
