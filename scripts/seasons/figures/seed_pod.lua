potager.relic {
  id = "seed_pod",
  name = { en = "Pea frame", fr = "Rame de pois" },
  about = {
    en = "An L or a T of five leaves a pod, which bursts twice. 250 points.",
    fr = "Un L ou un T de cinq items crée une gousse, qui éclate deux fois. 250 points.",
  },
  rules = "run",
  cost = { coins = 3 },
  with = "garden_corner",
}
