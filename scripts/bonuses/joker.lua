potager.bonus {
  id = "joker",
  name = { en = "Joker", fr = "Joker" },
  about = { en = "Turns an item into the kind that you pick.", fr = "Change un item en un autre, de votre choix." },
  rules = "extended",
  key = "J",
  sprite = require "_sprites.joker",
  stock = 0,
  asks = "kind",
  effect = function(board, at)
    if not at.kind or at.kind == at.choice then
      return false
    end
    board:put(at.row, at.col, at.choice, board:special_at(at.row, at.col))
  end,
}
