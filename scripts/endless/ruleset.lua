potager.ruleset {
  id = "endless",
  name = { en = "Endless", fr = "Sans fin" },
  about = {
    en = "Garden's specials on one board that never ends. Fill the basket to play on.",
    fr = "Les pouvoirs du Jardin sur un plateau sans fin. Remplissez le panier pour continuer.",
  },
  extends = "garden",
  with = "bomb",
}
