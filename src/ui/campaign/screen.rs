//! Shows each attempt on the screen of its game, saves as it goes, and asks what comes next.

use std::time::Duration;

use ratatui::buffer::Buffer;
use ratatui::layout::{Rect, Size};

use super::award::Award;
use super::daily;
use super::end_screen::EndScreen;
use super::map::Map;
use super::practice::{EditWatcher, Practised};
use super::result::{self, CampaignChoice};
use crate::base::Problem;
use crate::campaign::{Collection, FinishedAttempt, LevelList, Missing, NextStep, OpenLevel, Playthrough, RunRequest};
use crate::content::AnyLevel;
use crate::progress::{Name, Replay, SaveFile, now};
use crate::ui::input::Input;
use crate::ui::level::LevelScreen;
use crate::ui::maze::MazeScreen;
use crate::ui::mods::shorten_path;
use crate::ui::play_screen::{Ending, PlayScreen, Setup};
use crate::ui::runs::{NewRun, terms_text, unlocked_text};
use crate::ui::screen::{Go, SMALLEST, Screen};
use crate::ui::unsaved::UnsavedScreen;
use crate::ui::widgets::{Dialog, Entry, StrayKeyFilter, fit, stars};
use crate::ui::{Context, ViewContext};

pub(crate) struct CampaignScreen {
    playthrough: Playthrough,
    /// `None` in practice, where only replays are stored.
    save_file: Option<SaveFile>,
    phase: CampaignPhase,
    edit_watcher: Option<EditWatcher>,
    /// That of the level when it was last saved.
    checkpoint: u64,
    filter: StrayKeyFilter,
    /// For the result that is in sight.
    award: Option<Award>,
    /// Until then the save stays as it was found, whatever has gone from the game since.
    has_opened_a_level: bool,
    /// What the player has been asked about, so as to be asked only once.
    known_missing: Vec<Missing>,
    /// What the next new game is to start with.
    request: RunRequest,
    /// The next level of a run opens without its card.
    skips_card: bool,
}

enum CampaignPhase {
    Playing(Box<dyn PlayScreen>),
    /// A question, over the level that has just ended if there is one.
    Asking(Dialog<CampaignChoice>, Option<Box<dyn PlayScreen>>),
    Map(Map),
    NewRun(Box<NewRun>),
    End(Box<EndScreen>),
}

impl CampaignScreen {
    fn on_the_map(playthrough: Playthrough, save_file: Option<SaveFile>) -> Self {
        let phase = map_phase(&playthrough, save_file.as_ref());
        Self {
            playthrough,
            save_file,
            phase,
            edit_watcher: None,
            checkpoint: 0,
            filter: StrayKeyFilter::default(),
            award: None,
            has_opened_a_level: false,
            known_missing: Vec::new(),
            request: RunRequest::default(),
            skips_card: false,
        }
    }

    pub(crate) fn map(list: LevelList, save_file: SaveFile, cx: &Context) -> Self {
        Self::on_the_map(save_file.save.playthrough(list, None, &cx.content), Some(save_file))
    }

    /// Opens the level at which the player stands. A seed decides its deal. If it is too late for what is asked, that
    /// may start a new game.
    pub(crate) fn play(list: LevelList, save_file: SaveFile, request: RunRequest, cx: &mut Context) -> Self {
        let name = save_file.save.name.clone();
        let playthrough = save_file.save.playthrough(list, request.seed, &cx.content);
        let is_too_late = !request.is_empty() && playthrough.is_deal_decided();
        let needs_a_run = playthrough.list.has_runs() && playthrough.progress.run.is_none();
        let mut screen = Self::on_the_map(playthrough, Some(save_file));
        if is_too_late || needs_a_run {
            screen.request = request;
            screen.ask_before_new_game(&name, cx);
        } else {
            screen.open_level(cx);
        }
        screen
    }

    pub(crate) fn new_game(list: LevelList, save_file: SaveFile, cx: &mut Context) -> Self {
        let name = save_file.save.name.clone();
        let mut screen = Self::map(list, save_file, cx);
        screen.ask_before_new_game(&name, cx);
        screen
    }

    /// Starts from the first level, once the player has agreed to lose the place that an earlier game reached.
    fn ask_before_new_game(&mut self, player: &Name, cx: &mut Context) {
        match result::question_before_new_game(&self.playthrough, player, self.request.seed, cx) {
            Some(question) => self.phase = CampaignPhase::Asking(question, None),
            None => self.start_new_game(cx),
        }
    }

    fn start_new_game(&mut self, cx: &mut Context) {
        let request = std::mem::take(&mut self.request);
        let history = &self.playthrough.progress.history;
        if let Some(collection) = self.collection(cx)
            && collection.needs_a_choice(&request, history)
        {
            self.phase = CampaignPhase::NewRun(Box::new(NewRun::new(collection, history, &request, &cx.view)));
            return;
        }
        match self.playthrough.start_run(&request, &cx.content) {
            Ok(()) => self.open_level(cx),
            Err(problem) => self.apologise(&problem, cx),
        }
    }

    fn collection(&self, cx: &Context) -> Option<Collection> {
        Collection::of(&self.playthrough.list, &cx.content)
    }

    fn apologise(&mut self, problem: &Problem, cx: &Context) {
        let leave = [Entry::new(CampaignChoice::Leave, t!(cx, "campaign.leave"))];
        let apology = Dialog::new(t!(cx, "campaign.cannot_open"), vec![problem.to_string().into()], leave);
        self.phase = CampaignPhase::Asking(apology.escape(CampaignChoice::Leave), None);
    }

    pub(crate) fn practise(list: LevelList, index: usize, seed: Option<u64>, cx: &mut Context) -> Self {
        let mut screen = Self::on_the_map(Playthrough::practice(list, index, seed), None);
        screen.open_level(cx);
        screen
    }

    pub(crate) fn following_edits(self, practised: Practised, cx: &Context) -> Self {
        Self { edit_watcher: Some(EditWatcher::new(practised, &cx.content)), ..self }
    }

    fn player(&self) -> Option<&Name> {
        self.save_file.as_ref().map(|file| &file.save.name)
    }

    /// The player's save, brought up to date.
    fn updated_save(&mut self) -> Option<&SaveFile> {
        let file = self.save_file.as_mut()?;
        if self.has_opened_a_level {
            file.save.update(&self.playthrough);
        }
        Some(file)
    }

    fn open_level(&mut self, cx: &mut Context) {
        let missing = self.playthrough.missing(&cx.view.definitions);
        if missing.iter().any(|one| !self.known_missing.contains(one)) {
            self.phase = CampaignPhase::Asking(result::question_about(&missing, &self.playthrough, cx), None);
            self.known_missing.extend(missing);
            return;
        }
        let attempt = match self.playthrough.next_attempt(&cx.content, now()) {
            Ok(attempt) => attempt,
            Err(problem) => return self.apologise(&problem, cx),
        };
        if let Some(problem) = attempt.restore_failure {
            cx.notice = Some(t!(cx, "campaign.dealt_again", problem = problem));
        }
        self.has_opened_a_level = true;
        let setup = self.setup(cx);
        self.skips_card = false;
        self.phase = CampaignPhase::Playing(match attempt.level {
            OpenLevel::Match3 { session, opening } => Box::new(LevelScreen::new(*session, opening, setup, cx)),
            OpenLevel::Maze(game) => Box::new(MazeScreen::new(*game, setup, cx)),
        });
        cx.save_game(self.updated_save());
    }

    fn setup(&self, cx: &Context) -> Setup {
        let list = &self.playthrough.list;
        let run = self.playthrough.run();
        let campaign = fit(list.name.get(cx.view.lang), 24);
        let heading = if list.name.is_empty() {
            t!(cx, "campaign.practice")
        } else if run.laps > 0 {
            format!("{campaign} {}", list.round_of(run))
        } else if list.len() == 1 {
            list_title(list, &cx.view)
        } else {
            t!(cx, "campaign.heading", campaign = campaign, n = run.index + 1, count = list.len())
        };
        Setup {
            heading,
            player: self.player().map(ToString::to_string),
            lives: self.playthrough.lives(),
            best: self.playthrough.scores_to_beat(),
            is_last: self.playthrough.is_at_the_end(),
            landscape: self.playthrough.entry().landscape,
            skips_card: self.skips_card,
            upcoming: self.playthrough.upcoming(&cx.content),
            terms: run.terms.as_ref().and_then(|terms| Some(terms_text(terms, &self.collection(cx)?, &cx.view))),
            feats: run.feats.clone(),
        }
    }

    fn leave(&mut self, cx: &mut Context) -> Go {
        self.save(cx);
        if cx.save_failure.is_none() || self.save_file.is_none() {
            return Go::Back;
        }
        cx.notice = None;
        Go::replace(UnsavedScreen::after_game(cx))
    }

    /// Saves a level in progress whenever it has moved on.
    fn autosave(&mut self, cx: &mut Context) {
        let CampaignPhase::Playing(screen) = &self.phase else { return };
        if self.save_file.is_none() || screen.checkpoint() == self.checkpoint {
            return;
        }
        self.checkpoint = screen.checkpoint();
        self.playthrough.pause(screen.paused());
        match self.updated_save() {
            Some(file) if !file.has_failed() && cx.save_failure.is_none() => file.write_in_background(),
            file => cx.save_game(file),
        }
    }

    fn choose(&mut self, choice: CampaignChoice, cx: &mut Context) -> Go {
        match choice {
            CampaignChoice::Leave => return self.leave(cx),
            CampaignChoice::Map => {
                self.phase = map_phase(&self.playthrough, self.save_file.as_ref());
                return Go::Stay;
            }
            CampaignChoice::Copy => return daily::copy(&self.playthrough, cx),
            CampaignChoice::Play => {}
            CampaignChoice::Level(index) => self.playthrough.choose(index),
            CampaignChoice::PlayOn => self.playthrough.play_on(),
            CampaignChoice::Again => self.playthrough.play_again(),
            CampaignChoice::StartOver => {
                self.start_new_game(cx);
                return Go::Stay;
            }
        }
        self.open_level(cx);
        Go::Stay
    }

    /// Moves on if the level has ended; else goes where it asked to.
    fn follow(&mut self, asked: Go, cx: &mut Context) -> Go {
        let CampaignPhase::Playing(screen) = &self.phase else { return asked };
        match screen.ending() {
            None => {
                self.autosave(cx);
                asked
            }
            Some(Ending::Quit) => self.leave(cx),
            Some(ending) => {
                let map = map_phase(&self.playthrough, self.save_file.as_ref());
                if let CampaignPhase::Playing(screen) = std::mem::replace(&mut self.phase, map) {
                    self.finish(screen, ending, cx);
                }
                Go::Stay
            }
        }
    }

    /// Has the attempt counted, stores it with its replay, and shows what came of it.
    fn finish(&mut self, mut screen: Box<dyn PlayScreen>, ending: Ending, cx: &mut Context) {
        let finish = self.playthrough.finish(screen.played(), &cx.content);
        let replay = Replay::new(&finish, self.playthrough.list.name.clone(), self.player().cloned(), &cx.content);
        cx.unsaved.add_replay(replay);
        cx.save_game(self.updated_save());

        let is_run_going_on =
            self.playthrough.list.has_runs() && matches!(finish.next, NextStep::Next | NextStep::Retry);
        if is_run_going_on {
            self.announce_unlocked(&finish, cx);
            // A shop has shown the win, and what comes next.
            self.skips_card = finish.ends_in_a_shop();
            if self.skips_card {
                return self.open_level(cx);
            }
        }
        if ending != Ending::Restart {
            self.filter = StrayKeyFilter::new();
        } else if finish.next == NextStep::Retry && !result::shows_a_sum(&finish) {
            return self.open_level(cx);
        }
        let title = result::title(ending, cx);
        let mut details = result::details(&finish, screen.details(), cx);
        details.extend(daily::details(&self.playthrough, cx));
        self.phase = match finish.next {
            NextStep::Next | NextStep::Retry | NextStep::Done => {
                screen.show_lives(self.playthrough.lives());
                self.award = match finish.result.stars {
                    0 if finish.result.is_won => None,
                    0 => self.playthrough.lives().map(Award::Lives),
                    stars => Some(Award::stars(stars, cx)),
                };
                CampaignPhase::Asking(result::dialog(title, details, finish.next, &self.playthrough, cx), Some(screen))
            }
            NextStep::Victory | NextStep::Defeat => {
                let mut lines = vec![title.into()];
                if finish.result.stars > 0 {
                    lines.push(stars(&cx.view, finish.result.stars));
                }
                lines.extend(details);
                CampaignPhase::End(Box::new(EndScreen::new(
                    finish.next == NextStep::Victory,
                    lines,
                    &self.playthrough,
                    cx,
                )))
            }
        };
    }

    fn announce_unlocked(&self, finish: &FinishedAttempt, cx: &mut Context) {
        if let Some(news) = self.collection(cx).and_then(|all| unlocked_text(&finish.unlocked, &all, &cx.view)) {
            cx.notice = Some(news);
        }
    }

    fn follow_edits(&mut self, elapsed: Duration, cx: &mut Context) {
        let Some(watcher) = &mut self.edit_watcher else { return };
        let Some(reloaded) = watcher.poll(elapsed, cx) else { return };
        let taken_up = reloaded.and_then(|list| self.take_up(list, cx));
        cx.notice = Some(match taken_up.err().or_else(|| cx.content.errors().next().cloned()) {
            Some(problem) => t!(cx, "campaign.not_reloaded", problem = shorten_path(&problem.to_string(), &cx.content)),
            None => t!(cx, "campaign.reloaded"),
        });
    }

    /// A level that has changed starts again. Otherwise it goes on, under the new scripts.
    fn take_up(&mut self, list: LevelList, cx: &mut Context) -> Result<(), Problem> {
        let index = self.playthrough.run().index.min(list.len() - 1);
        let is_same = match (self.playthrough.entry().level, list.entry(index).level) {
            (AnyLevel::Match3(old), AnyLevel::Match3(new)) => old == new,
            (AnyLevel::Maze(old), AnyLevel::Maze(new)) => old == new,
            _ => false,
        };
        if is_same && let CampaignPhase::Playing(screen) = &mut self.phase {
            self.playthrough.list = list;
            return screen.reload(cx);
        }
        self.playthrough = Playthrough::practice(list, index, Some(self.playthrough.run().seed));
        self.open_level(cx);
        Ok(())
    }
}

fn map_phase(playthrough: &Playthrough, save_file: Option<&SaveFile>) -> CampaignPhase {
    let player = save_file.map(|file| file.save.name.to_string()).unwrap_or_default();
    CampaignPhase::Map(Map::new(player, playthrough.run().index))
}

/// What a list of levels is called in lists and titles.
pub(crate) fn list_title(list: &LevelList, cx: &ViewContext) -> String {
    match list.day() {
        Some(day) if list.templates_of_mod().is_some() => format!("{}, {day}", list.name.get(cx.lang)),
        Some(day) => t!(cx, "campaign.daily_title", date = day),
        None => list.name.get(cx.lang).into(),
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
            CampaignPhase::Map(_) | CampaignPhase::NewRun(_) if input.cancels(&cx.view.keys) => {
                Some(CampaignChoice::Leave)
            }
            CampaignPhase::NewRun(new_run) => {
                let Some(request) = new_run.input(input, cx) else { return Go::Stay };
                self.request = request;
                Some(CampaignChoice::StartOver)
            }
            CampaignPhase::Map(map) => map.input(input, &self.playthrough, cx).map(CampaignChoice::Level),
            CampaignPhase::End(end_screen) => end_screen.input(input, cx),
        };
        choice.map_or(Go::Stay, |choice| self.choose(choice, cx))
    }

    fn tick(&mut self, elapsed: Duration, cx: &mut Context) -> Go {
        self.follow_edits(elapsed, cx);
        self.filter.tick(elapsed);
        if let Some(award) = &mut self.award {
            award.tick(elapsed);
        }
        match &mut self.phase {
            CampaignPhase::Playing(screen) => {
                let asked = screen.tick(elapsed, cx);
                return self.follow(asked, cx);
            }
            CampaignPhase::End(end_screen) => end_screen.tick(elapsed),
            CampaignPhase::Asking(..) | CampaignPhase::Map(_) | CampaignPhase::NewRun(_) => {}
        }
        Go::Stay
    }

    fn draw(&mut self, area: Rect, buf: &mut Buffer, cx: &ViewContext) {
        match &mut self.phase {
            CampaignPhase::Playing(screen) => screen.draw(area, buf, cx),
            CampaignPhase::Asking(dialog, None) => {
                dialog.draw_with_gap([0, 0], area, buf, cx, self.filter.is_open());
            }
            CampaignPhase::Asking(dialog, Some(screen)) => {
                screen.draw(area, buf, cx);
                let rows = self.award.as_ref().map_or(0, |award| award.rows(cx));
                let picture = dialog.draw_with_gap([0, rows], area, buf, cx, self.filter.is_open());
                if let Some(award) = &self.award {
                    award.draw(picture, buf, cx);
                }
            }
            CampaignPhase::Map(map) => map.draw(area, buf, &self.playthrough, cx),
            CampaignPhase::NewRun(new_run) => new_run.draw(&self.playthrough.list, area, buf, cx),
            CampaignPhase::End(end_screen) => end_screen.draw(area, buf, cx, self.filter.is_open()),
        }
    }

    fn wake_in(&self, cx: &Context) -> Option<Duration> {
        let for_phase = match &self.phase {
            CampaignPhase::Playing(screen) => screen.wake_in(cx),
            CampaignPhase::End(end_screen) => end_screen.wake_in(),
            CampaignPhase::Asking(..) => self.award.as_ref().and_then(Award::wake_in),
            CampaignPhase::Map(_) | CampaignPhase::NewRun(_) => None,
        };
        let for_edits = self.edit_watcher.as_ref().map(EditWatcher::next_look_in);
        [for_phase, for_edits, self.filter.wake_in()].into_iter().flatten().min()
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
            self.playthrough.pause(screen.paused());
        }
        cx.save_game(self.updated_save());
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
