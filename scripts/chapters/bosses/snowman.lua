local boss = require "lib.boss"

boss.define {
  id = "snowman",
  name = { en = "Snowman", fr = "Bonhomme" },
  about = {
    en = "Each item taken beside it hurts it. It throws frost, and heals while any lies beside it.",
    fr = "Chaque item récolté à son contact le touche. Il lance du givre, et celui qui le borde le soigne.",
  },
  mark = "s",
  colour = "#cfeaff",
  emoji = "⛄",
  sprite = require "_sprites.snowman",
  cry = { en = "Snowballs!", fr = "Boules de neige !" },
  strike = function(board, body)
    local healed = #(body:beside() & board:of_tile("frost"))
    board:add("snowman_health", -math.min(healed, board:get("snowman_health")))
    boss.throw(board, body, body:grow(1), 3, "frost")
  end,
}
