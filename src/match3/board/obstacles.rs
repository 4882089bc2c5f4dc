//! A fall that something can stop: it leaves empty cells, and items may slide into them from the side.

use std::sync::Arc;

use super::{Board, Cell, Cells, Entrances, Fall, Flow, Movement, Pos};

/// A part of a lane in which nothing stops a fall.
struct LaneSection {
    cells: Vec<Pos>,
    /// The lane's first cell, if new items reach this part.
    entrance: Option<Pos>,
    /// How many have entered so far. Each starts behind the one before.
    entered: i16,
}

struct Falling<'a> {
    board: &'a mut Board,
    flow: Arc<Flow>,
    /// The open cells, but for those whose item was held when the fall began.
    passable: Cells,
    entrances: Entrances,
    moved: &'a mut dyn FnMut(Movement),
}

impl Board {
    /// Whether a fall would fill any of the cells that are empty now.
    #[inline]
    pub(in crate::match3) fn would_fall(&self, how: Fall) -> bool {
        if self.empty.is_empty() || how == Fall::None {
            return false;
        }
        let mut after = self.clone();
        after.fall_among_obstacles(how, &Cells::EMPTY, &mut |_| {});
        after.empty != self.empty
    }

    /// New items are filler. One that slides is reported for each leg of its way, in order.
    #[inline(never)]
    pub(super) fn fall_among_obstacles(
        &mut self,
        how: Fall,
        vacated: &Cells,
        moved: &mut dyn FnMut(Movement),
    ) -> Entrances {
        for pos in vacated.iter() {
            self.place(pos, Cell::Empty, 0);
        }
        if how == Fall::None {
            return Entrances::new();
        }
        let Some(flow) = self.lanes() else { return Entrances::new() };
        let passable = &self.open - &(&self.holding - &self.empty);
        // Where the flow turns, slides could go round for ever. No honest fall comes near this.
        let most_rounds = 4 * self.ground.len();
        let mut falling = Falling { board: self, flow, passable, entrances: Entrances::new(), moved };
        let mut sections = falling.sections(how);
        for round in 0.. {
            for section in &mut sections {
                falling.close_up(section);
            }
            if how != Fall::Slide || round == most_rounds || !falling.slide(&sections, round) {
                break;
            }
        }
        falling.entrances
    }
}

impl Falling<'_> {
    fn sections(&self, how: Fall) -> Vec<LaneSection> {
        let mut sections = Vec::new();
        for lane in &self.flow.lanes {
            let mut section = LaneSection { cells: Vec::new(), entrance: Some(lane[0]), entered: 0 };
            for (nth, &pos) in lane.iter().enumerate() {
                let is_walled_off = nth > 0 && self.board.has_wall(lane[nth - 1], pos);
                if how != Fall::Through && (is_walled_off || !self.passable.has(pos)) {
                    sections.push(section);
                    section = LaneSection { cells: Vec::new(), entrance: None, entered: 0 };
                }
                if self.passable.has(pos) {
                    section.cells.push(pos);
                }
            }
            sections.push(section);
        }
        sections
    }

    /// Lets the items of a section fall to its end, and new ones in behind them if it has an entrance.
    fn close_up(&mut self, section: &mut LaneSection) {
        let mut landings = section.cells.iter().copied().rev();
        for &from in section.cells.iter().rev() {
            if !self.board.empty.has(from)
                && let Some(to) = landings.next()
                && to != from
            {
                self.carry(from, to);
            }
        }
        let Some(entrance) = section.entrance else { return };
        let step = self.flow.step(entrance);
        for to in landings {
            section.entered += 1;
            let from = entrance - Pos::new(step.row * section.entered, step.col * section.entered);
            self.board.place(to, Cell::Filler, 0);
            self.entrances.insert(to, entrance);
            (self.moved)(Movement { from, to, is_new: true });
        }
    }

    /// Slides one item into each section that has an empty cell, as early in it as one can. Says whether any slid.
    fn slide(&mut self, sections: &[LaneSection], round: usize) -> bool {
        // What is emptied in this round can be reached straight, and what is filled has yet to fall.
        let out_of_reach = self.board.empty.clone();
        let mut has_slid = false;
        for section in sections {
            for &to in section.cells.iter().take_while(|&&pos| out_of_reach.has(pos)) {
                let is_at_rest = |&from: &Pos| !out_of_reach.has(from) && !self.board.empty.has(from);
                let from = self.slopes(to, round).find(is_at_rest);
                if let Some(from) = from {
                    self.carry(from, to);
                    has_slid = true;
                    break;
                }
            }
        }
        has_slid
    }

    /// The cells from which an item could slide into that one. The two sides take turns to come first.
    fn slopes(&self, to: Pos, round: usize) -> impl Iterator<Item = Pos> {
        let step = self.flow.step(to);
        let side = Pos::new(step.col, step.row);
        let mut slopes = [to - step - side, to - step + side];
        if round % 2 == 1 {
            slopes.reverse();
        }
        slopes.into_iter().filter(move |&from| {
            let is_clear = |corner: Pos| !self.board.has_wall(from, corner) && !self.board.has_wall(corner, to);
            self.passable.has(from) && self.flow.step(from) == step && (is_clear(from + step) || is_clear(to - step))
        })
    }

    fn carry(&mut self, from: Pos, to: Pos) {
        self.board.exchange(from, to);
        if let Some(entrance) = self.entrances.remove(&from) {
            self.entrances.insert(to, entrance);
        }
        (self.moved)(Movement { from, to, is_new: false });
    }
}
