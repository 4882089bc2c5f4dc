potager.bonus {
  id = "watering_can",
  name = { en = "Watering can", fr = "Arrosoir" },
  about = { en = "Gives three more moves.", fr = "Donne trois coups de plus." },
  rules = {},
  key = "E",
  sprite = require "_sprites.watering_can",
  stock = 0,
  asks = "nothing",
  effect = function(board)
    if not board.moves_left then
      return false
    end
    board:add_moves(3)
    board:say { en = "Three more moves", fr = "Trois coups de plus" }
  end,
}
