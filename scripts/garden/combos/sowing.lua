potager.combo {
  id = "sowing",
  name = { en = "Sowing", fr = "Semailles" },
  about = {
    en = "Copies the special item onto every item of its kind, then sets them all off.",
    fr = "Copie l'item spécial sur tous les items de son type, puis les déclenche tous.",
  },
  rules = "garden",
  pair = { "rainbow", { "furrow", "trellis", "pod", "bee" } },
  sound = "shimmer",
  effect = function(board, at)
    local kind, special = at.second.kind, at.second.special
    -- The rainbow's own cell is sown too, so that nothing falls before they go off.
    local sown = board:of_kind(kind) | board:cell(at.first.row, at.first.col)
    for row, col in sown:each() do
      local is_striped = special == "furrow" or special == "trellis"
      board:put(row, col, kind, is_striped and (board:random(2) == 1 and "furrow" or "trellis") or special)
    end
    board:fire(sown)
  end,
}
