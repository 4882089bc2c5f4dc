-- Each win offers a relic, which changes the rules for the rest of the game.

potager.ruleset { id = "drafting", name = { en = "Drafting", fr = "Cueillette" }, extends = "garden" }

potager.on {
  id = "offer_relics",
  rules = "drafting",
  event = "won",
  effect = function(board)
    board:offer(board:relics(), 2)
  end,
}

potager.relic { id = "elbow_relic", rules = "drafting", with = "elbow", name = { en = "Elbow", fr = "Coude" },
  about = { en = "Three in a corner make a figure.", fr = "Trois items en angle forment une figure." } }

potager.figure { id = "elbow", name = { en = "Elbow", fr = "Coude" }, priority = 1, shape = [[
  x x
  x .
]] }

potager.relic { id = "bumper_crop", rules = "drafting", times = 2, name = { en = "Bumper crop", fr = "Belle récolte" },
  about = { en = "Everything scores double.", fr = "Tout compte double." } }
