//! What is on offer after a win: a card for each relic and, in a shop, a row of buttons to draw again, leave or sell.

use ratatui::buffer::Buffer;
use ratatui::layout::{Constraint, Flex, Layout, Margin, Rect};
use ratatui::style::Style;
use ratatui::text::{Line, Span};
use ratatui::widgets::{Block, BorderType, Widget};

use super::words;
use crate::keys::{Arrow, KeyAction, Scope};
use crate::match3::{Game, Rule, RuleId, Rules, Shop, Turn, resale};
use crate::session::Session;
use crate::ui::guide::{relic_picture, relic_shape};
use crate::ui::input::{Input, Mouse};
use crate::ui::looks::{name_of, price_text};
use crate::ui::theme::ColourRole;
use crate::ui::widgets::{StrayKeyFilter, centred, clear, draw_lines, fit, shorten, wrap};
use crate::ui::{Context, ViewContext, sprites};

pub(super) struct OfferView {
    pub filter: StrayKeyFilter,
    /// Its place among the [`OfferChoices`]: the cards come first.
    selected: usize,
    /// The cards and the buttons in sight, and where they were drawn.
    places: Vec<(usize, Rect)>,
}

/// What can be chosen, whether or not it would be accepted.
struct OfferChoices {
    cards: Vec<RuleId>,
    buttons: Vec<ShopButton>,
}

#[derive(Clone, Copy)]
enum ShopButton {
    Reroll,
    Leave,
    Sell(RuleId),
}

impl OfferChoices {
    fn of(game: &Game, rules: &Rules) -> Self {
        let shop = shop_of(game);
        let mut buttons = Vec::new();
        if shop.is_some_and(|shop| shop.reroll.is_some()) {
            buttons.push(ShopButton::Reroll);
        }
        if game.check_shop_turn(&Turn::Skip, rules).is_ok() {
            buttons.push(ShopButton::Leave);
        }
        if shop.is_some() {
            buttons.extend(game.relics(rules).into_iter().map(ShopButton::Sell));
        }
        Self { cards: game.offer().map(|offer| offer.relics.clone()).unwrap_or_default(), buttons }
    }

    fn len(&self) -> usize {
        self.cards.len() + self.buttons.len()
    }

    fn button(&self, nth: usize) -> Option<ShopButton> {
        self.buttons.get(nth.checked_sub(self.cards.len())?).copied()
    }

    fn turn(&self, nth: usize, rules: &Rules) -> Option<Turn> {
        Some(match self.button(nth) {
            None => Turn::Pick(rules[*self.cards.get(nth)?].id.to_string()),
            Some(ShopButton::Reroll) => Turn::Reroll,
            Some(ShopButton::Leave) => Turn::Skip,
            Some(ShopButton::Sell(relic)) => Turn::Sell(rules[relic].id.to_string()),
        })
    }
}

fn shop_of(game: &Game) -> Option<&Shop> {
    game.offer()?.shop.as_ref()
}

impl OfferView {
    const CARD: Rect = Rect::new(0, 0, 26, 17);
    const LARGE_CARD: Rect = Rect::new(0, 0, 40, 25);

    pub(super) fn new() -> Self {
        Self { filter: StrayKeyFilter::new(), selected: 0, places: Vec::new() }
    }

    /// Returns the turn that this input chose, if it chose one.
    pub(super) fn input(&mut self, input: Input, game: &Game, rules: &Rules, cx: &Context) -> Option<Turn> {
        if !self.filter.lets_through(input, cx) {
            return None;
        }
        let choices = OfferChoices::of(game, rules);
        let count = choices.len().max(1);
        let other_row = if self.selected < choices.cards.len() { choices.cards.len() } else { 0 };
        let (selected, is_chosen) = match (input.action(Scope::Menu, &cx.view.keys), &input) {
            (Some(KeyAction::Move(Arrow::Up | Arrow::Down)), _) if !choices.buttons.is_empty() => (other_row, false),
            (Some(KeyAction::Move(Arrow::Left | Arrow::Up)), _) => (self.selected + count - 1, false),
            (Some(KeyAction::Move(_) | KeyAction::NextTab), _) => (self.selected + 1, false),
            (Some(KeyAction::Choose), _) => (self.selected, true),
            (_, &Input::Mouse(Mouse::Move | Mouse::Down(_), at)) => {
                (self.places.iter().find(|(_, place)| place.contains(at))?.0, input.click().is_some())
            }
            _ => return None,
        };
        self.selected = selected % count;
        if !is_chosen {
            return None;
        }
        let turn = choices.turn(self.selected, rules)?;
        // What comes under a key that is pressed twice must not be a sale.
        if turn != Turn::Reroll && game.check_shop_turn(&turn, rules).is_ok() {
            self.selected = 0;
        }
        Some(turn)
    }

    pub(super) fn draw(&mut self, area: Rect, buf: &mut Buffer, session: &Session, cx: &ViewContext) {
        let choices = OfferChoices::of(session.game(), session.rules());
        self.selected = self.selected.min(choices.len().saturating_sub(1));
        let footer_height = if choices.buttons.is_empty() { 0 } else { 4 };
        let is_roomy = area.height > Self::LARGE_CARD.height + 8 + footer_height
            && usize::from(area.width / Self::LARGE_CARD.width) >= choices.cards.len();
        let size = if is_roomy { Self::LARGE_CARD } else { Self::CARD };
        // The last row holds the keys.
        let body = Rect { height: area.height.saturating_sub(1), ..area };
        let whole = centred(if footer_height > 0 { body } else { area }, area.width, size.height + 2 + footer_height);
        let heights = [Constraint::Length(2), Constraint::Fill(1), Constraint::Length(footer_height)];
        let [title, row, footer] = Layout::vertical(heights).areas(whole);
        clear(body, buf);
        draw_lines(title, buf, &heading(&choices, session, cx).map(Line::centered));

        let room = usize::from(area.width / 20).max(1);
        let first = (self.selected + 1).min(choices.cards.len()).saturating_sub(room);
        let widths = vec![Constraint::Max(size.width); choices.cards.len().min(room)];
        self.places = (first..).zip(Layout::horizontal(widths).flex(Flex::Center).split(row).iter().copied()).collect();
        for &(nth, card) in &self.places {
            draw_card(choices.cards[nth], nth == self.selected && self.filter.is_open(), card, buf, session, cx);
        }
        let [_, buttons, _, note] = Layout::vertical([Constraint::Length(1); 4]).areas(footer);
        self.draw_buttons(&choices, buttons, buf, session, cx);
        draw_lines(note, buf, &[shorten(self.note(&choices, session, cx), note.width).centered()]);
    }

    /// As many as fit, with the selected one among them.
    fn draw_buttons(
        &mut self,
        choices: &OfferChoices,
        row: Rect,
        buf: &mut Buffer,
        session: &Session,
        cx: &ViewContext,
    ) {
        const GAP: u16 = 2;
        let rules = session.rules();
        let mut labels: Vec<(usize, Line)> = Vec::new();
        for (nth, &button) in (choices.cards.len()..).zip(&choices.buttons) {
            let is_possible =
                choices.turn(nth, rules).is_some_and(|turn| session.game().check_shop_turn(&turn, rules).is_ok());
            let style = if nth == self.selected && self.filter.is_open() {
                cx.theme.highlight(ColourRole::Accent)
            } else if is_possible {
                Style::new().bold()
            } else {
                cx.theme.dim()
            };
            labels.push((nth, shorten(Line::styled(format!("[ {} ]", label(button, session, cx)), style), row.width)));
        }
        let width =
            |labels: &[(usize, Line)]| labels.iter().map(|(_, label)| label.width() + usize::from(GAP)).sum::<usize>();
        while width(&labels) > usize::from(row.width + GAP) {
            if labels.last().is_some_and(|&(nth, _)| nth > self.selected) {
                labels.pop();
            } else {
                labels.remove(0);
            }
        }
        let mut x = centred(row, (width(&labels) as u16).saturating_sub(GAP), 1).x;
        for (nth, label) in labels {
            let place = Rect { x, width: label.width() as u16, ..row };
            draw_lines(place, buf, &[label]);
            self.places.push((nth, place));
            x += place.width + GAP;
        }
    }

    /// Why the selected choice would be refused, or what a relic that is about to be sold does.
    fn note(&self, choices: &OfferChoices, session: &Session, cx: &ViewContext) -> Line<'static> {
        let rules = session.rules();
        let verdict = choices.turn(self.selected, rules).map(|turn| session.game().check_shop_turn(&turn, rules));
        match (verdict, choices.button(self.selected)) {
            (Some(Err(refusal)), _) => Line::styled(words::refusal(&refusal, cx), cx.theme.warning()),
            (_, Some(ShopButton::Sell(relic))) => session.about(relic, cx.lang).into(),
            _ => Line::default(),
        }
    }
}

/// What is asked, and under it the player's means: each counter that a price names, and the slots.
fn heading(choices: &OfferChoices, session: &Session, cx: &ViewContext) -> [Line<'static>; 2] {
    let game = session.game();
    let rules = session.rules();
    let shop = shop_of(game);
    let title = match shop {
        Some(shop) => t!(cx, "level.shop", n = shop.picks_left.min(choices.cards.len().max(1) as u32)),
        None => t!(cx, "level.pick_a_relic"),
    };
    let relics = shop.map_or(&choices.cards, |shop| &shop.pool);
    let costs = relics.iter().map(|&relic| &rules[relic].cost).chain(shop.and_then(|shop| shop.reroll.as_ref()));
    let mut counters: Vec<RuleId> = costs.flatten().map(|&(counter, _)| counter).collect();
    counters.sort();
    counters.dedup();
    let mut means: Vec<(String, String)> = Vec::new();
    for counter in counters {
        means.push((name_of(&rules[counter], cx.lang).to_owned(), game.counter(counter, rules).to_string()));
    }
    if let Some(slots) = shop.and_then(|shop| shop.slots) {
        means.push((t!(cx, "board.relics"), format!("{}/{slots}", game.relics(rules).len())));
    }
    let spans = |(name, value)| {
        [Span::styled(format!("  {name} "), cx.theme.dim()), Span::styled(format!("{value}  "), Style::new().bold())]
    };
    [Line::styled(title, cx.theme.accent()), means.into_iter().flat_map(spans).collect()]
}

fn label(button: ShopButton, session: &Session, cx: &ViewContext) -> String {
    let rules = session.rules();
    match button {
        ShopButton::Leave => t!(cx, "level.leave_shop"),
        ShopButton::Reroll => {
            let cost = shop_of(session.game()).and_then(|shop| shop.reroll.clone()).unwrap_or_default();
            t!(cx, "level.reroll", price = price_text(&cost, rules, cx))
        }
        ShopButton::Sell(relic) => {
            let name = name_of(&rules[relic], cx.lang);
            match resale(&rules[relic].cost) {
                price if price.is_empty() => t!(cx, "level.give_up", name = name),
                price => t!(cx, "level.sell", name = name, price = price_text(&price, rules, cx)),
            }
        }
    }
}

fn draw_card(id: RuleId, is_selected: bool, card: Rect, buf: &mut Buffer, session: &Session, cx: &ViewContext) {
    let game = session.game();
    let rules = session.rules();
    let relic = &rules[id];
    let (border, style, title) = if is_selected {
        (BorderType::Double, cx.theme.accent(), cx.theme.highlight(ColourRole::Accent))
    } else {
        (BorderType::Rounded, cx.theme.dim(), Style::new().fg(cx.theme.colour(ColourRole::Text)).bold())
    };
    let caption =
        |text: &str, style| Line::styled(format!(" {} ", fit(text, card.width.saturating_sub(4))), style).centered();
    let mut frame =
        Block::bordered().border_type(border).border_style(style).title(caption(name_of(relic, cx.lang), title));
    if !relic.cost.is_empty() || shop_of(game).is_some() {
        let style = if game.check_means(id, rules).is_ok() { cx.theme.good() } else { cx.theme.bad() };
        frame = frame.title_bottom(caption(&price_text(&relic.cost, rules, cx), style));
    }
    frame.render(card, buf);
    let inside = card.inner(Margin::new(2, 1));
    let about = wrap(&Line::from(session.about(id, cx.lang)).centered(), inside.width);
    let heights = [Constraint::Max(inside.height.saturating_sub(5)), Constraint::Min(about.len() as u16)];
    let [picture, words] = Layout::vertical(heights).areas(inside);
    if !draw_sprites(relic, picture, buf, game, rules, cx) {
        let lines: Vec<_> =
            relic_picture(relic, &game.level().kinds, rules, cx).into_iter().map(Line::centered).collect();
        if lines.is_empty() {
            return draw_lines(centred(inside, inside.width, about.len() as u16), buf, &about);
        }
        draw_lines(centred(picture, picture.width, lines.len() as u16), buf, &lines);
    }
    draw_lines(words, buf, &about);
}

/// The relic's sprite, or that of something that it brings, or its figure in fruit. Returns false if none fits.
fn draw_sprites(relic: &Rule, area: Rect, buf: &mut Buffer, game: &Game, rules: &Rules, cx: &ViewContext) -> bool {
    let gifts = relic.relic().into_iter().flat_map(|relic| &relic.with).map(String::as_str);
    let mut ids = [&*relic.id].into_iter().chain(gifts).filter_map(|id| rules.find(id));
    if let Some(id) = ids.find(|&id| sprites::pictures_of(id, 0, rules, cx) > 0) {
        let kind = if rules[id].special().is_some() { game.level().kinds.first().copied() } else { None };
        return sprites::draw(centred(area, area.width, area.height / 4 * 4), buf, cx, |side| {
            sprites::item(kind, Some(id), side, rules, cx)
        });
    }
    let Some(shape) = relic_shape(relic, &game.level().kinds, rules) else { return false };
    let room = cx.surface.patch(area);
    let cell = room.width.min(room.height) / shape.rows().max(shape.cols()) as i32;
    cx.is_painted()
        && cell >= sprites::SMALLEST
        && sprites::draw(area, buf, cx, |side| sprites::shape(&shape, side, rules, cx))
}
