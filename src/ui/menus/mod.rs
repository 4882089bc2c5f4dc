//! The main menu, and the screens that lead from it to a game.

mod games;
mod main;
mod player;
mod replays;
mod scores;
mod settings;
#[cfg(test)]
mod tests;

use ratatui::buffer::Buffer;
use ratatui::layout::Rect;
use ratatui::text::Line;

use super::Context;
use super::widgets::{draw_lines, wrap};
pub(crate) use games::{GamesScreen, enter};
pub(crate) use main::MainMenu;
pub(crate) use replays::viewer;

/// Says more about the entry that is selected.
fn draw_help(area: Rect, buf: &mut Buffer, cx: &Context, help: &str) {
    draw_lines(area, buf, &wrap(&Line::styled(help, cx.theme.dim()).centered(), area.width));
}
