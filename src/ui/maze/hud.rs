//! The words and stats round the picture.

use ratatui::buffer::Buffer;
use ratatui::layout::{Constraint, Layout, Rect};
use ratatui::style::{Color, Style, Stylize};
use ratatui::text::{Line, Span};

use super::chart::{self, compass_point};
use super::scene::{LinearRgb, PLAYER_COLOUR, hue, route_colour};
use crate::maze::{MazeEvent, MazeGame, MazeOutcome, MazeRefusal, Object, View};
use crate::ui::ViewContext;
use crate::ui::colour::Depth;
use crate::ui::theme::ColourRole;
use crate::ui::widgets::{bar, draw_lines, fit, key_hints, wrap};

/// Room for "north-west", and a margin.
const COMPASS_WIDTH: u16 = 11;
pub(super) const PANEL_WIDTH: u16 = 26;
pub(super) const HURRY_SECONDS: u32 = 10;

/// Each object, and the keys of its name and of what it does.
pub(super) const OBJECTS: [(Object, &str, &str); 4] = [
    (Object::Treasure, "maze.treasure", "maze.treasure_about"),
    (Object::Arrow, "maze.arrow", "maze.arrow_about"),
    (Object::Teleporter, "maze.teleporter", "maze.teleporter_about"),
    (Object::Receiver, "maze.receiver", "maze.receiver_about"),
];

pub(super) fn draw_status(game: &MazeGame, heading: &str, area: Rect, buf: &mut Buffer, cx: &ViewContext) {
    let mut stats = clock(game, area.width / 6, cx);
    for stat in [score(game, cx), openers(game, cx)] {
        stats.extend(["   ".into(), stat]);
    }
    stats.push_span(" ");

    let room = area.width.saturating_sub(stats.width() as u16 + 2);
    let whole = format!("{heading} · {}", game.level().name.get(cx.lang));
    let title = if fit(&whole, room) == whole { whole } else { fit(heading, room) };
    draw_lines(area, buf, &[Line::styled(format!(" {title}"), cx.theme.accent())]);
    draw_lines(area, buf, &[stats.right_aligned()]);
}

/// The news, or else the keys. The compass is down here, where it cannot be read as one of the stats.
pub(super) fn draw_footer(
    game: &MazeGame,
    news: Option<Line>,
    keys: &str,
    area: Rect,
    buf: &mut Buffer,
    cx: &ViewContext,
) {
    let [left, right] = Layout::horizontal([Constraint::Fill(1), Constraint::Length(COMPASS_WIDTH)]).areas(area);
    let line = news.unwrap_or_else(|| fitting_hints(keys, left.width, cx));
    draw_lines(left, buf, &[line.centered()]);
    draw_lines(right, buf, &[Line::styled(format!("{} ", compass(game, cx)), cx.theme.accent()).right_aligned()]);
}

/// What stands beside the aerial view.
pub(super) fn draw_panel(
    game: &MazeGame,
    notice: Option<Line<'static>>,
    keys: &str,
    area: Rect,
    buf: &mut Buffer,
    cx: &ViewContext,
) {
    let is_cheating = game.view() == View::Cheat;
    let entry = |mark: Span<'static>, colour: LinearRgb, name: String| {
        let sample = if cx.theme.depth == Depth::None { mark } else { swatch(colour) };
        Line::from(vec![sample, format!(" {name}").into()])
    };
    let price = Line::styled(t!(cx, "maze.aerial_price", n = game.level().score.aerial), cx.theme.warning());
    let mut lines = vec![
        Line::styled(t!(cx, if is_cheating { "maze.cheat_title" } else { "maze.aerial_title" }), cx.theme.accent()),
        notice.unwrap_or(price),
        Line::default(),
        clock(game, area.width.saturating_sub(7), cx),
        score(game, cx).into(),
        openers(game, cx).into(),
        Line::default(),
        entry(chart::player_mark(game), PLAYER_COLOUR, t!(cx, "maze.you", way = compass(game, cx))),
        entry(chart::route_mark(), route_colour(&game.level().look), t!(cx, "maze.route")),
    ];
    let shown = game.objects_seen_from_above();
    for (object, name, _) in OBJECTS {
        if shown.iter().any(|&(_, other)| other == object) {
            lines.push(entry(chart::object_mark(object, 0.0), hue(object), t!(cx, name)));
        }
    }
    lines.resize(14, Line::default());
    lines.extend(keys.split("  ").map(|hint| key_hints(cx, hint)));
    let lines: Vec<_> = lines.iter().flat_map(|line| wrap(line, area.width)).collect();
    draw_lines(area.centered_vertically(Constraint::Length(lines.len() as u16)), buf, &lines);
}

fn swatch(colour: LinearRgb) -> Span<'static> {
    let [red, green, blue] = (colour * 255.0).to_array().map(|channel| channel as u8);
    "■".fg(Color::Rgb(red, green, blue))
}

/// As many of the hints as fit: the least needed are written last.
fn fitting_hints(mut hints: &str, width: u16, cx: &ViewContext) -> Line<'static> {
    while key_hints(cx, hints).width() > width.into()
        && let Some((fewer, _)) = hints.rsplit_once("  ")
    {
        hints = fewer;
    }
    key_hints(cx, hints)
}

pub(super) fn news(event: MazeEvent, game: &MazeGame, cx: &ViewContext) -> Line<'static> {
    let prices = game.level().score;
    let theme = &cx.theme;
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
        MazeEvent::Ended(MazeOutcome::TimeUp) if game.ticks_left() > 0 => ("maze.given_up", 0, theme.bad()),
        MazeEvent::Ended(MazeOutcome::TimeUp) => ("maze.time_up", 0, theme.bad()),
        MazeEvent::Ended(MazeOutcome::GameOver) => ("maze.game_over", prices.retry.into(), theme.bad()),
    };
    Line::styled(t!(cx, key, n = points), style)
}

fn clock(game: &MazeGame, width: u16, cx: &ViewContext) -> Line<'static> {
    let left = game.seconds_left();
    let is_late = left <= HURRY_SECONDS;
    let role = if is_late { ColourRole::Bad } else { ColourRole::Good };
    let style = if is_late { cx.theme.bad() } else { Style::new().bold() };
    let mut line = bar(cx, width, left as f32 / game.level().seconds as f32, cx.theme.colour(role));
    line.push_span(Span::styled(format!(" {left:>2} s"), style));
    line
}

/// In red once it could not pay for a retry.
fn score(game: &MazeGame, cx: &ViewContext) -> Span<'static> {
    let score = t!(cx, "maze.score", n = game.score());
    if game.can_pay(game.level().score.retry) { score.bold() } else { Span::styled(score, cx.theme.bad()) }
}

fn openers(game: &MazeGame, cx: &ViewContext) -> Span<'static> {
    let openers = t!(cx, "maze.openers", n = game.openers());
    if game.openers() > 0 { openers.bold() } else { Span::styled(openers, cx.theme.dim()) }
}

fn compass(game: &MazeGame, cx: &ViewContext) -> String {
    let point = compass_point(game.body().heading());
    t!(cx, "maze.compass").split(' ').nth(point).unwrap_or_default().into()
}
