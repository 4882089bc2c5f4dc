potager.special {
  id = "rainbow",
  name = { en = "Rainbow", fr = "Arc-en-ciel" },
  about = {
    en = "Swap it with any item to harvest that kind. Caught in a blast, it takes the commonest.",
    fr = "Échangé avec un item, récolte tout son type. Pris dans un souffle, il prend le plus courant.",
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
