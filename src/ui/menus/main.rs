//! The title screen: one button that plays, a card for each of the first games, and the way to all the rest.

use std::ops::Range;

use ratatui::buffer::Buffer;
use ratatui::layout::{Constraint, Flex, Layout, Rect};
use ratatui::style::Style;
use ratatui::text::Line;
use unicode_width::UnicodeWidthStr;

use super::front_page::FrontPageScreen;
use super::games::{GamesScreen, progress_note};
use super::start::{Purpose, next_game, play_label, usual_player};
use super::tools::ToolsScreen;
use crate::campaign::{LevelList, RunRequest};
use crate::content::Daylight;
use crate::keys::{Arrow, KeyAction, Scope};
use crate::progress::{Name, Save};
use crate::ui::campaign::streak_reminder;
use crate::ui::guide::RulesScreen;
use crate::ui::input::{Input, Mouse};
use crate::ui::scenery::Banner;
use crate::ui::screen::{Go, Screen};
use crate::ui::theme::ColourRole;
use crate::ui::widgets::{draw_help, draw_lines, fit};
use crate::ui::{Context, ViewContext};

/// As many as have room for their names in the smallest terminal.
const CARDS: usize = 5;
/// In columns.
const WIDEST_CARD: u16 = 28;

pub(crate) struct MainMenu {
    /// The button, the cards, and then the links. But for the button, each is chosen by the digit of its place.
    choices: Vec<TitleChoice>,
    focus: usize,
    player: Option<Name>,
}

struct TitleChoice {
    leads_to: Destination,
    label: String,
    help: String,
    /// Where it was drawn.
    area: Rect,
}

enum Destination {
    /// Straight to the board, if any game is loaded.
    Play(Option<LevelList>),
    FrontPage(LevelList),
    MoreGames,
    Tools,
    Quit,
}

impl TitleChoice {
    fn new(leads_to: Destination, label: String, help: String) -> Self {
        Self { leads_to, label, help, area: Rect::ZERO }
    }

    /// A newcomer starts the first campaign, and anyone else goes on.
    fn button(save: Option<&Save>, cx: &Context) -> Self {
        let Some(list) = next_game(save, cx) else {
            return Self::new(Destination::Play(None), t!(cx, "menu.play_nothing"), t!(cx, "menu.no_games"));
        };
        let help = match save {
            Some(save) => streak_reminder(save, cx).unwrap_or_else(|| greeting(save, cx)),
            None => list.about.get(cx.view.lang).into(),
        };
        let label = play_label(&list, save, cx);
        Self::new(Destination::Play(Some(list)), label, help)
    }

    fn card(list: LevelList, save: Option<&Save>, cx: &Context) -> Self {
        let label = list.name.get(cx.view.lang).into();
        let help = format!("{} ({})", list.about.get(cx.view.lang), progress_note(&list, save, cx));
        Self::new(Destination::FrontPage(list), label, help.trim().into())
    }
}

fn greeting(save: &Save, cx: &Context) -> String {
    let stars: usize = save.campaigns.values().map(|progress| progress.stars()).sum();
    t!(cx, "menu.welcome", name = fit(&save.name.to_string(), 24), n = stars)
}

/// The campaigns that have a card. An edition is found on the front page of its game.
fn on_cards(cx: &Context) -> Vec<LevelList> {
    cx.campaigns().into_iter().filter(|list| list.front_page.edition_of.is_none()).take(CARDS).collect()
}

impl MainMenu {
    pub(crate) fn new(cx: &Context) -> Self {
        let save = usual_player(cx);
        let mut choices = vec![TitleChoice::button(save.as_ref(), cx)];
        for list in on_cards(cx) {
            choices.push(TitleChoice::card(list, save.as_ref(), cx));
        }
        choices.extend([
            TitleChoice::new(Destination::MoreGames, t!(cx, "menu.more_games"), t!(cx, "menu.more_games_help")),
            TitleChoice::new(Destination::Tools, t!(cx, "menu.tools"), t!(cx, "menu.tools_help")),
            TitleChoice::new(Destination::Quit, t!(cx, "menu.quit"), t!(cx, "menu.quit_help")),
        ]);
        Self { choices, focus: 0, player: save.map(|save| save.name) }
    }

    /// The places of the button, of the cards and of the links.
    fn rows(&self) -> [Range<usize>; 3] {
        let cards = self.choices.iter().filter(|choice| matches!(choice.leads_to, Destination::FrontPage(..))).count();
        [0..1, 1..1 + cards, 1 + cards..self.choices.len()]
    }

    /// Left and right visit every choice in turn. Up and down go from row to row.
    fn step(&mut self, arrow: Arrow) {
        let count = self.choices.len();
        let rows: Vec<_> = self.rows().into_iter().filter(|row| !row.is_empty()).collect();
        let row = rows.iter().position(|row| row.contains(&self.focus)).unwrap_or(0);
        self.focus = match arrow {
            Arrow::Left => (self.focus + count - 1) % count,
            Arrow::Right => (self.focus + 1) % count,
            Arrow::Up => rows[(row + rows.len() - 1) % rows.len()].start,
            Arrow::Down => rows[(row + 1) % rows.len()].start,
        };
    }

    fn choose(&mut self, place: usize, cx: &Context) -> Go {
        self.focus = place;
        match &self.choices[place].leads_to {
            Destination::Play(None) => Go::Stay,
            Destination::Play(Some(list)) => {
                // A newcomer is not stopped for a name.
                let known = self.player.clone().or(cx.options.login.clone());
                let player = known.or_else(|| Name::new(&t!(cx, "menu.somebody")).ok());
                Go::push(Purpose::Play(RunRequest::default()).enter(list.clone(), player, cx))
            }
            Destination::FrontPage(list) => Go::push(FrontPageScreen::new(list.clone(), cx)),
            Destination::MoreGames => Go::push(GamesScreen::all_but(&on_cards(cx), cx)),
            Destination::Tools => Go::push(ToolsScreen::new(cx)),
            Destination::Quit => Go::Quit,
        }
    }

    /// Those of the game that has the focus.
    fn rules(&self, cx: &Context) -> RulesScreen {
        match &self.choices[self.focus].leads_to {
            Destination::Play(Some(list)) | Destination::FrontPage(list) => RulesScreen::of_campaign(list, cx),
            _ => RulesScreen::all(cx),
        }
    }

    fn point(&mut self, input: Input, cx: &Context) -> Go {
        let Input::Mouse(mouse, at) = input else { return Go::Stay };
        let under = self.choices.iter().position(|choice| choice.area.contains(at));
        match (mouse, under) {
            (Mouse::WheelUp, _) => self.step(Arrow::Left),
            (Mouse::WheelDown, _) => self.step(Arrow::Right),
            (_, Some(place)) if input.click().is_some() => return self.choose(place, cx),
            (Mouse::Move, Some(place)) => self.focus = place,
            _ => {}
        }
        Go::Stay
    }

    /// Writes a label across the middle of a bar, after its digit where there is room for that.
    fn draw_label(&self, place: usize, bar: Rect, shows_digit: bool, buf: &mut Buffer, cx: &ViewContext) {
        let has_focus = place == self.focus;
        let style = if has_focus {
            cx.theme.highlight(ColourRole::Accent)
        } else {
            Style::new().bg(cx.theme.colour(ColourRole::Board)).bold()
        };
        let label = &self.choices[place].label;
        let words = if has_focus && label.width() + 2 <= bar.width.into() {
            format!("> {label}")
        } else if !has_focus && shows_digit {
            format!("{place} {label}")
        } else {
            label.clone()
        };
        buf.set_style(bar, style);
        let line = Line::styled(fit(&words, bar.width), style).centered();
        draw_lines(bar.centered_vertically(Constraint::Length(1)), buf, &[line]);
    }

    /// Stands choices side by side, each `width` wide, and notes where.
    fn place_row(&mut self, row: Range<usize>, widths: &[u16], spacing: u16, area: Rect) {
        let widths = widths.iter().copied().map(Constraint::Length);
        let areas = Layout::horizontal(widths).flex(Flex::Center).spacing(spacing).split(area);
        for (choice, &area) in self.choices[row].iter_mut().zip(areas.iter()) {
            choice.area = area;
        }
    }
}

impl Screen for MainMenu {
    fn input(&mut self, input: Input, cx: &mut Context) -> Go {
        let digit = input.key().and_then(|key| key.digit());
        if let Some(place) = digit.filter(|digit| (1..self.choices.len()).contains(digit)) {
            return self.choose(place, cx);
        }
        match input.action(Scope::Menu, &cx.view.keys) {
            Some(KeyAction::Choose) => return self.choose(self.focus, cx),
            Some(KeyAction::Rules) => return Go::push(self.rules(cx)),
            Some(KeyAction::Back | KeyAction::First) => self.focus = 0,
            Some(KeyAction::Last) => self.focus = self.choices.len() - 1,
            Some(KeyAction::Move(arrow)) => self.step(arrow),
            Some(KeyAction::NextTab) => self.step(Arrow::Right),
            _ => return self.point(input, cx),
        }
        Go::Stay
    }

    /// The language, the player or the game under way may have changed.
    fn uncover(&mut self, cx: &mut Context) {
        let fresh = Self::new(cx);
        if fresh.choices[0].label != self.choices[0].label || fresh.player != self.player {
            self.focus = 0;
        }
        self.focus = self.focus.min(fresh.choices.len() - 1);
        self.choices = fresh.choices;
        self.player = fresh.player;
    }

    fn draw(&mut self, area: Rect, buf: &mut Buffer, cx: &ViewContext) {
        let gap = if area.height >= 24 { 1 } else { 0 };
        let button_height = if area.height >= 36 { 3 } else { 1 };
        let spacing = if area.width >= 80 { 2 } else { 1 };
        let card_width = (area.width / CARDS as u16 - spacing).min(WIDEST_CARD);
        // The help has two rows, and the first of them stands in for a gap.
        let without_pictures = button_height + 4 + 2 * gap;
        let spare = area.height.saturating_sub(without_pictures + Banner::ROWS_FOR_A_WORD + 2);
        let card_height = (card_width / 2).min(spare) + 1;

        let banner = Banner { word: "POTAGER".into(), ..Banner::at(Daylight::Noon) };
        let keys = t!(cx, "menu.title_keys", last = self.choices.len() - 1);
        let inside = banner.page(without_pictures + card_height - 1, &keys, area, buf, cx);
        let heights = [button_height, gap, card_height, gap, 1, 2].map(Constraint::Length);
        let [button_row, _, card_row, _, link_row, help] = Layout::vertical(heights).areas(inside);

        let [button, cards, links] = self.rows();
        let roomy = |choice: &TitleChoice| choice.label.width().min(50) as u16 + 4;
        let link_widths: Vec<_> = self.choices[links.clone()].iter().map(roomy).collect();
        self.place_row(button, &[(roomy(&self.choices[0]) + 4).max(32)], 0, button_row);
        self.place_row(cards.clone(), &vec![card_width; cards.len()], spacing, card_row);
        self.place_row(links.clone(), &link_widths, spacing, link_row);

        self.draw_label(0, self.choices[0].area, false, buf, cx);
        let have_digits = self.choices[cards.clone()].iter().all(|card| card.label.width() + 2 <= card_width.into());
        for place in cards {
            let card = &self.choices[place];
            let [picture, bar] = Layout::vertical([Constraint::Fill(1), Constraint::Length(1)]).areas(card.area);
            if let Destination::FrontPage(list) = &card.leads_to {
                Banner { word: card.label.clone(), ..Banner::of(list) }.draw_cover(picture, buf, cx);
            }
            self.draw_label(place, bar, have_digits, buf, cx);
        }
        for place in links {
            self.draw_label(place, self.choices[place].area, true, buf, cx);
        }
        let words = &self.choices[self.focus].help;
        let fits_a_row = words.width() <= help.width.into();
        draw_help(if fits_a_row { Rect { y: help.y + 1, height: 1, ..help } } else { help }, buf, cx, words);
    }
}
