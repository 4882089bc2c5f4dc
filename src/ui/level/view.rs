//! A game laid out on the screen: its board, how the player stands, a line of text and a line of keys.

use std::time::Duration;

use ratatui::buffer::Buffer;
use ratatui::layout::{Constraint, Layout, Position, Rect, Size};
use ratatui::style::{Color, Style};
use ratatui::text::{Line, Span};

use super::goods;
use super::hud::{Hud, Panel};
use super::preview::Preview;
use super::selection::{BonusStep, ClickMap, Clickable, Holding, Selection};
use super::sounds::LevelSounds;
use super::words;
use crate::match3::{Board, EventLog, Game, Goal, Kind, Outcome, Pos, Rules, Status, Target};
use crate::session::Session;
use crate::ui::board::{Animation, BoardScene, BoardView, Effect, EffectShape};
use crate::ui::looks::{badge, kind_look, mark_look, name_of};
use crate::ui::play_screen::Setup;
use crate::ui::theme::{ColourRole, Depth, mix};
use crate::ui::widgets::{centred, draw_lines, key_hints, shorten};
use crate::ui::{Context, ViewContext};

pub(super) struct LevelView {
    pub setup: Setup,
    pub clicks: ClickMap,
    /// The game is always ahead of it: a turn is played at once, and then shown.
    pub animation: Option<Animation>,
    pub sounds: LevelSounds,
    pub preview: Preview,
    /// What the last turn did, or why it was refused.
    pub message: Option<Line<'static>>,
    /// How much of the celebration of a win has passed.
    pub cheer: f32,
    /// Whether the items are kept out of sight.
    pub is_covered: bool,
}

impl LevelView {
    pub(super) fn new(setup: Setup) -> Self {
        Self {
            setup,
            clicks: ClickMap::default(),
            animation: None,
            sounds: LevelSounds::default(),
            preview: Preview::default(),
            message: None,
            cheer: 0.0,
            is_covered: false,
        }
    }

    pub(super) fn show_opening(&mut self, session: &Session, log: EventLog, cx: &Context) {
        let board = session.game().board();
        let status = session.game().status();
        let goals = status.goals.iter().map(|&goal| Goal { done: 0, ..goal }).collect();
        self.show(board, Status { goals, score: 0, ..status.clone() }, log, session.rules(), cx);
    }

    /// Shows what a turn did to the game as it was `before`.
    pub(super) fn show_turn(&mut self, before: &Game, log: EventLog, rules: &Rules, cx: &Context) {
        self.show(before.board(), before.status().clone(), log, rules, cx);
    }

    fn show(&mut self, before: &Board, status: Status, log: EventLog, rules: &Rules, cx: &Context) {
        self.message = words::turn(&log, rules, &cx.view);
        self.preview = Preview::default();
        self.sounds.of_turn(&log, &status, rules, cx);
        self.animation = Some(Animation::new(before.clone(), status, log, rules, cx.settings.speed));
        self.advance(Duration::ZERO);
    }

    /// Plays the sounds of what has been shown since the last call.
    pub(super) fn play_sounds(&mut self, session: &Session, cx: &mut Context) {
        let shown = self.animation.as_ref().and_then(Animation::events_shown);
        self.sounds.play(shown, session.game(), session.rules(), cx);
    }

    pub(super) fn advance(&mut self, elapsed: Duration) {
        let Some(animation) = &mut self.animation else { return };
        animation.advance(elapsed);
        if animation.is_over() {
            self.animation = None;
        }
    }

    /// With no selection, the board is at rest behind a dialog.
    pub(super) fn draw(
        &mut self,
        session: &Session,
        area: Rect,
        buf: &mut Buffer,
        cx: &ViewContext,
        selection: Option<&Selection>,
        keys: &str,
    ) {
        let now = session.game().status();
        let status = self.animation.as_ref().map_or_else(|| now.clone(), |animation| animation.status(now));
        let held = match selection.map(|selection| selection.holding) {
            Some(Holding::Bonus(bonus, _) | Holding::Move(bonus)) => Some(bonus),
            _ => None,
        };
        let mut hud = Hud {
            level: session.game().level(),
            status: &status,
            rules: session.rules(),
            setup: &self.setup,
            held,
            is_lost: self.animation.is_none()
                && session.game().outcome().is_some_and(|outcome| outcome != Outcome::Won),
            has_emoji: false,
            cx,
        };
        let [body, last] = Layout::vertical([Constraint::Fill(1), Constraint::Length(1)]).areas(area);
        let (mut panel, mut board, mut message) = self.arrange(session, body, &hud, cx);
        let has_emoji = BoardView::has_emoji(board.as_size(), session.game().board(), session.rules(), cx);
        if has_emoji {
            hud.has_emoji = true;
            (panel, board, message) = self.arrange(session, body, &hud, cx);
        }
        draw_lines(last, buf, &[key_hints(cx, keys).centered()]);
        let icons = panel.icons.clone();
        self.clicks.buttons = panel.draw(session.rules(), buf, cx);
        if let Some(selection) = selection {
            self.draw_message(session, message, buf, cx, selection);
        }

        let mut scene = match &self.animation {
            Some(animation) => animation.scene(cx),
            None => self.preview.scene(session.game().board()),
        };
        match selection {
            Some(_) if self.animation.as_ref().is_some_and(Animation::is_eventful) => {}
            Some(_) if self.cheer > 0.0 => scene.celebrate(t!(cx, "board.won"), self.cheer),
            Some(selection) => {
                scene.cursor = Some(selection.cursor);
                scene.selected = selection.selected();
            }
            None if self.is_covered => scene = BoardScene::bare(scene.board),
            None => scene = BoardScene::of(scene.board),
        }
        if let Some(bonus) = held
            && let Some(at) = scene.cursor
        {
            scene.effects.push(Effect { rule: Some(bonus), ..Effect::new(EffectShape::Held, at, 0.0) });
        }
        self.clicks.board.draw(board, buf, cx, session.rules(), &scene);
        match selection {
            Some(_) => self.draw_goods(&icons, &status, has_emoji, session.rules(), buf, cx),
            None => fade(body, buf, cx),
        }
    }

    fn draw_goods(
        &self,
        icons: &[(Rect, Target)],
        status: &Status,
        has_emoji: bool,
        rules: &Rules,
        buf: &mut Buffer,
        cx: &ViewContext,
    ) {
        let Some(animation) = &self.animation else { return };
        let is_needed = |target| status.goals.iter().any(|goal| goal.target == target && goal.needed() > 0);
        for &(icon, target) in icons.iter().filter(|&&(_, target)| is_needed(target)) {
            let to = Position::new(icon.x + icon.width / 2, icon.y + icon.height / 2);
            for (pos, way) in animation.goods(target) {
                if let Some(from) = self.clicks.board.place_of(pos) {
                    goods::draw_flying(target, [from, to], way, has_emoji, rules, buf, cx);
                }
            }
        }
    }

    /// Stands the panel beside the board, unless more or much larger cells would show with it above.
    /// Returns it with the board's area and the row for the message.
    fn arrange(&self, session: &Session, body: Rect, hud: &Hud, cx: &ViewContext) -> (Panel, Rect, Rect) {
        let measure = |width: u16, height: u16| {
            BoardView::measure(Size::new(width, height), session.game().board(), session.rules(), cx)
        };
        let room = body.height - 1;
        let (beside, seen_beside) = measure(body.width - Hud::NARROWEST - 1, room - 1);
        let strip = hud.strip(body.width.min(measure(body.width, room).0.width.max(80)), room / 2);
        let (below, seen_below) = measure(body.width, room - strip.area.height);
        let spare = body.width - beside.width;
        let gap = if spare > Hud::WIDEST + 6 { 4 } else { (spare - Hud::NARROWEST).min(2) };
        let column = hud.column((spare - gap - 2).clamp(Hud::NARROWEST, Hud::WIDEST), room - 1, beside.height);
        let message_under = |group: Rect| Rect { y: group.bottom() - 1, height: 1, ..body };
        let is_better_beside =
            seen_beside > seen_below || (seen_beside == seen_below && 4 * beside.width >= 3 * below.width);
        match column {
            Some(column) if is_better_beside => {
                let height = beside.height.max(column.area.height);
                let blank_rows = if height + 3 <= room { 2 } else { 0 };
                let group = centred(body, beside.width + gap + column.area.width, height + 2 + blank_rows);
                let top = group.y + 1 + blank_rows / 2;
                let column = column.at(group.right() - (group.width - beside.width - gap), top);
                let title = Rect { y: group.y, height: 1, ..body };
                (
                    column.titled(title, hud.title(body.width).centered()),
                    Rect::new(group.x, top, beside.width, height),
                    message_under(group),
                )
            }
            _ => {
                let blank_rows = if strip.area.height + below.height + 2 <= room { 2 } else { 0 };
                let group = centred(body, strip.area.width, strip.area.height + below.height + 1 + blank_rows);
                let board = Rect { y: group.y + strip.area.height + blank_rows / 2, height: below.height, ..body };
                (strip.at(group.x, group.y), board, message_under(group))
            }
        }
    }

    fn draw_message(
        &mut self,
        session: &Session,
        row: Rect,
        buf: &mut Buffer,
        cx: &ViewContext,
        selection: &Selection,
    ) {
        let message = match &self.animation {
            Some(animation) => {
                animation.step().map_or(self.message.clone(), |step| words::step(step, session.rules(), cx))
            }
            None => words::outcome(session.game(), cx)
                .or_else(|| self.preview.words.clone())
                .or_else(|| self.message.clone())
                .or_else(|| self.describe(session, selection.cursor, cx)),
        };
        let message = message.unwrap_or_default();
        match selection.holding {
            Holding::Bonus(_, BonusStep::Kind(chosen)) => self.draw_kinds(session, chosen, message, row, buf, cx),
            _ => draw_lines(row, buf, &[shorten(message, row.width).centered()]),
        }
    }

    /// The kinds that a bonus offers, before the message. They stay in one place, to be clicked on.
    fn draw_kinds(
        &mut self,
        session: &Session,
        chosen: Kind,
        message: Line<'static>,
        row: Rect,
        buf: &mut Buffer,
        cx: &ViewContext,
    ) {
        let mut rest = centred(row, 76, 1);
        for &kind in &session.game().level().kinds.clone() {
            let look = kind_look(kind, session.rules(), cx);
            let label = if kind == chosen {
                Line::styled(format!("[{}]", look.glyph), cx.theme.highlight(ColourRole::Selection))
            } else {
                Line::from(vec![" ".into(), badge(look, cx), " ".into()])
            };
            let widths = [Constraint::Length(label.width() as u16), Constraint::Fill(1)];
            let [place, after] = Layout::horizontal(widths).areas(rest);
            rest = after;
            draw_lines(place, buf, &[label]);
            self.clicks.buttons.push((place, Clickable::Kind(kind)));
        }
        let rest = Rect { x: rest.x + 2, width: rest.width.saturating_sub(2), ..rest };
        draw_lines(rest, buf, &[shorten(message, rest.width)]);
    }

    /// What the special or the tile in a cell does.
    fn describe(&self, session: &Session, pos: Pos, cx: &ViewContext) -> Option<Line<'static>> {
        let board = session.game().board();
        let rule = &session.rules()[board.get(pos).special().or(board.tile(pos).map(|tile| tile.rule))?];
        let name = Span::styled(format!(" {}  ", name_of(rule, cx.lang)), Style::new().bold());
        Some(Line::from(vec![badge(mark_look(rule, false, cx), cx), name, rule.about.get(cx.lang).to_owned().into()]))
    }
}

/// Dims the game, so that a dialog stands out from it.
fn fade(area: Rect, buf: &mut Buffer, cx: &ViewContext) {
    let text = cx.theme.colour(ColourRole::Text);
    let background = cx.theme.colour(ColourRole::Background);
    cx.surface.fade(area, 0.6);
    if cx.theme.depth != Depth::Full {
        return;
    }
    for at in area.positions() {
        let cell = &mut buf[at];
        let ink = if cell.fg == Color::Reset { text } else { cell.fg };
        cell.fg = mix(ink, background, 0.6);
        cell.bg = mix(cell.bg, background, 0.6);
    }
}
