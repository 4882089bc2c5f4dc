//! Choosing a game and a player, on the way to a campaign.

use std::cmp::Reverse;
use std::rc::Rc;

use ratatui::buffer::Buffer;
use ratatui::layout::{Constraint, Layout, Rect};

use super::draw_help;
use super::player::{PlayerScreen, Then};
use crate::progress::{Account, Course, Moment, Name, Standing, Tour};
use crate::ui::Context;
use crate::ui::campaign::{CampaignScreen, course_title};
use crate::ui::input::Input;
use crate::ui::screen::{Go, Screen};
use crate::ui::widgets::{Entry, Menu, centred, draw_lines, page};

/// What is done with the course that is chosen.
type Pick = Box<dyn FnMut(Course, &mut Context) -> Go>;

/// A list of courses.
pub(crate) struct GamesScreen {
    title: String,
    courses: Menu<Course>,
    pick: Pick,
}

impl GamesScreen {
    fn campaigns(title: String, pick: Pick, cx: &Context) -> Self {
        let entry = |course: Course| {
            let (name, size) = (course_title(&course, cx), t!(cx, "menu.levels", n = course.len().unwrap_or(0)));
            Entry::new(course, name).note(size)
        };
        Self { title, courses: Menu::numbered(cx.campaigns().into_iter().map(entry)), pick }
    }

    /// Asks for a campaign, and then goes on as [`enter`] does.
    pub(crate) fn play(player: Option<Name>, seed: Option<u64>, cx: &Context) -> Self {
        let pick = move |course, cx: &mut Context| Go::replace(enter(course, player.clone(), seed, cx));
        Self::campaigns(t!(cx, "menu.choose_campaign"), Box::new(pick), cx)
    }
}

impl Screen for GamesScreen {
    fn input(&mut self, input: Input, cx: &mut Context) -> Go {
        match self.courses.input(input, cx) {
            _ if input.cancels() => Go::Back,
            Some(course) => (self.pick)(course, cx),
            None => Go::Stay,
        }
    }

    fn draw(&mut self, area: Rect, buf: &mut Buffer, cx: &Context) {
        let card = centred(area, 64, self.courses.height().saturating_add(10));
        let inside = page(card, buf, cx, &self.title, &t!(cx, "menu.keys"));
        let heights = [Constraint::Max(self.courses.height().max(1)), Constraint::Min(4)];
        let [list, about] = Layout::vertical(heights).spacing(1).areas(inside);
        self.courses.draw(list, buf, cx);
        match self.courses.selected() {
            Some(course) if course.is_endless() => draw_help(about, buf, cx, &t!(cx, "menu.endless_rules")),
            Some(course) => draw_help(about, buf, cx, course.about.get(cx.lang)),
            None => draw_lines(list, buf, &[t!(cx, "menu.no_games").into()]),
        }
    }
}

/// Asks for a name unless one is given, and goes on with that player's game, or starts one.
pub(crate) fn enter(course: Course, player: Option<Name>, seed: Option<u64>, cx: &Context) -> impl Screen + use<> {
    let title = course_title(&course, cx);
    let then: Then = Rc::new(move |account, cx| {
        Ok(Go::replace(CampaignScreen::play(Tour::resume(course.clone(), account, seed), cx)))
    });
    PlayerScreen::anyone(title, player, then, cx)
}

pub(super) fn new_game(cx: &Context) -> Go {
    let pick = |course: Course, cx: &mut Context| {
        let title = course_title(&course, cx);
        let then: Then = Rc::new(move |account, cx| {
            Ok(Go::replace(CampaignScreen::new_game(Tour::resume(course.clone(), account, None), cx)))
        });
        Go::replace(PlayerScreen::anyone(title, None, then, cx))
    };
    Go::push(GamesScreen::campaigns(t!(cx, "menu.choose_campaign"), Box::new(pick), cx))
}

pub(super) fn endless(cx: &Context) -> Go {
    let courses = cx.campaigns().into_iter().filter_map(|course| course.endless());
    let courses = Menu::numbered(courses.map(|course| Entry::new(course.clone(), course.name.get(cx.lang))));
    let pick = |course, cx: &mut Context| Go::replace(enter(course, None, None, cx));
    Go::push(GamesScreen { title: t!(cx, "menu.endless"), courses, pick: Box::new(pick) })
}

pub(super) fn daily(cx: &mut Context) -> Go {
    let Some(course) = Course::daily(&cx.campaigns(), Moment::now()) else {
        cx.notice = Some(t!(cx, "menu.no_games"));
        return Go::Stay;
    };
    Go::push(enter(course, None, None, cx))
}

pub(super) fn resume(cx: &Context) -> Go {
    let is_resumable = |course: &Course, standing: &Standing| {
        course.has_map() || standing.run.is_some() || standing.paused.contains_key(&course.step(0).id)
    };
    let open = |tour: Tour, cx: &mut Context| match tour.is_completed() {
        true => CampaignScreen::map(tour),
        false => CampaignScreen::play(tour, cx),
    };
    saved_game(t!(cx, "menu.resume"), is_resumable, open, cx)
}

pub(super) fn map(cx: &Context) -> Go {
    saved_game(t!(cx, "menu.map"), |course, _| course.has_map(), |tour, _| CampaignScreen::map(tour), cx)
}

/// Asks for a known player, and for which of that player's games if several suit.
fn saved_game(
    title: String,
    suits: fn(&Course, &Standing) -> bool,
    open: fn(Tour, &mut Context) -> CampaignScreen,
    cx: &Context,
) -> Go {
    let then: Then = Rc::new(move |account: Account, cx| {
        let standing = |course: Course| Some((account.save.campaigns.get(&course.id)?.clone(), course));
        let mut games: Vec<_> = Course::all(&cx.campaigns(), Moment::now()).into_iter().filter_map(standing).collect();
        games.retain(|(standing, course)| suits(course, standing));
        games.sort_by_key(|(standing, _)| Reverse(standing.played));
        let (name, mut account) = (account.save.name.to_string(), Some(account));
        let mut pick = move |course, cx: &mut Context| {
            account.take().map_or(Go::Back, |account| Go::replace(open(Tour::resume(course, account, None), cx)))
        };
        match &games[..] {
            [] => Err(t!(cx, "menu.nothing_saved", name = name)),
            [(_, only)] => Ok(pick(only.clone(), cx)),
            _ => {
                let courses =
                    Menu::numbered(games.into_iter().map(|(standing, course)| saved_entry(course, standing, cx)));
                Ok(Go::replace(GamesScreen { title: name, courses, pick: Box::new(pick) }))
            }
        }
    });
    Go::push(PlayerScreen::returning(title, then, cx))
}

fn saved_entry(course: Course, standing: Standing, cx: &Context) -> Entry<Course> {
    let note = match standing.run.clone().map(|run| course.resumed(run).index + 1) {
        Some(number) => t!(cx, "menu.at_level", n = number),
        None => t!(cx, "menu.stars", n = standing.stars()),
    };
    let title = course_title(&course, cx);
    Entry::new(course, title).note(note)
}
