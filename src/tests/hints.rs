//! How hints are counted, and what they give in a lesson.

use std::rc::Rc;

use super::*;
use crate::match3::Outcome;
use crate::session::{Hint, Session};

fn start(level: &Arc<Level>, content: &Rc<Content>) -> Session {
    Session::start(level, 1, content).unwrap().0
}

#[test]
fn a_fourth_hint_is_given_after_a_warning_and_marks_the_attempt() {
    let content = Rc::new(Content::built_in());
    let mut session = start(&levels_of(&content, "farm")[1], &content);
    for nth in 1..=3 {
        let Hint::Counted(turn, _) = session.hint() else { panic!("no hint {nth}") };
        session = Session::resume(&session.save(), &content).unwrap();
        assert!(matches!(session.hint(), Hint::Counted(_, count) if count == nth));
        session.play(&turn).unwrap();
    }
    assert_eq!((session.hint(), session.recording().is_helped()), (Hint::Warning, false));
    assert!(matches!(session.hint(), Hint::Counted(_, 4)) && session.recording().is_helped());
}

#[test]
fn following_the_hints_wins_every_lesson_unmarked() {
    let content = Rc::new(Content::built_in());
    for level in levels_of(&content, "school") {
        let mut session = start(&level, &content);
        while let Hint::Solution(turn) = session.hint() {
            session.play(&turn).unwrap();
        }
        assert_eq!(session.game().outcome(), Some(Outcome::Won), "{:?}", level.name);
        assert!(!session.recording().is_helped());
    }
}

#[test]
fn a_lesson_says_when_its_solution_is_out_of_reach() {
    let content = Rc::new(Content::built_in());
    let mut session = start(&levels_of(&content, "school")[5], &content);
    session.play(&"1,1:1,2".parse().unwrap()).unwrap();
    assert_eq!(session.hint(), Hint::Astray);
}
