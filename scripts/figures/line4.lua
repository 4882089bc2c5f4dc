potager.figure {
  id = "line4",
  name = { en = "Line of four", fr = "Ligne de quatre" },
  about = {
    en = "Four identical items in a row or a column.",
    fr = "Quatre items identiques en ligne ou en colonne.",
  },
  rules = { "farm", "ece" },
  priority = 10,
  line = 4,
}
