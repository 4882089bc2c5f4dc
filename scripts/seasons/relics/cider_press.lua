local describe = require "lib.describe"

---@param board potager.Board
---@return integer
local function cider(board)
  return 30 + 10 * (board:get("pressed") // 2)
end

potager.relic {
  id = "cider_press",
  name = { en = "Cider press", fr = "Pressoir" },
  about = describe(cider, {
    en = "Apple figures score %d more points. Every second one adds 10, for good.",
    fr = "Les figures de pommes valent %d points de plus. Une sur deux ajoute 10, pour toujours.",
  }),
  rules = "run",
  cost = { coins = 4 },
  with = { "pressed", "press_apples" },
  add = function(event, board)
    if event.sort == "figure" and event.kind == "P" then
      return cider(board)
    end
  end,
  sprite = [[
    s = #c3ccd9
    S = #78839a
    r = #e8394a
    R = #9c1f38
    y = #ffd84a
    l = #b5ec7a
    g = #6cc94a
    G = #2f8a45
    t = #e8bd85
    n = #c58f57
    N = #7a4f2e
    f = #ffb0b8

    SSSSSS
    ..ss..
    NggggN
    NNNNNN
    nNnNny
    N...Ny

    .SSSSSS.
    ...ss...
    .NNNNNN.
    .nggggn.
    .nGgGgn.
    .NNNNNN.
    .nNnnNny
    NN....Ny

    ..nnnnnsSnnnnn..
    ..N....sS....N..
    .......Ss.......
    .ttttttsSnnnnN..
    .tN....Ss...nN..
    .tN.NNNNNNN.nN..
    .tN.glgrfgl.nN..
    .tNgggGrRggGnN..
    .tNtNtNnNnNnnN..
    .tNssssSSSSSnN..
    .tNtNtNnNnNnnN..
    .tNtNtNnNnNnnN..
    ttttnnnnnnnnnnny
    NNNNNNNNNNNNNN.y
    .nN.........nN..
    .nN.........nN.y
  ]],
}

potager.counter { id = "pressed", rules = {}, lasts = "run" }

potager.on {
  id = "press_apples",
  rules = {},
  event = "fired",
  effect = function(board, match)
    if match.kind == "P" then
      board:add("pressed")
    end
  end,
}
