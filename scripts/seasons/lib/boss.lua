---@class seasons.Boss
---@field id string Of its counter. Its attack is `ID_attack`.
---@field name table<string, string>
---@field about table<string, string>
---@field cry table<string, string> What is said when it attacks.
---@field sprite string
---@field every integer The turns from one attack to the next.
---@field attack fun(board: potager.Board): potager.Cells Returns the cells that it strikes.

--- Registers a boss, whose gauge fills until it attacks.
---@param boss seasons.Boss
return function(boss)
  potager.counter {
    id = boss.id,
    name = boss.name,
    about = boss.about,
    rules = {},
    sprite = boss.sprite,
    colour = "#e8394a",
    goal = function()
      return boss.every
    end,
  }

  potager.after_turn {
    id = boss.id .. "_attack",
    rules = {},
    effect = function(board, turn)
      if not turn.bonus and board:add(boss.id, 1) == boss.every then
        board:set(boss.id, 0)
        board:say(boss.cry)
        board:sound("wall")
        board:fly(1, (board.cols + 1) // 2, boss.attack(board))
      end
    end,
  }
end
