local name = { en = "Watering can", fr = "Arrosoir" }

potager.relic {
  id = "watering_can",
  name = name,
  about = {
    en = "In a cascade, each new wave earns an extra 20%.",
    fr = "Dans une cascade, chaque nouvelle vague ajoute 20 % aux points.",
  },
  rules = "run",
  with = "times_watering",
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

potager.adjust {
  id = "times_watering",
  name = name,
  rules = {},
  points = function(points, event)
    return points * (4 + event.wave) / 5
  end,
}
