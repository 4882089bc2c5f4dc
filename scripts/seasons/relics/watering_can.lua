potager.relic {
  id = "watering_can",
  name = { en = "Sprinkler", fr = "Arroseur" },
  about = {
    en = "In a cascade, each new wave earns an extra 20%.",
    fr = "Dans une cascade, chaque nouvelle vague ajoute 20 % aux points.",
  },
  rules = "run",
  cost = { coins = 7 },
  weight = 5,
  times = function(event)
    return 1 + (event.wave - 1) / 5
  end,
  sprite = [[
    w = #fff8ec
    s = #c3ccd9
    S = #78839a
    g = #6cc94a
    G = #2f8a45
    b = #6cc4ff
    B = #2f72c9

    ...SS.
    s.S..S
    bsssss
    .swssS
    b.sssS
    ..SSSS

    ........
    ....SSS.
    s..S...S
    bs.sssss
    .sswsssS
    b.ssssSS
    .b.sssSS
    b..SSSSS

    ................
    ........SSSS....
    .......S....S...
    .ss....S....S...
    swsS..ssssssSS..
    .sSs..SBBBBBBS..
    b..ss.wwsssssSSS
    ..b.sswwsssssS.S
    b....sswsssssS.S
    ..b...swggggsS.S
    b.....swsggssS.S
    ..b...swssGssSS.
    ......ssssssSS..
    .b....ssssssSS..
    ......SSSSSSSS..
    ................
  ]],
}
