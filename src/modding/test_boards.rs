//! Boards made to set one definition off.

use std::sync::Arc;

use super::example::FigureExample;
use crate::base::Rng;
use crate::match3::{
    Asks, Board, Cell, Choice, Game, Kind, Layout, Level, Listener, MoveStyle, Partner, Pos, Role, RuleId, Rules,
    Spawn, Tile, Turn,
};

/// A board, and what is done on it. With no turn, it is resolved as it stands.
pub(super) struct TestBoard {
    pub board: Board,
    pub turn: Option<Turn>,
    /// The cells of a figure that stands alone on filler, where only a rival can keep it from firing.
    pub alone: Vec<Pos>,
}

const SIDE: usize = 9;

/// Scripts tend to slip at the edges. Each of these leaves room for an item to its right.
const SPOTS: [Pos; 4] = [Pos::new(3, 3), Pos::new(0, 0), Pos::new(8, 7), Pos::new(8, 0)];

pub(super) struct TestBoardMaker<'a> {
    rules: &'a Rules,
    kinds: Vec<Kind>,
    rng: Rng,
}

impl<'a> TestBoardMaker<'a> {
    /// Its boards hold only these kinds, but for a figure that accepts none of them.
    pub(super) fn new(rules: &'a Rules, kinds: &[Kind]) -> Self {
        Self { rules, kinds: kinds.to_vec(), rng: Rng::new(1) }
    }

    pub(super) fn boards_for(&mut self, id: RuleId) -> Vec<TestBoard> {
        let rule = &self.rules[id];
        match &rule.role {
            Role::Figure(figure) => {
                let examples = FigureExample::all_of(figure, &self.kinds);
                if examples.is_empty() {
                    return self.random_boards();
                }
                examples.iter().enumerate().flat_map(|(nth, example)| self.planted(example, nth)).collect()
            }
            Role::Special(_) => self.at_each_spot(|maker, board, at| {
                maker.row_of_four(board, at);
                board.set(at, Cell::Item { kind: board.get(at).kind(), special: Some(id) });
                None
            }),
            Role::Tile(tile) => self.at_each_spot(|maker, board, at| {
                maker.row_of_four(board, at);
                let above = at + if at.row == 0 { Pos::DOWN } else { Pos::UP };
                for (pos, layers) in [(above, 1), (above + Pos::RIGHT, tile.layers)] {
                    board.lay(pos, Tile::new(id, layers, tile.form));
                }
                if !tile.form.blocks {
                    board.lay(at, Tile::new(id, 1, tile.form));
                }
                None
            }),
            Role::Bonus(bonus) => self.at_each_spot(|maker, _, at| {
                let choice = match bonus.asks {
                    Asks::AimAndKind => Some(Choice::Kind(maker.any_kind())),
                    Asks::AimAndCell => Some(Choice::Cell(maker.any_of(&SPOTS))),
                    Asks::Aim | Asks::Nothing => None,
                };
                Some(Turn::Bonus { id: rule.id.to_string(), at, choice })
            }),
            Role::Combo(combo) => self.at_each_spot(|maker, board, from| {
                let to = from + Pos::RIGHT;
                for (pos, partner) in [from, to].into_iter().zip(&combo.pair) {
                    if let Partner::Specials(specials) = partner
                        && !specials.is_empty()
                    {
                        let special = Some(maker.any_of(specials));
                        board.set(pos, Cell::Item { kind: board.get(pos).kind(), special });
                    }
                }
                Some(Turn::swap(from, to))
            }),
            Role::Move(scripted_move) => self.at_each_spot(|maker, board, at| {
                maker.row_of_four(board, at);
                Some(match scripted_move.style {
                    MoveStyle::Tap => Turn::aimed(&rule.id, &[at]),
                    MoveStyle::Drag | MoveStyle::Chain => Turn::aimed(&rule.id, &[at, at + Pos::RIGHT]),
                    MoveStyle::Direction => {
                        Turn::Direction { id: rule.id.to_string(), step: maker.any_of(&Pos::STEPS) }
                    }
                })
            }),
            Role::Listener(Listener { of: Some(of), .. }) => {
                of.iter().take(4).flat_map(|&other| self.boards_for(other)).collect()
            }
            Role::Listener(_) | Role::Spawn(_) | Role::Counter(_) => self.at_each_spot(|maker, board, at| {
                maker.row_of_four(board, Pos::new(3, at.col));
                if let Role::Spawn(Spawn { tile: Some(tile), .. }) = rule.role {
                    for col in 0..SIDE as i16 {
                        maker.lay(tile, Pos::new(0, col), board);
                    }
                }
                Some(Turn::swap(Pos::new(4, at.col), Pos::new(4, at.col + 1)))
            }),
            Role::Relic(_) | Role::Kit(_) | Role::Stake(_) => {
                vec![TestBoard { board: self.dealt((SIDE, SIDE), false), turn: None, alone: Vec::new() }]
            }
            Role::AfterTurn(_) | Role::Adjust(_) | Role::Allow(_) => self.at_each_spot(|maker, board, from| {
                if let Role::AfterTurn(Some(tile)) = rule.role {
                    maker.lay(tile, Pos::new(5, from.col), board);
                }
                Some(Turn::swap(from, from + Pos::RIGHT))
            }),
        }
    }

    /// An example by itself, and then among other items.
    fn planted(&mut self, example: &FigureExample, nth: usize) -> [TestBoard; 2] {
        let side = example.corner.row.max(example.corner.col) as usize + 1;
        let rows = SIDE.max(side);
        let cols = SIDE.max(side);
        let mut bare = Board::new(rows, cols);
        let mut full = self.dealt((rows, cols), nth % 3 == 2);
        let spot = SPOTS[nth % SPOTS.len()];
        example.plant(&mut full, spot);
        let alone = example.plant(&mut bare, spot);
        [TestBoard { board: bare, turn: None, alone }, TestBoard { board: full, turn: None, alone: Vec::new() }]
    }

    /// Boards of one to five kinds, on which a pattern that only a script knows is likely to turn up.
    fn random_boards(&mut self) -> Vec<TestBoard> {
        let random_board = |nth: usize| {
            let mut board = self.dealt([(SIDE, SIDE), (4, 4), (6, 6)][nth % 3], nth % 4 == 3);
            self.rng.shuffle(&mut self.kinds);
            let kinds = self.kinds[..self.kinds.len().min(1 + nth % 5)].to_vec();
            if !kinds.is_empty() {
                for pos in board.open().clone().iter() {
                    board.set(pos, Cell::plain(self.any_of(&kinds)));
                }
            }
            TestBoard { board, turn: None, alone: Vec::new() }
        };
        (0..60).map(random_board).collect()
    }

    fn at_each_spot(&mut self, arrange: impl Fn(&mut Self, &mut Board, Pos) -> Option<Turn>) -> Vec<TestBoard> {
        let test = |(nth, spot)| {
            let mut board = self.dealt((SIDE, SIDE), nth >= 8);
            let turn = arrange(self, &mut board, spot);
            TestBoard { board, turn, alone: Vec::new() }
        };
        SPOTS.into_iter().cycle().take(16).enumerate().map(test).collect()
    }

    fn lay(&self, id: RuleId, at: Pos, board: &mut Board) {
        if let Some(tile) = self.rules[id].tile() {
            board.lay(at, Tile::new(id, 1, tile.form));
        }
    }

    /// Puts four of a kind in the row of that cell, which any ruleset is likely to clear.
    fn row_of_four(&mut self, board: &mut Board, at: Pos) {
        let item = Cell::plain(self.any_kind());
        let first = at.col.min(SIDE as i16 - 4);
        for col in first..first + 4 {
            board.set(Pos::new(at.row, col), item);
        }
    }

    /// A board with no figure on it, and perhaps some holes and filler.
    fn dealt(&mut self, (rows, cols): (usize, usize), is_ragged: bool) -> Board {
        let level = Level::sandbox(Layout::random(rows, cols), self.kinds.clone(), self.rules);
        let game = Game::as_drawn(&Arc::new(level), self.rules, self.rng.seed());
        let mut board = game.map_or_else(|_| Board::new(rows, cols), |game| game.board().clone());
        if !is_ragged {
            return board;
        }
        for pos in board.positions().filter(|pos| pos.col != 0) {
            if self.rng.below(8) == 0 {
                board.set(pos, self.any_of(&[Cell::Hole, Cell::Filler]));
            }
        }
        board
    }

    fn any_kind(&mut self) -> Kind {
        self.kinds[self.rng.below(self.kinds.len())]
    }

    fn any_of<T: Copy>(&mut self, choices: &[T]) -> T {
        choices[self.rng.below(choices.len())]
    }
}
