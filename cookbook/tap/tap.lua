-- No swaps: a tap takes a whole group of one kind, and a large group is worth far more.

potager.ruleset { id = "popping", name = { en = "Popping", fr = "Éclatement" }, swap = "none" }

potager.move {
  id = "pop",
  name = { en = "Pop", fr = "Éclater" },
  rules = "popping",
  effect = function(board, at)
    local group, alike = board:cell(at.row, at.col), board:of_kind(at.kind)
    repeat
      local before = group
      group = group | (group:beside() & alike)
    until group == before
    if #group < 2 then
      return false
    end
    board:clear(group)
  end,
  points = function(at)
    return at.taken * (at.taken - 1)
  end,
}
