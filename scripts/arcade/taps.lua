-- A tap takes a whole group of one kind. A large group leaves a special, which a tap sets off.

-- The largest first.
local GIFTS = { { size = 10, special = "rainbow" }, { size = 7, special = "pod" }, { size = 5, special = "furrow" } }

potager.ruleset {
  id = "tapping",
  name = { en = "Taps", fr = "Groupes" },
  about = {
    en = "Tap groups of two or more identical items.",
    fr = "Cueillez les groupes d'au moins deux items identiques.",
  },
  with = { "furrow", "trellis", "pod", "rainbow", "frost", "crate" },
  swap = "none",
  lives = 5,
  lives_refill = true,
}

--- The cells of `among` that are joined to one cell.
---@param start potager.Cells
---@param among potager.Cells
---@return potager.Cells
local function joined(start, among)
  local group = start
  repeat
    local before = group
    group = group | (group:beside() & among)
  until group == before
  return group
end

--- What a tap takes: plain items of one kind, or specials that touch.
---@param board potager.Board
---@param row integer
---@param col integer
---@return potager.Cells
local function group_at(board, row, col)
  local specials = board:of_special()
  local alike = specials:has(row, col) and specials or board:of_kind(board:kind_at(row, col)) - specials
  return joined(board:cell(row, col), alike)
end

---@param board potager.Board
---@param at potager.MoveAt
---@param size integer
local function leave_gift(board, at, size)
  for _, gift in ipairs(GIFTS) do
    if size >= gift.size then
      local special = gift.special == "furrow" and board:random(2) == 1 and "trellis" or gift.special
      board:put(at.row, at.col, special ~= "rainbow" and at.kind or nil, special)
      board:sound("big_group")
      return
    end
  end
end

potager.move {
  id = "tap",
  name = { en = "Tap", fr = "Cueillir" },
  about = {
    en = "Clears a group of 2 or more, or sets off special items. 5 leave a furrow or trellis, 7 a pod, 10 a rainbow.",
    fr = "Élimine un groupe ou déclenche un item spécial. 5 : sillon ou treillis ; 7 : gousse ; 10 : arc-en-ciel.",
  },
  rules = "tapping",
  options = function(board)
    local aims = board:of_special()
    for _, kind in ipairs(board.kinds) do
      local alike = board:of_kind(kind)
      local above, before = alike:shift(1, 0), alike:shift(0, 1)
      -- A group's top left corners stand for it.
      aims = aims | ((alike & (alike:shift(-1, 0) | alike:shift(0, -1))) - above - before)
    end
    return aims
  end,
  effect = function(board, at)
    local group = group_at(board, at.row, at.col)
    if board:special_at(at.row, at.col) then
      board:clear(group)
    elseif #group < 2 then
      return false
    else
      board:clear(group | (group:beside() & board:of_tile("crate")))
      leave_gift(board, at, #group)
    end
  end,
  points = function(at)
    return at.taken * (at.taken + 1) // 2
  end,
}
