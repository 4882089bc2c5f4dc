//! What stops the clock: the contract, the pause, and word of a script that failed.

use ratatui::style::Style;
use ratatui::text::{Line, Span};

use super::words;
use crate::match3::{Counts, Level, Role, Rules, ScriptFailure, Status};
use crate::session::Session;
use crate::ui::Context;
use crate::ui::looks::name_of;
use crate::ui::play_screen::{PauseChoice, Setup};
use crate::ui::widgets::{Dialog, Entry, fit};

/// It has a gap for the goals, whose pictures depend on the window.
pub(super) fn contract(session: &Session, setup: &Setup, cx: &Context) -> Dialog<PauseChoice> {
    let level = session.game().level();
    let rules = session.rules();
    let goals = &session.game().status().goals;
    let mut body = vec![Line::styled(level.name.get(cx.view.lang).to_owned(), Style::new().bold())];
    if !level.about.is_empty() {
        body.push(level.about.get(cx.view.lang).to_owned().into());
    }
    let lead = match rules.ruleset.contract {
        _ if goals.is_empty() => "level.no_contract",
        Counts::Items => "level.contract_in_items",
        Counts::Points => "level.contract_in_points",
    };
    body.extend([Line::default(), Line::styled(t!(cx, lead), cx.view.theme.accent())]);
    let before_goals = body.len();
    if let Some(limits) = limits(session.game().status(), cx) {
        body.push(limits.into());
    }
    if !goals.is_empty()
        && rules.ruleset.has_stars
        && let Some(line) = star_limits(level, cx)
    {
        body.push(line);
    }
    let worth_naming =
        |ids: &[String]| -> Vec<String> { ids.iter().filter(|id| is_worth_naming(id, session)).cloned().collect() };
    let left_out = worth_naming(&level.without);
    let added = worth_naming(&level.with);
    for (key, ids) in [("level.without", &left_out), ("level.with", &added), ("level.relics", &level.inventory.relics)]
    {
        let names = words::names(ids, rules, cx.view.lang);
        if !names.is_empty() {
            body.push(Line::styled(t!(cx, key, names = names), cx.view.theme.warning()));
        }
    }
    let modded = words::names(&modded_ids(level, rules), rules, cx.view.lang);
    if !modded.is_empty() {
        body.push(Line::styled(t!(cx, "level.modded", names = fit(&modded, 70)), cx.view.theme.warning()));
    }
    if !setup.best.is_empty() {
        let best: Vec<_> = setup.best.iter().map(ToString::to_string).collect();
        body.push(Line::styled(t!(cx, "level.best", score = best.join(", ")), cx.view.theme.dim()));
    }
    body.extend(terms(setup, cx));
    let choices =
        [(PauseChoice::Play, "level.start"), (PauseChoice::Rules, "level.rules"), (PauseChoice::Quit, quit(setup))];
    let body = body.into_iter().map(Line::centered).collect();
    Dialog::new(setup.heading.clone(), body, entries(choices, cx)).escape(PauseChoice::Quit).gap_after(before_goals)
}

/// Not a tile that is there to be seen, nor what only comes after a win and so has no bearing on play.
fn is_worth_naming(id: &str, session: &Session) -> bool {
    let Some(id) = session.rules().find(id) else { return false };
    let rule = &session.rules()[id];
    match rule.role {
        Role::Tile(_) => !session.game().board().has_tile(id),
        Role::Relic(_) => false,
        _ => !rule.follows_a_win(),
    }
}

/// What mods have put in play, changed or scored, unless the card names it anyway. Figures come first.
fn modded_ids(level: &Level, rules: &Rules) -> Vec<String> {
    let mut modded = Vec::new();
    for (_, rule) in rules.all() {
        let is_by_mod = !rule.is_built_in || rule.is_scored_by_mod;
        // A relic, a kit or a stake that is in play is only one that may be chosen.
        let is_on_offer = rule.relic().is_some() || rule.run_option().is_some();
        if is_by_mod && rule.in_play && !is_on_offer && level.with.iter().all(|id| **id != *rule.id) {
            modded.push(rule);
        }
    }
    modded.sort_by_key(|rule| (rule.is_built_in, rule.figure().is_none()));
    modded.iter().map(|rule| rule.id.to_string()).collect()
}

/// What the second and the third star take, where that is more than a win.
fn star_limits(level: &Level, cx: &Context) -> Option<Line<'static>> {
    let longest = level.moves.unwrap_or(Level::MOST);
    let limit = |count: u8| {
        let most = (1..=longest).take_while(|&moves| level.stars_for(moves) >= count).last()?;
        let words = Span::raw(format!(" {}", t!(cx, "level.in_moves", n = most)));
        Some([
            Span::raw("  "),
            Span::styled(vec!["✭"; count.into()].join(" "), cx.view.theme.warning()),
            words,
            "  ".into(),
        ])
    };
    (level.stars_for(longest) < 3).then(|| [2, 3].into_iter().filter_map(limit).flatten().collect())
}

/// As the level has begun, since a script may have changed them.
fn limits(status: &Status, cx: &Context) -> Option<String> {
    match (status.moves_left, status.time_left.map(words::clock)) {
        (Some(moves), Some(time)) => Some(t!(cx, "level.in_moves_and_time", n = moves, time = time)),
        (Some(moves), None) => Some(t!(cx, "level.in_moves", n = moves)),
        (None, time) => time.map(|time| t!(cx, "level.in_time", time = time)),
    }
}

pub(super) fn pause(session: &Session, setup: &Setup, cx: &Context) -> Dialog<PauseChoice> {
    let restart = match setup.lives {
        None => "level.restart",
        Some(1) => "level.give_up_last_life",
        Some(_) => "level.restart_for_a_life",
    };
    let choices = [
        (PauseChoice::Play, "level.resume"),
        (PauseChoice::Restart, restart),
        (PauseChoice::Rules, "level.rules"),
        (PauseChoice::Settings, "options.title"),
        (PauseChoice::Quit, quit(setup)),
    ];
    let about = &session.game().level().about;
    let mut body = Vec::new();
    if !about.is_empty() {
        body.push(Line::from(about.get(cx.view.lang).to_owned()).centered());
    }
    body.extend(terms(setup, cx));
    Dialog::new(t!(cx, "level.paused"), body, entries(choices, cx)).escape(PauseChoice::Play)
}

/// The level is won, so it cannot be restarted.
pub(super) fn offer_pause(setup: &Setup, cx: &Context) -> Dialog<PauseChoice> {
    let choices =
        [(PauseChoice::Play, "level.resume"), (PauseChoice::Rules, "level.rules"), (PauseChoice::Quit, quit(setup))];
    Dialog::new(t!(cx, "level.paused"), Vec::new(), entries(choices, cx)).escape(PauseChoice::Play)
}

pub(super) fn failure(failure: &ScriptFailure, session: &Session, cx: &Context) -> Dialog<PauseChoice> {
    let mut body = Vec::new();
    if let Some(place) = &failure.problem.place {
        body.push(Line::styled(place.to_string(), Style::new().bold()));
        body.extend(place.excerpt.iter().map(|line| Line::styled(line.trim().to_owned(), cx.view.theme.dim())));
    }
    let rule = &session.rules()[failure.rule];
    let key = if rule.in_play { "level.points_switched_off" } else { "level.switched_off" };
    body.push(Line::styled(failure.problem.cause.clone(), cx.view.theme.bad()));
    body.extend([Line::default(), t!(cx, key, name = name_of(rule, cx.view.lang)).into()]);
    Dialog::new(t!(cx, "level.script_failed"), body, entries([(PauseChoice::Play, "level.play_on")], cx))
        .escape(PauseChoice::Play)
}

fn terms(setup: &Setup, cx: &Context) -> Option<Line<'static>> {
    Some(Line::styled(setup.terms.clone()?, cx.view.theme.dim()).centered())
}

fn quit(setup: &Setup) -> &'static str {
    if setup.player.is_some() { "level.save_and_quit" } else { "level.quit" }
}

fn entries<const N: usize>(choices: [(PauseChoice, &str); N], cx: &Context) -> [Entry<PauseChoice>; N] {
    choices.map(|(choice, key)| Entry::new(choice, t!(cx, key)))
}
