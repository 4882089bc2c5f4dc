//! A game laid out on the screen: its board, how the player stands, a line of text and a line of keys.

use std::time::Duration;

use ratatui::buffer::Buffer;
use ratatui::layout::{Margin, Position, Rect};
use ratatui::style::{Color, Style};
use ratatui::text::{Line, Span};
use unicode_width::UnicodeWidthStr;

use super::goods;
use super::hud::Hud;
use super::layout::LevelLayout;
use super::preview::Preview;
use super::scoreboard::{Outlook, Scoreboard, has_scoreboard};
use super::selection::{BonusStep, ClickMap, Clickable, Holding, Selection};
use super::sounds::LevelSounds;
use super::tally::Tally;
use super::timers::{self, TileTimer};
use super::words;
use crate::match3::{Board, EventLog, Game, Goal, Kind, MoveStyle, Outcome, Pos, Rules, Status, Target, Wave};
use crate::session::Session;
use crate::ui::board::{Animation, BoardScene, Effect, EffectShape};
use crate::ui::colour::mix;
use crate::ui::looks::{badge, kind_look, mark_look, name_of};
use crate::ui::play_screen::Setup;
use crate::ui::scenery::draw_scenery;
use crate::ui::theme::ColourRole;
use crate::ui::view_context::Zoom;
use crate::ui::widgets::{centred, clear, draw_lines, key_hints, plate, shorten};
use crate::ui::{Context, ViewContext, sprites};

pub(super) struct LevelView {
    pub setup: Setup,
    pub clicks: ClickMap,
    /// The game is always ahead of it: a turn is played at once, and then shown.
    pub animation: Option<Animation>,
    pub sounds: LevelSounds,
    pub preview: Preview,
    /// What the last turn did, or why it was refused.
    pub message: Option<Line<'static>>,
    /// Those of the last turn, for its ledger, and the last thing that a script said in it.
    pub waves: Vec<Wave>,
    pub said: Option<Line<'static>>,
    outlook: Option<Outlook>,
    /// How much of the celebration of a win has passed.
    pub cheer: f32,
    /// Whether the items are kept out of sight.
    pub is_covered: bool,
    /// What the zoom key would lead to, if the board is too large for its room.
    pub other_zoom: Option<Zoom>,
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
            waves: Vec::new(),
            said: None,
            outlook: None,
            cheer: 0.0,
            is_covered: false,
            other_zoom: None,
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
        self.said = words::said(&log, &cx.view);
        self.message = self.said.clone().or_else(|| words::turn(&log, rules, &cx.view));
        self.waves = log.waves().map(|(wave, _)| wave.clone()).collect();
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

    /// On the last line of the area.
    pub(super) fn draw_keys(keys: &str, area: Rect, buf: &mut Buffer, cx: &ViewContext) {
        let mut line = key_hints(cx, keys);
        if line.width() > area.width.into() {
            line = key_hints(cx, &keys.replace("   ", "  "));
        }
        draw_lines(Rect { y: area.bottom() - 1, height: 1, ..area }, buf, &[line.centered()]);
    }

    /// All but the last line. With no selection, the board is at rest behind a dialog.
    pub(super) fn draw(
        &mut self,
        session: &Session,
        area: Rect,
        buf: &mut Buffer,
        cx: &ViewContext,
        selection: Option<&Selection>,
    ) {
        let turns = session.recording().turns().len();
        if has_scoreboard(session.game(), session.rules()) && self.outlook.as_ref().is_none_or(|old| old.turns != turns)
        {
            self.outlook = Some(Outlook::of(session));
        }
        let now = session.game().status();
        let status = self.animation.as_ref().map_or_else(|| now.clone(), |animation| animation.status(now));
        let held = match selection.map(|selection| selection.holding) {
            Some(Holding::Bonus(bonus, _) | Holding::Move(bonus)) => Some(bonus),
            _ => None,
        };
        let mut scene = match &self.animation {
            Some(animation) => animation.scene(cx),
            None => self.preview.scene(session.game().board()),
        };
        let timers =
            if status.is_contract_filled() { Vec::new() } else { timers::on(scene.board, &status, session.rules()) };
        scene.timers = timers.iter().map(|timer| (timer.corner, timer.left)).collect();
        let hud = Hud {
            timers: &timers,
            game: session.game(),
            level: session.game().level(),
            status: &status,
            rules: session.rules(),
            setup: &self.setup,
            held,
            is_lost: self.animation.is_none()
                && session.game().outcome().is_some_and(|outcome| outcome != Outcome::Won),
            cx,
        };
        let body = Rect { height: area.height - 1, ..area };
        let layout = LevelLayout::new(body, session.game().board(), &hud, self.scoreboard(session).as_ref());
        draw_scenery(self.setup.landscape, body, buf, cx);
        self.other_zoom = layout.can_zoom.then_some(if layout.zoom == Zoom::Near { Zoom::Far } else { Zoom::Near });
        self.clicks.board.lay_out(layout.board, layout.cells, layout.zoom, session.rules(), cx);
        if let Some(room) = layout.panel.overview {
            self.clicks.board.add_overview(room);
        }
        let icons = layout.panel.icons.clone();
        plate(layout.panel.area, body, buf, cx);
        self.clicks.buttons = layout.panel.draw(&session.game().level().kinds, session.rules(), buf, cx);

        match selection {
            Some(_) if self.animation.as_ref().is_some_and(Animation::is_eventful) => {}
            Some(_) if self.cheer > 0.0 => scene.celebrate(t!(cx, "board.won"), self.cheer),
            // A direction is played on the whole board.
            Some(selection) if selection.style(session.rules()) == Some(MoveStyle::Direction) => {}
            Some(selection) => {
                scene.cursor = Some(selection.cursor);
                // What is dragged has gone along with the cursor.
                let is_dragged = self.preview.is_rearranged() && !selection.path.is_empty();
                scene.selected = if is_dragged { scene.cursor } else { selection.selected() };
            }
            None if self.is_covered => scene = BoardScene::bare(scene.board),
            None => scene = BoardScene::of(scene.board),
        }
        if let Some(bonus) = held
            && let Some(at) = scene.cursor
        {
            scene.effects.push(Effect { rule: Some(bonus), ..Effect::new(EffectShape::Held, at, 0.0) });
        }
        self.clicks.board.paint(buf, cx, session.rules(), &scene);
        let Some(selection) = selection else { return fade(body, buf, cx) };
        self.draw_goods(&icons, &status, session.rules(), buf, cx);
        if let Holding::Bonus(_, BonusStep::Kind(chosen)) = selection.holding {
            // The choices stay in one place, to be clicked on, and that is away from the cursor.
            let is_low = self.clicks.board.place_of(selection.cursor).is_some_and(|at| at.y > body.y + body.height / 2);
            let height = if cx.is_painted() { cx.sprite_rows() } else { 1 };
            let y = if is_low { layout.board.y } else { layout.board.bottom().saturating_sub(height) };
            self.draw_kinds(session, chosen, Rect { y, height, ..layout.board }, buf, cx);
        }
        draw_label(self.message(session, selection, &timers, cx), layout.message, buf);
    }

    fn scoreboard(&self, session: &Session) -> Option<Scoreboard<'_>> {
        let outlook = self.outlook.as_ref()?;
        let shown = self.animation.as_ref().filter(|animation| animation.is_eventful()).map(Animation::waves_shown);
        let tally = Tally::of(&self.waves, shown, session.rules());
        Some(Scoreboard { tally, outlook, feats: self.setup.feats_with(session) })
    }

    fn draw_goods(&self, icons: &[(Rect, Target)], status: &Status, rules: &Rules, buf: &mut Buffer, cx: &ViewContext) {
        let Some(animation) = &self.animation else { return };
        let is_needed = |target| status.goals.iter().any(|goal| goal.target == target && goal.needed() > 0);
        for &(icon, target) in icons.iter().filter(|&&(_, target)| is_needed(target)) {
            let to = Position::new(icon.x + icon.width / 2, icon.y + icon.height / 2);
            for (pos, way) in animation.goods(target) {
                if let Some(from) = self.clicks.board.place_of(pos) {
                    goods::draw_flying(target, [from, to], way, self.clicks.board.is_plain(), rules, buf, cx);
                }
            }
        }
    }

    fn message(
        &self,
        session: &Session,
        selection: &Selection,
        timers: &[TileTimer],
        cx: &ViewContext,
    ) -> Line<'static> {
        let message = match &self.animation {
            Some(animation) => match (animation.said(), animation.step()) {
                (Some(text), _) => Some(Line::styled(text.get(cx.lang).to_owned(), cx.theme.accent())),
                (None, Some(step)) => words::step(step, session.rules(), cx),
                (None, None) => self.message.clone(),
            },
            None => words::outcome(session.game(), cx)
                .or_else(|| self.preview.words.clone())
                .or_else(|| self.message.clone())
                .or_else(|| warning(timers, cx))
                .or_else(|| self.describe(session, selection.cursor, cx)),
        };
        message.unwrap_or_default()
    }

    /// The kinds that a bonus offers, in the middle of a band across the board. The chosen one is in brackets.
    fn draw_kinds(&mut self, session: &Session, chosen: Kind, band: Rect, buf: &mut Buffer, cx: &ViewContext) {
        let rules = session.rules();
        let kinds = &session.game().level().kinds;
        let fits = |rows: u16| (2 * rows + 2) * kinds.len() as u16 <= buf.area.width;
        let height = if fits(band.height) { band.height } else { 1 };
        let is_letter = |&kind: &Kind| kind_look(kind, rules, cx).glyph.width() == 1;
        let inside = if !cx.is_painted() && kinds.iter().all(is_letter) { 1 } else { 2 * height };
        let pitch = inside + 2;
        let width = pitch * kinds.len() as u16;
        let whole =
            Rect::new((band.x + band.width / 2).saturating_sub(width / 2), band.y, width, height).clamp(buf.area);
        plate(whole, buf.area, buf, cx);
        for (&kind, x) in kinds.iter().zip((whole.x..whole.right()).step_by(pitch.into())) {
            let place = Rect { x, width: pitch, ..whole }.intersection(whole);
            if kind == chosen {
                let brackets = format!("[{}]", " ".repeat(inside.into()));
                draw_lines(
                    place,
                    buf,
                    &vec![Line::styled(brackets, cx.theme.highlight(ColourRole::Selection)); height.into()],
                );
            }
            let picture = place.inner(Margin::new(1, 0));
            if !sprites::draw(picture, buf, cx, |side| sprites::item(Some(kind), None, side, rules, cx)) {
                let look = kind_look(kind, rules, cx);
                let glyph = if kind == chosen { look.glyph.into() } else { badge(look, cx) };
                draw_lines(picture, buf, &[glyph.into()]);
            }
            self.clicks.buttons.push((place, Clickable::Kind(kind)));
        }
    }

    /// What there is to know of a cell: its special, else its uppermost tile, else a wild item or a large number.
    fn describe(&self, session: &Session, pos: Pos, cx: &ViewContext) -> Option<Line<'static>> {
        let board = session.game().board();
        let rules = session.rules();
        let is_hidden = board.hiding().has(pos);
        let special = if is_hidden { None } else { board.get(pos).special() };
        let bold = |name: &str| Span::styled(format!("{name}  "), Style::new().bold());
        let Some(id) = special.or(board.tiles_at(pos).last().map(|tile| tile.rule)) else {
            let look = rules.look(board.get(pos).kind()?);
            let about = match board.value(pos) {
                _ if look.is_wild => t!(cx, "level.wild"),
                value @ 100.. => value.to_string(),
                _ => return None,
            };
            return Some(Line::from(vec![bold(look.name.get(cx.lang)), about.into()]));
        };
        let mut line = Line::default();
        if self.clicks.board.is_plain() {
            line.extend([badge(mark_look(&rules[id], false, cx), cx), " ".into()]);
        }
        line.extend([bold(name_of(&rules[id], cx.lang)), session.about(id, cx.lang).into()]);
        Some(line)
    }
}

/// What a tile will do after the next move.
fn warning(timers: &[TileTimer], cx: &ViewContext) -> Option<Line<'static>> {
    let timer = timers.iter().find(|timer| timer.left == 1)?;
    let words = t!(
        cx,
        "level.about_to_act",
        name = name_of(timer.tile, cx.lang),
        intent = timer.intent(cx.lang)?.to_lowercase()
    );
    Some(Line::styled(words, cx.theme.bad()))
}

/// A line in the middle of a row, on a patch of background that just holds it.
fn draw_label(line: Line, row: Rect, buf: &mut Buffer) {
    if line.width() > 0 {
        let line = shorten(line, row.width);
        clear(centred(row, line.width() as u16 + 2, 1), buf);
        draw_lines(centred(row, line.width() as u16, 1), buf, &[line]);
    }
}

/// Dims the game, so that a dialog stands out from it.
fn fade(area: Rect, buf: &mut Buffer, cx: &ViewContext) {
    let text = cx.theme.colour(ColourRole::Text);
    let background = cx.theme.colour(ColourRole::Background);
    if !cx.theme.has_shades() {
        return;
    }
    cx.surface.fade(area, 0.6);
    for at in area.positions() {
        let cell = &mut buf[at];
        let ink = if cell.fg == Color::Reset { text } else { cell.fg };
        cell.fg = mix(ink, background, 0.6);
        cell.bg = mix(cell.bg, background, 0.6);
    }
}
