potager.relic {
  id = "greenhouse",
  name = { en = "Greenhouse", fr = "Serre" },
  about = {
    en = "One new item in six is a sun, besides the usual ones.",
    fr = "Un nouvel item sur six est un soleil, en plus des autres.",
  },
  rules = "run",
  with = "warm_up",
  sprite = [[
    w = #fff8ec
    S = #78839a
    y = #ffd84a
    g = #6cc94a
    G = #2f8a45
    b = #6cc4ff

    ...ww...
    ..wbbw..
    .wbbybw.
    wwwwwwww
    wbbwwbbw
    wbgwwgbw
    wgGwwGgw
    SSSSSSSS
  ]],
}

potager.spawn {
  id = "warm_up",
  rules = {},
  item = function(board)
    if board:random(6) == 1 then
      return "S"
    end
  end,
}
