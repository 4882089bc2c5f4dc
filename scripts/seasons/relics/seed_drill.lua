potager.relic {
  id = "seed_drill",
  name = { en = "Seed drill", fr = "Semoir" },
  about = { en = "Every thirtieth new item is a pod.", fr = "Un nouvel item sur trente est une gousse." },
  rules = "run",
  with = "drill",
  sprite = [[
    k = #2b2233
    S = #78839a
    r = #e8394a
    R = #9c1f38
    y = #ffd84a
    N = #7a4f2e

    .y.y.y..
    rrrrrr.N
    .rrrR.N.
    ..rRNN..
    .kk.....
    kSSk.y..
    kSSk....
    .kk..y..
  ]],
}

potager.spawn {
  id = "drill",
  rules = {},
  item = function(board)
    if board:add("drilled", 1) % 30 == 0 then
      return board.kinds[board:random(#board.kinds)], "pod"
    end
  end,
}
