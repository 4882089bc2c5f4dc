potager.relic {
  id = "jam_pot",
  name = { en = "Jam pot", fr = "Pot de confiture" },
  about = { en = "Strawberries score ×3.", fr = "Les fraises comptent ×3." },
  rules = "run",
  cost = { coins = 4 },
  times = function(event)
    return 1 + 2 * event:share("F")
  end,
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
    f = #ffb0b8

    .wrwr.
    ..SS..
    rfrrrR
    rwwwwR
    rwrrwR
    .RRRR.

    .wrwrwr.
    .rwrwrw.
    ..SSSS..
    .rfrrrR.
    .rwwwwR.
    .rwrrwR.
    .rrrrRR.
    ..RRRR..

    ....wwrrwwrr....
    ...rwwrrwwrrw...
    ...YYYYYYYYYY...
    ..rrwwrrwwrrww..
    ..r.sRRRRRRs.w..
    ...rrrrrrrrrR...
    ..rffrrrrrrrRR..
    ..rfwwwgGwwwRR..
    ..rfwwrgrRwwRR..
    ..rrwwryrRwwRR..
    ..rrwwrrrRwwRR..
    ..rrwwwrRwwwRR..
    ..rrsssssssSRR..
    ..rfrrrrrrrRRR..
    ..RrrrrrrrRRRR..
    ...RRRRRRRRRR...
  ]],
}
