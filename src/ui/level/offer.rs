//! The one screen between two levels of a run: what comes next, a card for each relic on offer, and those that are held.

use ratatui::buffer::Buffer;
use ratatui::layout::{Constraint, Flex, Layout, Margin, Rect};
use ratatui::style::Style;
use ratatui::text::{Line, Span};
use ratatui::widgets::{Block, BorderType, Widget};
use unicode_width::UnicodeWidthStr;

use super::panel::spread;
use super::words;
use crate::keys::{Arrow, KeyAction, Scope};
use crate::match3::{Game, RuleId, Rules, Turn, resale};
use crate::session::{Feats, Session};
use crate::ui::input::{Input, Mouse};
use crate::ui::looks::{amount_text, name_of, price_text};
use crate::ui::play_screen::Setup;
use crate::ui::scenery::draw_scenery;
use crate::ui::shelf::{Shelf, ShelfLight, ShelfPlace, brief_total, draw_relic};
use crate::ui::theme::ColourRole;
use crate::ui::widgets::{StrayKeyFilter, centred, draw_lines, fit, plate, shorten, wrap};
use crate::ui::{Context, ViewContext};

pub(super) struct OfferView {
    pub filter: StrayKeyFilter,
    /// What a script said of the win, such as what it pays.
    said: Option<Line<'static>>,
    /// The next level as it would open, if there is one: a relic may change its moves.
    pub next: Option<Game>,
    /// Its place among the [`choices`].
    selected: usize,
    /// The selected relic has been chosen once, and the next time sells it.
    is_about_to_sell: bool,
    /// A new draw may have more cards than the last, and must not move the selection onto something else.
    has_drawn_again: bool,
    /// The choices in sight, and where they were drawn.
    places: Vec<(usize, Rect)>,
}

#[derive(Clone, Copy, PartialEq)]
enum OfferChoice {
    Card(RuleId),
    Reroll,
    Leave,
    Held(RuleId),
}

impl OfferChoice {
    fn row(self) -> usize {
        match self {
            Self::Card(_) => 0,
            Self::Reroll | Self::Leave => 1,
            Self::Held(_) => 2,
        }
    }

    fn turn(self, rules: &Rules) -> Turn {
        match self {
            Self::Card(relic) => Turn::Pick(rules[relic].id.to_string()),
            Self::Reroll => Turn::Reroll,
            Self::Leave => Turn::Skip,
            Self::Held(relic) => Turn::Sell(rules[relic].id.to_string()),
        }
    }
}

/// Row after row, whether or not each would be accepted.
fn choices(game: &Game, rules: &Rules) -> Vec<OfferChoice> {
    let cards = game.offer().into_iter().flat_map(|offer| &offer.relics);
    let mut choices: Vec<_> = cards.map(|&relic| OfferChoice::Card(relic)).collect();
    if game.check_shop_turn(&Turn::Skip, rules).is_ok() {
        choices.push(OfferChoice::Leave);
    }
    if let Some(shop) = game.open_shop() {
        if shop.reroll.is_some() {
            choices.push(OfferChoice::Reroll);
        }
        choices.extend(game.racks(rules).into_iter().flat_map(|rack| rack.relics).map(OfferChoice::Held));
    }
    choices
}

impl OfferView {
    const NARROWEST_CARD: u16 = 19;
    const WIDEST_CARD: u16 = 32;
    const LARGEST: Rect = Rect::new(0, 0, 128, 40);

    pub(super) fn new(said: Option<Line<'static>>, session: &Session, setup: &Setup) -> Self {
        let mut view = Self {
            filter: StrayKeyFilter::new(),
            said,
            next: None,
            selected: 0,
            is_about_to_sell: false,
            has_drawn_again: false,
            places: Vec::new(),
        };
        view.refresh(session, setup);
        view
    }

    /// For when a turn has been played in the shop.
    pub(super) fn refresh(&mut self, session: &Session, setup: &Setup) {
        self.next = setup.upcoming.as_ref().and_then(|upcoming| session.open_next(&upcoming.level).ok());
        if std::mem::take(&mut self.has_drawn_again) {
            let choices = choices(session.game(), session.rules());
            self.selected = choices.iter().position(|&choice| choice == OfferChoice::Reroll).unwrap_or(0);
        }
    }

    /// Returns the turn that this input chose, if it chose one.
    pub(super) fn input(&mut self, input: Input, game: &Game, rules: &Rules, cx: &Context) -> Option<Turn> {
        if !self.filter.lets_through(input, cx) {
            return None;
        }
        let choices = choices(game, rules);
        let count = choices.len().max(1);
        let row = choices.get(self.selected).map_or(0, |choice| choice.row());
        let first_of = |row: usize| choices.iter().position(|choice| choice.row() == row);
        let (selected, is_chosen) = match (input.action(Scope::Menu, &cx.view.keys), &input) {
            (Some(KeyAction::Move(Arrow::Down)), _) => ((row + 1..3).find_map(first_of).unwrap_or(0), false),
            (Some(KeyAction::Move(Arrow::Up)), _) => ((0..row).rev().chain([2, 1, 0]).find_map(first_of)?, false),
            (Some(KeyAction::Move(Arrow::Left)), _) => ((self.selected + count - 1) % count, false),
            (Some(KeyAction::Move(_) | KeyAction::NextTab), _) => ((self.selected + 1) % count, false),
            (Some(KeyAction::Choose), _) => (self.selected, true),
            (_, &Input::Mouse(Mouse::Move | Mouse::Down(_), at)) => {
                (self.places.iter().find(|(_, place)| place.contains(at))?.0, input.click().is_some())
            }
            _ => return None,
        };
        if selected != self.selected {
            self.selected = selected;
            self.is_about_to_sell = false;
        }
        if !is_chosen {
            return None;
        }
        let choice = *choices.get(selected)?;
        if matches!(choice, OfferChoice::Held(_)) && !self.is_about_to_sell {
            self.is_about_to_sell = true;
            return None;
        }
        self.is_about_to_sell = false;
        let turn = choice.turn(rules);
        self.has_drawn_again = choice == OfferChoice::Reroll;
        if game.check_shop_turn(&turn, rules).is_ok() {
            self.selected = 0;
        }
        Some(turn)
    }

    /// All but the last row, which holds the keys.
    pub(super) fn draw(&mut self, area: Rect, buf: &mut Buffer, session: &Session, setup: &Setup, cx: &ViewContext) {
        let choices = choices(session.game(), session.rules());
        self.selected = self.selected.min(choices.len().saturating_sub(1));
        self.places.clear();
        let body = Rect { height: area.height.saturating_sub(1), ..area };
        let whole = centred(body, Self::LARGEST.width, Self::LARGEST.height);
        if whole.width + 4 <= body.width {
            draw_scenery(setup.landscape, body, buf, cx);
            plate(whole, body, buf, cx);
        }

        let is_roomy = whole.height >= 34 && whole.width >= 100;
        let mut heading = vec![self.title(session, whole.width, cx)];
        heading.extend(self.forecast(setup, cx).iter().flat_map(|line| wrap(line, whole.width)).take(3));
        let shelves = self.shelves(&choices, whole, is_roomy, session, &setup.feats_with(session), cx);
        let shelf_height = shelves.iter().map(Shelf::plank_height).max().unwrap_or(0);
        let [top, cards, buttons, held, note] = Layout::vertical([
            Constraint::Length(heading.len() as u16),
            Constraint::Fill(1),
            Constraint::Length(1),
            Constraint::Length(shelf_height),
            Constraint::Length(if whole.height > 20 { 2 } else { 1 }),
        ])
        .spacing(if is_roomy { 1 } else { 0 })
        .areas(whole);
        draw_lines(top, buf, &heading);
        self.draw_cards(&choices, cards, buf, session, cx);
        self.draw_buttons(&choices, buttons, buf, session, cx);
        self.draw_shelves(&shelves, &choices, held, buf, session, cx);
        draw_lines(note, buf, &wrap(&self.note(&choices, session, setup, cx).centered(), note.width));
    }

    /// What is asked, and the player's means: each counter that a price names.
    fn title(&self, session: &Session, width: u16, cx: &ViewContext) -> Line<'static> {
        let game = session.game();
        let rules = session.rules();
        let shop = game.open_shop();
        let cards = game.offer().map_or(&[][..], |offer| &offer.relics);
        let title = match shop {
            None => t!(cx, "level.pick_a_relic"),
            Some(shop) if shop.picks_left as usize >= cards.len() => t!(cx, "level.shop"),
            Some(shop) => t!(cx, "level.shop_with_limit", n = shop.picks_left),
        };
        let mut title = Line::from(Span::styled(title + "  ", cx.theme.accent()));
        title.extend(
            self.said.iter().flat_map(|said| said.spans.iter().map(|span| span.clone().style(cx.theme.good()))),
        );

        let prices = shop.map_or(cards, |shop| &shop.pool).iter().flat_map(|&relic| game.price_of(relic, rules));
        let reroll = shop.and_then(|shop| shop.reroll.clone()).unwrap_or_default();
        let mut counters: Vec<RuleId> = prices.chain(reroll).map(|(counter, _)| counter).collect();
        counters.sort();
        counters.dedup();
        let means = counters.into_iter().map(|counter| amount_text(game.counter(counter, rules), counter, rules, cx));
        let means = means.map(|amount| Span::styled(format!(" {amount} "), cx.theme.highlight(ColourRole::Warning)));
        spread(title, means.collect(), width)
    }

    /// The next level with its target, and the boss that is coming.
    fn forecast(&self, setup: &Setup, cx: &ViewContext) -> Vec<Line<'static>> {
        let Some(upcoming) = &setup.upcoming else { return Vec::new() };
        let level = &upcoming.level;
        let moves = self.next.as_ref().map_or(level.moves, |next| next.status().moves_left);
        let mut next = Line::from(vec![
            Span::styled(t!(cx, "level.next_level"), cx.theme.dim()),
            Span::styled(level.name.get(cx.lang).to_owned(), Style::new().bold()),
        ]);
        if let Some(score) = level.contract.score {
            next.push_span(Span::styled(format!(", {}", t!(cx, "guide.points", n = score)), Style::new().bold()));
        }
        if let Some(moves) = moves {
            next.push_span(format!(" {}", t!(cx, "level.in_moves", n = moves)));
        }
        let Some(boss) = &upcoming.boss else { return vec![next] };
        let lead = match boss.rounds_away {
            1 => t!(cx, "level.boss_is_next"),
            rounds => t!(cx, "level.boss_in", n = rounds, name = boss.name.get(cx.lang)),
        };
        let style = if boss.rounds_away == 1 { cx.theme.bad() } else { cx.theme.dim() };
        vec![next, Line::styled(format!("{lead} {}", boss.about.get(cx.lang)), style)]
    }

    fn is_selected(&self, nth: usize) -> bool {
        nth == self.selected && self.filter.is_open()
    }

    /// As many as fit, with the selected one among them.
    fn draw_cards(
        &mut self,
        choices: &[OfferChoice],
        row: Rect,
        buf: &mut Buffer,
        session: &Session,
        cx: &ViewContext,
    ) {
        let count = choices.iter().filter(|choice| choice.row() == 0).count();
        let room = usize::from(row.width / Self::NARROWEST_CARD).max(1);
        let first = (self.selected + 1).min(count).saturating_sub(room);
        let widths = vec![Constraint::Max(Self::WIDEST_CARD); count.min(room)];
        for (nth, &card) in (first..).zip(Layout::horizontal(widths).flex(Flex::Center).split(row).iter()) {
            if let OfferChoice::Card(relic) = choices[nth] {
                draw_card(relic, self.is_selected(nth), card, buf, session, cx);
                self.places.push((nth, card));
            }
        }
    }

    fn draw_buttons(
        &mut self,
        choices: &[OfferChoice],
        row: Rect,
        buf: &mut Buffer,
        session: &Session,
        cx: &ViewContext,
    ) {
        let rules = session.rules();
        let game = session.game();
        let mut labels: Vec<(usize, Line)> = Vec::new();
        for (nth, &choice) in choices.iter().enumerate() {
            let label = match (choice, game.open_shop().and_then(|shop| shop.reroll.as_ref())) {
                (OfferChoice::Leave, _) => t!(cx, "level.leave_shop"),
                (OfferChoice::Reroll, Some(cost)) => t!(cx, "level.reroll", price = price_text(cost, rules, cx)),
                _ => continue,
            };
            let style = if self.is_selected(nth) {
                cx.theme.highlight(ColourRole::Accent)
            } else if game.check_shop_turn(&choice.turn(rules), rules).is_ok() {
                Style::new().bold()
            } else {
                cx.theme.dim()
            };
            labels.push((nth, shorten(Line::styled(format!("[ {label} ]"), style), row.width / 2)));
        }
        let widths = labels.iter().map(|(_, label)| Constraint::Length(label.width() as u16));
        let places = Layout::horizontal(widths).flex(Flex::Center).spacing(2).split(row);
        for ((nth, label), &place) in labels.into_iter().zip(places.iter()) {
            draw_lines(place, buf, &[label]);
            self.places.push((nth, place));
        }
    }

    /// One for each rack, with its empty slots. They share a row.
    fn shelves(
        &self,
        choices: &[OfferChoice],
        room: Rect,
        is_roomy: bool,
        session: &Session,
        feats: &Feats,
        cx: &ViewContext,
    ) -> Vec<Shelf> {
        const MOST_EMPTY: usize = 6;
        let rules = session.rules();
        let mut racks = Vec::new();
        for (rack, empty_slot) in session.game().racks(rules).into_iter().zip(["level.relic_slot", "level.figure_slot"])
        {
            let mut places = Vec::new();
            for &relic in &rack.relics {
                let nth = choices.iter().position(|&choice| choice == OfferChoice::Held(relic));
                let is_selected = nth.is_some_and(|nth| self.is_selected(nth));
                let light = if is_selected { ShelfLight::Selected } else { ShelfLight::Usual };
                let label = brief_total(feats.of_relic(&rules[relic].id), cx);
                places.push(ShelfPlace { relic: Some(relic), label, light });
            }
            let empty = rack.slots.unwrap_or(0).saturating_sub(places.len()).min(MOST_EMPTY);
            places.extend(vec![ShelfPlace { label: t!(cx, empty_slot), ..ShelfPlace::default() }; empty]);
            racks.push(places);
        }
        racks.retain(|places| !places.is_empty());
        let count = racks.iter().map(Vec::len).sum::<usize>().max(1) as u16;
        let place_width = (room.width.saturating_sub(2) / count).clamp(3, 15);
        let shelf = |places| Shelf::new(places, place_width, if is_roomy { 5 } else { 2 }, cx);
        racks.into_iter().map(shelf).collect()
    }

    fn draw_shelves(
        &mut self,
        shelves: &[Shelf],
        choices: &[OfferChoice],
        row: Rect,
        buf: &mut Buffer,
        session: &Session,
        cx: &ViewContext,
    ) {
        let widths = shelves.iter().map(|shelf| Constraint::Length(shelf.place_width * shelf.places.len() as u16));
        let rooms = Layout::horizontal(widths).flex(Flex::Center).spacing(2).split(row);
        for (shelf, &room) in shelves.iter().zip(rooms.iter()) {
            let drawn = shelf.draw(room, &session.game().level().kinds, session.rules(), buf, cx);
            for (place, area) in shelf.places.iter().zip(drawn) {
                let nth = choices.iter().position(|&choice| Some(choice) == place.relic.map(OfferChoice::Held));
                self.places.extend(nth.map(|nth| (nth, area)));
            }
        }
    }

    /// Why the selected choice would be refused, or all about a relic that is held.
    fn note(&self, choices: &[OfferChoice], session: &Session, setup: &Setup, cx: &ViewContext) -> Line<'static> {
        let rules = session.rules();
        let Some(&choice) = choices.get(self.selected) else { return Line::default() };
        match (session.game().check_shop_turn(&choice.turn(rules), rules), choice) {
            (Err(refusal), _) => Line::styled(words::refusal(&refusal, cx), cx.theme.warning()),
            (_, OfferChoice::Held(relic)) => {
                let name = name_of(&rules[relic], cx.lang);
                let price = resale(&session.game().price_of(relic, rules));
                let sale = if price.is_empty() {
                    t!(cx, "level.give_up", name = name)
                } else {
                    t!(cx, "level.sell", name = name, price = price_text(&price, rules, cx))
                };
                if self.is_about_to_sell {
                    return Line::styled(t!(cx, "level.confirm_sale", sale = sale), cx.theme.warning());
                }
                Line::from(vec![Span::styled(sale + "  ", cx.theme.accent()), session.about(relic, cx.lang).into()])
            }
            _ => {
                let won = t!(cx, "level.won_with", n = session.game().status().score);
                let facts: Vec<String> = [won].into_iter().chain(setup.terms.clone()).collect();
                Line::styled(facts.join(" · "), cx.theme.dim())
            }
        }
    }
}

fn draw_card(id: RuleId, is_selected: bool, card: Rect, buf: &mut Buffer, session: &Session, cx: &ViewContext) {
    let game = session.game();
    let rules = session.rules();
    let (border, style, title) = if is_selected {
        (BorderType::Double, cx.theme.accent(), cx.theme.highlight(ColourRole::Accent))
    } else {
        (BorderType::Rounded, cx.theme.dim(), Style::new().fg(cx.theme.colour(ColourRole::Text)).bold())
    };
    let room = card.width.saturating_sub(2);
    let caption = |text: &str, style| {
        let gap = if text.width() + 2 <= room.into() { " " } else { "" };
        Line::styled(fit(&format!("{gap}{text}{gap}"), room), style).centered()
    };
    let name = caption(name_of(&rules[id], cx.lang), title);
    let mut frame = Block::bordered().border_type(border).border_style(style).title(name);
    let price = game.price_of(id, rules);
    if !price.is_empty() || game.open_shop().is_some() {
        let style = if game.can_pay(&price, rules) { cx.theme.good() } else { cx.theme.bad() };
        frame = frame.title_bottom(caption(&price_text(&price, rules, cx), style));
    }
    frame.render(card, buf);
    let inside = card.inner(Margin::new(if card.width > 24 { 2 } else { 1 }, 1));
    let about = wrap(&Line::from(session.about(id, cx.lang)).centered(), inside.width);
    let rows = inside.height.saturating_sub((about.len() as u16).max(5));
    let [picture, words] = Layout::vertical([Constraint::Length(rows), Constraint::Fill(1)]).areas(inside);
    // Sprites are sharpest in a multiple of four rows.
    let picture = centred(picture, picture.width, if rows > 5 { (rows - 1) / 4 * 4 } else { rows });
    if draw_relic(id, picture, &game.level().kinds, rules, buf, cx) {
        draw_lines(words, buf, &about);
    } else {
        draw_lines(centred(inside, inside.width, about.len() as u16), buf, &about);
    }
}
