//! Gives a level to the screen of its game.

use serde_json::Value;

use super::course_title;
use crate::base::Problem;
use crate::content::AnyLevel;
use crate::progress::Tour;
use crate::ui::Context;
use crate::ui::level::LevelScreen;
use crate::ui::maze::MazeScreen;
use crate::ui::stage::{Setup, Stage};
use crate::ui::widgets::fit;

/// The level in hand: as it was left if that can be restored, and else newly dealt.
pub(super) fn stage(tour: &Tour, cx: &mut Context) -> Result<Box<dyn Stage>, Problem> {
    let level = tour.step().level;
    match tour.snapshot().map(|snapshot| build(&level, Some(snapshot), setup(tour, cx), cx)) {
        Some(Ok(stage)) => return Ok(stage),
        Some(Err(problem)) => cx.notice = Some(t!(cx, "campaign.dealt_again", problem = problem)),
        None => {}
    }
    build(&level, None, setup(tour, cx), cx)
}

fn build(
    level: &AnyLevel,
    snapshot: Option<&Value>,
    setup: Setup,
    cx: &mut Context,
) -> Result<Box<dyn Stage>, Problem> {
    Ok(match (level, snapshot) {
        (AnyLevel::Match3(level), None) => Box::new(LevelScreen::new(level, setup, cx)?),
        (AnyLevel::Match3(_), Some(snapshot)) => Box::new(LevelScreen::resume(snapshot, setup, cx)?),
        (AnyLevel::Maze(level), None) => Box::new(MazeScreen::new(crate::maze::Level::clone(level), setup, cx)),
        (AnyLevel::Maze(_), Some(snapshot)) => Box::new(MazeScreen::resume(snapshot, setup, cx)?),
    })
}

fn setup(tour: &Tour, cx: &Context) -> Setup {
    let (course, number) = (&tour.course, tour.run().index + 1);
    let heading = match course.len() {
        None => t!(cx, "campaign.round", n = number),
        _ if course.name.is_empty() => t!(cx, "campaign.practice"),
        Some(1) => course_title(course, cx),
        Some(count) => {
            t!(cx, "campaign.heading", campaign = fit(course.name.get(cx.lang), 24), n = number, count = count)
        }
    };
    Setup {
        seed: tour.seed(),
        heading,
        player: tour.player().map(ToString::to_string),
        lives: tour.lives(),
        carried: tour.run().carried,
        is_last: tour.is_at_the_end(),
        best: tour.best().map(|best| best.score),
    }
}
