-- A figure: a pattern on the board, and what happens when it appears.
-- Keep `potager workshop` open beside your editor. Each time you save, it shows what this file now does.

potager.figure {
  id = "{id}",
  name = "{name}",
  about = "Clears the cells around it.",

  -- Each x is an item of one and the same kind, and a dot is anything. The capital is the anchor, which
  -- `match.row` and `match.col` point to. The picture also counts when it is turned or mirrored.
  shape = [[
    {picture}
  ]],

  -- Where figures overlap, the highest priority fires first. A line of three has 0, and a line of five 80.
  priority = 50,

  -- A number, or a function of the match. Without it, each item taken is worth 1.
  points = 25,

  -- The figure's own cells always go. This says what else does.
  effect = function(board, match)
    board:clear(match.cells:grow(1))
  end,
}
