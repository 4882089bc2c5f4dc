potager.relic {
  id = "piggy_bank",
  name = { en = "Piggy bank", fr = "Tirelire" },
  about = {
    en = "After each round, it pays 1¢ for every 3¢ that you hold, up to 6¢.",
    fr = "Après chaque manche, elle rapporte 1¢ pour 3¢ en poche, jusqu'à 6¢.",
  },
  rules = "run",
  cost = { coins = 3 },
  with = "pay_interest",
  when = function(board)
    return board:get("last_shop") == 0
  end,
  sprite = [[
    k = #2b2233
    w = #fff8ec
    R = #9c1f38
    y = #ffd84a
    Y = #d9a21f
    f = #ffb0b8
    F = #e07a90

    ..yY..
    f.kk..
    ffffff
    Fkffff
    .fffF.
    .F..F.

    ...yY...
    .f.yY...
    .ffkkff.
    .kffffff
    FfffffF.
    FffffFF.
    .ffffFF.
    .F...F..

    .......yyY......
    ......ywyyY.....
    ......yyyYY.....
    ..ff...yYY......
    ..fFf.fkkkkf....
    ..ffffffffffff..
    .fffwffffffffff.
    .ffkffffffffffFf
    FFffffffffffffF.
    FRFfffffffffffFf
    FFFffffffffffFF.
    .ffffffffffffFF.
    ..FffffffffFFF..
    ...FFFFFFFFFF...
    ...fF.....fF....
    ...FF.....FF....
  ]],
}

potager.on {
  id = "pay_interest",
  rules = {},
  event = "won",
  effect = function(board)
    board:add("tips", math.min(board:get("coins") // 3, 6))
  end,
}
