//! What the engine reports, in the player's language.

use std::cmp::Reverse;
use std::time::Duration;

use ratatui::text::{Line, Span};
use unicode_width::UnicodeWidthStr;

use crate::base::Lang;
use crate::match3::{
    EventKind, EventLog, Game, LedgerLine, Level, Outcome, Redeal, Refusal, Rule, RuleId, Rules, Target, Wave,
};
use crate::ui::ViewContext;
use crate::ui::catalogue::say;
use crate::ui::looks::{kind_look, mark_look, name_of};
use crate::ui::theme::{ColourRole, Look};

pub(crate) fn refusal(refusal: &Refusal, cx: &ViewContext) -> String {
    let key = match refusal {
        Refusal::ByScript(reason) => return reason.get(cx.lang).to_owned(),
        Refusal::CannotPay(shortage) => {
            let name = shortage.name.get(cx.lang);
            return t!(cx, "level.cannot_pay", name = name, price = shortage.price, held = shortage.held);
        }
        Refusal::LevelOver => "level.is_over",
        Refusal::OffTheBoard => "level.off_the_board",
        Refusal::NotNeighbours => "level.not_neighbours",
        Refusal::Hole => "level.hole",
        Refusal::Blocked => "level.blocked",
        Refusal::Empty => "level.empty",
        Refusal::Held => "level.held",
        Refusal::Wall => "level.wall",
        Refusal::NotAllowed => "level.not_allowed",
        Refusal::Identical => "level.identical",
        Refusal::NoMatch => "level.no_match",
        Refusal::NoSuchBonus => "level.no_such_bonus",
        Refusal::OutOfStock => "level.out_of_stock",
        Refusal::WrongChoice => "level.wrong_choice",
        Refusal::Declined => "level.declined",
        Refusal::NoSwaps => "level.no_swaps",
        Refusal::BrokenChain => "level.broken_chain",
        Refusal::NotOffered | Refusal::NoShop | Refusal::NotOwned => "level.not_offered",
        Refusal::NoSlot => "level.no_slot",
        Refusal::NoFigureSlot => "level.no_figure_slot",
        Refusal::NoReroll => "level.no_reroll",
        Refusal::MustPick => "level.pick_a_relic",
    };
    t!(cx, key)
}

/// One line, for a terminal of 80 columns: a few words, and as much of a summary as fits after them.
fn headline<'a>(
    lead: Span<'static>,
    waves: impl IntoIterator<Item = &'a Wave>,
    rules: &Rules,
    cx: &ViewContext,
) -> Line<'static> {
    let summary = summary(80_usize.saturating_sub(lead.width()), waves, rules, cx);
    Line::from(vec![lead, summary.into()])
}

/// What fired, the rare and then the best first: `Ell +12, Line of three ×2 +6`. What does not fit the width is added
/// up at the end.
pub(super) fn summary<'a>(
    width: usize,
    waves: impl IntoIterator<Item = &'a Wave>,
    rules: &Rules,
    cx: &ViewContext,
) -> String {
    // For each rule: how often it fired, and all that it earned.
    let mut totals: Vec<(RuleId, u32, i64)> = Vec::new();
    let mut add = |rule: RuleId, count: u32, points: i64| match totals.iter_mut().find(|total| total.0 == rule) {
        Some(total) => *total = (rule, total.1 + count, total.2.saturating_add(points)),
        None => totals.push((rule, count, points)),
    };
    for wave in waves {
        for firing in wave.firings.iter().filter(|firing| !rules[firing.rule].is_hidden) {
            add(firing.rule, 1, 0);
        }
        for line in &wave.ledger {
            add(line.rule, 0, line.points);
        }
    }
    totals.sort_by_key(|&(rule, _, points)| (!rules[rule].is_rare(), Reverse(points), rules[rule].tile().is_some()));
    let entry = |&(rule, count, points): &(RuleId, u32, i64)| {
        let times = if count > 1 { format!(" ×{count}") } else { String::new() };
        let earned = if points != 0 { format!(" {points:+}") } else { String::new() };
        format!("{}{times}{earned}", rules.name_in_ledger(rule).get(cx.lang))
    };
    let with_named = |count: usize| {
        let (named, others) = totals.split_at(count);
        let mut entries: Vec<_> = named.iter().map(entry).collect();
        let points = others.iter().map(|&(.., points)| points).fold(0, i64::saturating_add);
        if points != 0 {
            entries.push(t!(cx, "level.others", points = format!("{points:+}")));
        }
        entries.join(", ")
    };
    // No entry is shorter than a letter and its comma.
    let mut ever_shorter = (2..=totals.len().min(width / 3)).rev().map(with_named);
    ever_shorter.find(|words| words.width() <= width).unwrap_or_else(|| with_named(totals.len().min(1)))
}

/// What is said while a step is being shown.
pub(super) fn step(step: &EventKind, rules: &Rules, cx: &ViewContext) -> Option<Line<'static>> {
    let wave = match step {
        EventKind::Dealt | EventKind::Swapped(_) => return None,
        EventKind::Redealt(why) => return Some(redeal(*why, cx)),
        EventKind::Wave(wave, _) => &**wave,
    };
    let key = if wave.is_calm { "level.calm_wave" } else { "level.wave" };
    // Hidden rules, and tiles that go for no points, are nothing to put after its number.
    let is_news = |rule: &Rule| !rule.is_hidden && rule.tile().is_none();
    let has_summary = !wave.ledger.is_empty() || wave.firings.iter().any(|firing| is_news(&rules[firing.rule]));
    has_summary.then(|| headline(Span::styled(t!(cx, key, n = wave.number), cx.theme.accent()), [wave], rules, cx))
}

pub(super) fn total<'a>(waves: impl IntoIterator<Item = &'a Wave>) -> i64 {
    waves.into_iter().map(|wave| wave.score).fold(0, i64::saturating_add)
}

/// As every tool writes it, with its name and its points stressed.
pub(crate) fn ledger_line(line: &LedgerLine, rules: &Rules, cx: &ViewContext) -> Line<'static> {
    let text = line.text(rules, cx.lang);
    let (name, rest) = text.split_at(rules.name_in_ledger(line.rule).get(cx.lang).len());
    let (sum, points) = rest.rsplit_once(' ').unwrap_or_default();
    // A row may end before a sign, but not between a number and its source.
    let mut sum = sum.replace(' ', "\u{a0}");
    for sign in ['+', '-', '×', '→'] {
        sum = sum.replace(&format!("\u{a0}{sign}"), &format!(" {sign}"));
    }
    let style = if line.points > 0 { cx.theme.warning() } else { cx.theme.bad() };
    Line::from(vec![
        name.to_owned().into(),
        Span::styled(format!("{sum} "), cx.theme.dim()),
        Span::styled(points.to_owned(), style),
    ])
}

/// The last thing that a script said in a turn.
pub(super) fn said(log: &EventLog, cx: &ViewContext) -> Option<Line<'static>> {
    Some(Line::from(Span::styled(log.said().last()?.get(cx.lang).to_owned(), cx.theme.accent())))
}

/// What is left to read once a turn has been shown, or skipped.
pub(super) fn turn(log: &EventLog, rules: &Rules, cx: &ViewContext) -> Option<Line<'static>> {
    let waves: Vec<&Wave> = log.waves().map(|(wave, _)| wave).collect();
    let is_calmed = waves.iter().any(|wave| wave.is_calm);
    let points = total(waves.iter().copied());
    let lead = match (log.redeals().last(), waves.len()) {
        (Some(why), _) => return Some(redeal(why, cx)),
        (None, 0) => {
            let is_swap = log.events.iter().any(|event| matches!(event.kind, EventKind::Swapped(_)));
            // Where such a swap stands, it is a move like any other, and no mistake.
            return is_swap.then(|| Line::styled(t!(cx, "level.made_nothing"), cx.theme.dim()));
        }
        (None, count) if count == 1 || points == 0 => String::new(),
        (None, count) => {
            let key = if is_calmed { "level.calm_cascade" } else { "level.cascade" };
            t!(cx, key, n = count, points = format!("{points:+}"))
        }
    };
    Some(headline(Span::styled(lead, cx.theme.accent()), waves, rules, cx))
}

fn redeal(why: Redeal, cx: &ViewContext) -> Line<'static> {
    let key = match why {
        Redeal::HardStop => "level.hard_stop",
        Redeal::NoMove => "level.dealt_again",
        Redeal::Shuffled => "level.shuffled",
    };
    Line::styled(t!(cx, key), cx.theme.warning())
}

pub(super) fn outcome(game: &Game, cx: &ViewContext) -> Option<Line<'static>> {
    let (key, style) = match game.outcome()? {
        Outcome::Lost => return Some(Line::styled(game.loss()?.get(cx.lang).to_owned(), cx.theme.bad())),
        Outcome::Won => ("level.won", cx.theme.good()),
        Outcome::OutOfMoves => ("level.out_of_moves", cx.theme.bad()),
        Outcome::OutOfTime => ("level.out_of_time", cx.theme.bad()),
        Outcome::Stuck => ("level.stuck", cx.theme.bad()),
    };
    Some(Line::styled(t!(cx, key), style))
}

/// The look and the name of a line of the contract.
pub(super) fn target(target: Target, rules: &Rules, cx: &ViewContext) -> (Look, String) {
    let look = match target {
        Target::Kind(kind) => kind_look(kind, rules, cx),
        Target::Tile(tile) => mark_look(&rules[tile], true, cx),
        Target::Fired(rule) if rules[rule].special().is_some() => mark_look(&rules[rule], true, cx),
        Target::Fired(_) => Look { glyph: "■".into(), colour: cx.theme.colour(ColourRole::Warning) },
        Target::Counter(rule) => {
            let colour = rules[rule].counter().and_then(|counter| counter.colour);
            Look { glyph: "■".into(), colour: colour.map_or(cx.theme.colour(ColourRole::Good), Into::into) }
        }
        Target::Score => Look { glyph: "+".into(), colour: cx.theme.colour(ColourRole::Accent) },
    };
    (look, target_name(target, rules, cx.lang))
}

fn target_name(target: Target, rules: &Rules, lang: Lang) -> String {
    let name = match target {
        Target::Kind(kind) => rules.look(kind).name.get(lang).into(),
        Target::Tile(rule) | Target::Counter(rule) | Target::Fired(rule) => name_of(&rules[rule], lang).into(),
        Target::Score => say(lang, "level.score", &[]),
    };
    let mut letters = name.chars();
    letters.next().into_iter().flat_map(char::to_uppercase).chain(letters).collect()
}

/// The names of those of the ids that are registered.
pub(crate) fn names(ids: &[String], rules: &Rules, lang: Lang) -> String {
    let named = ids.iter().filter_map(|id| rules.find(id)).map(|rule| &rules[rule]);
    // A counter has a gauge of its own.
    let shown = named.filter(|rule| !rule.is_hidden && rule.counter().is_none());
    shown.map(|rule| name_of(rule, lang)).collect::<Vec<_>>().join(", ")
}

/// Rounded up, so that 0 is the very end.
pub(super) fn whole_seconds(time: Duration) -> u64 {
    time.as_millis().div_ceil(1000) as u64
}

/// Minutes and seconds.
pub(super) fn clock(time: Duration) -> String {
    let seconds = whole_seconds(time);
    format!("{}:{:02}", seconds / 60, seconds % 60)
}

/// For the end of a level: what a win took and what more stars would, or what a loss still lacked.
pub(super) fn details(game: &Game, rules: &Rules, lang: Lang) -> Vec<String> {
    let level = game.level();
    let status = game.status();
    if game.outcome() == Some(Outcome::Won) {
        let made = status.moves_made;
        let stars = level.stars_for(status.moves_made);
        let better = (0..made.min(Level::MOST)).rev().find(|&moves| level.stars_for(moves) > stars);
        let better = if rules.ruleset.has_stars { better } else { None };
        let tip = better.map(|moves| say(lang, "level.one_more_star", &[("n", &moves)]));
        return [say(lang, "level.won_in", &[("n", &made)])].into_iter().chain(tip).collect();
    }
    let lacking = status.goals.iter().filter(|goal| goal.needed() > 0);
    let lacking: Vec<_> =
        lacking.map(|goal| format!("{} {}", target_name(goal.target, rules, lang), goal.needed())).collect();
    let mut details = Vec::new();
    if game.outcome() == Some(Outcome::Stuck) {
        details.push(say(lang, "level.stuck", &[]));
    }
    if let Some(reason) = game.loss() {
        details.push(reason.get(lang).to_owned());
    }
    if status.goals.is_empty() {
        details.push(say(lang, "level.moves_played", &[("n", &status.moves_made)]));
    }
    if !lacking.is_empty() {
        details.push(say(lang, "level.still_needed", &[("goals", &lacking.join(", "))]));
    }
    details
}
