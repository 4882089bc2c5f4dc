-- A boss is a tile of 2×2 cells, hurt by each item taken beside it, which strikes every third move.
-- A level draws the mole as `m m` over `m m`, names `mole` in its `with`, and gives its health as
-- `contract.counters.mole_health`.

local boss = { MOVES_BETWEEN_STRIKES = 3 }

--- The cells with no tile and no special: a strike there destroys nothing that the player has made.
---@param board potager.Board
---@return potager.Cells
function boss.bare(board)
  return board:all() - board:of_tile() - board:of_special()
end

--- Shows something flying from a boss to those cells.
---@param board potager.Board
---@param body potager.Cells
---@param targets potager.Cells
function boss.aim(board, body, targets)
  local row, col = body:each()()
  board:fly(row, col, targets)
end

--- Throws a tile on some of those cells.
---@param board potager.Board
---@param body potager.Cells
---@param among potager.Cells
---@param count integer
---@param tile string
function boss.throw(board, body, among, count, tile)
  local targets = board:pick(among & boss.bare(board), count)
  boss.aim(board, body, targets)
  for row, col in targets:each() do
    board:lay(row, col, tile)
  end
end

--- Moves a boss to a bare square away from where it is, if there is one.
---@param board potager.Board
---@param body potager.Cells
---@param id string
function boss.move(board, body, id)
  local bare = boss.bare(board) - body:grow(1) - board:row(1) - board:row(board.rows)
  local corners = bare & bare:shift(0, -1) & bare:shift(-1, 0) & bare:shift(-1, -1)
  for row, col in board:pick(corners, 1):each() do
    boss.aim(board, body, board:cell(row, col))
    board:unlay(body, id)
    board:lay(row, col, id)
  end
end

---@class chapters.Boss
---@field id string
---@field name potager.Text
---@field about potager.Text
---@field mark string
---@field colour string
---@field emoji string
---@field sprite string
---@field intent potager.Text What it will do next, in a few words.
---@field cry? potager.Text Shown when it strikes.
---@field strike fun(board: potager.Board, body: potager.Cells)
---@field weakness? fun(board: potager.Board): potager.Cells Where else it can be hurt.
---@field harm? fun(board: potager.Board, row: integer, col: integer): integer For an item taken there, or beside it.

---@param definition chapters.Boss
function boss.define(definition)
  local health = definition.id .. "_health"

  ---@param board potager.Board
  ---@return potager.Cells
  local function exposed(board)
    local beside = board:of_tile(definition.id):beside() - board:of_tile(definition.id)
    return definition.weakness and beside | definition.weakness(board) or beside
  end

  potager.tile {
    id = definition.id,
    name = definition.name,
    about = definition.about,
    rules = {},
    with = { health, "hurt_" .. definition.id, "temper" },
    mark = definition.mark,
    colour = definition.colour,
    emoji = definition.emoji,
    sprite = definition.sprite,
    size = { 2, 2 },
    blocks = true,
    hit_by = {},
    timer = "temper",
    intent = definition.intent,
  }

  potager.counter {
    id = health,
    name = definition.name,
    rules = {},
    colour = definition.colour,
    sprite = definition.sprite,
    countdown = true,
    cells = exposed,
  }

  potager.on {
    id = "hurt_" .. definition.id,
    rules = {},
    event = "taken",
    effect = function(board)
      local body = board:of_tile(definition.id)
      if #body == 0 then
        return
      end
      local damage = 0
      for row, col in (board:taken() & exposed(board)):each() do
        local harm = definition.harm and definition.harm(board, row, col) or 1
        board:add(health, harm)
        board:fly(row, col, board:cell(body:each()()))
        board:sound("boss_hurt")
        damage = damage + harm
      end
      if damage > 0 then
        board:add_score(5 * damage)
        board:show("flinch", body)
        board:say("-" .. damage, body)
      end
    end,
  }

  potager.after_turn {
    id = definition.id .. "_acts",
    tile = definition.id,
    effect = function(board, turn)
      local body = board:of_tile(definition.id)
      if board:needed(health) == 0 then
        board:set("temper", 0)
        board:show("defeat", body)
        board:say { en = "Beaten!", fr = "Boss vaincu !" }
        board:sound("boss_beaten")
        board:unlay(body, definition.id)
      elseif not turn.bonus and board:add("temper") == boss.MOVES_BETWEEN_STRIKES then
        board:set("temper", 0)
        if definition.cry then
          board:say(definition.cry)
        end
        board:sound("boss_strikes")
        definition.strike(board, body)
      end
    end,
  }
end

return boss
