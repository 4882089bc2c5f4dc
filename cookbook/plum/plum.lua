-- A new kind, whose picture comes from a paint program. Its colour and its emoji serve where pictures cannot.

potager.kind {
  id = "Q",
  name = { en = "plum", fr = "prune" },
  colour = "#5b55d6",
  emoji = "🫐",
  sprite = "plum.png",
}
