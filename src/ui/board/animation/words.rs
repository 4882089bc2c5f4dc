//! What is written over a board in motion: points, cheers, and what scripts ask to show.

use std::cmp::Reverse;

use super::blast::source;
use crate::match3::{Cue, Pos, Wave};
use crate::ui::ViewContext;
use crate::ui::board::{Effect, EffectShape, Extent};

/// How many of a wave's firings show their points.
const MOST_POINTS: usize = 5;
const MOST_FLIGHTS: usize = 32;
/// What is said from which wave on.
const CHEERS: [(u32, &str); 4] = [(3, "board.nice"), (4, "board.great"), (5, "board.superb"), (7, "board.wow")];

/// How much has passed of the time that is left once what flies is about to land.
pub(super) fn since_impact(share: f32) -> Option<f32> {
    const IMPACT: f32 = 0.45;
    (share >= IMPACT).then_some((share - IMPACT) / (1.0 - IMPACT))
}

/// There is room for one text across the board only, the last.
pub(super) fn of_scripts<'a>(cues: impl Iterator<Item = &'a Cue>, share: f32, cx: &ViewContext) -> Vec<Effect> {
    let mut effects = Vec::new();
    let mut shouts = Vec::new();
    let mut said = None;
    for cue in cues {
        match cue {
            Cue::Say(text) => said = Some(text.get(cx.lang).to_owned()),
            Cue::Fly(from, cells) => {
                let flights = cells.iter().take(MOST_FLIGHTS - effects.len());
                effects.extend(flights.map(|&to| Effect::new(EffectShape::Flight(to), *from, share)));
            }
            Cue::Shout(text, cells) => {
                if let Some((extent, share)) = Extent::around(cells).zip(since_impact(share)) {
                    let shape = EffectShape::Shout(text.get(cx.lang).to_owned(), extent.last());
                    shouts.push(Effect::new(shape, extent.first, share));
                }
            }
            Cue::Sound(_) | Cue::React(..) => {}
        }
    }
    effects.extend(shouts.into_iter().take(MOST_POINTS));
    if let Some(text) = said {
        effects.push(Effect::new(EffectShape::Cheer(text), Pos::default(), share));
    }
    effects
}

/// What is said of a cascade that has come to this wave.
pub(super) fn cheer(wave: &Wave) -> Option<&'static str> {
    CHEERS.iter().rfind(|&&(from, _)| wave.number >= from).map(|&(_, key)| key)
}

/// The points of the firings that earned most, each rising from its own cells.
pub(super) fn points(wave: &Wave, share: f32) -> Vec<Effect> {
    let mut firings: Vec<_> = wave.firings.iter().filter(|firing| firing.points > 0).collect();
    firings.sort_by_key(|firing| Reverse(firing.points));
    let mut effects: Vec<Effect> = Vec::new();
    for firing in firings.into_iter().take(MOST_POINTS) {
        let cells = source(wave, firing);
        let at = cells.get(cells.len() / 2).or(wave.taken_by(firing).first()).copied().unwrap_or(firing.at);
        let shape = EffectShape::Text(format!("+{}", firing.points));
        if effects.iter().all(|other| other.at != at) {
            effects.push(Effect { kind: firing.kind, ..Effect::new(shape, at, share) });
        }
    }
    effects
}
