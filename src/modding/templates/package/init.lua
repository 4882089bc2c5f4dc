-- Ids are short here. Outside this package, `posy` is `{id}:posy`.
-- Every `.lua` file in the package runs, but for those in `lib/`, which wait for `require "lib.NAME"`.

potager.figure {
  id = "posy",
  name = "Posy",
  about = "Leaves a flower.",

  -- It plays only where a level's `with` names it. Without this line, it is part of every game.
  rules = {},

  -- Each x is an item of one and the same kind, and a dot is anything. The capital is the anchor.
  shape = [[
    x . x
    . X .
    . x .
  ]],
  points = 25,

  effect = function(board, match)
    board:put(match.row, match.col, match.kind, "flower")
  end,
}

potager.special {
  id = "flower",
  name = "Flower",
  about = "Clears the cells around it.",
  mark = "&",
  colour = "#ff8fc7",

  -- One character a pixel: a dot is clear, x is the colour above, and 1 to 9 are its shades. It is drawn over the item.
  sprite = [[
    y = #ffe066

    ......7.
    .....7yx
    ......x.
    ........
    ........
    ........
    ........
    ........
  ]],

  effect = function(board, at)
    board:clear(board:cell(at.row, at.col):grow(potager.setting("reach")))
  end,
}
