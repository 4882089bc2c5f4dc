-- The sounds of the built-in figures, specials, combos, tiles and bonuses.

local function sound(id, volume, step, notes)
  potager.sound { id = id, volume = volume, step = step, notes = notes }
end

sound("sweep_across", 0.7, 0.03, { "zap C5 E5 G5 C6", "whoosh G5" })
sound("sweep_down", 0.7, 0.03, { "zap C6 G5 E5 C5", "whoosh C5" })
sound("blast", 0.85, 0.04, { "drum C2 G1", "noise C5 C4" })
sound("great_blast", 0.95, 0.08, { "drum C2 G1 C1", "noise C6 C5 C4", "grind . C2" })
sound("shimmer", 0.7, 0.035, "bell C5 D5 E5 G5 A5 C6 D6 E6 G6")
sound("twinkle", 0.65, 0.06, "bell G6 E6 C7")
sound("rare_figure", 0.8, 0.07, { "horn G4 C5 E5 G5 . E5 G5", "bell . . . G6 . E6 C7" })
sound("wings", 0.5, 0.12, "buzz G3 C4")
sound("ice", 0.4, 0.025, { "noise B8 . B8", "chip E7 B7" })
sound("wood", 0.55, 0.035, { "pop G3 D3", "noise C5" })
sound("leaves", 0.35, 0.05, "noise C7 G6")
