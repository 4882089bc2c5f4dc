//! A campaign on screen: it opens each level, stores what came of it, and leads on to the next.

mod award;
mod daily;
mod end_screen;
mod map;
mod open;
mod practice;
mod result;

use std::time::Duration;

use ratatui::buffer::Buffer;
use ratatui::layout::{Rect, Size};

use super::input::Input;
use super::play_screen::{AttemptReport, Ending, PlayScreen};
use super::screen::{Go, SMALLEST, Screen};
use super::unsaved::UnsavedScreen;
use super::widgets::{Dialog, Entry, StrayKeyFilter};
use super::{Context, ViewContext};
use crate::progress::{AnyRecording, AttemptResult, LevelList, NextStep, Playthrough, Replay, Summary, Timestamp};
use award::Award;
pub(crate) use daily::{describe_today, streak_reminder};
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
    filter: StrayKeyFilter,
    /// For the result that is in sight.
    award: Option<Award>,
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
    /// The daily level's result, to the clipboard.
    Copy,
    Map,
    Leave,
}

impl CampaignScreen {
    fn new(phase: CampaignPhase, playthrough: Playthrough) -> Self {
        Self { playthrough, phase, practice: None, checkpoint: 0, filter: StrayKeyFilter::default(), award: None }
    }

    /// Opens the level at which the playthrough stands.
    pub(crate) fn play(mut playthrough: Playthrough, cx: &mut Context) -> Self {
        Self::new(start(&mut playthrough, cx), playthrough)
    }

    /// Starts from the first level, once the player has agreed to lose the place that an earlier game reached.
    pub(crate) fn new_game(mut playthrough: Playthrough, cx: &mut Context) -> Self {
        let earlier = playthrough.progress.run.as_ref().filter(|run| !run.is_lost || run.index > 0);
        let (Some(name), Some(run)) = (playthrough.player(), earlier) else {
            playthrough.start_over();
            return Self::play(playthrough, cx);
        };
        let [title, body, keep, replace] = if run.is_lost {
            ["menu.new_game", "campaign.reached_body", "campaign.start_there", "campaign.start_over"]
        } else {
            ["campaign.replace_title", "campaign.replace_body", "campaign.keep", "campaign.replace"]
        };
        let level = run.index + 1;
        let body = t!(cx, body, name = name, campaign = playthrough.list.name.get(cx.view.lang), n = level);
        let choices = [
            Entry::new(CampaignChoice::Play, t!(cx, keep, n = level)),
            Entry::new(CampaignChoice::StartOver, t!(cx, replace)),
        ];
        let question = Dialog::new(t!(cx, title), vec![body.into()], choices).escape(CampaignChoice::Leave);
        Self::new(CampaignPhase::Asking(question, None), playthrough)
    }

    pub(crate) fn map(playthrough: Playthrough) -> Self {
        Self::new(CampaignPhase::Map(Map::new(playthrough.run().index)), playthrough)
    }

    fn leave(&mut self, cx: &mut Context) -> Go {
        self.save(cx);
        if cx.save_failure.is_none() || self.playthrough.player().is_none() {
            return Go::Back;
        }
        cx.notice = None;
        Go::replace(UnsavedScreen::after_game(cx))
    }

    /// Saves a level in progress whenever it has moved on.
    fn autosave(&mut self, cx: &mut Context) {
        if let (CampaignPhase::Playing(screen), Some(_)) = (&self.phase, self.playthrough.player())
            && std::mem::replace(&mut self.checkpoint, screen.checkpoint()) != self.checkpoint
        {
            self.playthrough.pause(screen.snapshot());
            match self.playthrough.save_file() {
                Some(file) if !file.has_failed() && cx.save_failure.is_none() => file.write_in_background(),
                file => cx.save_game(file),
            }
        }
    }

    fn choose(&mut self, choice: CampaignChoice, cx: &mut Context) -> Go {
        match choice {
            CampaignChoice::Leave => return self.leave(cx),
            CampaignChoice::Map => {
                self.phase = CampaignPhase::Map(Map::new(self.playthrough.run().index));
                return Go::Stay;
            }
            CampaignChoice::Copy => return daily::copy(&self.playthrough, cx),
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
            self.autosave(cx);
            return asked;
        };
        if ending == Ending::Quit {
            return self.leave(cx);
        }
        let report = screen.report();
        let best = self.playthrough.best();
        let title = result::title(ending, cx);
        let mut details = result::details(ending, &report, best, cx);
        if ending == Ending::Won {
            self.playthrough.carry(screen.inventory());
        }
        let stars = report.stars;
        let skips_result = ending == Ending::Restart && !report.shows_a_sum();
        let stars_before = self.playthrough.progress.stars();
        let result = self.conclude(ending == Ending::Won, report, cx);
        details.extend(result::bonuses_earned(stars_before, &self.playthrough, cx));
        details.extend(daily::details(&self.playthrough, cx));
        let ended = std::mem::replace(&mut self.phase, CampaignPhase::Map(Map::new(0)));
        self.phase = match (result, ended) {
            (NextStep::Retry, _) if skips_result => start(&mut self.playthrough, cx),
            (NextStep::Next | NextStep::Retry | NextStep::Done, CampaignPhase::Playing(mut screen)) => {
                screen.show_lives(self.playthrough.lives());
                self.award = if ending == Ending::Won {
                    Some(Award::stars(stars, cx))
                } else {
                    self.playthrough.lives().map(Award::Lives)
                };
                CampaignPhase::Asking(result::dialog(title, details, result, &self.playthrough, cx), Some(screen))
            }
            _ => {
                let stars = (ending == Ending::Won).then(|| super::widgets::stars(&cx.view, stars));
                details.splice(..0, [title.into()].into_iter().chain(stars));
                CampaignPhase::End(EndScreen::new(result == NextStep::Victory, details, &self.playthrough, cx))
            }
        };
        if ending != Ending::Restart {
            self.filter = StrayKeyFilter::new();
        }
        Go::Stay
    }

    /// Stores the attempt's result, and then its replay.
    fn conclude(&mut self, won: bool, report: AttemptReport, cx: &mut Context) -> NextStep {
        let AttemptReport { score, stars, is_helped, carried, recording, .. } = report;
        let player = self.playthrough.player().cloned();
        let campaign = self.playthrough.list.name.clone();
        let summary =
            Summary { played: Timestamp::now(), player, campaign, level: self.playthrough.entry().name, won, score };
        if let AnyRecording::Match3(recording) = &recording {
            self.playthrough.spend_bonuses(recording);
        }
        let result = self.playthrough.conclude(AttemptResult { is_won: won, score, stars, is_helped, carried });
        daily::note_result(&mut self.playthrough, &recording, cx);
        cx.unsaved.add_replay(Replay::new(summary, recording, &cx.content));
        cx.save_game(self.playthrough.save_file());
        result
    }
}

/// What a list of levels is called in lists and titles.
pub(super) fn list_title(list: &LevelList, cx: &ViewContext) -> String {
    let campaign = list.name.get(cx.lang);
    match list.day() {
        Some(day) => t!(cx, "campaign.daily_title", date = day.date()),
        None if list.is_in_rounds() => t!(cx, "campaign.endless_title", campaign = campaign),
        None => campaign.into(),
    }
}

fn start(playthrough: &mut Playthrough, cx: &mut Context) -> CampaignPhase {
    match open::screen(playthrough, cx) {
        Ok(screen) => {
            playthrough.begin();
            cx.save_game(playthrough.save_file());
            CampaignPhase::Playing(screen)
        }
        Err(problem) => {
            let leave = [Entry::new(CampaignChoice::Leave, t!(cx, "campaign.leave"))];
            let apology = Dialog::new(t!(cx, "campaign.cannot_open"), vec![problem.to_string().into()], leave);
            CampaignPhase::Asking(apology.escape(CampaignChoice::Leave), None)
        }
    }
}

impl Screen for CampaignScreen {
    fn input(&mut self, input: Input, cx: &mut Context) -> Go {
        let choice = match &mut self.phase {
            CampaignPhase::Playing(screen) => {
                let asked = screen.input(input, cx);
                return self.follow(asked, cx);
            }
            _ if !self.filter.lets_through(input, cx) => None,
            CampaignPhase::Asking(dialog, _) => dialog.input(input, cx),
            CampaignPhase::Map(_) if input.cancels(&cx.view.keys) => Some(CampaignChoice::Leave),
            CampaignPhase::Map(map) => map.input(input, &self.playthrough, cx).map(CampaignChoice::Level),
            CampaignPhase::End(end_screen) => end_screen.input(input, cx),
        };
        choice.map_or(Go::Stay, |choice| self.choose(choice, cx))
    }

    fn tick(&mut self, elapsed: Duration, cx: &mut Context) -> Go {
        self.follow_saves(elapsed, cx);
        self.filter.tick(elapsed);
        self.award.iter_mut().for_each(|award| award.tick(elapsed));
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

    fn draw(&mut self, area: Rect, buf: &mut Buffer, cx: &ViewContext) {
        match &mut self.phase {
            CampaignPhase::Playing(screen) => screen.draw(area, buf, cx),
            CampaignPhase::Asking(dialog, screen) => {
                screen.iter_mut().for_each(|screen| screen.draw(area, buf, cx));
                let award = self.award.as_ref().filter(|_| screen.is_some());
                let rows = award.map_or(0, |award| award.rows(cx));
                let picture = dialog.draw_under_picture(rows, area, buf, cx, self.filter.is_open());
                award.into_iter().for_each(|award| award.draw(picture, buf, cx));
            }
            CampaignPhase::Map(map) => map.draw(area, buf, &self.playthrough, cx),
            CampaignPhase::End(end_screen) => end_screen.draw(area, buf, cx, self.filter.is_open()),
        }
    }

    fn wake_in(&self, cx: &Context) -> Option<Duration> {
        let own = match &self.phase {
            CampaignPhase::Playing(screen) => screen.wake_in(cx),
            CampaignPhase::End(end_screen) => end_screen.wake_in(),
            CampaignPhase::Asking(..) => self.award.as_ref().and_then(Award::wake_in),
            CampaignPhase::Map(_) => None,
        };
        own.into_iter().chain(self.filter.wake_in()).chain(self.practice.as_ref().map(Practice::next_look_in)).min()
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
        cx.save_game(self.playthrough.save_file());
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
