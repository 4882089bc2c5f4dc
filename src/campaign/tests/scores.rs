use std::rc::Rc;

use super::{HELPED, LOSS, finish_as, next_session, play_out};
use crate::campaign::*;
use crate::content::Content;

fn new_player(campaign: &str, content: &Content) -> Playthrough {
    let list = LevelList::of(content.campaign(campaign).unwrap(), content);
    Playthrough::resume(list, CampaignProgress::default(), Some(1))
}

#[test]
fn an_endless_game_keeps_its_best_run_with_a_mark_beside_its_best_without() {
    let content = Rc::new(Content::built_in());
    let mut playthrough = new_player("endless", &content);
    let mut play = |score, marks| {
        playthrough.play_again();
        finish_as(AttemptResult { score, marks, ..LOSS }, &mut playthrough, &content);
        playthrough.scores_to_beat().iter().map(ToString::to_string).collect::<Vec<_>>().join(" ")
    };
    assert_eq!(play(900, HELPED), "900*");
    assert_eq!(play(100, ScoreMarks::NONE), "100 900*");
    assert_eq!(play(500, HELPED), "100 900*");
    assert_eq!(play(950, ScoreMarks::NONE), "950");
}

#[test]
fn a_score_is_marked_only_if_a_mod_changed_it() {
    let doubling = "potager.adjust { id = 'twice', points = function(points) return points * 2 end }";
    let renaming = "potager.change('line3', { name = 'Trio' })";
    for (script, is_modded) in [(doubling, true), (renaming, false)] {
        let content = Rc::new(Content::with_mods(&[("a.lua", script)]));
        assert_eq!(content.problems, []);
        let mut playthrough = new_player("garden", &content);
        while playthrough.progress.won.is_empty() {
            let mut session = next_session(&mut playthrough, &content);
            play_out(&mut session);
            playthrough.finish(PlayedLevel::match3(&session), &content);
        }
        assert_eq!(playthrough.progress.total().to_string().ends_with('†'), is_modded, "{script}");
        assert_eq!(playthrough.progress.best_runs(), [playthrough.progress.total()]);
    }
}
