potager.sound { id = "full_basket", step = 0.07, notes = { "horn C5 E5 G5 . C6", "bell . . . . C6 E6 G6" } }
potager.sound { id = "full_chain", step = 0.04, notes = "bell G5 A5 C6 D6 E6 G6 C7" }
potager.sound { id = "broken_chain", step = 0.1, volume = 0.45, notes = "pluck E4 C4 G3" }
potager.sound { id = "watering", step = 0.05, volume = 0.6, notes = "pop G5 E5 A5 E5 C6" }
