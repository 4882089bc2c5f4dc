potager.ruleset {
  id = "endless",
  name = { en = "Endless", fr = "Sans fin" },
  about = {
    en = "Garden's special items, on one board that never ends. Fill the basket to keep playing.",
    fr = "Les items spéciaux du Jardin, dans une partie sans fin. Remplissez le panier pour continuer à jouer.",
  },
  extends = "garden",
  with = "bomb",
  scale = 10,
}
