//! The daily level's result: on screen, and as a few lines to paste to a friend.

use ratatui::text::{Line, Span};

use crate::base::{Day, Problem};
use crate::campaign::{CampaignProgress, LevelList, MoveGrade, Playthrough, daily_level};
use crate::progress::{Save, today, until_tomorrow};
use crate::ui::Context;
use crate::ui::screen::Go;
use crate::ui::theme::ColourRole;

const MOVES_IN_A_ROW: usize = 10;

pub(super) fn copy(Playthrough { list, progress, .. }: &Playthrough, cx: &mut Context) -> Go {
    cx.clipboard = list.day().and_then(|day| shared_result(progress, day, cx));
    cx.notice = cx.clipboard.is_some().then(|| t!(cx, "daily.copied"));
    Go::Stay
}

/// For the end of an attempt: the streak, and a mark for each move of the result that would be shared.
pub(super) fn details(Playthrough { list, progress, .. }: &Playthrough, cx: &Context) -> Vec<Line<'static>> {
    let Some((day, result)) = list.day().and_then(|day| Some((day, progress.daily_result(day)?))) else {
        return Vec::new();
    };
    let mark = |grade: &MoveGrade| {
        let (mark, role) = match grade {
            MoveGrade::Nothing => ("·", ColourRole::Dim),
            MoveGrade::Behind => ("▄", ColourRole::Warning),
            MoveGrade::Ahead => ("█", ColourRole::Good),
            MoveGrade::Great => ("✭", ColourRole::Accent),
        };
        Span::styled(mark, cx.view.theme.colour(role))
    };
    let mut marks = Line::from(t!(cx, "daily.attempt", n = result.attempt) + "  ");
    marks.extend(result.moves.iter().map(mark));
    let streak = match (progress.streak(day), result.stars) {
        (0, _) => t!(cx, "daily.no_streak"),
        (days, 0) => t!(cx, "daily.streak_at_stake", n = days),
        (days, _) => t!(cx, "daily.streak_kept", n = days),
    };
    let streak = Line::styled(streak, cx.view.theme.accent());
    // The game may have run past midnight.
    let next = if day < today() { t!(cx, "daily.next_is_ready") } else { time_to_next_level(cx) };
    vec![marks.centered(), streak.centered(), Line::styled(next, cx.view.theme.dim()).centered()]
}

pub(crate) fn time_to_next_level(cx: &Context) -> String {
    let minutes = until_tomorrow().as_secs().div_ceil(60);
    t!(cx, "daily.next_in", hours = minutes / 60, minutes = minutes % 60)
}

/// For a player whose streak ends unless today's level is won.
pub(crate) fn streak_reminder(save: &Save, cx: &Context) -> Option<String> {
    let today = today();
    let progress = progress_of(save, today, cx).filter(|progress| !progress.has_won_on(today))?;
    let days = progress.streak(today);
    (days > 0).then(|| t!(cx, "daily.streak_at_stake", n = days))
}

/// The player's result or, until there is one, what today's level is. Before it comes the last result, if that is of
/// a game that may have run past midnight, or was played while the clock was ahead.
pub(crate) fn describe_today(save: Option<&Save>, today: Day, cx: &Context) -> Result<String, Problem> {
    let progress = save.and_then(|save| progress_of(save, today, cx)).unwrap_or_default();
    let mut paragraphs = Vec::new();
    if let Some(day) = progress.last_day_played()
        && (day.next() == today || day > today)
    {
        paragraphs.extend(shared_result(&progress, day, cx));
    }
    match shared_result(&progress, today, cx) {
        Some(result) => paragraphs.push(result),
        None => {
            let level = daily_level(&cx.content, today)?;
            let name = level.name.get(cx.view.lang);
            paragraphs.push(t!(cx, "daily.not_played", date = today, level = name, n = level.moves.unwrap_or(0)));
        }
    }
    Ok(paragraphs.join("\n\n"))
}

fn progress_of(save: &Save, today: Day, cx: &Context) -> Option<CampaignProgress> {
    save.progress_in(&LevelList::daily(&cx.content, today)?)
}

/// It shows how the game went, and gives away none of its moves.
fn shared_result(progress: &CampaignProgress, day: Day, cx: &Context) -> Option<String> {
    let result = progress.daily_result(day)?;
    let score = result.score;
    let limit = result.move_limit;
    let attempt = t!(cx, "daily.attempt", n = result.attempt);
    let outcome = match result.stars {
        0 => t!(cx, "daily.lost", score = score),
        stars => {
            let stars = "⭐".repeat(stars.min(3).into());
            t!(cx, "daily.won", stars = stars, n = result.moves.len(), limit = limit, score = score)
        }
    };
    let emoji = |grade: &MoveGrade| match grade {
        MoveGrade::Nothing => '⬛',
        MoveGrade::Behind => '🟨',
        MoveGrade::Ahead => '🟩',
        MoveGrade::Great => '💥',
    };
    let mut lines = vec![t!(cx, "daily.heading", date = day, level = result.level.get(cx.view.lang))];
    let mut facts = vec![outcome, attempt];
    if result.is_helped {
        facts.push(t!(cx, "daily.helped"));
    }
    lines.push(facts.join(" · "));
    lines.extend(result.moves.chunks(MOVES_IN_A_ROW).map(|row| row.iter().map(emoji).collect()));
    let days = progress.streak(day);
    if days > 0 {
        lines.push(t!(cx, "daily.streak", n = days));
    }
    Some(lines.join("\n"))
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::base::{Lang, Text};
    use crate::campaign::tests::play_out;
    use crate::campaign::{Best, DailyResult, MarkedScore, PausedLevel};
    use crate::progress::{Name, SaveFile, Speed, all_saves};
    use crate::session::Session;
    use crate::ui::test_app::TestApp;
    use crate::ui::{CampaignScreen, MainMenu};

    /// The end of today's level, for a player who won on the two days before.
    fn after_a_win(lang: Lang) -> TestApp {
        TestApp::new(lang, |cx| {
            cx.settings.speed = Speed::Off;
            let today = today();
            let name = Name::new("Zoé").unwrap();
            let list = LevelList::daily(&cx.content, today).unwrap();
            let (mut file, _) = SaveFile::open(&cx.home.saves, name).unwrap();
            let mut playthrough = file.save.playthrough(list.clone(), None, &cx.content);
            for ago in [1, 2] {
                playthrough.progress.note_win(&Day(today.0 - ago).to_string(), Best::new(MarkedScore::unmarked(1), 1));
            }
            let level = daily_level(&cx.content, today).unwrap().into();
            let (mut session, _) = Session::start(&level, 0, &cx.content).unwrap();
            play_out(&mut session);
            playthrough.pause(PausedLevel::match3(&session));
            file.save.update(&playthrough);
            CampaignScreen::play(list, file, Default::default(), cx)
        })
    }

    #[test]
    fn a_win_lengthens_the_streak_and_its_result_can_be_copied() {
        let mut app = after_a_win(Lang::En);
        app.press("<Wait><Wait>").shows("3 days in a row!").shows("Next level in ");
        app.click_on("Copy the result").shows("clipboard");
        let cx = &app.app.cx;
        let copied = cx.clipboard.clone().unwrap();
        let saves = all_saves(&cx.home.saves);
        assert!(copied.contains('⭐') && copied.ends_with("🔥 3 days in a row"), "{copied}");
        assert_eq!(describe_today(saves.first(), today(), cx).unwrap(), copied);
        assert_eq!(streak_reminder(&saves[0], cx), None);

        let printed_on = |day| describe_today(saves.first(), Day(day), cx).unwrap();
        let is_printed_on = |day| printed_on(day).starts_with(&copied);
        assert_eq!([20_800, 20_809, 20_810].map(is_printed_on), [true, true, false]);
        assert!(printed_on(20_809).contains("2026-12-22: you have not played"));
    }

    #[test]
    fn the_result_is_a_few_lines_in_the_players_language() {
        let mut progress = CampaignProgress::default();
        let day = Day(20_808);
        let moves = [MoveGrade::Nothing, MoveGrade::Behind, MoveGrade::Ahead, MoveGrade::Great].repeat(3);
        let level = Text::plain("Semis");
        let result = DailyResult { level, attempt: 1, stars: 2, score: 950, move_limit: 18, is_helped: false, moves };
        progress.note_daily(day, result);
        progress.note_win("2026-12-20", Best::new(MarkedScore::unmarked(1), 1));
        progress.note_win("2026-12-21", Best::new(MarkedScore::unmarked(950), 2));
        assert_eq!(
            shared_result(&progress, day, &TestApp::new(Lang::Fr, |cx| MainMenu::new(cx)).app.cx).unwrap(),
            "Potager 2026-12-21 · Semis\n⭐⭐ 12/18 coups · 950 points · essai 1\n⬛🟨🟩💥⬛🟨🟩💥⬛🟨\n🟩💥\n🔥 2 jours de suite"
        );
    }
}
