potager.sound { id = "acorn_lands", step = 0.06, notes = { "marimba G4 C5 E5", "drum C3", "bell . . . G6" } }
potager.sound { id = "prize_crop", step = 0.05, volume = 0.5, notes = "bell E6 G6 C7" }
potager.sound { id = "belt_moves", step = 0.05, volume = 0.25, notes = { "grind C2 D2", "pop . . G3" } }
potager.sound { id = "worm_caught", step = 0.04, volume = 0.6, notes = "pop C4 G4 E5 C6" }
potager.sound { id = "worm_warning", step = 0.12, volume = 0.45, notes = "chip F#5 C5 F#5 C5" }
potager.sound { id = "wind_turns", step = 0.09, volume = 0.5, notes = "whoosh C4 G4 E4" }
potager.sound { id = "boss_hurt", step = 0.04, volume = 0.6, notes = { "drum G2", "zap E4 C4" } }
potager.sound { id = "boss_strikes", step = 0.11, notes = { "horn C3 C3 F#3", "drum C2 . C2" } }
potager.sound { id = "boss_beaten", step = 0.07, notes = { "zap C6 G5 E5 C5 G4 C4", "noise . . . . . C4" } }
