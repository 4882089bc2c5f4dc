-- A chained item cannot be swapped and does not fall. A figure that takes it breaks the chain.
-- Walls need no script: the level lists them.

potager.tile {
  id = "lock",
  name = { en = "Chain", fr = "Chaîne" },
  about = { en = "Make a figure with its item.", fr = "Formez une figure avec son item." },
  rules = {},
  mark = "%",
  colour = "#c9ced6",
  layer = "over",
  holds = true,
  sprite = [[
    k = #20242c

    767........767
    6k65k....k56k6
    7656k....k6567
    .56k66kk66k65.
    .kk6k5665k6kk.
    ...66k66k66...
    ...k66kk66k...
    ...k66kk66k...
    ...66k66k66...
    .kk6k5665k6kk.
    .56k66kk66k65.
    7656k....k6567
    6k65k....k56k6
    767........767
  ]],
}
