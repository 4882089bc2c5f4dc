//! A match-3 level in play.

use std::collections::VecDeque;
use std::time::Duration;

use ratatui::buffer::Buffer;
use ratatui::layout::Rect;
use ratatui::text::{Line, Span};

use super::ledger::LedgerScreen;
use super::offer::OfferView;
use super::preview::Preview;
use super::selection::{BonusStep, Clickable, Holding, Request, Selection};
use super::view::LevelView;
use super::{dialogs, goods, words};
use crate::base::{Lang, Problem};
use crate::campaign::{PausedLevel, PlayedLevel};
use crate::match3::{EventLog, MoveStyle, Outcome, Refusal, Turn, TurnError};
use crate::progress::Speed;
use crate::session::Session;
use crate::ui::board::Animation;
use crate::ui::guide::RulesScreen;
use crate::ui::input::Input;
use crate::ui::looks::name_of;
use crate::ui::play_screen::{Ending, PauseChoice, PlayScreen, Setup};
use crate::ui::screen::{Go, Screen};
use crate::ui::settings::SettingsScreen;
use crate::ui::widgets::Dialog;
use crate::ui::{Context, ViewContext};

const LINGER: Duration = Duration::from_millis(1500);
const SOON: Duration = Duration::from_millis(1);

pub(crate) struct LevelScreen {
    session: Session,
    view: LevelView,
    selection: Selection,
    /// The first is in sight. Clock and motion stand still while there is one.
    dialogs: VecDeque<Dialog<PauseChoice>>,
    /// How much longer the last board stays in sight, once the level is decided.
    linger: Duration,
    /// The choice of a relic, once all else has been shown.
    offer: Option<OfferView>,
    ending: Option<Ending>,
    lang: Lang,
}

impl LevelScreen {
    /// A level that was restored has no `opening` to show.
    pub(crate) fn new(session: Session, opening: Option<EventLog>, setup: Setup, cx: &Context) -> Self {
        let mut screen = Self::of(session, setup, cx);
        if let Some(opening) = opening {
            screen.view.show_opening(&screen.session, opening, cx);
            // Even an opening that wins by itself is shown only once its contract has been read.
            if screen.session.game().outcome() == Some(Outcome::Won) {
                screen.dialogs.push_back(dialogs::contract(&screen.session, &screen.view.setup, cx));
            }
        }
        if screen.view.setup.skips_card {
            let about = screen.session.game().level().about.get(cx.view.lang);
            screen.view.message = Some(Line::styled(about.to_owned(), cx.view.theme.accent()));
        }
        screen
    }

    fn of(session: Session, setup: Setup, cx: &Context) -> Self {
        let dialog = match (session.game().outcome(), session.recording().turns().len()) {
            (Some(_), _) => None,
            (None, 0) if setup.skips_card && session.game().status().time_left.is_none() => None,
            (None, 0) => Some(dialogs::contract(&session, &setup, cx)),
            // With no clock to start, whoever comes back can play at once.
            (None, _) => session.game().status().time_left.map(|_| dialogs::pause(&session, &setup, cx)),
        };
        let linger = if cx.settings.speed == Speed::Off { Duration::ZERO } else { LINGER };
        let selection = Selection::over(session.game());
        let view = LevelView::new(setup);
        let mut screen = Self {
            session,
            view,
            selection,
            dialogs: VecDeque::new(),
            linger,
            offer: None,
            ending: None,
            lang: cx.view.lang,
        };
        screen.report_scripts(cx);
        screen.dialogs.extend(dialog);
        screen
    }

    /// Logs what scripts have printed, and tells the player of those that failed.
    fn report_scripts(&mut self, cx: &Context) {
        cx.home.append_to_log(&cx.content.rulebook.take_printed());
        for failure in self.session.take_failures() {
            cx.home.append_to_log(&[failure.problem.to_string()]);
            self.dialogs.push_back(dialogs::failure(&failure, &self.session, cx));
        }
    }

    fn choose(&mut self, choice: PauseChoice, cx: &mut Context) -> Go {
        match choice {
            PauseChoice::Rules => return self.open_rules(),
            PauseChoice::Settings => return Go::push(SettingsScreen::new(cx)),
            PauseChoice::Play => self.show_first_move(cx),
            PauseChoice::Restart => self.ending = Some(Ending::Restart),
            PauseChoice::Quit => self.ending = Some(Ending::Quit),
        }
        self.dialogs.pop_front();
        Go::Stay
    }

    /// To whoever has not won the level yet.
    fn show_first_move(&mut self, cx: &Context) {
        if self.view.setup.best.is_empty()
            && let Some((preview, from)) = Preview::first_move(&self.session, cx)
        {
            self.view.preview = preview;
            self.selection = Selection::at(from);
        }
    }

    /// In a shop, they are those of the next level, with all that has been bought.
    fn open_rules(&self) -> Go {
        let next = self.offer.as_ref().and_then(|offer| offer.next.as_ref());
        Go::push(RulesScreen::of_game(next.unwrap_or(self.session.game()).snapshot(self.session.rules())))
    }

    fn describe_relic_under_mouse(&mut self, input: Input, cx: &Context) {
        if let Input::Mouse(_, at) = input
            && let Some(Clickable::Relic(relic)) = self.view.clicks.button_at(at)
        {
            let name = t!(cx, "level.lead", name = name_of(&self.session.rules()[relic], cx.view.lang));
            let about = self.session.about(relic, cx.view.lang);
            self.view.preview.words = None;
            self.view.message = Some(Line::from(vec![Span::styled(name, cx.view.theme.accent()), about.into()]));
        }
    }

    fn handle_input(&mut self, input: Input, cx: &mut Context) -> Go {
        self.describe_relic_under_mouse(input, cx);
        let before = self.selection.clone();
        let request = self.selection.input(input, &self.session, &mut self.view.clicks, cx);
        let after = &self.selection;
        if after.cursor != before.cursor || after.holding != before.holding || after.path != before.path {
            self.view.message = None;
            // A hint stays in sight while the cursor only moves.
            let is_aiming = |selection: &Selection| {
                selection.holding != Holding::Nothing || selection.aimed_move(self.session.rules()).is_some()
            };
            if is_aiming(&before) || is_aiming(&self.selection) {
                self.view.preview = Preview::for_selection(&self.selection, &self.session, cx);
            }
        }
        match request {
            Some(Request::Play(turn)) => self.play(turn, cx),
            Some(Request::Refused(refusal)) => self.refuse(&refusal, cx),
            Some(Request::Hint) => {
                let (preview, from) = Preview::hint(&mut self.session, cx);
                self.view.preview = preview;
                self.selection = Selection::at(from.unwrap_or(self.selection.cursor));
            }
            Some(Request::Rules) => return self.open_rules(),
            Some(Request::Ledger) => {
                return Go::push(LedgerScreen::new(&self.view.waves, self.session.rules(), &cx.view));
            }
            Some(Request::Zoom) => cx.view.zoom = self.view.other_zoom.or(cx.view.zoom),
            Some(Request::Pause) => self.dialogs.push_back(dialogs::pause(&self.session, &self.view.setup, cx)),
            None => {}
        }
        Go::Stay
    }

    fn play(&mut self, turn: Turn, cx: &Context) {
        let before = self.session.game().clone();
        match self.session.play(&turn) {
            Ok(log) => {
                let was_dragged =
                    self.view.preview.is_rearranged() && self.selection.active_move(self.session.rules()).is_some();
                self.selection = self.selection.after(&turn);
                self.view.show_turn(&before, log, self.session.rules(), cx);
                if was_dragged && let Some(animation) = &mut self.view.animation {
                    animation.skip_first_shift();
                }
            }
            Err(TurnError::Refused(refusal)) => {
                let bounces = matches!(
                    refusal,
                    Refusal::NoMatch | Refusal::Identical | Refusal::NotAllowed | Refusal::ByScript(_)
                );
                if bounces && let Turn::Swap(swap) = turn {
                    // A swap that costs nothing must not bring a hidden item into sight.
                    let board = before.board().as_seen();
                    let status = before.status().clone();
                    self.view.animation = Some(Animation::rebound(board, status, swap, cx.settings.speed));
                }
                self.refuse(&refusal, cx);
            }
            Err(TurnError::Failed(_)) => {
                self.selection = Selection::at(self.selection.cursor);
                self.view.preview = Preview::default();
            }
        }
        self.report_scripts(cx);
    }

    /// The offer itself shows why a turn is refused.
    fn shop(&mut self, turn: &Turn, cx: &mut Context) {
        match (self.session.play(turn), turn) {
            (Ok(_), Turn::Pick(relic)) => self.view.sounds.pick(relic, cx),
            (Ok(_), _) => {}
            (Err(_), _) => self.view.sounds.refuse(),
        }
        if let Some(offer) = &mut self.offer {
            offer.refresh(&self.session, &self.view.setup);
        }
        self.view.play_sounds(&self.session, cx);
        self.report_scripts(cx);
        self.conclude();
    }

    fn refuse(&mut self, refusal: &Refusal, cx: &Context) {
        self.view.sounds.refuse();
        self.view.preview.words = None;
        self.view.message = Some(Line::styled(words::refusal(refusal, &cx.view), cx.view.theme.warning()));
    }

    /// Ends the level if it is decided, and all has been shown.
    fn conclude(&mut self) {
        if self.dialogs.is_empty() && self.view.animation.is_none() && self.linger.is_zero() && self.ending.is_none() {
            if self.session.game().offer().is_some() {
                self.offer
                    .get_or_insert_with(|| OfferView::new(self.view.said.clone(), &self.session, &self.view.setup));
                return;
            }
            self.offer = None;
            self.ending = self.session.game().outcome().map(|outcome| match outcome {
                Outcome::Won => Ending::Won,
                Outcome::OutOfTime => Ending::OutOfTime,
                Outcome::OutOfMoves | Outcome::Stuck => Ending::OutOfMoves,
                Outcome::Lost => Ending::Lost,
            });
        }
    }

    fn keys(&self) -> Option<&'static str> {
        let active_move = self.selection.active_move(self.session.rules()).map(|(_, active)| active);
        let style = self.selection.style(self.session.rules());
        let is_in_shop = self.session.game().open_shop().is_some();
        Some(match self.selection.holding {
            _ if self.offer.is_some() && self.dialogs.is_empty() && is_in_shop => "level.keys_to_shop",
            _ if self.offer.is_some() && self.dialogs.is_empty() => "level.keys_to_pick",
            _ if !self.dialogs.is_empty() || self.session.game().outcome().is_some() => return None,
            _ if self.view.animation.as_ref().is_some_and(Animation::is_eventful) => "level.keys_in_motion",
            _ if style == Some(MoveStyle::Tap) => "level.keys_to_tap",
            _ if style == Some(MoveStyle::Direction) => "level.keys_to_steer",
            _ if active_move.is_some_and(|active| active.is_diagonal) && !self.selection.path.is_empty() => {
                "level.keys_to_chain_diagonally"
            }
            _ if style == Some(MoveStyle::Drag) && !self.selection.path.is_empty() => "level.keys_to_drag",
            _ if !self.selection.path.is_empty() => "level.keys_to_chain",
            Holding::Nothing | Holding::Move(_) => "level.keys",
            Holding::Item => "level.keys_with_item",
            Holding::Bonus(_, BonusStep::Kind(_)) => "level.keys_with_kind",
            Holding::Bonus(_, BonusStep::Confirming) => "level.keys_to_confirm",
            Holding::Bonus(..) => "level.keys_to_aim",
        })
    }
}

impl Screen for LevelScreen {
    fn input(&mut self, input: Input, cx: &mut Context) -> Go {
        if let Some(dialog) = self.dialogs.front_mut() {
            let choice =
                if input.asks_for_rules(&cx.view.keys) { Some(PauseChoice::Rules) } else { dialog.input(input, cx) };
            return choice.map_or(Go::Stay, |choice| self.choose(choice, cx));
        }
        if let Some(offer) = &mut self.offer {
            if input.cancels(&cx.view.keys) {
                self.dialogs.push_back(dialogs::offer_pause(&self.view.setup, cx));
            } else if input.asks_for_rules(&cx.view.keys) {
                return self.open_rules();
            } else if let Some(turn) = offer.input(input, self.session.game(), self.session.rules(), cx) {
                self.shop(&turn, cx);
            }
            return Go::Stay;
        }
        let is_press = input.key().is_some() || input.click().is_some() || input.cancels(&cx.view.keys);
        // A key skips what is in motion and also counts: a quick player is already making the next move.
        if is_press {
            self.view.animation = None;
        }
        let go = match self.session.game().outcome() {
            None if self.view.animation.is_none() => self.handle_input(input, cx),
            // The clock runs out in mid-gesture, and those keys must not answer the next question.
            None | Some(Outcome::OutOfTime) => Go::Stay,
            Some(_) => {
                if is_press {
                    self.linger = Duration::ZERO;
                }
                Go::Stay
            }
        };
        self.view.advance(Duration::ZERO);
        self.view.play_sounds(&self.session, cx);
        self.conclude();
        go
    }

    fn tick(&mut self, elapsed: Duration, cx: &mut Context) -> Go {
        if let Some(offer) = &mut self.offer {
            offer.filter.tick(elapsed);
        }
        // They load while the player reads, so that no key waits for them. No time has passed before the first frame.
        if !self.dialogs.is_empty() && !elapsed.is_zero() {
            self.session.preview_rules();
        }
        match self.session.game().outcome() {
            _ if !self.dialogs.is_empty() => {}
            None if self.view.animation.as_ref().is_some_and(Animation::is_only_a_swap) => {
                // The board stays as it is, so this is thinking time like any other.
                self.session.spend(elapsed);
                self.view.advance(elapsed);
            }
            _ if self.view.animation.is_some() => self.view.advance(elapsed),
            Some(outcome) => {
                self.linger = self.linger.saturating_sub(elapsed);
                self.view.cheer =
                    if outcome == Outcome::Won { 1.0 - self.linger.div_duration_f32(LINGER) } else { 0.0 };
            }
            None => {
                self.session.spend(elapsed);
                self.view.preview.tick(elapsed);
            }
        }
        if self.dialogs.is_empty() {
            self.view.play_sounds(&self.session, cx);
        }
        self.conclude();
        Go::Stay
    }

    fn wake_in(&self, cx: &Context) -> Option<Duration> {
        let until_next_second = |left: Duration| Duration::from_millis((left.as_millis() as u64 + 999) % 1000 + 1);
        match self.session.game().outcome() {
            _ if !self.dialogs.is_empty() => (!self.session.has_loaded_preview_rules()).then_some(SOON),
            _ if self.view.animation.is_some() || self.view.preview.is_moving() => Some(Animation::frame(&cx.view)),
            Some(_) => match &self.offer {
                Some(offer) => offer.filter.wake_in(),
                None => self.ending.is_none().then_some(Animation::frame(&cx.view)),
            },
            None => self.session.game().status().time_left.map(until_next_second),
        }
    }

    fn draw(&mut self, area: Rect, buf: &mut Buffer, cx: &ViewContext) {
        let has_control = self.dialogs.is_empty() && self.ending.is_none() && self.offer.is_none();
        let selection = if has_control { Some(&self.selection) } else { None };
        // Thinking time is not free: once the clock has run, it stops only with the board out of sight.
        let left = self.session.game().status().time_left;
        let given = self.session.game().level().seconds;
        let has_run = left.zip(given).is_some_and(|(left, given)| left != Duration::from_secs(given.into()));
        self.view.is_covered = has_run && !self.dialogs.is_empty();
        match &mut self.offer {
            Some(offer) => offer.draw(area, buf, &self.session, &self.view.setup, cx),
            None => self.view.draw(&self.session, area, buf, cx, selection),
        }
        let mut keys = self.keys().map(|key| t!(cx, key)).unwrap_or_default();
        let is_at_rest =
            has_control && self.view.animation.is_none() && self.selection == Selection::at(self.selection.cursor);
        if is_at_rest && !keys.is_empty() {
            if self.view.other_zoom.is_some() {
                keys = format!("{keys}   {}", t!(cx, "level.keys_to_zoom"));
            } else if area.width >= 80 && !self.view.waves.is_empty() {
                keys = format!("{keys}   {}", t!(cx, "level.keys_to_ledger"));
            }
        }
        LevelView::draw_keys(&keys, area, buf, cx);
        match self.dialogs.front_mut() {
            Some(card) if card.has_inner_gap() => {
                let goals = &self.session.game().status().goals;
                let gap =
                    card.draw_with_gap(goods::contract_rows(goals, self.session.rules(), cx), area, buf, cx, true);
                goods::draw_contract(goals, self.session.rules(), gap, buf, cx);
            }
            Some(dialog) => dialog.draw(area, buf, cx),
            None => {}
        }
    }

    /// Settings may have changed the language of the pause.
    fn uncover(&mut self, cx: &mut Context) {
        if self.lang != cx.view.lang {
            self.lang = cx.view.lang;
            self.dialogs.clear();
            self.interrupt(cx);
        }
    }

    fn interrupt(&mut self, cx: &mut Context) {
        if self.dialogs.is_empty() && self.session.game().outcome().is_none() {
            self.dialogs.push_back(dialogs::pause(&self.session, &self.view.setup, cx));
        }
    }
}

impl PlayScreen for LevelScreen {
    fn reload(&mut self, cx: &Context) -> Result<(), Problem> {
        self.session.reload(&cx.content)?;
        self.view = LevelView::new(self.view.setup.clone());
        self.selection = Selection::at(self.selection.cursor);
        self.offer = None;
        Ok(())
    }

    fn show_lives(&mut self, lives: Option<u32>) {
        self.view.setup.lives = lives;
    }

    fn ending(&self) -> Option<Ending> {
        self.ending
    }

    fn paused(&self) -> PausedLevel {
        PausedLevel::match3(&self.session)
    }

    fn checkpoint(&self) -> u64 {
        let time_left = self.session.game().status().time_left.unwrap_or_default();
        (self.session.recording().turns().len() as u64) << 32 | time_left.as_millis().div_ceil(5000) as u64
    }

    fn played(&self) -> PlayedLevel {
        PlayedLevel::match3(&self.session)
    }

    fn details(&self) -> Vec<String> {
        words::details(self.session.game(), self.session.rules(), self.lang)
    }
}
