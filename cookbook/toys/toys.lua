-- Gnomes lie under the hoarfrost. One is found when no frost is left over any of its cells.

potager.tile {
  id = "hoarfrost",
  name = { en = "Hoarfrost", fr = "Gelée blanche" },
  rules = {},
  mark = "h",
  colour = "#d6ecff",
  layer = "over",
}

potager.tile {
  id = "gnome",
  name = { en = "Gnome", fr = "Nain" },
  about = { en = "Clear all the frost over it.", fr = "Enlevez toute la gelée qui le recouvre." },
  rules = {},
  with = { "hoarfrost", "find_gnomes" },
  mark = "g",
  colour = "#e2483d",
  sprite = require "_gnome",
  size = { 3, 2 },
  hit_by = {},
}

potager.on {
  id = "find_gnomes",
  event = "fall",
  effect = function(board)
    for _, gnome in ipairs(board:tiles("gnome")) do
      if #(gnome & board:of_tile("hoarfrost")) == 0 then
        board:say({ en = "Found!", fr = "Trouvé !" }, gnome)
        board:unlay(gnome, "gnome")
      end
    end
  end,
}
