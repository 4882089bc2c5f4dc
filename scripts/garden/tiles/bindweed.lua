potager.tile {
  id = "bindweed",
  name = { en = "Bindweed", fr = "Liseron" },
  about = {
    en = "Breaks like a crate. Cut some every turn, or it spreads.",
    fr = "Se casse comme un cageot. Coupez-en à chaque tour, ou il s'étend.",
  },
  rules = "garden",
  mark = "w",
  colour = "#3f9b56",
  emoji = "🌿",
  sprite = require "_sprites.bindweed",
  blocks = true,
  sound = "leaves",
  effect = function(board)
    board:set("bindweed_cut_in", board.turn)
  end,
}

potager.after_turn {
  id = "bindweed_spreads",
  name = { en = "The bindweed spreads", fr = "Le liseron s'étend" },
  rules = "garden",
  tile = "bindweed",
  effect = function(board)
    if board:get("bindweed_cut_in") == board.turn then
      return
    end
    local bare = board:of_tile("bindweed"):beside() - board:of_tile() - board:of_special()
    for row, col in board:pick(bare, 1):each() do
      board:lay(row, col, "bindweed")
    end
  end,
}
