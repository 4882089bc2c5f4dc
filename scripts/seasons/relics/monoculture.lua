local name = { en = "Monoculture", fr = "Monoculture" }

potager.relic {
  id = "monoculture",
  name = name,
  about = {
    en = "Matching the same kind as last turn scores ×3.",
    fr = "Rejouer le même type qu'au tour précédent compte ×3.",
  },
  rules = "run",
  with = { "note_crop", "keep_crop", "times_monoculture" },
  sprite = [[
    y = #ffd84a
    Y = #d9a21f
    g = #6cc94a
    G = #2f8a45
    n = #c58f57
    N = #7a4f2e

    y.y.y.
    YyYyYy
    y.y.y.
    Y.Y.Y.
    G.G.G.
    NNNNNN

    .y..y..y
    yY.yY.yY
    .y..y..y
    yY.yY.yY
    .Y..Y..Y
    .G..G..G
    .G..G..G
    NNNNNNNN

    .......y........
    ..y...yyY...y...
    .yyY...Y...yyY..
    ..Y...yyY...Y...
    .yyY.yyYYY.yyY..
    yyYYY.yyY.yyYYY.
    .yyY.yyYYY.yyY..
    yyYYY.yYY.yyYYY.
    .yYY...Y...yYY..
    ..Y....g....Y...
    ..g.g..g.g..g.g.
    g.gG.g.gG.g.gG..
    .Gg...Gg...Gg...
    ..G....G....G...
    nnnnnnnnnnnnnnn.
    NNNnNNNNnNNNNnN.
  ]],
}

potager.on {
  id = "note_crop",
  rules = {},
  event = "fired",
  effect = function(board, match)
    if match.wave == 1 then
      board:set("crop", (match.kind or "_"):byte())
    end
  end,
}

potager.after_turn {
  id = "keep_crop",
  rules = {},
  effect = function(board)
    board:set("last_crop", board:get("crop"))
  end,
}

potager.adjust {
  id = "times_monoculture",
  name = name,
  rules = {},
  points = function(points, event, board)
    return event.kind and event.kind:byte() == board:get("last_crop") and points * 3 or points
  end,
}
