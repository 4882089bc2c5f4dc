//! The sounds that the game plays of its own accord. A script replaces one by declaring a sound with its id.

use std::sync::Arc;

use super::{Sound, SoundSource, Tune};

/// Declares each sound once: its id, its volume, the seconds of a step, and its lines of notes.
macro_rules! game_sounds {
    ($($name:ident $id:literal, $volume:literal, $step:literal, $lines:expr;)*) => {
        #[derive(Clone, Copy, Debug, PartialEq, Eq)]
        pub(crate) enum GameSound {
            $($name,)*
        }

        impl GameSound {
            pub(crate) const ALL: &[Self] = &[$(Self::$name,)*];

            pub(crate) fn id(self) -> &'static str {
                match self {
                    $(Self::$name => $id,)*
                }
            }

            fn written(self) -> (f32, f32, &'static [&'static str]) {
                match self {
                    $(Self::$name => ($volume, $step, &$lines),)*
                }
            }
        }
    };
}

game_sounds! {
    Swap "swap", 0.35, 0.05, ["pop G4 C5"];
    Refused "refused", 0.4, 0.09, ["marimba E3 C#3"];
    Match "match", 0.6, 0.04, ["marimba C5 G5", "pop C5"];
    Special "special", 0.75, 0.04, ["zap G5 . C6", "drum C3", "noise C6"];
    Bonus "bonus", 0.7, 0.045, ["bell G5 C6 E6 G6", "whoosh C4"];
    Redeal "redeal", 0.45, 0.045, ["pluck C5 G4 D5 A4 E5 C5 G5"];
    LowTime "low_time", 0.45, 0.1, ["chip A5"];
    Win "win", 0.8, 0.1, ["horn G4 C5 E5 G5 . E5 G5+C6", "pluck C3 . . G3 . . C3+G3+E4", "bell . . . . . . C6 E6 G6"];
    Loss "loss", 0.6, 0.22, ["horn G4 F4 Eb4 D4 C4", "pluck C3 . Ab2 G2 C2"];
    Start "start", 0.7, 0.16, ["horn A3 E4 A4", "bell A2 . A5"];
    Treasure "treasure", 0.8, 0.07, ["bell C5 E5 G5 C6 E6 G6 C7", "horn . . . . . . C5"];
    TimeUp "time_up", 0.75, 0.28, ["bell Bb3+B3 Bb3+B3 E3+E2"];
    Wall "wall", 0.8, 0.13, ["grind E2 D2 C2 B1 A1 E1"];
    Teleport "teleport", 0.7, 0.06, ["whoosh G3 D4 G4 D5"];
    GameOver "game_over", 0.7, 0.42, ["horn D4+D3 C#4 C4+C3 G3+G2"];
    Victory "victory", 0.85, 0.14, [
        "horn G4 G4 G4 C5+C3 . . E5+G3 . C5 E5 G5+G3 . . C6+C4",
        "bell . . . C6 . . E6 . . . G6 . . C7 E7 G7",
    ];
    Music "music", 0.6, 0.34, [
        "marimba E5 . G5 . A5 G5 E5 . | C5 . E5 . D5 C5 A4 . | A4 . C5 . D5 . C5 D5 | G5 . . E5 D5 . . . |
         E5 . G5 . C6 . A5 G5 | A5 . E5 . G5 E5 C5 . | D5 . F5 . E5 D5 A4 B4 | C5 . . . . . . . |
         . . A5 G5 A5 . C6 . | . . G5 E5 G5 . . . | . . F5 E5 F5 . A5 . | G5 . D5 . B4 . . . |
         . . A5 G5 A5 . C6 D6 | E6 . C6 . G5 . E5 . | F5 . D5 . G5 . B4 D5 | C5 . . . . . . .",
        "pluck C3 . G3 . E4 . G3 . | A2 . E3 . C4 . E3 . | F2 . C3 . A3 . C3 . | G2 . D3 . B3 . D3 . |
         C3 . G3 . E4 . G3 . | A2 . E3 . C4 . E3 . | D3 . A3 . G2 . D3 . | C3 . G3 . E4 D4 C4 G3 |
         F2 . C3 . A3 . C3 . | E3 . G3 . C4 . G3 . | D3 . A3 . F4 . A3 . | G2 . D3 . B3 . G3 . |
         F2 . C3 . A3 . C3 . | C3 . G3 . E4 . G3 . | D3 . A3 . G2 . D3 . | C3 . G3 . C4 . . .",
    ];
    MazeMusic "maze_music", 0.55, 0.6, [
        "pad D3+A3 . . . D3+F3 . . . | Bb2+F3 . . . A2+E3 . . . | D3+A3 . . . C3+G3 . . . | Bb2+G3 . . . A2+E3 . . . |
         G2+D3 . . . Bb2+F3 . . . | D3+A3 . . . F3+C4 . . . | G2+Bb3 . . . A2+E3 . . . | D3+A3 . . . A2+D3 . . .",
        "pluck . . D4 . F4 E4 . . | . . D4 . C#4 . . . | . . A4 . G4 E4 . . | . F4 . D4 E4 . . . |
         . . Bb4 . A4 F4 . . | . . D5 . C5 A4 . . | . G4 . F4 E4 . C#4 . | D4 . . . . . . .",
    ];
}

impl GameSound {
    pub(crate) fn with_id(id: &str) -> Option<Self> {
        Self::ALL.iter().copied().find(|sound| sound.id() == id)
    }

    pub(crate) fn sound(self) -> Sound {
        let (volume, step, lines) = self.written();
        let tune = Tune::parse(lines, step).expect("a test reads the game's own tunes");
        Sound { source: SoundSource::Notes(Arc::new(tune)), volume }
    }
}
