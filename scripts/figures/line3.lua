potager.figure {
  id = "line3",
  name = { en = "Line of three", fr = "Ligne de trois" },
  about = {
    en = "Three identical items in a row or a column.",
    fr = "Trois items identiques en ligne ou en colonne.",
  },
  rules = { "farm", "ece" },
  priority = 0,
  line = 3,
}
