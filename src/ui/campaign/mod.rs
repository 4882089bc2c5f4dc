//! A campaign on screen: it opens each level, stores what came of it, and leads on to the next.

mod end_screen;
mod map;
mod open;
mod practice;
mod result;

use std::time::Duration;

use ratatui::buffer::Buffer;
use ratatui::layout::{Rect, Size};

use super::Context;
use super::input::Input;
use super::play_screen::{AttemptReport, Ending, PlayScreen};
use super::screen::{Go, SMALLEST, Screen};
use super::widgets::{Dialog, Entry};
use crate::progress::{AttemptResult, LevelList, NextStep, Playthrough, Replay, Summary, Timestamp};
use end_screen::EndScreen;
use map::Map;
use practice::Practice;
pub(crate) use practice::Practised;

pub(crate) struct CampaignScreen {
    playthrough: Playthrough,
    phase: CampaignPhase,
    practice: Option<Practice>,
    /// That of the level when it was last saved.
    checkpoint: u64,
}

enum CampaignPhase {
    Playing(Box<dyn PlayScreen>),
    /// A question, over the level that has just ended if there is one.
    Asking(Dialog<CampaignChoice>, Option<Box<dyn PlayScreen>>),
    Map(Map),
    End(EndScreen),
}

#[derive(Clone, Copy)]
enum CampaignChoice {
    /// The current level.
    Play,
    Level(usize),
    /// After a victory or a defeat.
    Again,
    StartOver,
    Map,
    Leave,
}

impl CampaignScreen {
    /// Opens the level at which the playthrough stands.
    pub(crate) fn play(mut playthrough: Playthrough, cx: &mut Context) -> Self {
        Self { phase: start(&mut playthrough, cx), playthrough, practice: None, checkpoint: 0 }
    }

    /// Starts from the first level, once the player has agreed to lose any game under way.
    pub(crate) fn new_game(mut playthrough: Playthrough, cx: &mut Context) -> Self {
        let (Some(name), Some(_)) = (playthrough.player(), &playthrough.progress.run) else {
            playthrough.start_over();
            return Self::play(playthrough, cx);
        };
        let campaign = playthrough.list.name.get(cx.lang);
        let body = t!(cx, "campaign.replace_body", name = name, campaign = campaign, n = playthrough.run().index + 1);
        let choices = [
            Entry::new(CampaignChoice::Play, t!(cx, "campaign.keep")),
            Entry::new(CampaignChoice::StartOver, t!(cx, "campaign.replace")),
        ];
        let question =
            Dialog::new(t!(cx, "campaign.replace_title"), vec![body.into()], choices).escape(CampaignChoice::Leave);
        Self { playthrough, phase: CampaignPhase::Asking(question, None), practice: None, checkpoint: 0 }
    }

    pub(crate) fn map(playthrough: Playthrough) -> Self {
        Self {
            phase: CampaignPhase::Map(Map::new(playthrough.run().index)),
            playthrough,
            practice: None,
            checkpoint: 0,
        }
    }

    fn choose(&mut self, choice: CampaignChoice, cx: &mut Context) -> Go {
        match choice {
            CampaignChoice::Leave => return Go::Back,
            CampaignChoice::Map => {
                self.phase = CampaignPhase::Map(Map::new(self.playthrough.run().index));
                return Go::Stay;
            }
            CampaignChoice::Play => {}
            CampaignChoice::Level(index) => self.playthrough.choose(index),
            CampaignChoice::Again => self.playthrough.play_again(),
            CampaignChoice::StartOver => self.playthrough.start_over(),
        }
        self.phase = start(&mut self.playthrough, cx);
        Go::Stay
    }

    /// Moves on if the level has ended; else goes where it asked to.
    fn follow(&mut self, asked: Go, cx: &mut Context) -> Go {
        let CampaignPhase::Playing(screen) = &self.phase else { return asked };
        let Some(ending) = screen.ending() else {
            if std::mem::replace(&mut self.checkpoint, screen.checkpoint()) != self.checkpoint {
                self.save(cx);
            }
            return asked;
        };
        if ending == Ending::Quit {
            self.save(cx);
            return Go::Back;
        }
        let (report, best) = (screen.report(), self.playthrough.best());
        let (title, mut details) = (result::title(ending, cx), result::details(ending, &report, best, cx));
        let result = self.conclude(ending == Ending::Won, report, cx);
        let ended = std::mem::replace(&mut self.phase, CampaignPhase::Map(Map::new(0)));
        self.phase = match (result, ended) {
            (NextStep::Retry, _) if ending == Ending::Restart => start(&mut self.playthrough, cx),
            (NextStep::Next | NextStep::Retry | NextStep::Done, CampaignPhase::Playing(mut screen)) => {
                screen.show_lives(self.playthrough.lives());
                CampaignPhase::Asking(result::dialog(title, details, result, &self.playthrough, cx), Some(screen))
            }
            _ => {
                details.insert(0, title.into());
                CampaignPhase::End(EndScreen::new(result == NextStep::Victory, details, &self.playthrough, cx))
            }
        };
        Go::Stay
    }

    /// Stores the attempt's result, and then its replay.
    fn conclude(&mut self, won: bool, report: AttemptReport, cx: &mut Context) -> NextStep {
        let AttemptReport { score, stars, carried, recording, .. } = report;
        let (player, campaign) = (self.playthrough.player().cloned(), self.playthrough.list.name.clone());
        let summary =
            Summary { played: Timestamp::now(), player, campaign, level: self.playthrough.entry().name, won, score };
        let result = self.playthrough.conclude(AttemptResult { is_won: won, score, stars, carried });
        let saved = self.playthrough.write();
        if let Err(problem) = saved.and(Replay::new(summary, recording).keep(&cx.home.replays)) {
            cx.report_unsaved(&problem);
        }
        result
    }
}

/// What a list of levels is called in lists and titles.
pub(super) fn list_title(list: &LevelList, cx: &Context) -> String {
    let campaign = list.name.get(cx.lang);
    match list.day() {
        Some(day) => t!(cx, "campaign.daily_title", date = day.date()),
        None if list.is_endless() => t!(cx, "campaign.endless_title", campaign = campaign),
        None => campaign.into(),
    }
}

fn start(playthrough: &mut Playthrough, cx: &mut Context) -> CampaignPhase {
    match open::screen(playthrough, cx) {
        Ok(screen) => {
            playthrough.begin();
            write(playthrough, cx);
            CampaignPhase::Playing(screen)
        }
        Err(problem) => {
            let leave = [Entry::new(CampaignChoice::Leave, t!(cx, "campaign.leave"))];
            let apology = Dialog::new(t!(cx, "campaign.cannot_open"), vec![problem.to_string().into()], leave);
            CampaignPhase::Asking(apology.escape(CampaignChoice::Leave), None)
        }
    }
}

fn write(playthrough: &mut Playthrough, cx: &mut Context) {
    if let Err(problem) = playthrough.write() {
        cx.report_unsaved(&problem);
    }
}

impl Screen for CampaignScreen {
    fn input(&mut self, input: Input, cx: &mut Context) -> Go {
        let choice = match &mut self.phase {
            CampaignPhase::Playing(screen) => {
                let asked = screen.input(input, cx);
                return self.follow(asked, cx);
            }
            CampaignPhase::Asking(dialog, _) => dialog.input(input, cx),
            CampaignPhase::Map(_) if input.cancels(&cx.keys) => Some(CampaignChoice::Leave),
            CampaignPhase::Map(map) => map.input(input, &self.playthrough, cx).map(CampaignChoice::Level),
            CampaignPhase::End(end_screen) => end_screen.input(input, cx),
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
            CampaignPhase::Playing(screen) => {
                let asked = screen.tick(elapsed, cx);
                return self.follow(asked, cx);
            }
            CampaignPhase::End(end_screen) => end_screen.tick(elapsed),
            CampaignPhase::Asking(..) | CampaignPhase::Map(_) => {}
        }
        Go::Stay
    }

    fn draw(&mut self, area: Rect, buf: &mut Buffer, cx: &Context) {
        match &mut self.phase {
            CampaignPhase::Playing(screen) => screen.draw(area, buf, cx),
            CampaignPhase::Asking(dialog, screen) => {
                screen.iter_mut().for_each(|screen| screen.draw(area, buf, cx));
                dialog.draw(area, buf, cx);
            }
            CampaignPhase::Map(map) => map.draw(area, buf, &self.playthrough, cx),
            CampaignPhase::End(end_screen) => end_screen.draw(area, buf, cx),
        }
    }

    fn wake_in(&self, cx: &Context) -> Option<Duration> {
        let own = match &self.phase {
            CampaignPhase::Playing(screen) => screen.wake_in(cx),
            CampaignPhase::End(end_screen) => end_screen.wake_in(),
            CampaignPhase::Asking(..) | CampaignPhase::Map(_) => None,
        };
        own.into_iter().chain(self.practice.as_ref().map(Practice::next_look_in)).min()
    }

    fn interrupt(&mut self, cx: &mut Context) {
        if let CampaignPhase::Playing(screen) = &mut self.phase {
            screen.interrupt(cx);
        }
    }

    fn uncover(&mut self, cx: &mut Context) {
        if let CampaignPhase::Playing(screen) = &mut self.phase {
            screen.uncover(cx);
        }
    }

    fn save(&mut self, cx: &mut Context) {
        if let CampaignPhase::Playing(screen) = &self.phase {
            self.playthrough.pause(screen.snapshot());
        }
        write(&mut self.playthrough, cx);
    }

    fn holds_keys(&self) -> bool {
        matches!(&self.phase, CampaignPhase::Playing(screen) if screen.holds_keys())
    }

    fn smallest(&self) -> Size {
        match &self.phase {
            CampaignPhase::Playing(screen) | CampaignPhase::Asking(_, Some(screen)) => screen.smallest(),
            _ => SMALLEST,
        }
    }
}
