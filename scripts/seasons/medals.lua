-- A medal raises a figure's worth for the rest of the run. It takes no slot, and can be bought again.

local picture = require "_sprites.medal"

--- By a figure's id: the counter that holds what medals add to it. All other figures share "shape_worth".
local WORTH = { line3 = "three_worth", garden_four = "four_worth", garden_five = "five_worth" }

---@type seasons.Medal[]
local medals = {}

potager.adjust {
  id = "add_medals",
  name = { en = "Medals", fr = "Médailles" },
  about = function(board)
    local english = {}
    local french = {}
    for _, medal in ipairs(medals) do
      local points = board:get(medal.counter)
      if points > 0 then
        table.insert(english, ("%s +%d."):format(medal.figure.en, points))
        table.insert(french, ("%s +%d."):format(medal.figure.fr, points))
      end
    end
    return { en = table.concat(english, " "), fr = table.concat(french, " ") }
  end,
  rules = "run",
  add = function(event, board)
    if event.sort == "figure" then
      return board:get(WORTH[event.id] or "shape_worth")
    end
  end,
}

---@class seasons.Medal
---@field id string
---@field name potager.Text
---@field figure table<string, string> What it raises, as the subject of a sentence.
---@field counter string
---@field points integer
---@field colours string
---@field when? fun(board: potager.Board): boolean

---@param medal seasons.Medal
local function define(medal)
  table.insert(medals, medal)

  potager.relic {
    id = medal.id,
    name = medal.name,
    about = function(board)
      local now = board:get(medal.counter)
      return {
        en = ("%s score +%d, for good (now +%d). It takes no slot."):format(medal.figure.en, medal.points, now),
        fr = ("%s : +%d pour toujours (ici +%d), sans prendre de place."):format(medal.figure.fr, medal.points, now),
      }
    end,
    rules = "run",
    cost = { coins = 4 },
    kept = false,
    weight = 20,
    when = medal.when,
    sprite = medal.colours .. picture,
  }

  potager.counter { id = medal.counter, rules = "run", lasts = "run" }

  potager.on {
    id = "award_" .. medal.id,
    rules = "run",
    event = "picked",
    of = medal.id,
    effect = function(board)
      board:add(medal.counter, medal.points)
      board:add("medals")
    end,
  }
end

define {
  id = "bronze_medal",
  name = { en = "Bronze medal", fr = "Médaille de bronze" },
  figure = { en = "Lines of three", fr = "Lignes de trois" },
  counter = "three_worth",
  points = 25,
  colours = "x = #6cc94a\nX = #2f8a45\nm = #e0925a\nM = #9a5a2e\n",
  when = function(board)
    return not board:has("shears")
  end,
}

define {
  id = "silver_medal",
  name = { en = "Silver medal", fr = "Médaille d'argent" },
  figure = { en = "Lines of four", fr = "Lignes de quatre" },
  counter = "four_worth",
  points = 150,
  colours = "x = #6cc4ff\nX = #2f72c9\nm = #c3ccd9\nM = #78839a\n",
}

define {
  id = "gold_medal",
  name = { en = "Gold medal", fr = "Médaille d'or" },
  figure = { en = "Lines of five", fr = "Lignes de cinq" },
  counter = "five_worth",
  points = 800,
  colours = "x = #e8394a\nX = #9c1f38\nm = #ffd84a\nM = #d9a21f\n",
}

define {
  id = "show_medal",
  name = { en = "Show medal", fr = "Prix du jury" },
  figure = { en = "Figures from the shop", fr = "Figures achetées" },
  counter = "shape_worth",
  points = 40,
  colours = "x = #c98cf0\nX = #7d4bb3\nm = #ffb0b8\nM = #e07a90\n",
  when = function(board)
    return board:get("shapes_made") > 0
  end,
}

potager.on {
  id = "count_shapes",
  rules = "run",
  event = "fired",
  effect = function(board, match)
    if not WORTH[match.id] then
      board:add("shapes_made")
    end
  end,
}
