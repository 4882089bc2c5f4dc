-- A bonus: something that the player aims at the board. It costs one from its stock, and no move.
-- Keep `potager workshop` open beside your editor. Each time you save, it shows what this file now does.

potager.bonus {
  id = "{id}",
  name = "{name}",
  about = "Clears both diagonals.",

  -- The key that uses it. Without one, the game takes a free letter from the id.
  -- key = "G",

  -- How many a level starts with.
  stock = 1,

  -- To ask the player for more than one cell, set this to "kind" or "cell". The answer is in `at.choice`.
  -- asks = "kind",

  -- `at.row` and `at.col` are where the player aimed. Return false to decline, and nothing is spent.
  effect = function(board, at)
    board:clear(board:line(at.row, at.col, "diagonal"))
  end,
}
