//! Gives a level to the screen of its game.

use serde_json::Value;

use super::list_title;
use crate::base::Problem;
use crate::content::AnyLevel;
use crate::progress::Playthrough;
use crate::session::daily_level;
use crate::ui::Context;
use crate::ui::level::LevelScreen;
use crate::ui::maze::MazeScreen;
use crate::ui::play_screen::{PlayScreen, Setup};
use crate::ui::widgets::fit;

/// The current level: as it was left if that can be restored, and else newly dealt.
pub(super) fn screen(playthrough: &Playthrough, cx: &mut Context) -> Result<Box<dyn PlayScreen>, Problem> {
    match playthrough.snapshot().map(|snapshot| build(playthrough, Some(snapshot), cx)) {
        Some(Ok(screen)) => return Ok(screen),
        Some(Err(problem)) => cx.notice = Some(t!(cx, "campaign.dealt_again", problem = problem)),
        None => {}
    }
    build(playthrough, None, cx)
}

fn build(
    playthrough: &Playthrough,
    snapshot: Option<&Value>,
    cx: &mut Context,
) -> Result<Box<dyn PlayScreen>, Problem> {
    let setup = setup(playthrough, cx);
    Ok(match (&playthrough.entry().level, snapshot) {
        (AnyLevel::Match3(level), None) => {
            let daily = playthrough.list.day().map(|day| daily_level(&cx.content, day.day())).transpose()?;
            Box::new(LevelScreen::new(&daily.map_or_else(|| level.clone(), Into::into), setup, cx)?)
        }
        (AnyLevel::Match3(_), Some(snapshot)) => Box::new(LevelScreen::resume(snapshot, setup, cx)?),
        // Outside a run no score is carried, so each attempt starts afresh.
        (AnyLevel::Maze(level), None) if playthrough.is_outside_run() => {
            Box::new(MazeScreen::new(level.with_free_retries(), setup, cx))
        }
        (AnyLevel::Maze(level), None) => Box::new(MazeScreen::new(crate::maze::MazeLevel::clone(level), setup, cx)),
        (AnyLevel::Maze(_), Some(snapshot)) => Box::new(MazeScreen::resume(snapshot, setup, cx)?),
    })
}

fn setup(playthrough: &Playthrough, cx: &Context) -> Setup {
    let list = &playthrough.list;
    let number = playthrough.run().index + 1;
    let heading = match list.len() {
        None => t!(cx, "campaign.round", n = number),
        _ if list.name.is_empty() => t!(cx, "campaign.practice"),
        Some(1) => list_title(list, &cx.view),
        Some(count) => {
            t!(cx, "campaign.heading", campaign = fit(list.name.get(cx.view.lang), 24), n = number, count = count)
        }
    };
    Setup {
        seed: playthrough.seed(),
        heading,
        player: playthrough.player().map(ToString::to_string),
        lives: playthrough.lives(),
        carried: playthrough.run().carried,
        was_helped: playthrough.run().was_helped,
        is_last: playthrough.is_at_the_end(),
        best: match list.is_endless() && !list.is_in_rounds() {
            true => Some(playthrough.progress.best_run).filter(|&best| best > 0),
            false => playthrough.best().map(|best| best.score),
        },
    }
}
