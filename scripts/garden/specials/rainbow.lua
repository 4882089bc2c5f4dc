potager.special {
  id = "rainbow",
  name = { en = "Rainbow", fr = "Arc-en-ciel" },
  about = {
    en = "Swap it with an item to clear all of that kind. In a blast, it clears the most common kind.",
    fr = "Permutez-le avec un item pour éliminer tous ceux de ce type. Dans une explosion, il vise le plus courant.",
  },
  rules = "garden",
  mark = "@",
  emoji = "🌈",
  sprite = require "_sprites.rainbow",
  sound = "shimmer",
  effect = function(board)
    local harvest = board:none()
    for _, kind in ipairs(board.kinds) do
      local items = board:of_kind(kind)
      harvest = #items > #harvest and items or harvest
    end
    board:clear(harvest)
  end,
}
