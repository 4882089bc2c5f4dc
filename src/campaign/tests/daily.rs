use std::rc::Rc;
use std::sync::Arc;

use super::{next_session, play_out};
use crate::base::Day;
use crate::campaign::*;
use crate::content::Content;
use crate::match3::Outcome;
use crate::session::{Replayer, Session};

/// A Monday.
const DAY: u64 = 20_808;

fn result(stars: u8, score: u64) -> DailyResult {
    DailyResult {
        level: Default::default(),
        attempt: 1,
        stars,
        score,
        move_limit: 20,
        is_helped: false,
        moves: Vec::new(),
    }
}

#[test]
fn each_day_of_a_week_has_a_level_of_its_own_that_can_be_won() {
    let content = Rc::new(Content::built_in());
    let mut levels = Vec::new();
    for day in (DAY..DAY + 8).map(Day) {
        let list = LevelList::daily(&content, day).unwrap();
        let mut playthrough = Playthrough::resume(list, CampaignProgress::default(), None);
        let mut session = next_session(&mut playthrough, &content);
        play_out(&mut session);
        assert_eq!(playthrough.finish(PlayedLevel::match3(&session), &content).next, NextStep::Done);
        let result = playthrough.progress.daily_result(day).unwrap();
        assert!(result.stars > 0 && result.moves.contains(&MoveGrade::Ahead), "{result:?}");
        assert_eq!(result.moves.len(), session.game().status().moves_made as usize);
        levels.push(session.game().level().clone());
    }
    assert_eq!(levels[0].name.get(Default::default()), "Market day");
    assert!(levels[7].name == levels[0].name && levels[7].seed != levels[0].seed);
    for (nth, level) in levels[..7].iter().enumerate() {
        assert!(levels[..nth].iter().all(|earlier| earlier.name != level.name));
    }
}

#[test]
fn no_mod_changes_the_daily_level_its_save_or_its_replay() {
    let script = "potager.figure { id = 'pair', line = 2 } potager.scoring('garden', { line3 = 500 })";
    let header = "mode = 'daily'\norder = 0\nrules = 'farm'\nrows = 6\ncols = 6\nmoves = 9\ncontract.F = 10";
    let modded =
        Content::with_mods(&[("a.lua", script), ("levels/mine/campaign.toml", header), ("levels/mine/1.toml", "")]);
    assert_eq!(modded.problems, []);
    let contents = [Content::built_in(), modded].map(Rc::new);
    let [plain, modded] = contents.each_ref().map(|content| {
        let level = Arc::new(daily_level(content, Day(DAY)).unwrap());
        let (session, _) = Session::start(&level, 5, content).unwrap();
        let mut session = Session::resume(&session.save(), content).unwrap();
        play_out(&mut session);
        session
    });
    assert_eq!(plain.save(), modded.save());
    let (mut replayer, _) = Replayer::new(plain.recording().clone(), &contents[1]).unwrap();
    while replayer.step().unwrap().is_some() {}
    assert_eq!(replayer.session().game().outcome(), Some(Outcome::Won));
    assert_eq!(replayer.session().game().status(), plain.game().status());
}

#[test]
fn a_streak_counts_the_days_won_in_a_row_and_waits_for_today() {
    let mut progress = CampaignProgress::default();
    for day in [DAY - 5, DAY - 3, DAY - 2, DAY - 1] {
        progress.note_win(&Day(day).to_string(), Best::new(MarkedScore::unmarked(1), 1));
    }
    assert_eq!([DAY - 4, DAY - 1, DAY, DAY + 1].map(|day| progress.streak(Day(day))), [1, 3, 3, 0]);
    assert_eq!(progress.streak(Day(DAY - 2)), 3, "further west, the last win is tomorrow's");
}

#[test]
fn the_result_that_is_shared_is_the_best_win_of_the_day() {
    let mut progress = CampaignProgress::default();
    let [today, tomorrow] = [DAY, DAY + 1].map(Day);
    let mut note = |day, stars, score| {
        progress.note_daily(day, result(stars, score));
        progress.daily_result(day).map(|best| (best.attempt, best.score)).unwrap()
    };
    let shown =
        [(0, 900), (0, 50), (1, 300), (0, 999), (1, 200), (2, 400)].map(|(stars, score)| note(today, stars, score));
    assert_eq!(shown, [(1, 900), (2, 50), (3, 300), (3, 300), (3, 300), (6, 400)]);
    assert_eq!(note(tomorrow, 0, 7), (1, 7));
    assert_eq!(note(today, 0, 7), (6, 400), "the clock was ahead, and is set right");
}

#[test]
fn a_mods_daily_campaign_is_a_daily_level_of_its_own() {
    let header = "mode = 'daily'\nrules = 'farm'\nrows = 6\ncols = 6\nmoves = 9\ncontract.F = { from = 4, to = 6 }";
    let content = Rc::new(Content::with_mods(&[("levels/mine/campaign.toml", header), ("levels/mine/a.toml", "")]));
    let mut seeds = Vec::new();
    for day in [DAY, DAY, DAY + 1].map(Day) {
        let list = LevelList::all(&content, day).pop().unwrap();
        assert_eq!(list.id, "mine/daily");
        let mut playthrough = Playthrough::resume(list, CampaignProgress::default(), None);
        let mut session = next_session(&mut playthrough, &content);
        assert_eq!(session.game().level().moves, Some(9));
        seeds.push(session.game().level().seed);
        play_out(&mut session);
        playthrough.finish(PlayedLevel::match3(&session), &content);
        assert_eq!(playthrough.progress.streak(day), 1);
        assert!(playthrough.progress.daily_result(day).is_some());
    }
    assert!(seeds[0] == seeds[1] && seeds[1] != seeds[2]);
}
