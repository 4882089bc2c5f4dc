//! The choice of a relic, after a win: one card for each.

use ratatui::buffer::Buffer;
use ratatui::layout::{Constraint, Flex, Layout, Margin, Rect};
use ratatui::style::Style;
use ratatui::text::Line;
use ratatui::widgets::{Block, BorderType, Widget};

use crate::keys::{Arrow, KeyAction, Scope};
use crate::match3::{Game, Rule, Rules, Turn};
use crate::ui::guide::{relic_picture, relic_shape};
use crate::ui::input::{Input, Mouse};
use crate::ui::looks::name_of;
use crate::ui::theme::ColourRole;
use crate::ui::widgets::{StrayKeyFilter, centred, clear, draw_lines, fit, wrap};
use crate::ui::{Context, ViewContext, sprites};

pub(super) struct OfferView {
    pub filter: StrayKeyFilter,
    selected: usize,
    /// The cards in sight, and where they were drawn.
    cards: Vec<(usize, Rect)>,
}

impl OfferView {
    const CARD: Rect = Rect::new(0, 0, 26, 17);
    const LARGE_CARD: Rect = Rect::new(0, 0, 40, 25);

    pub(super) fn new() -> Self {
        Self { filter: StrayKeyFilter::new(), selected: 0, cards: Vec::new() }
    }

    /// Returns the turn that picks a relic, if this input chose one.
    pub(super) fn input(&mut self, input: Input, game: &Game, rules: &Rules, cx: &Context) -> Option<Turn> {
        if !self.filter.lets_through(input, cx) {
            return None;
        }
        let count = game.offer().len();
        let (selected, is_chosen) = match (input.action(Scope::Menu, &cx.view.keys), &input) {
            (Some(KeyAction::Move(Arrow::Left | Arrow::Up)), _) => (self.selected + count - 1, false),
            (Some(KeyAction::Move(_) | KeyAction::NextTab), _) => (self.selected + 1, false),
            (Some(KeyAction::Choose), _) => (self.selected, true),
            (_, &Input::Mouse(Mouse::Move | Mouse::Down(_), at)) => {
                (self.cards.iter().find(|(_, card)| card.contains(at))?.0, input.click().is_some())
            }
            _ => return None,
        };
        self.selected = selected % count;
        if !is_chosen {
            return None;
        }
        let relic = game.offer()[self.selected];
        self.selected = 0;
        Some(Turn::Pick(rules[relic].id.to_string()))
    }

    pub(super) fn draw(&mut self, area: Rect, buf: &mut Buffer, game: &Game, rules: &Rules, cx: &ViewContext) {
        let offer = game.offer();
        let room = usize::from(area.width / 20);
        let first = (self.selected + 1).saturating_sub(room);
        let is_roomy = area.height > Self::LARGE_CARD.height + 8
            && usize::from(area.width / Self::LARGE_CARD.width) >= offer.len();
        let size = if is_roomy { Self::LARGE_CARD } else { Self::CARD };
        let whole = centred(area, area.width, size.height + 2);
        let [title, row] = Layout::vertical([Constraint::Length(2), Constraint::Fill(1)]).areas(whole);
        // The last row holds the keys.
        clear(Rect { height: area.height.saturating_sub(1), ..area }, buf);
        draw_lines(title, buf, &[Line::styled(t!(cx, "level.pick_a_relic"), cx.theme.accent()).centered()]);
        let widths = vec![Constraint::Max(size.width); offer.len().min(room)];
        self.cards = (first..).zip(Layout::horizontal(widths).flex(Flex::Center).split(row).iter().copied()).collect();
        for &(nth, card) in &self.cards {
            draw_card(&rules[offer[nth]], nth == self.selected && self.filter.is_open(), card, buf, game, rules, cx);
        }
    }
}

fn draw_card(
    relic: &Rule,
    is_selected: bool,
    card: Rect,
    buf: &mut Buffer,
    game: &Game,
    rules: &Rules,
    cx: &ViewContext,
) {
    let (border, style, title) = if is_selected {
        (BorderType::Double, cx.theme.accent(), cx.theme.highlight(ColourRole::Accent))
    } else {
        (BorderType::Rounded, cx.theme.dim(), Style::new().fg(cx.theme.colour(ColourRole::Text)).bold())
    };
    let name = Line::styled(format!(" {} ", fit(name_of(relic, cx.lang), card.width - 4)), title).centered();
    Block::bordered().border_type(border).border_style(style).title(name).render(card, buf);
    let inside = card.inner(Margin::new(2, 1));
    let about = wrap(&Line::from(relic.about.get(cx.lang)).centered(), inside.width);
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
