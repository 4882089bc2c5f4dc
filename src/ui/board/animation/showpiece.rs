//! A rare figure, for which the cascade stops: it stands alone in the light, and is then named across the board.

use crate::base::Text;
use crate::match3::{Cells, Event, EventKind, Kind, Pos, RuleId, Rules};
use crate::ui::ViewContext;
use crate::ui::board::{BoardScene, Effect, EffectShape};

pub(super) struct Showpiece {
    /// The number of its wave among the turn's events.
    pub event: usize,
    figure: RuleId,
    name: Text,
    pub at: Pos,
    kind: Option<Kind>,
    figure_cells: Cells,
    taken: Cells,
}

impl Showpiece {
    /// In seconds.
    pub(super) const LENGTH: f32 = 1.6;
    /// The share of that in which nothing hides the figure.
    const BARE: f32 = 0.45;

    /// The first match of each rare figure in a turn, and one a wave at most: a second would only slow the turn.
    pub(super) fn all_in(events: &[Event], rules: &Rules) -> Vec<Self> {
        let mut showpieces = Vec::<Self>::new();
        for (event, Event { kind, .. }) in events.iter().enumerate() {
            let EventKind::Wave(wave, _) = kind else { continue };
            let is_new = |figure: RuleId| showpieces.iter().all(|shown| shown.figure != figure);
            let mut firings = wave.firings.iter().filter(|firing| !wave.own_cells(firing).is_empty());
            if let Some(firing) = firings.find(|firing| rules[firing.rule].is_rare() && is_new(firing.rule)) {
                showpieces.push(Self {
                    event,
                    figure: firing.rule,
                    name: rules[firing.rule].name.clone(),
                    at: firing.at,
                    kind: firing.kind,
                    figure_cells: wave.own_cells(firing).iter().copied().collect(),
                    taken: wave.taken_by(firing).iter().copied().collect(),
                });
            }
        }
        showpieces
    }

    pub(super) fn show(&self, scene: &mut BoardScene, share: f32, cx: &ViewContext) {
        scene.figures = self.figure_cells.clone();
        if share < Self::BARE {
            scene.blasts = self.figure_cells.clone();
            let ring = Effect::new(EffectShape::Shock(6.0), self.at, (2.0 * share / Self::BARE).fract());
            scene.effects.push(Effect { kind: self.kind, ..ring });
            return;
        }
        let share = (share - Self::BARE) / (1.0 - Self::BARE);
        let words = t!(cx, "board.rare", name = self.name.get(cx.lang).to_uppercase());
        scene.blasts = self.taken.clone();
        scene.effects.push(Effect::new(EffectShape::Confetti, self.at, share));
        scene.effects.push(Effect::new(EffectShape::Cheer(words), self.at, share));
    }
}
