potager.sound { id = "big_group", step = 0.04, volume = 0.6, notes = { "pop C5 E5 G5 C6", "bell . . . E6" } }
potager.sound { id = "line_slides", step = 0.04, volume = 0.35, notes = "whoosh E4 A4" }
potager.sound { id = "loop_closes", step = 0.05, notes = { "bell C5 E5 G5 B5 D6 G6", "pad C4+G4" } }
