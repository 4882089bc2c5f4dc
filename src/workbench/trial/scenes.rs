//! Boards made to set one definition off.

use std::sync::Arc;

use crate::base::Chance;
use crate::match3::{
    Asks, Board, Cell, Choice, Game, Kind, Layout, Level, Partner, Pos, Role, RuleId, Rules, Swap, Tile, Turn,
};
use crate::workbench::specimen::Specimen;

/// A board, and what is done on it. With no turn, it is resolved as it stands.
pub(super) struct Scene {
    pub board: Board,
    pub turn: Option<Turn>,
    /// The cells of a figure that stands alone on filler, where only a rival can keep it from firing.
    pub alone: Vec<Pos>,
}

const SIDE: usize = 9;

/// Scripts tend to slip at the edges. Each of these leaves room for an item to its right.
const SPOTS: [Pos; 4] = [Pos::new(3, 3), Pos::new(0, 0), Pos::new(8, 7), Pos::new(8, 0)];

pub(super) struct Stagehand<'a> {
    rules: &'a Rules,
    kinds: Vec<Kind>,
    chance: Chance,
}

impl<'a> Stagehand<'a> {
    pub(super) fn new(rules: &'a Rules) -> Self {
        Self { rules, kinds: rules.kinds().map(|look| look.kind).collect(), chance: Chance::new(1) }
    }

    pub(super) fn scenes_for(&mut self, id: RuleId) -> Vec<Scene> {
        let rule = &self.rules[id];
        match &rule.role {
            Role::Figure(figure) => match Specimen::all_of(figure, &self.kinds) {
                specimens if specimens.is_empty() => self.patchworks(),
                specimens => specimens.iter().enumerate().flat_map(|(nth, one)| self.planted(one, nth)).collect(),
            },
            Role::Special(_) => self.at_each_spot(|hand, board, at| {
                hand.row_of_four(board, at);
                board.set(at, Cell::Item { kind: board.get(at).kind(), special: Some(id) });
                None
            }),
            Role::Tile(tile) => self.at_each_spot(|hand, board, at| {
                hand.row_of_four(board, at);
                let above = at + if at.row == 0 { Pos::DOWN } else { Pos::UP };
                for (pos, layers) in [(above, 1), (above + Pos::RIGHT, tile.layers)] {
                    board.lay(pos, Tile { rule: id, layers }, tile.blocks);
                }
                if !tile.blocks {
                    board.lay(at, Tile { rule: id, layers: 1 }, false);
                }
                None
            }),
            Role::Bonus(bonus) => self.at_each_spot(|hand, _, at| {
                let choice = match bonus.asks {
                    Asks::AimAndKind => Some(Choice::Kind(hand.any_of(&Level::default_kinds()))),
                    Asks::AimAndCell => Some(Choice::Cell(hand.any_of(&SPOTS))),
                    Asks::Aim | Asks::Nothing => None,
                };
                Some(Turn::Bonus { id: rule.id.to_string(), at, choice })
            }),
            Role::Combo(combo) => self.at_each_spot(|hand, board, from| {
                let to = from + Pos::RIGHT;
                for (pos, partner) in [from, to].into_iter().zip(&combo.pair) {
                    if let Partner::Specials(specials) = partner
                        && !specials.is_empty()
                    {
                        board
                            .set(pos, Cell::Item { kind: board.get(pos).kind(), special: Some(hand.any_of(specials)) });
                    }
                }
                Some(Turn::Swap(Swap { from, to }))
            }),
            Role::AfterTurn(_) | Role::Adjust(_) => self.at_each_spot(|hand, board, from| {
                if let Role::AfterTurn(Some(tile)) = rule.role {
                    let blocks = hand.rules[tile].tile().is_some_and(|tile| tile.blocks);
                    board.lay(Pos::new(5, from.col), Tile { rule: tile, layers: 1 }, blocks);
                }
                Some(Turn::Swap(Swap { from, to: from + Pos::RIGHT }))
            }),
        }
    }

    /// A specimen by itself, and then among other items.
    fn planted(&mut self, specimen: &Specimen, nth: usize) -> [Scene; 2] {
        let side = SIDE.max(specimen.corner.row.max(specimen.corner.col) as usize + 1);
        let (mut bare, mut full) = (Board::new(side, side), self.dealt(side, nth % 3 == 2));
        let spot = SPOTS[nth % SPOTS.len()];
        specimen.plant(&mut full, spot);
        let alone = specimen.plant(&mut bare, spot);
        [Scene { board: bare, turn: None, alone }, Scene { board: full, turn: None, alone: Vec::new() }]
    }

    /// Boards of one to five kinds, on which a pattern that only a script knows is likely to turn up.
    fn patchworks(&mut self) -> Vec<Scene> {
        let patchwork = |nth: usize| {
            let mut board = self.dealt([SIDE, 4, 6][nth % 3], nth % 4 == 3);
            self.chance.shuffle(&mut self.kinds);
            let kinds = self.kinds[..self.kinds.len().min(1 + nth % 5)].to_vec();
            for pos in board.open().clone().iter().filter(|_| !kinds.is_empty()) {
                board.set(pos, Cell::plain(self.any_of(&kinds)));
            }
            Scene { board, turn: None, alone: Vec::new() }
        };
        (0..60).map(patchwork).collect()
    }

    fn at_each_spot(&mut self, arrange: impl Fn(&mut Self, &mut Board, Pos) -> Option<Turn>) -> Vec<Scene> {
        let scene = |(nth, spot)| {
            let mut board = self.dealt(SIDE, nth >= 8);
            let turn = arrange(self, &mut board, spot);
            Scene { board, turn, alone: Vec::new() }
        };
        SPOTS.into_iter().cycle().take(16).enumerate().map(scene).collect()
    }

    /// Puts four of a kind in the row of that cell, which any ruleset is likely to clear.
    fn row_of_four(&mut self, board: &mut Board, at: Pos) {
        let (item, first) = (Cell::plain(self.any_of(&Level::default_kinds())), at.col.min(SIDE as i16 - 4));
        (first..first + 4).for_each(|col| board.set(Pos::new(at.row, col), item));
    }

    /// A square with no figure on it, and perhaps some holes and filler.
    fn dealt(&mut self, side: usize, is_ragged: bool) -> Board {
        let level = Level::sandbox(Layout::random(side, side), Level::default_kinds(), self.rules);
        let game = Game::as_drawn(&Arc::new(level), self.rules, self.chance.seed());
        let mut board = game.map_or_else(|_| Board::new(side, side), |game| game.board().clone());
        for pos in board.positions().filter(|pos| is_ragged && pos.col != 0) {
            if self.chance.below(8) == 0 {
                board.set(pos, self.any_of(&[Cell::Hole, Cell::Filler]));
            }
        }
        board
    }

    fn any_of<T: Copy>(&mut self, choices: &[T]) -> T {
        choices[self.chance.below(choices.len())]
    }
}
