//! What a level sounds like: each step of a turn as it is shown, the last seconds, and the end.

use std::collections::VecDeque;

use super::words::whole_seconds;
use crate::match3::{Cue, Detail, EventKind, EventLog, Firing, Game, Outcome, RuleId, Rules, Status, Target, Wave};
use crate::script::SoundBank;
use crate::sound::GameSound;
use crate::ui::Context;

/// The semitones by which each wave of a cascade is higher than the first. The scale is the music's.
const RISE: [u8; 9] = [0, 2, 4, 7, 9, 12, 14, 16, 19];
const MOST_IN_A_STEP: usize = 4;
const LOW_SECONDS: u64 = 10;

/// A sound's id, and the semitones to raise it by.
type PitchedSound = (String, u8);

#[derive(Default)]
pub(super) struct LevelSounds {
    /// The steps that are yet to be shown, by their number in the turn.
    steps: VecDeque<(usize, Vec<PitchedSound>)>,
    seconds_left: Option<u64>,
    has_begun: bool,
    has_ended: bool,
}

impl LevelSounds {
    pub(super) fn of_turn(&mut self, log: &EventLog, before: &Status, rules: &Rules, cx: &Context) {
        let bank = &cx.content.rulebook.sounds;
        let mut counts = counters(before);
        self.steps.clear();
        for number in 0..=log.events.len() {
            let cues = log.cues.iter().filter(|(event, _)| *event == number);
            let asked = cues.filter_map(|(_, cue)| if let Cue::Sound(id) = cue { Some((id.clone(), 0)) } else { None });
            let usual = match log.events.get(number).map(|event| &event.kind) {
                Some(EventKind::Swapped(_)) => vec![plain(GameSound::Swap)],
                Some(EventKind::Redealt(_)) => vec![plain(GameSound::Redeal)],
                Some(EventKind::Wave(wave, after)) => {
                    let earlier = counts;
                    counts = counters(after);
                    let mut sounds = Vec::new();
                    for (&(counter, now), (_, before)) in counts.iter().zip(earlier) {
                        if now > before
                            && let Some(id) = bank.of(&rules[counter].id)
                        {
                            sounds.push((id.into(), 0));
                        }
                    }
                    sounds.extend(of_wave(wave, rules, bank));
                    sounds
                }
                Some(EventKind::Dealt) | None => Vec::new(),
            };
            let mut sounds = Vec::new();
            for sound in asked.chain(usual) {
                if sounds.len() < MOST_IN_A_STEP && !sounds.contains(&sound) {
                    sounds.push(sound);
                }
            }
            if !sounds.is_empty() {
                self.steps.push_back((number, sounds));
            }
        }
    }

    pub(super) fn pick(&mut self, relic: &str, cx: &Context) {
        let id = cx.content.rulebook.sounds.of(relic).unwrap_or(GameSound::Bonus.id());
        self.steps = [(0, vec![(id.into(), 0)])].into();
    }

    pub(super) fn refuse(&mut self) {
        self.steps = [(0, vec![plain(GameSound::Refused)])].into();
    }

    /// Plays what has come due. `shown` is how many steps of the turn have been seen, while it is being shown.
    /// Of steps that pass at once, as when a turn is skipped, only the last is heard.
    pub(super) fn play(&mut self, shown: Option<usize>, game: &Game, rules: &Rules, cx: &mut Context) {
        if !self.has_begun {
            self.has_begun = true;
            let music = cx.content.rulebook.sounds.of(&rules.ruleset.id).map(String::from);
            cx.play_music(music.as_deref().unwrap_or(GameSound::Music.id()));
        }
        let due = self.steps.iter().take_while(|&&(number, _)| shown.is_none_or(|shown| number < shown)).count();
        if let Some((_, sounds)) = self.steps.drain(..due).next_back() {
            for (id, semitones) in sounds {
                cx.play_raised(&id, semitones);
            }
        }
        let left = game.status().time_left.map(whole_seconds);
        if left < self.seconds_left && matches!(left, Some(1..=LOW_SECONDS)) {
            cx.play(GameSound::LowTime);
        }
        self.seconds_left = left;
        // The end is heard only once the last turn has been shown.
        let outcome = if shown.is_none() { game.outcome() } else { None };
        if !self.has_ended
            && let Some(outcome) = outcome
        {
            cx.play(if outcome == Outcome::Won { GameSound::Win } else { GameSound::Loss });
        }
        self.has_ended = outcome.is_some();
    }
}

fn plain(sound: GameSound) -> PitchedSound {
    (sound.id().into(), 0)
}

/// The value of each counter that is shown.
fn counters(status: &Status) -> Vec<(RuleId, i64)> {
    let asked = status.goals.iter().filter_map(|goal| match goal.target {
        Target::Counter(counter) => Some((counter, goal.done as i64)),
        _ => None,
    });
    asked.chain(status.gauges.iter().map(|gauge| (gauge.counter, gauge.value))).collect()
}

/// The rarer come first, since only a few are played.
fn of_wave(wave: &Wave, rules: &Rules, bank: &SoundBank) -> Vec<PitchedSound> {
    let rise = RISE[(wave.number.saturating_sub(1) as usize).min(RISE.len() - 1)];
    let of_firing = |firing: &Firing| {
        let of_rule = bank.of(&rules[firing.rule].id);
        let (id, semitones) = match firing.detail {
            Detail::Match { .. } => {
                let of_kind = firing.kind.and_then(|kind| bank.of(&kind.to_string()));
                (of_rule.or(of_kind).unwrap_or(GameSound::Match.id()), rise)
            }
            Detail::Move(_) | Detail::Direction(_) | Detail::Fire if !wave.taken_by(firing).is_empty() => {
                (of_rule.unwrap_or(GameSound::Match.id()), rise)
            }
            Detail::Move(_) | Detail::Direction(_) => (of_rule.unwrap_or(GameSound::Swap.id()), 0),
            Detail::Special | Detail::Combo { .. } => (of_rule.unwrap_or(GameSound::Special.id()), 0),
            Detail::Bonus { .. } => (of_rule.unwrap_or(GameSound::Bonus.id()), 0),
            _ => (of_rule?, 0),
        };
        Some((id.to_owned(), semitones))
    };
    let mut firings = Vec::from_iter(&wave.firings);
    firings.sort_by_key(|firing| matches!(firing.detail, Detail::Match { .. }));
    firings.into_iter().filter_map(of_firing).collect()
}
