-- The built-in sounds and music. A mod replaces one by declaring a sound with its id.

local function sound(id, volume, step, notes)
  potager.sound { id = id, volume = volume, step = step, notes = notes }
end

-- What the screens play of their own accord.
sound("swap", 0.35, 0.05, "pop G4 C5")
sound("refused", 0.4, 0.09, "marimba E3 C#3")
sound("match", 0.6, 0.04, { "marimba C5 G5", "pop C5" })
sound("special", 0.75, 0.04, { "zap G5 . C6", "drum C3", "noise C6" })
sound("bonus", 0.7, 0.045, { "bell G5 C6 E6 G6", "whoosh C4" })
sound("redeal", 0.45, 0.045, "pluck C5 G4 D5 A4 E5 C5 G5")
sound("low_time", 0.45, 0.1, "chip A5")
sound("win", 0.8, 0.1, { "horn G4 C5 E5 G5 . E5 G5+C6", "pluck C3 . . G3 . . C3+G3+E4", "bell . . . . . . C6 E6 G6" })
sound("loss", 0.6, 0.22, { "horn G4 F4 Eb4 D4 C4", "pluck C3 . Ab2 G2 C2" })
sound("start", 0.7, 0.16, { "horn A3 E4 A4", "bell A2 . A5" })
sound("treasure", 0.8, 0.07, { "bell C5 E5 G5 C6 E6 G6 C7", "horn . . . . . . C5" })
sound("time_up", 0.75, 0.28, "bell Bb3+B3 Bb3+B3 E3+E2")
sound("wall", 0.8, 0.13, "grind E2 D2 C2 B1 A1 E1")
sound("teleport", 0.7, 0.06, "whoosh G3 D4 G4 D5")
sound("game_over", 0.7, 0.42, "horn D4+D3 C#4 C4+C3 G3+G2")
sound("victory", 0.85, 0.14, {
  "horn G4 G4 G4 C5+C3 . . E5+G3 . C5 E5 G5+G3 . . C6+C4",
  "bell . . . C6 . . E6 . . . G6 . . C7 E7 G7",
})
sound("music", 0.6, 0.34, {
  [[
    marimba E5 . G5 . A5 G5 E5 . | C5 . E5 . D5 C5 A4 . | A4 . C5 . D5 . C5 D5 | G5 . . E5 D5 . . . |
    E5 . G5 . C6 . A5 G5 | A5 . E5 . G5 E5 C5 . | D5 . F5 . E5 D5 A4 B4 | C5 . . . . . . . |
    . . A5 G5 A5 . C6 . | . . G5 E5 G5 . . . | . . F5 E5 F5 . A5 . | G5 . D5 . B4 . . . |
    . . A5 G5 A5 . C6 D6 | E6 . C6 . G5 . E5 . | F5 . D5 . G5 . B4 D5 | C5 . . . . . . .
  ]],
  [[
    pluck C3 . G3 . E4 . G3 . | A2 . E3 . C4 . E3 . | F2 . C3 . A3 . C3 . | G2 . D3 . B3 . D3 . |
    C3 . G3 . E4 . G3 . | A2 . E3 . C4 . E3 . | D3 . A3 . G2 . D3 . | C3 . G3 . E4 D4 C4 G3 |
    F2 . C3 . A3 . C3 . | E3 . G3 . C4 . G3 . | D3 . A3 . F4 . A3 . | G2 . D3 . B3 . G3 . |
    F2 . C3 . A3 . C3 . | C3 . G3 . E4 . G3 . | D3 . A3 . G2 . D3 . | C3 . G3 . C4 . . .
  ]],
})
sound("maze_music", 0.55, 0.6, {
  [[
    pad D3+A3 . . . D3+F3 . . . | Bb2+F3 . . . A2+E3 . . . | D3+A3 . . . C3+G3 . . . | Bb2+G3 . . . A2+E3 . . . |
    G2+D3 . . . Bb2+F3 . . . | D3+A3 . . . F3+C4 . . . | G2+Bb3 . . . A2+E3 . . . | D3+A3 . . . A2+D3 . . .
  ]],
  [[
    pluck . . D4 . F4 E4 . . | . . D4 . C#4 . . . | . . A4 . G4 E4 . . | . F4 . D4 E4 . . . |
    . . Bb4 . A4 F4 . . | . . D5 . C5 A4 . . | . G4 . F4 E4 . C#4 . | D4 . . . . . . .
  ]],
})

-- What figures, specials, combos, tiles and bonuses name as their `sound`.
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
