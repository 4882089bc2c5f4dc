//! What the player is told and asked between levels: how one went, and where to go from there.

use ratatui::style::Style;
use ratatui::text::Line;

use crate::campaign::{AnyRecording, FinishedAttempt, Missing, NextStep, Playthrough};
use crate::progress::Name;
use crate::ui::Context;
use crate::ui::play_screen::Ending;
use crate::ui::widgets::{Dialog, Entry, fit};

#[derive(Clone, Copy)]
pub(super) enum CampaignChoice {
    /// The current level.
    Play,
    Level(usize),
    /// After a victory or a defeat.
    Again,
    /// Past the last level.
    PlayOn,
    StartOver,
    /// The daily level's result, or a run's, to the clipboard.
    Copy,
    Map,
    Leave,
}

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

/// Whether the level's own lines are a sum that ends in the game's total, to which its score is only what it added.
pub(super) fn shows_a_sum(finish: &FinishedAttempt) -> bool {
    matches!(finish.recording, AnyRecording::Maze(_))
}

/// How the attempt went, round the lines that its own screen gives.
pub(super) fn details(finish: &FinishedAttempt, from_level: Vec<String>, cx: &Context) -> Vec<Line<'static>> {
    let mut lines: Vec<Line> = from_level.into_iter().map(Line::from).collect();
    if finish.result.is_won {
        if finish.result.marks.is_helped {
            lines.push(t!(cx, if shows_a_sum(finish) { "maze.cheated" } else { "hint.helped" }).into());
        }
        if finish.result.marks.is_modded {
            lines.push(t!(cx, "scores.modded").into());
        }
        // Above a sum, the level's score would be read as its first term.
        let place = if shows_a_sum(finish) { lines.len() } else { 0 };
        lines.insert(place, score_line(finish, cx));
    }
    for reward in &finish.bonuses_earned {
        let name = reward.name.get(cx.view.lang);
        lines.push(Line::styled(t!(cx, "campaign.bonus_earned", name = name), cx.view.theme.good()));
    }
    lines.into_iter().map(Line::centered).collect()
}

fn score_line(finish: &FinishedAttempt, cx: &Context) -> Line<'static> {
    let [record, score_and_best, score_alone] = if shows_a_sum(finish) {
        ["maze.gain_record", "maze.gain_and_best", "maze.gain"]
    } else {
        ["campaign.record", "campaign.score_and_best", "campaign.score"]
    };
    let score = finish.result.score;
    let bold = Style::new().bold();
    match finish.best_before {
        // A score from before the finale changed is no measure of this one.
        Some(best) if best.score.marks.is_outdated => Line::styled(t!(cx, score_alone, score = score), bold),
        Some(best) if best.is_beaten_by(finish.result.marked_score()) => {
            Line::styled(t!(cx, record, score = score), cx.view.theme.good())
        }
        Some(best) => Line::styled(t!(cx, score_and_best, score = score, best = best.score), bold),
        None => Line::styled(t!(cx, score_alone, score = score), bold),
    }
}

pub(super) fn dialog(
    title: String,
    mut body: Vec<Line<'static>>,
    next: NextStep,
    playthrough: &Playthrough,
    cx: &Context,
) -> Dialog<CampaignChoice> {
    if next == NextStep::Retry
        && let Some(lives) = playthrough.lives()
    {
        body.push(Line::styled(t!(cx, "campaign.lives_left", n = lives), cx.view.theme.bad()).centered());
    }
    let is_practice = playthrough.is_practice();
    let following = playthrough.run().index + 1;
    let mut choices = Vec::new();
    let mut offer = |choice, key| choices.push(Entry::new(choice, t!(cx, key)));
    match next {
        NextStep::Next => offer(CampaignChoice::Play, "campaign.next"),
        NextStep::Retry => offer(CampaignChoice::Play, "campaign.retry"),
        NextStep::Done if is_practice && following < playthrough.list.len() => {
            offer(CampaignChoice::Level(following), "campaign.next");
        }
        _ => {}
    }
    if playthrough.list.day().is_some_and(|day| playthrough.progress.daily_result(day).is_some()) {
        offer(CampaignChoice::Copy, "daily.copy");
    }
    if !is_practice && playthrough.list.has_map() {
        offer(CampaignChoice::Map, "campaign.map");
    }
    if next == NextStep::Done {
        offer(CampaignChoice::Play, "campaign.again");
    }
    offer(CampaignChoice::Leave, if is_practice { "campaign.leave" } else { "campaign.save_and_quit" });
    Dialog::new(title, body, choices).escape(CampaignChoice::Leave)
}

/// `None` if a new game would lose the player no place.
pub(super) fn question_before_new_game(
    playthrough: &Playthrough,
    player: &Name,
    seed: Option<u64>,
    cx: &Context,
) -> Option<Dialog<CampaignChoice>> {
    let run = playthrough.progress.run.as_ref().filter(|run| !run.is_lost || run.index > 0)?;
    let [title, body, keep, replace] = if run.is_lost {
        ["menu.new_game", "campaign.reached_body", "campaign.start_there", "campaign.start_over"]
    } else {
        ["campaign.replace_title", "campaign.replace_body", "campaign.keep", "campaign.replace"]
    };
    let level = playthrough.list.round_of(run);
    let body = t!(cx, body, name = player, campaign = playthrough.list.name.get(cx.view.lang), n = level);
    let replace = match seed {
        Some(seed) => t!(cx, "campaign.replace_with_seed", seed = seed),
        None => t!(cx, replace),
    };
    let choices =
        [Entry::new(CampaignChoice::Play, t!(cx, keep, n = level)), Entry::new(CampaignChoice::StartOver, replace)];
    Some(Dialog::new(t!(cx, title), vec![body.into()], choices).escape(CampaignChoice::Leave))
}

/// Asks whether to go on without what is gone.
pub(super) fn question_about(missing: &[Missing], playthrough: &Playthrough, cx: &Context) -> Dialog<CampaignChoice> {
    let mut body = Vec::new();
    let mut ids = Vec::new();
    for one in missing {
        match one {
            Missing::Definition(id) => ids.push(id.as_str()),
            Missing::Level(level) => {
                let next = playthrough.current().unwrap_or(0) + 1;
                body.push(t!(cx, "campaign.missing_level", level = fit(level, 40), n = next).into());
            }
        }
    }
    if !ids.is_empty() {
        body.push(t!(cx, "campaign.missing_ids", ids = fit(&ids.join(", "), 150)).into());
    }
    body.push(t!(cx, "campaign.missing_advice").into());
    let choices = [
        Entry::new(CampaignChoice::Play, t!(cx, "campaign.play_without")),
        Entry::new(CampaignChoice::Leave, t!(cx, "campaign.leave_as_it_is")),
    ];
    Dialog::new(t!(cx, "campaign.missing_title"), body, choices).escape(CampaignChoice::Leave)
}
