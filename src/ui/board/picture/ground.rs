//! The board itself, its walls and its tiles.

use std::collections::BTreeMap;

use glam::{Vec2, vec2};
use ratatui::style::Color;

use super::{PicturePainter, point, stepped};
use crate::match3::{Cells, Pos, Tile, TileLayer};
use crate::ui::board::lanes::{EdgeMark, EdgeSign, marks};
use crate::ui::board::{Pose, WALL_COLOUR, arrow};
use crate::ui::colour::{WHITE, mix};
use crate::ui::looks::tile_direction;
use crate::ui::pixels::{Image, Patch, Stamp, pixel};
use crate::ui::sprites::{self, SpritePart};
use crate::ui::theme::ColourRole;

impl PicturePainter<'_> {
    /// A chequer, with a rim that follows its holes.
    pub(super) fn ground(&mut self) {
        let ground = &self.viewport.cells() & self.scene.board.ground();
        let board = self.role(ColourRole::Board);
        let rim = mix(board, self.role(ColourRole::Accent), 0.45);
        let groove = mix(board, self.role(ColourRole::Background), 0.6);
        let width = (self.side / 8).max(1);
        let bands = if self.is_smooth { &[(width, rim), (width / 2, groove)][..] } else { &[(width, rim)] };
        for &(width, colour) in bands {
            let size = self.cell(Pos::default()).grown(width);
            let mut plate = Image::new(size.width, size.height);
            plate.rounded(plate.whole(), if self.is_smooth { width as f32 } else { 0.0 }, pixel(colour, 1.0));
            let plate = Stamp::from(plate);
            for pos in ground.iter().filter(|&pos| Pos::STEPS.iter().any(|&step| !ground.has(pos + step))) {
                self.canvas.draw(&plate, self.cell(pos).grown(width));
            }
        }
        let squares = [board, mix(board, WHITE, 0.06)].map(|colour| Stamp::plain(pixel(colour, 1.0)));
        for pos in ground.iter() {
            self.canvas.draw(&squares[(pos.row + pos.col) as usize % 2], self.cell(pos));
        }
    }

    /// What shows the way that items flow, and the way that a tile such as a belt points. It lies over the items.
    pub(super) fn lanes(&mut self) {
        let board = self.scene.board;
        for EdgeMark { pos, edge, sign } in marks(board) {
            if !self.viewport.shows(pos) {
                continue;
            }
            let middle = self.edge(pos, edge);
            match sign {
                EdgeSign::Portal(number, colour) if self.is_smooth => self.portal(middle, edge, number, colour),
                EdgeSign::Portal(number, colour) => {
                    self.labels.push((self.label_place(pos, edge, -0.2), (number % 10).to_string(), colour))
                }
                EdgeSign::Arrow { step, .. } if self.is_smooth => self.chevron(middle, step, self.span(0.08), WHITE),
                EdgeSign::Arrow { step, is_major: true } => self.labels.push((
                    self.label_place(pos, edge, 0.2),
                    arrow(step).into(),
                    self.role(ColourRole::Board),
                )),
                EdgeSign::Arrow { .. } => {}
            }
        }
        for pos in (&self.viewport.cells() & board.tiled()).iter() {
            for tile in board.tiles_at(pos) {
                if let Some(step) = tile_direction(&self.rules[tile.rule]) {
                    self.signpost(pos, step, mix(self.colour_of(Some(tile.rule), None), WHITE, 0.75));
                }
            }
        }
    }

    /// Each is a bar across the side that its two cells share. All the dark edges come first, so that the bars join.
    pub(super) fn walls(&mut self) {
        let seen = self.viewport.cells();
        let thickness = (self.side / 7).max(1);
        let mut bars = Vec::new();
        for [first, second] in self.scene.board.walls().filter(|cells| cells.iter().any(|&pos| seen.has(pos))) {
            let cell = self.cell(second);
            let line = if first.row == second.row { Patch { width: 0, ..cell } } else { Patch { height: 0, ..cell } };
            let bar = Patch { width: line.width + thickness, height: line.height + thickness, ..line };
            bars.push(bar.moved(-(thickness + 1) / 2, -(thickness + 1) / 2));
        }
        if self.is_smooth {
            for &bar in &bars {
                self.canvas.fill(bar.grown((thickness / 4).max(1)), pixel(self.role(ColourRole::Background), 1.0));
            }
        }
        for bar in bars {
            self.canvas.fill(bar, pixel(WALL_COLOUR, 1.0));
        }
    }

    /// Its two ends have one colour and one number.
    fn portal(&mut self, middle: Vec2, edge: Pos, number: usize, colour: Color) {
        let reach = point(edge).perp() * self.span(0.38);
        let radius = self.span(0.07);
        self.canvas.sketch(middle, reach.abs() + radius, |image, middle| {
            image.line(middle - reach, middle + reach, radius, pixel(colour, 1.0))
        });
        self.write_number(middle - point(edge) * radius, number, WHITE);
    }

    /// For a character on one side of a cell, `aside` cells to the right. It stands outside, if no item is there.
    fn label_place(&self, pos: Pos, side: Pos, aside: f32) -> Vec2 {
        let inside = self.edge(pos, side) + vec2(self.span(aside) * f32::from(side.row.abs()), 0.0);
        let outside = inside + point(side) * 1.5;
        let whole = 2.0 * self.canvas.whole().middle();
        let is_free = !self.scene.board.ground().has(pos + side) && outside.clamp(Vec2::ZERO, whole - 0.5) == outside;
        if is_free { outside } else { inside }
    }

    /// The middle of one side of a cell, just inside it.
    pub(super) fn edge(&self, pos: Pos, side: Pos) -> Vec2 {
        let cell = self.cell(pos);
        cell.middle() + point(side) * (vec2(cell.width as f32, cell.height as f32) - 1.0) / 2.0
    }

    /// The smallest items cover their cells, so a tile under one takes its right and bottom edges.
    pub(super) fn tile_edge(&mut self, pos: Pos) {
        let cell = self.cell(pos);
        let Some(tile) = self.scene.board.tile_in(TileLayer::Under, pos) else { return };
        let colour = pixel(self.colour_of(Some(tile.rule), None), 1.0);
        if self.scene.worn(pos, tile).layers > 0 {
            self.canvas.fill(cell.foot(), colour);
            self.canvas.fill(Patch { x: cell.x + cell.width - 1, width: 1, ..cell }, colour);
        }
    }

    /// One part of each tile of a layer that reaches into those cells.
    pub(super) fn tiles(&mut self, cells: &Cells, layer: TileLayer, part: SpritePart) {
        let laid = cells.iter().filter_map(|pos| Some((pos, self.scene.board.tile_in(layer, pos)?)));
        let by_corner: BTreeMap<Pos, Tile> =
            laid.map(|(pos, tile)| (pos - tile.offset, self.scene.worn(pos, tile))).collect();
        for (corner, tile) in by_corner {
            self.tile(corner, tile, part);
        }
    }

    fn tile(&mut self, corner: Pos, tile: Tile, part: SpritePart) {
        let Self { side, rules, cx, .. } = *self;
        let last = corner + tile.form.size - Pos::new(1, 1);
        // Only a tile that stands in place of an item moves as one does.
        let pose = if tile.form.blocks { self.pose_between(corner, last) } else { Pose::default() };
        if tile.layers == 0 || pose.burst >= 1.0 {
            return;
        }
        // A tile that shares its cell with an item joins up with its neighbours, and so does a permanent one.
        let is_permanent = rules[tile.rule].tile().is_some_and(|definition| definition.is_permanent());
        let is_alone = part == SpritePart::Above || (tile.form.blocks && !is_permanent);
        let [first, last_place] = [corner, last].map(|pos| if is_alone { self.square(pos) } else { self.cell(pos) });
        let rest =
            Patch { width: last_place.columns().end - first.x, height: last_place.rows().end - first.y, ..first };
        let shrunk = |length: i32| (length as f32 * (1.0 - pose.burst)).ceil() as i32;
        let shift = self.shift(pose);
        let place = rest.resized(shrunk(rest.width), shrunk(rest.height)).moved(shift.x, shift.y);
        self.canvas.draw(&sprites::tile(tile, part, 0.7 * stepped(pose.glow, 1), side, rules, cx), place);
        // A permanent tile's layers count nothing.
        let shows_its_layers =
            is_permanent || usize::from(tile.layers) <= sprites::pictures_of(tile.rule, side, rules, cx).max(1);
        if part != SpritePart::Above && !shows_its_layers {
            self.numbers.push((self.square(last), tile.layers.into()));
        }
    }

    /// A large tile moves as the middle of its cells does.
    fn pose_between(&self, first: Pos, last: Pos) -> Pose {
        let [first, last] = [first, last].map(|pos| self.scene.poses.get(&pos).copied().unwrap_or_default());
        Pose { down: first.down.midpoint(last.down), right: first.right.midpoint(last.right), ..first }
    }

    /// In the top right corner of a tile: the moves until it acts. The last is red.
    pub(super) fn timer(&mut self, pos: Pos, moves: u64) {
        let colour = if moves <= 1 { Color::Rgb(224, 40, 56) } else { Color::Rgb(60, 48, 84) };
        let middle = self.cell(pos).middle() + vec2(self.span(0.26), self.span(-0.26));
        if !self.is_smooth {
            return self.labels.push((middle, moves.to_string(), colour));
        }
        let radius = self.span(0.26).max(8.0);
        self.canvas.sketch(middle, Vec2::splat(radius), |image, middle| {
            image.disc(middle, radius, pixel(WHITE, 1.0));
            image.disc(middle, 0.86 * radius, pixel(colour, 1.0));
        });
        self.write_number(middle, moves as usize, WHITE);
    }
}
