//! The plain board: emoji or letters on a quiet ground, for a theme, a terminal or a window that has no sprites.
//!
//! Colour only repeats what a sign says. A roomy cell has a row for its item, with the mark of a special or of a
//! tile over it on each side, and a row under it for the tile under it and its number. A flat cell has only the columns
//! beside its item.

use std::collections::HashMap;

use ratatui::buffer::Buffer;
use ratatui::layout::Position;
use ratatui::style::{Color, Style};
use unicode_width::UnicodeWidthStr;

use super::lanes::{EdgeMark, EdgeSign, marks};
use super::{BoardScene, Effect, EffectShape, Pose, Viewport, WALL_COLOUR, arrow};
use crate::match3::{Cell, Kind, Pos, RuleId, Rules, Tile, TileLayer};
use crate::ui::ViewContext;
use crate::ui::colour::{legible, mix};
use crate::ui::looks::{kind_look, mark_look};
use crate::ui::theme::{ColourRole, Look};

/// Beside an item that would be taken.
const CROSS: &str = "×";
/// Round the mark of a tile that blocks.
const HATCH: &str = "▓";
/// Round the `?` of an item that is hidden.
const HAZE: &str = "▒";
/// A wall on the right of a cell and one below it, and the latter where a cell has no row to spare.
const WALL_BESIDE: &str = "┃";
const WALL_BELOW: &str = "━";
const LOW_WALL: &str = "_";
/// The four corners from the top left, a top and a side.
const CURSOR_FRAME: [&str; 6] = ["╭", "╮", "╰", "╯", "─", "│"];
const SELECTION_FRAME: [&str; 6] = ["╔", "╗", "╚", "╝", "═", "║"];

pub(super) struct PlainPainter<'a> {
    buf: &'a mut Buffer,
    viewport: Viewport,
    scene: &'a BoardScene<'a>,
    rules: &'a Rules,
    cx: &'a ViewContext,
    /// The styles met so far, by ink and paper: a thousand cells share a handful.
    styles: HashMap<(Color, Color), Style>,
    /// The same, for the signs of tiles.
    tiles: HashMap<RuleId, Look>,
}

/// Where the parts of a cell stand on the screen.
#[derive(Clone, Copy)]
struct CellPlace {
    /// The first column, and how many there are, without the one that parts roomy cells.
    x: i32,
    width: i32,
    y: i32,
    /// The column of the glyph, and the one after it.
    glyph: i32,
    after: i32,
}

impl<'a> PlainPainter<'a> {
    pub(super) fn new(
        buf: &'a mut Buffer,
        viewport: Viewport,
        scene: &'a BoardScene,
        rules: &'a Rules,
        cx: &'a ViewContext,
    ) -> Self {
        Self { buf, viewport, scene, rules, cx, styles: HashMap::new(), tiles: HashMap::new() }
    }

    pub(super) fn paint(mut self) {
        let BoardScene { board, poses, .. } = self.scene;
        let ground = &self.viewport.cells() & board.ground();
        for pos in ground.iter() {
            self.ground(pos);
        }
        for pos in ground.iter() {
            match (board.tiles_at(pos).rfind(|tile| tile.form.blocks), board.tile_in(TileLayer::Under, pos)) {
                (Some(block), _) => self.block(pos, block),
                (None, Some(tile)) => self.tile(pos, tile),
                (None, None) => {}
            }
        }
        // Items at rest come first, so that those in motion pass over them.
        for pos in (&ground & board.open()).iter().filter(|pos| !poses.contains_key(pos)) {
            self.item(pos, Pose::default());
        }
        for (&pos, &pose) in poses.iter().filter(|&(&pos, _)| board.open().has(pos)) {
            self.item(pos, pose);
        }
        for pos in (&ground & board.hiding()).iter().filter(|&pos| board.open().has(pos)) {
            self.haze(pos);
        }
        for &(pos, moves) in self.scene.timers.iter().filter(|(pos, _)| ground.has(*pos)) {
            let CellPlace { x, y, width, .. } = self.place(pos);
            let style = self.cx.theme.highlight(if moves <= 1 { ColourRole::Bad } else { ColourRole::Text });
            self.write_number(x + width - 1, y, &moves.to_string(), style);
        }
        self.lanes();
        self.pointers();
        self.walls();
        for effect in &self.scene.effects {
            self.effect(effect);
        }
    }

    fn is_roomy(&self) -> bool {
        self.viewport.scale.height > 1
    }

    fn place(&self, pos: Pos) -> CellPlace {
        let Viewport { area, scale, .. } = self.viewport;
        let (x, y) = self.viewport.origin_of(pos);
        let x = x + i32::from(area.x);
        let width = i32::from(scale.width - scale.margin.width);
        let glyph = x + (width - i32::from(scale.glyph)) / 2;
        CellPlace { x, width, y: y + i32::from(area.y), glyph, after: glyph + i32::from(scale.glyph) }
    }

    /// Bold, and in a shade of that colour which can be read on that paper.
    fn style(&mut self, ink: Color, paper: Color) -> Style {
        *self.styles.entry((ink, paper)).or_insert_with(|| Style::new().fg(legible(ink, paper)).bg(paper).bold())
    }

    fn tile_look(&mut self, tile: Tile) -> Look {
        let Self { rules, cx, .. } = *self;
        self.tiles.entry(tile.rule).or_insert_with(|| mark_look(&rules[tile.rule], true, cx)).clone()
    }

    /// The ground, tinted by the tile there. Sixteen colours have no tints.
    fn paper(&mut self, pos: Pos) -> Color {
        let ground = self.cx.theme.colour(ColourRole::Board);
        match self.scene.board.tiles_at(pos).last() {
            Some(tile) if self.cx.theme.has_shades() => mix(ground, self.tile_look(tile).colour, 0.3),
            _ => ground,
        }
    }

    /// Writes one glyph, if all of it is inside the board.
    fn write(&mut self, x: i32, y: i32, glyph: &str, style: Style) {
        let width = glyph.width().max(1) as i32;
        let is_inside = |x: i32| x >= 0 && y >= 0 && self.viewport.area.contains(Position::new(x as u16, y as u16));
        if !is_inside(x) || !is_inside(x + width - 1) {
            return;
        }
        if self.symbol(x - 1, y).width() > 1 {
            self.buf[(x as u16 - 1, y as u16)].set_symbol(" ");
        }
        for (x, symbol) in [(x + width - 1, " "), (x, glyph)] {
            let cell = &mut self.buf[(x as u16, y as u16)];
            cell.reset();
            cell.set_symbol(symbol).set_style(style);
        }
    }

    fn write_row(&mut self, x: i32, y: i32, width: i32, glyph: &str, style: Style) {
        let step = glyph.width().max(1);
        for x in (x..=x + width - step as i32).step_by(step) {
            self.write(x, y, glyph, style);
        }
    }

    fn symbol(&self, x: i32, y: i32) -> &str {
        self.buf.cell((x as u16, y as u16)).map_or("", |cell| cell.symbol())
    }

    /// Whether a sign could be written here without hiding another.
    fn is_blank(&self, x: i32, y: i32) -> bool {
        self.symbol(x - 1, y).width() < 2 && matches!(self.symbol(x, y), " " | CROSS)
    }

    /// With the gaps all round it.
    fn ground(&mut self, pos: Pos) {
        let CellPlace { x, y, width, .. } = self.place(pos);
        let gap = i32::from(self.viewport.scale.margin.width);
        let style = Style::new().bg(self.cx.theme.colour(ColourRole::Board));
        for y in y - gap..=y + gap {
            self.write_row(x - gap, y, width + 2 * gap, " ", style);
        }
    }

    /// The layers that are worth a digit. A permanent tile has no use for them but to choose a picture.
    fn layers(&self, tile: Tile) -> Option<String> {
        let is_permanent = self.rules[tile.rule].tile().is_some_and(|definition| definition.is_permanent());
        (tile.layers > 1 && !is_permanent).then(|| tile.layers.to_string())
    }

    /// A tile in place of an item: its emoji, or else its mark in hatching.
    fn block(&mut self, pos: Pos, tile: Tile) {
        let CellPlace { x, y, width, glyph, after } = self.place(pos);
        let pose = self.scene.poses.get(&pos).copied().unwrap_or_default();
        let look = self.tile_look(tile);
        let paper = self.paper(pos);
        let flash = (pose.glow > 0.0).then(|| self.cx.theme.highlight(ColourRole::Bad));
        let style = self.highlight(pos).or(flash).unwrap_or(self.style(look.colour, paper));
        if pose.burst > 0.5 {
            return self.write(glyph, y, if pose.burst < 1.0 { "*" } else { " " }, style);
        }
        self.write_row(x, y, width, if look.glyph.width() > 1 { " " } else { HATCH }, style);
        self.write(glyph, y, &look.glyph, style);
        if let Some(layers) = self.layers(tile) {
            self.write_number(after.min(x + width - 1), y, &layers, style);
        }
        if self.is_roomy() && look.glyph.width() == 1 {
            let style = self.style(look.colour, paper);
            self.write_row(x, y + 1, width, HATCH, style);
        }
    }

    /// A tile under an item: a mat of its sign. In a flat cell, the item says it.
    fn tile(&mut self, pos: Pos, tile: Tile) {
        let CellPlace { x, y, width, .. } = self.place(pos);
        let look = self.tile_look(tile);
        let paper = self.paper(pos);
        let style = self.style(look.colour, paper);
        self.write_row(x, y, width, " ", style);
        if self.is_roomy() {
            self.write_row(x, y + 1, width, &look.glyph, style);
            if let Some(layers) = self.layers(tile) {
                self.write_number(x + layers.len() as i32 - 1, y + 1, &layers, style);
            }
        }
    }

    /// In place of an item that cannot be seen.
    fn haze(&mut self, pos: Pos) {
        let Some(tile) = self.scene.board.tiles_at(pos).rfind(|tile| tile.form.hides) else { return };
        let CellPlace { x, y, width, glyph, .. } = self.place(pos);
        let colour = self.tile_look(tile).colour;
        let paper = self.paper(pos);
        let style = self.highlight(pos).unwrap_or(self.style(colour, paper));
        self.write_row(x, y, width, HAZE, style);
        self.write(glyph, y, "?", style);
    }

    /// In the gaps between roomy cells, over any frame. In a flat cell, the item says it.
    fn walls(&mut self) {
        if !self.is_roomy() {
            return;
        }
        let style = self.style(WALL_COLOUR, self.cx.theme.colour(ColourRole::Board));
        for [first, second] in self.scene.board.walls() {
            let CellPlace { x, y, width, glyph, after } = self.place(first);
            if first.row == second.row {
                self.write(x + width, y, WALL_BESIDE, style);
            } else if self.scene.board.tile_in(TileLayer::Under, first).is_some() || self.scene.board.value(first) > 0 {
                // The mat or the number stays in sight at its ends.
                self.write_row(glyph, y + 1, after - glyph, WALL_BELOW, style);
            } else {
                self.write_row(x, y + 1, width, WALL_BELOW, style);
            }
        }
    }

    /// Its last digit is at `x`.
    fn write_number(&mut self, x: i32, y: i32, digits: &str, style: Style) {
        for (x, digit) in (x + 1 - digits.len() as i32..).zip(digits.chars()) {
            self.write(x, y, &digit.to_string(), style);
        }
    }

    fn look_of(&self, kind: Option<Kind>, special: Option<RuleId>) -> Look {
        match (kind, special) {
            (Some(kind), _) => kind_look(kind, self.rules, self.cx),
            (None, Some(special)) => mark_look(&self.rules[special], true, self.cx),
            (None, None) => Look { glyph: "_".into(), colour: self.cx.theme.colour(ColourRole::Dim) },
        }
    }

    fn item(&mut self, pos: Pos, pose: Pose) {
        let cell = self.scene.board.get(pos);
        let scale = self.viewport.scale;
        let right = (pose.right * f32::from(scale.width)).round() as i32;
        let down = (pose.down * f32::from(scale.height)).round() as i32;
        let rest = self.place(pos);
        let place = CellPlace {
            x: rest.x + right,
            y: rest.y + down,
            glyph: rest.glyph + right,
            after: rest.after + right,
            ..rest
        };
        // What moves passes behind holes, blocks and what hides.
        let here = pos + Pos::new(pose.down.round() as i16, pose.right.round() as i16);
        if !self.viewport.shows(here) || !self.scene.shows_items_at(here) || pose.burst >= 1.0 {
            return;
        }
        let mut look = self.look_of(cell.kind(), cell.special());
        let paper = self.paper(here);
        let paper = if self.cx.theme.has_shades() { mix(paper, look.colour, 0.6 * pose.glow) } else { paper };
        let highlight = self.highlight(pos);
        let style = highlight.unwrap_or(self.style(look.colour, paper));
        if pose.burst > 0.0 || !cell.is_item() {
            let is_bursting = cell.is_item() && pose.burst < 0.5;
            self.write_row(place.x, place.y, place.width, " ", style);
            if cell != Cell::Empty {
                self.write(place.glyph, place.y, if is_bursting { "*" } else { "·" }, style);
            }
            let signs = self.signs_of_cell(here);
            return self.write_signs(signs, place, 1, paper, highlight);
        }
        let signs = self.signs(pos, here, &look);
        // Emoji that touch leave no room for a sign, so the letter stands in.
        if !signs.is_empty()
            && place.width == look.glyph.width() as i32
            && let Some(kind) = cell.kind()
        {
            look.glyph = kind.to_string();
        }
        if self.scene.selected == Some(pos) {
            look.glyph = look.glyph.to_lowercase();
        }
        let is_on_a_tile = !self.is_roomy() && self.scene.board.tiled().has(here);
        let style = if is_on_a_tile { style.underlined() } else { style };
        self.write_row(place.x, place.y, place.width, " ", style);
        self.write(place.glyph, place.y, &look.glyph, style);
        self.write_signs(signs, place, look.glyph.width() as i32, paper, highlight);
        let value = self.scene.board.value(pos);
        if value > 0 && self.is_roomy() && down == 0 {
            let style = self.cx.theme.highlight(ColourRole::Text);
            self.write_number(place.x + place.width - 1, place.y + 1, &value.to_string(), style);
        }
    }

    /// After a glyph of that width and then before it, as far as there is room.
    fn write_signs(
        &mut self,
        signs: Vec<Look>,
        place: CellPlace,
        glyph_width: i32,
        paper: Color,
        highlight: Option<Style>,
    ) {
        let slots = [place.after.min(place.x + place.width - 1), place.glyph - 1];
        for (x, sign) in slots.into_iter().zip(signs) {
            if x >= place.x && (x < place.glyph || x >= place.glyph + glyph_width) {
                let style = highlight.unwrap_or(self.style(sign.colour, paper));
                self.write(x.min(place.x + place.width - sign.glyph.width() as i32), place.y, &sign.glyph, style);
            }
        }
    }

    /// What is written beside the item of one cell while it is passing `here`, the most telling first.
    fn signs(&mut self, pos: Pos, here: Pos, item: &Look) -> Vec<Look> {
        let board = self.scene.board;
        let cell = board.get(pos);
        let mut signs = Vec::new();
        // A special with no kind needs no mark if it has an emoji.
        if let Some(special) = cell.special()
            && (cell.kind().is_some() || item.glyph.width() == 1)
        {
            signs.push(mark_look(&self.rules[special], false, self.cx));
        }
        if !self.is_roomy() && board.value(pos) > 0 {
            let glyph = if board.value(pos) < 100 { board.value(pos).to_string() } else { "+".into() };
            signs.push(Look { glyph, colour: self.cx.theme.colour(ColourRole::Text) });
        }
        signs.extend(self.signs_of_cell(here));
        if cell.special().is_some() || board.tile_in(TileLayer::Over, here).is_some() {
            signs.extend(signs.first().cloned());
        }
        signs
    }

    /// Those that stay where they are: a tile over the item and, in a flat cell, its walls and the tile under it.
    fn signs_of_cell(&mut self, pos: Pos) -> Vec<Look> {
        let board = self.scene.board;
        let mut signs = Vec::new();
        for (side, glyph) in [(Pos::RIGHT, WALL_BESIDE), (Pos::DOWN, LOW_WALL)] {
            if !self.is_roomy() && board.has_wall(pos, pos + side) {
                signs.push(Look { glyph: glyph.into(), colour: WALL_COLOUR });
            }
        }
        for tile in board.tiles_at(pos).rev() {
            if tile.form.layer == TileLayer::Over || !self.is_roomy() {
                let look = self.tile_look(tile);
                signs.extend(self.layers(tile).map(|glyph| Look { glyph, ..look }));
                signs.push(look);
            }
        }
        signs
    }

    /// Dark on light, for a cell that is pointed at. A roomy cursor has a frame instead.
    fn highlight(&self, pos: Pos) -> Option<Style> {
        let BoardScene { cursor, selected, figures, blasts, .. } = self.scene;
        let role = if *selected == Some(pos) {
            ColourRole::Selection
        } else if *cursor == Some(pos) && !self.is_roomy() {
            ColourRole::Cursor
        } else if self.cx.theme.is_monochrome() {
            // They would look like the cursor. Their crosses tell them.
            return None;
        } else if figures.has(pos) {
            ColourRole::Hint
        } else if blasts.has(pos) {
            ColourRole::Warning
        } else {
            return None;
        };
        Some(self.cx.theme.highlight(role))
    }

    fn lanes(&mut self) {
        let ground = self.cx.theme.colour(ColourRole::Board);
        for EdgeMark { pos, edge, sign } in marks(self.scene.board) {
            let (glyph, colour) = match sign {
                EdgeSign::Portal(number, colour) => ((number % 10).to_string(), colour),
                EdgeSign::Arrow { step, is_major: true } => (arrow(step).into(), self.cx.theme.colour(ColourRole::Dim)),
                EdgeSign::Arrow { .. } => continue,
            };
            let style = self.style(colour, ground);
            self.write_on_edge(pos, edge, &glyph, style);
        }
    }

    fn pointers(&mut self) {
        let BoardScene { cursor, selected, figures, blasts, arrows, .. } = self.scene;
        for pos in (&self.viewport.cells() & &(figures | blasts)).iter() {
            let CellPlace { x, y, width, after, .. } = self.place(pos);
            if after < x + width && (self.is_blank(after, y) || self.symbol(after, y) == HATCH) {
                self.write(after, y, CROSS, self.highlight(pos).unwrap_or_default());
            }
        }
        let frames = [
            (cursor.filter(|&pos| Some(pos) != *selected), ColourRole::Cursor, CURSOR_FRAME, ["[", "]"]),
            (*selected, ColourRole::Selection, SELECTION_FRAME, ["(", ")"]),
        ];
        for (pos, role, frame, brackets) in frames {
            match pos.filter(|&pos| self.viewport.shows(pos)) {
                Some(pos) if self.is_roomy() => self.frame(pos, frame, role),
                Some(pos) => self.bracket(pos, brackets, role),
                None => {}
            }
        }
        for &(pos, step) in arrows {
            self.write_on_edge(pos, step, arrow(step), self.cx.theme.highlight(ColourRole::Hint));
        }
    }

    /// In the gaps round a cell. It leaves the mats of tiles in sight.
    fn frame(&mut self, pos: Pos, frame: [&str; 6], role: ColourRole) {
        let [top_left, top_right, bottom_left, bottom_right, top, side] = frame;
        let CellPlace { x, y, width, .. } = self.place(pos);
        let style = self.style(self.cx.theme.colour(role), self.cx.theme.colour(ColourRole::Board));
        for (y, left, right) in [(y - 1, top_left, top_right), (y, side, side), (y + 1, bottom_left, bottom_right)] {
            self.write(x - 1, y, left, style);
            self.write(x + width, y, right, style);
        }
        for y in [y - 1, y + 1] {
            for x in x..x + width {
                if self.is_blank(x, y) {
                    self.write(x, y, top, style);
                }
            }
        }
        if !self.scene.board.ground().has(pos) {
            self.write_row(x, y, width, " ", style);
        }
    }

    /// Some terminals lose reverse video, so the cursor and the selection are written as well as painted.
    fn bracket(&mut self, pos: Pos, [open, close]: [&str; 2], role: ColourRole) {
        let CellPlace { x, y, width, glyph, after } = self.place(pos);
        let style = self.cx.theme.highlight(role);
        if !self.scene.board.ground().has(pos) {
            self.write_row(x, y, width, " ", style);
        }
        // Emoji that touch leave no room.
        if width == i32::from(self.viewport.scale.glyph) {
            return;
        }
        // A bracket hides a sign only if there would otherwise be no bracket at all.
        let has_room_after = self.is_blank(after, y);
        if self.is_blank(glyph - 1, y) || !has_room_after {
            self.write(glyph - 1, y, open, style);
        }
        if has_room_after {
            self.write(after, y, close, style);
        }
    }

    fn write_on_edge(&mut self, pos: Pos, step: Pos, sign: &str, style: Style) {
        let CellPlace { x, y, width, glyph, after } = self.place(pos);
        let (x, y) = match (step, self.is_roomy()) {
            (Pos { col: ..=-1, .. }, true) => (x - 1, y + i32::from(step.row)),
            (Pos { col: 1.., .. }, true) => (x + width, y + i32::from(step.row)),
            (_, true) => (glyph, y + i32::from(step.row)),
            (Pos::LEFT, false) => (glyph - 1, y),
            (_, false) => (after, y + i32::from(step.row)),
        };
        let is_free = self.is_roomy() || self.is_blank(x, y) || "[]()".contains(self.symbol(x, y));
        if self.viewport.shows(pos) && is_free {
            self.write(x, y, sign, style);
        }
    }

    /// A blast is seen by the items that it lights and bursts. Only what flies needs a sign of its own.
    fn effect(&mut self, effect: &Effect) {
        let (EffectShape::Flight(end) | EffectShape::Bolt(end)) = effect.shape else { return };
        let way = effect.share / Effect::TRAVEL;
        if way < 1.0 {
            let from = self.place(effect.at);
            let to = self.place(end);
            let between = |from: i32, to: i32| from + ((to - from) as f32 * way).round() as i32;
            let style = self.cx.theme.highlight(ColourRole::Warning);
            self.write(between(from.glyph, to.glyph), between(from.y, to.y), "•", style);
        }
    }
}
