potager.relic {
  id = "monoculture",
  name = { en = "Monoculture", fr = "Monoculture" },
  about = { en = "The kind that you matched last turn scores ×3.", fr = "Le type joué au tour précédent compte ×3." },
  rules = "run",
  cost = { coins = 4 },
  with = { "note_crop", "keep_crop" },
  times = function(event, board)
    local crop = board:get("last_crop")
    if crop > 0 then
      return 1 + 2 * event:share(utf8.char(crop))
    end
  end,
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

-- A counter holds a number, so a kind is kept as the code of its letter.
potager.on {
  id = "note_crop",
  rules = {},
  event = "fired",
  effect = function(board, match)
    if match.wave == 1 and match.kind then
      board:set("crop", match.kind:byte())
    end
  end,
}

potager.on {
  id = "keep_crop",
  rules = {},
  event = "settled",
  effect = function(board)
    board:set("last_crop", board:get("crop"))
  end,
}
