-- A duel: the crow makes a swap after each of yours. Figures do harm, and your apples give mana for two spells.

local LIFE = 60

potager.ruleset { id = "duel", name = "Duel", extends = "garden" }
potager.counter { id = "crow_life", name = { en = "Crow", fr = "Corbeau" }, rules = "duel", countdown = true }
potager.counter { id = "wounds", name = { en = "Your life", fr = "Votre vie" }, rules = "duel", countdown = true,
  colour = "#e8394a", goal = function() return LIFE end }
potager.counter { id = "mana", name = "Mana", rules = "duel" }

potager.adjust { id = "not_yours", rules = "duel", times = function(_, board) return board.swapped_by and 0 end }

potager.on { id = "strike", rules = "duel", event = "fired", effect = function(board, match)
  if board.swapped_by ~= "crow" then
    board:add(match.kind == "P" and "mana" or "crow_life", match.size)
  elseif board:add("wounds", match.size) >= LIFE then
    board:lose { en = "The crow wins.", fr = "Le corbeau l'emporte." }
  end
end }

potager.on { id = "crow", rules = "duel", event = "settled", effect = function(board, turn)
  local best = board:swaps()[1]
  if best and not turn.bonus and board:needed("crow_life") > 0 then
    board:swap(best.from.row, best.from.col, best.to.row, best.to.col)
  end
end }

potager.bonus { id = "thorn", name = { en = "Thorn", fr = "Épine" }, rules = "duel", key = "T", asks = "nothing",
  about = { en = "Does 10 harm to the crow.", fr = "Inflige 10 dégâts au corbeau." },
  stock = false, cost = { mana = 4 }, effect = function(board) board:add("crow_life", 10) end }

potager.bonus { id = "balm", name = { en = "Balm", fr = "Baume" }, rules = "duel", key = "L", asks = "nothing",
  about = { en = "Gives you 12 life back.", fr = "Vous rend 12 points de vie." },
  stock = false, cost = { mana = 3 }, effect = function(board)
    if board:get("wounds") == 0 then
      return false, { en = "You are not hurt.", fr = "Vous êtes indemne." }
    end
    board:set("wounds", math.max(0, board:get("wounds") - 12))
  end }
