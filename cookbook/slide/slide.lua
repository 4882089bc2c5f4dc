-- No swaps: a whole row or column slides, and what leaves one end comes in at the other.

potager.ruleset { id = "sliding", name = { en = "Sliding", fr = "Glissade" }, extends = "garden", swap = "none" }

potager.move {
  id = "slide",
  name = { en = "Slide", fr = "Glisser" },
  rules = "sliding",
  asks = "cell",
  must_match = true,
  options = function(board)
    local aims = {}
    for row, col in (board:all() - board:column(1)):each() do
      aims[#aims + 1] = { { row = row, col = 1 }, { row = row, col = col } }
    end
    for row, col in (board:all() - board:row(1)):each() do
      aims[#aims + 1] = { { row = 1, col = col }, { row = row, col = col } }
    end
    return aims
  end,
  effect = function(board, at)
    local down, right = at.choice.row - at.row, at.choice.col - at.col
    if down ~= 0 and right ~= 0 then
      return false
    end
    for row, col in (down == 0 and board:row(at.row) or board:column(at.col)):each() do
      board:move(row, col, (row + down - 1) % board.rows + 1, (col + right - 1) % board.cols + 1)
    end
  end,
}
