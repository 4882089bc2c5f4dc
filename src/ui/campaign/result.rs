//! The end of a level: how it went, and where the player may go from there.

use ratatui::style::Style;
use ratatui::text::Line;

use super::CampaignChoice;
use crate::progress::{Best, NextStep, Playthrough};
use crate::ui::Context;
use crate::ui::play_screen::{AttemptReport, Ending};
use crate::ui::widgets::{Dialog, Entry};

pub(super) fn title(ending: Ending, cx: &Context) -> String {
    let key = match ending {
        Ending::Won => "campaign.won",
        Ending::OutOfMoves => "campaign.out_of_moves",
        Ending::OutOfTime => "campaign.out_of_time",
        Ending::Lost => "campaign.lost",
        Ending::Restart | Ending::Quit => "campaign.given_up",
    };
    t!(cx, key)
}

/// How the attempt went. `best` is the level's record from before it.
pub(super) fn details(ending: Ending, report: &AttemptReport, best: Option<Best>, cx: &Context) -> Vec<Line<'static>> {
    let mut lines = Vec::new();
    if ending == Ending::Won {
        let [record, score_and_best, score_alone] = if report.shows_a_sum() {
            ["maze.gain_record", "maze.gain_and_best", "maze.gain"]
        } else {
            ["campaign.record", "campaign.score_and_best", "campaign.score"]
        };
        let score = report.score;
        let bold = Style::new().bold();
        lines.push(match best {
            Some(best) if best.is_beaten_by(score, report.is_helped) => {
                Line::styled(t!(cx, record, score = score), cx.view.theme.good())
            }
            Some(best) => Line::styled(t!(cx, score_and_best, score = score, best = best.score_text()), bold),
            None => Line::styled(t!(cx, score_alone, score = score), bold),
        });
    }
    // Above a sum, the level's score would be read as its first term.
    let place = if report.shows_a_sum() { 0 } else { lines.len() };
    lines.splice(place..place, report.details.iter().cloned().map(Line::from));
    lines.into_iter().map(Line::centered).collect()
}

/// A line for each bonus that this attempt's stars have earned.
pub(super) fn bonuses_earned(stars_before: usize, playthrough: &Playthrough, cx: &Context) -> Vec<Line<'static>> {
    let names = playthrough.bonuses_earned_since(stars_before).map(|reward| reward.name.get(cx.view.lang));
    names
        .map(|name| Line::styled(t!(cx, "campaign.bonus_earned", name = name), cx.view.theme.good()).centered())
        .collect()
}

pub(super) fn dialog(
    title: String,
    mut body: Vec<Line<'static>>,
    result: NextStep,
    playthrough: &Playthrough,
    cx: &Context,
) -> Dialog<CampaignChoice> {
    let index = playthrough.run().index;
    let has_player = playthrough.player().is_some();
    let has_map = has_player && playthrough.list.has_map();
    if let (NextStep::Retry, Some(lives)) = (result, playthrough.lives()) {
        body.push(Line::styled(t!(cx, "campaign.lives_left", n = lives), cx.view.theme.bad()).centered());
    }
    let can_skip = result == NextStep::Done && !has_player && playthrough.list.len() != Some(index + 1);
    let choices = [
        (result == NextStep::Next, CampaignChoice::Play, "campaign.next"),
        (can_skip, CampaignChoice::Level(index + 1), "campaign.next"),
        (result == NextStep::Retry, CampaignChoice::Play, "campaign.retry"),
        (
            playthrough.list.day().is_some_and(|day| playthrough.progress.daily_result(day).is_some()),
            CampaignChoice::Copy,
            "daily.copy",
        ),
        (has_map, CampaignChoice::Map, "campaign.map"),
        (result == NextStep::Done, CampaignChoice::Play, "campaign.again"),
        (true, CampaignChoice::Leave, if has_player { "campaign.save_and_quit" } else { "campaign.leave" }),
    ];
    let offered = choices.into_iter().filter(|(is_offered, ..)| *is_offered);
    Dialog::new(title, body, offered.map(|(_, choice, key)| Entry::new(choice, t!(cx, key))))
        .escape(CampaignChoice::Leave)
}
