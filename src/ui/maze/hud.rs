//! The words and figures round the picture.

use ratatui::buffer::Buffer;
use ratatui::layout::{Constraint, Rect};
use ratatui::style::{Style, Stylize};
use ratatui::text::{Line, Span};

use super::aerial::{is_shown, object_mark, player_mark, pointer, trail_mark};
use crate::maze::{MazeEvent, MazeGame, MazeOutcome, MazeRefusal, Object, View};
use crate::ui::Context;
use crate::ui::theme::ColourRole;
use crate::ui::widgets::{bar, draw_lines, fit, key_hints, wrap};

pub(super) const PANEL_WIDTH: u16 = 26;
pub(super) const HURRY_SECONDS: u32 = 10;

/// Each object, and the keys of its name and of what it does.
pub(super) const OBJECTS: [(Object, &str, &str); 4] = [
    (Object::Treasure, "maze.treasure", "maze.treasure_about"),
    (Object::Arrow, "maze.arrow", "maze.arrow_about"),
    (Object::Teleporter, "maze.teleporter", "maze.teleporter_about"),
    (Object::Receiver, "maze.receiver", "maze.receiver_about"),
];

pub(super) fn draw_status(game: &MazeGame, heading: &str, area: Rect, buf: &mut Buffer, cx: &Context) {
    let mut figures = clock(game, area.width / 6, cx);
    for figure in [score(game, cx), openers(game, cx)] {
        figures.extend(["   ".into(), figure]);
    }
    figures.push_span(Span::styled(format!("  {:>2} ", compass(game, cx)), cx.theme.accent()));

    let room = area.width.saturating_sub(figures.width() as u16 + 2);
    let whole = format!("{heading} · {}", game.level().name.get(cx.lang));
    let title = if fit(&whole, room) == whole { whole } else { fit(heading, room) };
    draw_lines(area, buf, &[Line::styled(format!(" {title}"), cx.theme.accent())]);
    draw_lines(area, buf, &[figures.right_aligned()]);
}

/// What stands beside the aerial view.
pub(super) fn draw_panel(
    game: &MazeGame,
    news: Option<Line<'static>>,
    keys: &str,
    area: Rect,
    buf: &mut Buffer,
    cx: &Context,
) {
    let is_cheating = game.view() == View::Cheat;
    let entry = |(symbol, style): (char, Style), name: String| {
        Line::from(vec![Span::styled(symbol.to_string(), style), format!(" {name}").into()])
    };
    let mut lines = vec![
        Line::styled(t!(cx, if is_cheating { "maze.cheat_title" } else { "maze.aerial_title" }), cx.theme.accent()),
        news.unwrap_or_else(|| {
            Line::styled(t!(cx, "maze.aerial_price", n = game.level().score.aerial), cx.theme.warning())
        }),
        Line::default(),
        clock(game, area.width.saturating_sub(7), cx),
        score(game, cx).into(),
        openers(game, cx).into(),
        Line::default(),
        entry(player_mark(game, cx), t!(cx, "maze.you", way = compass(game, cx))),
        entry(trail_mark(cx), t!(cx, "maze.trail")),
    ];
    let shown = OBJECTS.into_iter().filter(|&(object, ..)| game.layout().all(object).any(|cell| is_shown(game, cell)));
    lines.extend(shown.map(|(object, name, _)| entry(object_mark(object, 0.0, cx), t!(cx, name))));
    lines.resize(14, Line::default());
    lines.extend(keys.split("  ").map(|hint| key_hints(cx, hint)));
    let lines: Vec<_> = lines.iter().flat_map(|line| wrap(line, area.width)).collect();
    draw_lines(area.centered_vertically(Constraint::Length(lines.len() as u16)), buf, &lines);
}

/// As many of the hints as fit: the least needed are written last.
pub(super) fn keys(mut hints: &str, width: u16, cx: &Context) -> Line<'static> {
    while let Some((fewer, _)) = hints.rsplit_once("  ").filter(|_| key_hints(cx, hints).width() > width.into()) {
        hints = fewer;
    }
    key_hints(cx, hints)
}

pub(super) fn news(event: MazeEvent, game: &MazeGame, cx: &Context) -> Line<'static> {
    let (prices, theme) = (game.level().score, &cx.theme);
    let (key, points, style) = match event {
        MazeEvent::WallOpened => ("maze.wall_opened", prices.wall.into(), theme.accent()),
        MazeEvent::PenClosed => ("maze.pen_closed", 0, theme.accent()),
        MazeEvent::Teleported => ("maze.teleported", 0, theme.accent()),
        MazeEvent::Refused(MazeRefusal::NoWallAhead) => ("maze.no_wall", 0, theme.warning()),
        MazeEvent::Refused(MazeRefusal::WallIsFixed) => ("maze.wall_is_fixed", 0, theme.warning()),
        MazeEvent::Refused(MazeRefusal::NoOpener) => ("maze.no_opener", 0, theme.warning()),
        MazeEvent::Refused(MazeRefusal::TooPoorToOpen) => {
            ("maze.too_poor_to_open", prices.wall.into(), theme.warning())
        }
        MazeEvent::Refused(MazeRefusal::TooPoorToFly) => {
            ("maze.too_poor_to_fly", prices.aerial.into(), theme.warning())
        }
        MazeEvent::Refused(MazeRefusal::CheatOnTheGround) => ("maze.cheat_on_the_ground", 0, theme.warning()),
        MazeEvent::Ended(MazeOutcome::Found) => ("maze.found", game.reward(), theme.good()),
        MazeEvent::Ended(MazeOutcome::TimeUp) if prices.retry == 0 => ("maze.time_up_free", 0, theme.bad()),
        MazeEvent::Ended(MazeOutcome::TimeUp) => ("maze.time_up", prices.retry.into(), theme.bad()),
        MazeEvent::Ended(MazeOutcome::GameOver) => ("maze.game_over", prices.retry.into(), theme.bad()),
    };
    Line::styled(t!(cx, key, n = points), style)
}

fn clock(game: &MazeGame, width: u16, cx: &Context) -> Line<'static> {
    let left = game.seconds_left();
    let (role, style) =
        if left <= HURRY_SECONDS { (ColourRole::Bad, cx.theme.bad()) } else { (ColourRole::Good, Style::new().bold()) };
    let mut line = bar(cx, width, left as f32 / game.level().seconds as f32, cx.theme.colour(role));
    line.push_span(Span::styled(format!(" {left:>2} s"), style));
    line
}

/// In red once it could not pay for a retry.
fn score(game: &MazeGame, cx: &Context) -> Span<'static> {
    let score = t!(cx, "maze.score", n = game.score());
    if game.can_pay(game.level().score.retry) { score.bold() } else { Span::styled(score, cx.theme.bad()) }
}

fn openers(game: &MazeGame, cx: &Context) -> Span<'static> {
    let openers = t!(cx, "maze.openers", n = game.openers());
    if game.openers() > 0 { openers.bold() } else { Span::styled(openers, cx.theme.dim()) }
}

fn compass(game: &MazeGame, cx: &Context) -> String {
    let point = pointer(game.body().heading(), [0, 1, 2, 3, 4, 5, 6, 7]);
    t!(cx, "maze.compass").split(' ').nth(point).unwrap_or_default().into()
}
