local boss = require "lib.boss"

boss.define {
  id = "snowman",
  name = { en = "Snowman", fr = "Bonhomme" },
  about = {
    en = "Clear items beside it. It throws frost, and nearby frost heals it.",
    fr = "Éliminez ses voisins. Il lance du givre, qui le soigne au contact.",
  },
  mark = "s",
  colour = "#cfeaff",
  emoji = "⛄",
  sprite = require "_sprites.snowman",
  intent = { en = "Throws frost", fr = "Va givrer" },
  cry = { en = "Snowballs!", fr = "Boules de neige !" },
  strike = function(board, body)
    local healed = #(body:beside() & board:of_tile("frost"))
    board:add("snowman_health", -math.min(healed, board:get("snowman_health")))
    boss.throw(board, body, body:grow(1), 3, "frost")
  end,
}
