//! A campaign on screen: it opens each level, stores what came of it, and leads on to the next.

mod finale;
mod map;
mod open;
mod practice;
mod verdict;

use std::time::Duration;

use ratatui::buffer::Buffer;
use ratatui::layout::{Rect, Size};

use super::Context;
use super::input::Input;
use super::screen::{Go, SMALLEST, Screen};
use super::stage::{Ending, Report, Stage};
use super::widgets::{Dialog, Entry};
use crate::progress::{Attempt, Course, Moment, Replay, Summary, Tour, Verdict};
use finale::Finale;
use map::Map;
use practice::Practice;
pub(crate) use practice::Practised;

pub(crate) struct CampaignScreen {
    tour: Tour,
    phase: Phase,
    practice: Option<Practice>,
}

enum Phase {
    Playing(Box<dyn Stage>),
    /// A question, over the level that has just ended if there is one.
    Asking(Dialog<Choice>, Option<Box<dyn Stage>>),
    Map(Map),
    Finale(Finale),
}

#[derive(Clone, Copy)]
enum Choice {
    /// The level in hand.
    Play,
    Level(usize),
    /// After a victory or a defeat.
    Again,
    StartOver,
    Map,
    Leave,
}

impl CampaignScreen {
    /// Opens the level at which the tour stands.
    pub(crate) fn play(mut tour: Tour, cx: &mut Context) -> Self {
        Self { phase: start(&mut tour, cx), tour, practice: None }
    }

    /// Starts from the first level, once the player has agreed to lose any game under way.
    pub(crate) fn new_game(mut tour: Tour, cx: &mut Context) -> Self {
        let (Some(name), Some(_)) = (tour.player(), &tour.standing.run) else {
            tour.start_over();
            return Self::play(tour, cx);
        };
        let campaign = tour.course.name.get(cx.lang);
        let body = t!(cx, "campaign.replace_body", name = name, campaign = campaign, n = tour.run().index + 1);
        let choices = [
            Entry::new(Choice::Play, t!(cx, "campaign.keep")),
            Entry::new(Choice::StartOver, t!(cx, "campaign.replace")),
        ];
        let question = Dialog::new(t!(cx, "campaign.replace_title"), vec![body.into()], choices).escape(Choice::Leave);
        Self { tour, phase: Phase::Asking(question, None), practice: None }
    }

    pub(crate) fn map(tour: Tour) -> Self {
        Self { phase: Phase::Map(Map::new(tour.run().index)), tour, practice: None }
    }

    fn choose(&mut self, choice: Choice, cx: &mut Context) -> Go {
        match choice {
            Choice::Leave => return Go::Back,
            Choice::Map => {
                self.phase = Phase::Map(Map::new(self.tour.run().index));
                return Go::Stay;
            }
            Choice::Play => {}
            Choice::Level(index) => self.tour.choose(index),
            Choice::Again => self.tour.play_again(),
            Choice::StartOver => self.tour.start_over(),
        }
        self.phase = start(&mut self.tour, cx);
        Go::Stay
    }

    /// Moves on if the level has ended; else goes where it asked to.
    fn follow(&mut self, asked: Go, cx: &mut Context) -> Go {
        let Phase::Playing(stage) = &self.phase else { return asked };
        let Some(ending) = stage.ending() else { return asked };
        if ending == Ending::Quit {
            self.save(cx);
            return Go::Back;
        }
        let (report, best) = (stage.report(), self.tour.best());
        let (title, mut details) = (verdict::title(ending, cx), verdict::details(ending, &report, best, cx));
        let verdict = self.conclude(ending == Ending::Won, report, cx);
        let ended = std::mem::replace(&mut self.phase, Phase::Map(Map::new(0)));
        self.phase = match (verdict, ended) {
            (Verdict::Retry, _) if ending == Ending::Restart => start(&mut self.tour, cx),
            (Verdict::Next | Verdict::Retry | Verdict::Done, Phase::Playing(mut stage)) => {
                stage.show_lives(self.tour.lives());
                Phase::Asking(verdict::dialog(title, details, verdict, &self.tour, cx), Some(stage))
            }
            _ => {
                details.insert(0, title.into());
                Phase::Finale(Finale::new(verdict == Verdict::Victory, details, &self.tour, cx))
            }
        };
        Go::Stay
    }

    /// Stores the attempt's result, and then its replay.
    fn conclude(&mut self, won: bool, report: Report, cx: &mut Context) -> Verdict {
        let Report { score, stars, carried, recording, .. } = report;
        let (player, campaign) = (self.tour.player().cloned(), self.tour.course.name.clone());
        let summary = Summary { played: Moment::now(), player, campaign, level: self.tour.step().name, won, score };
        let verdict = self.tour.conclude(Attempt { is_won: won, score, stars, carried });
        let saved = self.tour.write();
        if let Err(problem) = saved.and(Replay::new(summary, recording).keep(&cx.home.replays)) {
            cx.report_unsaved(&problem);
        }
        verdict
    }
}

/// What a course is called in lists and titles.
pub(super) fn course_title(course: &Course, cx: &Context) -> String {
    let campaign = course.name.get(cx.lang);
    match course.day() {
        Some(day) => t!(cx, "campaign.daily_title", date = day.date()),
        None if course.is_endless() => t!(cx, "campaign.endless_title", campaign = campaign),
        None => campaign.into(),
    }
}

fn start(tour: &mut Tour, cx: &mut Context) -> Phase {
    match open::stage(tour, cx) {
        Ok(stage) => {
            tour.begin();
            write(tour, cx);
            Phase::Playing(stage)
        }
        Err(problem) => {
            let leave = [Entry::new(Choice::Leave, t!(cx, "campaign.leave"))];
            let apology = Dialog::new(t!(cx, "campaign.cannot_open"), vec![problem.to_string().into()], leave);
            Phase::Asking(apology.escape(Choice::Leave), None)
        }
    }
}

fn write(tour: &mut Tour, cx: &mut Context) {
    if let Err(problem) = tour.write() {
        cx.report_unsaved(&problem);
    }
}

impl Screen for CampaignScreen {
    fn input(&mut self, input: Input, cx: &mut Context) -> Go {
        let choice = match &mut self.phase {
            Phase::Playing(stage) => {
                let asked = stage.input(input, cx);
                return self.follow(asked, cx);
            }
            Phase::Asking(dialog, _) => dialog.input(input, cx),
            Phase::Map(_) if input.cancels() => Some(Choice::Leave),
            Phase::Map(map) => map.input(input, &self.tour, cx).map(Choice::Level),
            Phase::Finale(finale) => finale.input(input, cx),
        };
        let go = choice.map_or(Go::Stay, |choice| self.choose(choice, cx));
        if matches!(go, Go::Back) {
            // A write that failed earlier gets its last chance.
            self.save(cx);
        }
        go
    }

    fn tick(&mut self, elapsed: Duration, cx: &mut Context) -> Go {
        self.follow_saves(elapsed, cx);
        match &mut self.phase {
            Phase::Playing(stage) => {
                let asked = stage.tick(elapsed, cx);
                return self.follow(asked, cx);
            }
            Phase::Finale(finale) => finale.tick(elapsed),
            Phase::Asking(..) | Phase::Map(_) => {}
        }
        Go::Stay
    }

    fn draw(&mut self, area: Rect, buf: &mut Buffer, cx: &Context) {
        match &mut self.phase {
            Phase::Playing(stage) => stage.draw(area, buf, cx),
            Phase::Asking(dialog, stage) => {
                stage.iter_mut().for_each(|stage| stage.draw(area, buf, cx));
                dialog.draw(area, buf, cx);
            }
            Phase::Map(map) => map.draw(area, buf, &self.tour, cx),
            Phase::Finale(finale) => finale.draw(area, buf, cx),
        }
    }

    fn wake_in(&self, cx: &Context) -> Option<Duration> {
        let own = match &self.phase {
            Phase::Playing(stage) => stage.wake_in(cx),
            Phase::Finale(finale) => finale.wake_in(),
            Phase::Asking(..) | Phase::Map(_) => None,
        };
        own.into_iter().chain(self.practice.as_ref().map(Practice::next_look_in)).min()
    }

    fn interrupt(&mut self, cx: &mut Context) {
        if let Phase::Playing(stage) = &mut self.phase {
            stage.interrupt(cx);
        }
    }

    fn uncover(&mut self, cx: &mut Context) {
        if let Phase::Playing(stage) = &mut self.phase {
            stage.uncover(cx);
        }
    }

    fn save(&mut self, cx: &mut Context) {
        if let Phase::Playing(stage) = &self.phase {
            self.tour.pause(stage.snapshot());
        }
        write(&mut self.tour, cx);
    }

    fn holds_keys(&self) -> bool {
        matches!(&self.phase, Phase::Playing(stage) if stage.holds_keys())
    }

    fn smallest(&self) -> Size {
        match &self.phase {
            Phase::Playing(stage) | Phase::Asking(_, Some(stage)) => stage.smallest(),
            _ => SMALLEST,
        }
    }
}
