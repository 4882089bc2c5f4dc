-- The number on an item is a fuse. Take the item before it reaches 0.

potager.after_turn {
  id = "fuses",
  name = { en = "Fuses", fr = "Mèches" },
  about = { en = "Numbers drop by one each turn. At 0, you lose.",
    fr = "Les compteurs baissent à chaque tour. À 0, c'est perdu." },
  rules = {},
  effect = function(board)
    for row, col in board:with_value():each() do
      board:set_value(row, col, board:value_at(row, col) - 1)
      if board:value_at(row, col) == 0 then
        board:lose { en = "A fuse burnt down.", fr = "Une mèche s'est consumée." }
      end
    end
  end,
}
