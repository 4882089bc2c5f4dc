-- After each turn, what stands on a belt moves one cell along it, and comes round again at its end.

potager.tile { id = "belt", name = { en = "Belt", fr = "Tapis" }, rules = {},
  mark = "e", colour = "#8a94a6", hit_by = {} }

potager.after_turn {
  id = "run_belts",
  tile = "belt",
  effect = function(board)
    local belts = board:of_tile("belt")
    for row, col in belts:each() do
      local next_col = col + 1
      if not belts:has(row, next_col) then
        while belts:has(row, next_col - 1) do
          next_col = next_col - 1
        end
      end
      board:move(row, col, row, next_col)
    end
  end,
}
