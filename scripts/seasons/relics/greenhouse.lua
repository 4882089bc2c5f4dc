potager.relic {
  id = "greenhouse",
  name = { en = "Greenhouse", fr = "Serre" },
  about = {
    en = "More suns: one new item in six becomes a sun.",
    fr = "Plus de soleils : un nouvel item sur six en devient un.",
  },
  rules = "run",
  cost = { coins = 5 },
  with = "warm_up",
  sprite = [[
    w = #fff8ec
    s = #c3ccd9
    S = #78839a
    r = #e8394a
    O = #c95f18
    y = #ffd84a
    Y = #d9a21f
    g = #6cc94a
    G = #2f8a45
    b = #6cc4ff
    B = #2f72c9

    ..ww..
    .wbyw.
    wwwwww
    wbwwbw
    wgwwgw
    SSSSSS

    ...ww...
    ..wbbw..
    .wbbybw.
    wwwwwwww
    wbbwwbbw
    wbgwwgbw
    wgGwwGgw
    SSSSSSSS

    .......ww....yy.
    .....wwbbww.yyyy
    ...wwbbwwbbwwyyy
    .wwbbbbwwbbbbwy.
    wwwwwwwwwwwwwwws
    .wbwbwbbbbwbwbs.
    .wwbbwbwbbwwbbs.
    .wbbbwwbbbwbbbs.
    .wwwwwbbbbwwwws.
    .wbrbwbbbbwbybs.
    .wgggwbbbYwgggs.
    .wgGrwbbbbwyGgs.
    .wbGbwbbbbwbGbs.
    .wOOOwBBBBwOOOs.
    gsssssBBBBsssssg
    GSSSSSSSSSSSSSSG
  ]],
}

potager.spawn {
  id = "warm_up",
  rules = {},
  one_in = 6,
  item = function()
    return "S"
  end,
}
