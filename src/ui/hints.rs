//! Says on screen which keys do what, from the key map.

use ratatui::style::Style;
use ratatui::text::{Line, Span};

use super::ViewContext;
use crate::keys::{Arrow, Code, Key, KeyAction};
use crate::match3::{RuleId, Rules};

/// A line of help, from text such as `[@left right] move  [Click] choose`. What stands in brackets is stressed.
///
/// After `@` come the names of actions, and the first key of each is shown. After `@@`, all their keys are.
pub(crate) fn key_hints(cx: &ViewContext, text: &str) -> Line<'static> {
    let mut line = Line::default();
    for (index, part) in text.split(['[', ']']).enumerate() {
        let is_in_brackets = index % 2 == 1;
        if is_in_brackets {
            let keys = keys_of(part, cx).unwrap_or_else(|| part.to_owned());
            line.push_span(Span::styled(keys, Style::new().bold()));
        } else {
            line.push_span(Span::styled(part.to_owned(), cx.theme.dim()));
        }
    }
    line
}

fn keys_of(request: &str, cx: &ViewContext) -> Option<String> {
    let names = request.strip_prefix('@')?;
    let actions: Vec<_> = names.trim_start_matches('@').split(' ').map(KeyAction::named).collect::<Option<_>>()?;
    if names.starts_with('@') {
        return Some(actions.iter().map(|&action| all_keys(action, cx)).collect::<Vec<_>>().join(", "));
    }
    let firsts: Vec<_> = actions.iter().map(|&action| first_key(action, cx)).collect();
    Some(firsts.join(if firsts.iter().all(|name| name.chars().count() == 1) { "" } else { "/" }))
}

pub(crate) fn first_key(action: KeyAction, cx: &ViewContext) -> String {
    cx.keys.keys(action).next().map_or_else(|| t!(cx, "keys.none"), |key| key_name(key, cx))
}

pub(crate) fn all_keys(action: KeyAction, cx: &ViewContext) -> String {
    let names: Vec<_> = cx.keys.keys(action).map(|key| key_name(key, cx)).collect();
    if names.is_empty() { t!(cx, "keys.none") } else { names.join(" / ") }
}

/// As the player's keyboard has it.
pub(crate) fn key_name(key: Key, cx: &ViewContext) -> String {
    let name = match key.code {
        Code::Arrow(Arrow::Up) => "↑".into(),
        Code::Arrow(Arrow::Down) => "↓".into(),
        Code::Arrow(Arrow::Left) => "←".into(),
        Code::Arrow(Arrow::Right) => "→".into(),
        Code::Char(' ') => t!(cx, "keys.space"),
        Code::Enter => t!(cx, "keys.enter"),
        Code::Esc => t!(cx, "keys.esc"),
        Code::Backspace => t!(cx, "keys.backspace"),
        Code::Delete => t!(cx, "keys.delete"),
        Code::Home => t!(cx, "keys.home"),
        Code::End => t!(cx, "keys.end"),
        Code::PageUp => t!(cx, "keys.pgup"),
        Code::PageDown => t!(cx, "keys.pgdn"),
        Code::Char(_) | Code::Tab | Code::Function(_) => Key::from(key.code).to_string(),
    };
    let shift = if key.shift { t!(cx, "keys.shift") } else { String::new() };
    format!("{}{shift}{name}", if key.ctrl { "Ctrl+" } else { "" })
}

/// The capital letter that takes a bonus or a move up. With no letter left, only a click does.
pub(crate) fn bonus_letter(bonus: RuleId, rules: &Rules, cx: &ViewContext) -> Option<char> {
    let bonuses = rules.bonuses().map(|(id, _, bonus)| (id, bonus.key));
    let moves = rules.moves().map(|(id, _, scripted_move)| (id, scripted_move.key));
    let keyed: Vec<_> = bonuses.chain(moves).collect();
    let place = keyed.iter().position(|&(id, _)| id == bonus)?;
    let asked: Vec<_> = keyed.iter().map(|&(id, key)| (key, &*rules[id].id)).collect();
    cx.keys.bonus_letters(&asked)[place]
}
