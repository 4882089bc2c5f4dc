//! The main menu: the title picture, one button that plays, and three groups of entries.

use ratatui::buffer::Buffer;
use ratatui::layout::{Constraint, Flex, Layout, Rect};
use ratatui::style::Style;
use ratatui::text::Line;

use super::GamesScreen;
use super::player::PlayerScreen;
use super::replays::ReplaysScreen;
use super::scores::ScoresScreen;
use super::start::{Purpose, enter, is_under_way, next_game, usual_player};
use crate::keys::{Arrow, KeyAction, Scope};
use crate::progress::{LevelList, Name, Timestamp};
use crate::ui::campaign::{list_title, streak_reminder};
use crate::ui::guide::RulesScreen;
use crate::ui::input::{Input, Mouse};
use crate::ui::level::WatchScreen;
use crate::ui::mods::ModsScreen;
use crate::ui::scenery::{Banner, Daylight, Scenery};
use crate::ui::screen::{Go, Screen};
use crate::ui::settings::SettingsScreen;
use crate::ui::theme::ColourRole;
use crate::ui::widgets::{Entry, Menu, draw_help, draw_lines, fit};
use crate::ui::{Context, WorkshopScreen};

/// The keys of an entry's label and of its help, and where it leads.
type Item = (&'static str, &'static str, fn(&mut Context) -> Go);

/// Each under its heading. The first group is the menu of ECE Heroes, and keeps its digits.
const GROUPS: [(&str, &[Item]); 3] = [
    (
        "menu.game",
        &[
            ("menu.rules", "menu.rules_help", |cx| Go::push(RulesScreen::all(cx))),
            ("menu.new_game", "menu.new_game_help", |cx| GamesScreen::open(Purpose::NewGame, cx)),
            ("menu.resume", "menu.resume_help", |cx| GamesScreen::open(Purpose::Resume, cx)),
            ("menu.quit", "menu.quit_help", |_| Go::Quit),
        ],
    ),
    (
        "menu.challenges",
        &[
            ("menu.map", "menu.map_help", |cx| GamesScreen::open(Purpose::Map, cx)),
            ("menu.daily", "menu.daily_help", daily),
            ("menu.endless", "menu.endless_help", |cx| GamesScreen::open(Purpose::Endless, cx)),
            ("menu.scores", "menu.scores_help", |cx| Go::push(ScoresScreen::new(cx))),
            ("menu.replays", "menu.replays_help", |cx| Go::push(ReplaysScreen::new(cx))),
        ],
    ),
    (
        "menu.more",
        &[
            ("menu.options", "menu.options_help", |cx| Go::push(SettingsScreen::new(cx))),
            ("menu.player", "menu.player_help", |cx| Go::push(PlayerScreen::switch(cx))),
            ("menu.mods", "menu.mods_help", |cx| Go::push(ModsScreen::new(cx))),
            ("menu.workshop", "menu.workshop_help", workshop),
            ("level.watch", "level.watch_help", |cx| Go::push(WatchScreen::new(cx))),
        ],
    ),
];

fn daily(cx: &mut Context) -> Go {
    let Some(list) = LevelList::daily(&cx.content, Timestamp::now()) else {
        cx.notice = Some(t!(cx, "menu.no_games"));
        return Go::Stay;
    };
    Go::push(enter(list, None, None, cx))
}

fn workshop(cx: &mut Context) -> Go {
    WorkshopScreen::new(None, None, cx).map(Go::push).unwrap_or_else(|problem| Go::nowhere(&problem, cx))
}

/// What Enter does at first: a newcomer starts the best campaign, and anyone else goes on.
struct PlayButton {
    list: Option<LevelList>,
    player: Option<Name>,
    label: String,
    help: String,
    area: Rect,
}

impl PlayButton {
    fn new(cx: &Context) -> Self {
        let save = usual_player(cx);
        let list = next_game(save.as_ref(), cx);
        let label = list.as_ref().map_or_else(
            || t!(cx, "menu.play_nothing"),
            |list| {
                let game = fit(&list_title(list, cx), 30);
                let progress = save.as_ref().and_then(|save| save.campaigns.get(&list.id));
                match progress.filter(|progress| is_under_way(list, progress)).map(|progress| progress.run.clone()) {
                    Some(Some(run)) if list.has_map() => {
                        t!(cx, "menu.continue_at", game = game, n = list.resumed(run).index + 1)
                    }
                    Some(_) => t!(cx, "menu.continue", game = game),
                    None => t!(cx, "menu.play", game = game),
                }
            },
        );
        let help = match (&save, &list) {
            (Some(save), _) => {
                let stars: usize = save.campaigns.values().map(|progress| progress.stars()).sum();
                let welcome = t!(cx, "menu.welcome", name = fit(&save.name.to_string(), 24), n = stars);
                streak_reminder(save, cx).unwrap_or(welcome)
            }
            (None, Some(list)) => list.about.get(cx.lang).into(),
            (None, None) => t!(cx, "menu.no_games"),
        };
        Self { list, player: save.map(|save| save.name), label, help, area: Rect::ZERO }
    }

    /// A newcomer is not stopped for a name.
    fn press(&self, cx: &Context) -> Go {
        let player =
            self.player.clone().or(cx.options.login.clone()).or_else(|| Name::new(&t!(cx, "menu.somebody")).ok());
        self.list.clone().map_or(Go::Stay, |list| Go::push(Purpose::Play(None).enter(list, player, cx)))
    }

    fn draw(&mut self, row: Rect, buf: &mut Buffer, cx: &Context, has_focus: bool) {
        let (mark, style) = match has_focus {
            true => ('>', cx.theme.highlight(ColourRole::Accent)),
            false => (' ', Style::new().bg(cx.theme.colour(ColourRole::Board)).bold()),
        };
        let line = Line::styled(format!("{mark} {}  ", self.label), style).centered();
        self.area = row.centered_horizontally(Constraint::Length((line.width() as u16 + 4).max(32)));
        buf.set_style(self.area, style);
        draw_lines(self.area.centered_vertically(Constraint::Length(1)), buf, &[line]);
    }
}

pub(crate) struct MainMenu {
    banner: Banner,
    button: PlayButton,
    groups: [Menu<Item>; 3],
    /// The group that has the focus, unless the button has it.
    focus: Option<usize>,
}

impl MainMenu {
    pub(crate) fn new(cx: &Context) -> Self {
        let groups = std::array::from_fn(|nth| {
            let entries = GROUPS[nth].1.iter().map(|&item| Entry::new(item, t!(cx, item.0)));
            if nth == 0 { Menu::numbered(entries) } else { Menu::new(entries) }
        });
        Self { banner: Banner::default(), button: PlayButton::new(cx), groups, focus: None }
    }

    /// Down alone visits every entry, and then the button.
    fn step(&mut self, arrow: Arrow) {
        let (count, last_of) = (GROUPS.len(), |group: usize| GROUPS[group].1.len() - 1);
        let place = match (self.focus.map(|group| (group, self.groups[group].index())), arrow) {
            (None, Arrow::Down | Arrow::Left) => Some((0, 0)),
            (None, Arrow::Right) => Some((count - 1, 0)),
            (None, Arrow::Up) => Some((count - 1, last_of(count - 1))),
            (Some((group, row)), Arrow::Up) => row.checked_sub(1).map(|row| (group, row)),
            (Some((group, row)), Arrow::Down) if row < last_of(group) => Some((group, row + 1)),
            (Some((group, _)), Arrow::Down) => (group + 1 < count).then_some((group + 1, 0)),
            (Some((group, row)), Arrow::Left) => Some(((group + count - 1) % count, row)),
            (Some((group, row)), Arrow::Right) => Some(((group + 1) % count, row)),
        };
        self.focus = place.map(|(group, _)| group);
        place.into_iter().for_each(|(group, row)| self.groups[group].select(row));
    }
}

impl Screen for MainMenu {
    fn input(&mut self, input: Input, cx: &mut Context) -> Go {
        let action = input.action(Scope::Menu, &cx.keys);
        match (input, action) {
            (Input::Key(key), _) if key.digit().is_some_and(|digit| (1..=GROUPS[0].1.len()).contains(&digit)) => {
                self.focus = Some(0)
            }
            (_, Some(KeyAction::Rules)) => return Go::push(RulesScreen::all(cx)),
            (_, Some(KeyAction::Back | KeyAction::First)) => self.focus = None,
            (_, Some(KeyAction::Move(_) | KeyAction::NextTab))
            | (Input::Mouse(Mouse::WheelUp | Mouse::WheelDown, _), _) => {
                self.step(match (action, input) {
                    (Some(KeyAction::Move(arrow)), _) => arrow,
                    (_, Input::Mouse(Mouse::WheelUp, _)) => Arrow::Up,
                    (_, Input::Mouse(..)) => Arrow::Down,
                    _ => Arrow::Right,
                });
                return Go::Stay;
            }
            (Input::Mouse(Mouse::Down(_) | Mouse::Move, at), _) => {
                match self.groups.iter().position(|group| group.contains(at)) {
                    None if !self.button.area.contains(at) => return Go::Stay,
                    group => self.focus = group,
                }
            }
            _ => {}
        }
        match self.focus {
            Some(group) => self.groups[group].input(input, cx).map_or(Go::Stay, |(_, _, open)| open(cx)),
            None if action == Some(KeyAction::Choose) || input.click().is_some() => self.button.press(cx),
            None => Go::Stay,
        }
    }

    /// The language, the player or the game under way may have changed.
    fn uncover(&mut self, cx: &mut Context) {
        let Self { button, mut groups, .. } = Self::new(cx);
        groups.iter_mut().zip(&self.groups).for_each(|(new, old)| new.select(old.index()));
        let has_other_game = (&button.label, &button.player) != (&self.button.label, &self.button.player);
        self.focus.take_if(|_| has_other_game);
        (self.button, self.groups) = (button, groups);
    }

    fn draw(&mut self, area: Rect, buf: &mut Buffer, cx: &Context) {
        let (tallest, gap) = (self.groups.iter().map(Menu::height).max().unwrap_or(0), u16::from(area.height >= 24));
        let button = if area.height >= 36 { 3 } else { 1 };
        let scenery = Scenery { word: "POTAGER", ..Scenery::at(Daylight::Noon) };
        let inside =
            self.banner.page(&scenery, button + tallest + 2 + 2 * gap, &t!(cx, "menu.main_keys"), area, buf, cx);
        let [button, groups, help] =
            Layout::vertical([button, tallest + 1, 1].map(Constraint::Length)).spacing(gap).areas(inside);
        self.button.draw(button, buf, cx, self.focus.is_none());
        let widths = self.groups.each_ref().map(|group| Constraint::Length(group.width()));
        let spacing = (area.width.saturating_sub(self.groups.iter().map(Menu::width).sum()) / 4).min(8);
        let columns: [Rect; 3] = Layout::horizontal(widths).flex(Flex::Center).spacing(spacing).areas(groups);
        for (nth, column) in columns.into_iter().enumerate() {
            draw_lines(column, buf, &[Line::styled(format!("  {}", t!(cx, GROUPS[nth].0)), cx.theme.accent())]);
            let rows = Rect { y: column.y + 1, height: self.groups[nth].height(), ..column }.intersection(column);
            self.groups[nth].draw_with_focus(rows, buf, cx, self.focus == Some(nth));
        }
        match self.focus.and_then(|group| self.groups[group].selected()) {
            Some((_, key, _)) => draw_help(help, buf, cx, &t!(cx, key)),
            None => draw_help(help, buf, cx, &fit(&self.button.help, help.width)),
        }
    }
}
