potager.relic {
  id = "onion_soup",
  name = { en = "Onion soup", fr = "Soupe à l'oignon" },
  about = {
    en = "An onion figure clears every onion within two cells, for 50 points each.",
    fr = "Une figure d'oignons élimine les oignons à deux cases ou moins : 50 points chacun.",
  },
  rules = "run",
  cost = { coins = 6 },
  with = "stir_soup",
  sprite = [[
    w = #fff8ec
    s = #c3ccd9
    y = #ffd84a
    Y = #d9a21f
    g = #6cc94a
    t = #e8bd85
    N = #7a4f2e
    p = #c98cf0
    P = #7d4bb3

    .s..s.
    ..s..s
    yYyyYy
    pppppP
    .pppP.
    ..PP..

    ..s..s..
    .s..s...
    ..s..s..
    .yYyyYy.
    PppppppP
    .pwpppP.
    .ppppPP.
    ..PPPP..

    ....s...s.......
    ...s...s...s....
    ...s...s..s.....
    ....s...s.s...tN
    ...s...s...s.tN.
    ............tN..
    ..pppppppppptNp.
    .pYyywyYyygtNYYP
    .pYygyyyywyyyYYP
    .ppYYYYYYYYYYpPP
    .pwppppppppppPPP
    .pwppwppwppwpPPP
    ..pppppppppppPP.
    ...ppppppppPPP..
    .....PPPPPPP....
    ....ppppppPPP...
  ]],
}

potager.on {
  id = "stir_soup",
  rules = {},
  event = "fired",
  points = function(event)
    return 5 * event.taken
  end,
  effect = function(board, match)
    if match.kind == "O" then
      board:clear(match.cells:grow(2) & board:of_kind("O"))
    end
  end,
}
