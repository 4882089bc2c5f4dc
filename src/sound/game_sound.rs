//! The moments at which the screens play a sound of their own accord. The tunes are in `scripts/sounds.lua`.

/// Names each moment once, with the id of the sound that it asks for.
macro_rules! game_sounds {
    ($($name:ident $id:literal,)*) => {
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
        }
    };
}

game_sounds! {
    Swap "swap",
    Refused "refused",
    Match "match",
    Special "special",
    Bonus "bonus",
    Redeal "redeal",
    LowTime "low_time",
    Win "win",
    Loss "loss",
    Start "start",
    Treasure "treasure",
    TimeUp "time_up",
    Wall "wall",
    Teleport "teleport",
    GameOver "game_over",
    Victory "victory",
    Music "music",
    MazeMusic "maze_music",
}

impl GameSound {
    pub(crate) fn with_id(id: &str) -> Option<Self> {
        Self::ALL.iter().copied().find(|sound| sound.id() == id)
    }
}
