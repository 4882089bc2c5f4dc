-- Fog hides its item, from hints and bots too. A figure on it or beside it lifts it, and it creeps back.

potager.tile {
  id = "fog",
  name = { en = "Fog", fr = "Brouillard" },
  about = { en = "Make a figure beside it.", fr = "Formez une figure à côté." },
  rules = {},
  mark = "o",
  colour = "#9aa7b8",
  layer = "over",
  hides = true,
  hit_by = { "figure", "neighbour", "blast" },
}

potager.after_turn {
  id = "fog_creeps",
  tile = "fog",
  effect = function(board)
    if board.turn % 4 == 0 then
      local fog = board:of_tile("fog")
      for row, col in board:pick(fog:beside() - fog, 1):each() do
        board:lay(row, col, "fog")
      end
    end
  end,
}
