//! Tries a rule on a bare board, to picture what it clears and to learn what it earns today.

use std::sync::Arc;

use ratatui::text::{Line, Span};
use unicode_width::UnicodeWidthStr;

use crate::match3::{
    Asks, Board, Cell, Cells, Choice, Figure, Game, Kind, Layout, Level, Pos, Rule, RuleId, Rules, Shape, Turn,
};
use crate::modding::FigureExample;
use crate::ui::ViewContext;
use crate::ui::looks::{badge, kind_look, mark_look};
use crate::ui::widgets::pad;

/// A board, and what one rule did on it.
pub(super) struct Sample {
    board: Board,
    cleared: Cells,
    /// `None` if it did not fire.
    pub points: Option<u32>,
}

pub(super) struct Sampler<'a> {
    pub rules: &'a Rules,
    pub kinds: &'a [Kind],
}

impl Sampler<'_> {
    /// The cells left round a figure, and round a special or a bonus.
    const MARGIN: i16 = 2;
    const REACH: i16 = 3;
    /// A figure may have thousands.
    const MOST_SHAPES: usize = 24;

    /// One for each of its pictures. A figure that a script finds has none.
    pub(super) fn figure(&self, id: RuleId, figure: &Figure) -> Vec<Sample> {
        let sample = |example: FigureExample| {
            let side = |last: i16| (last + 1 + 2 * Self::MARGIN) as usize;
            let mut board = Board::new(side(example.corner.row), side(example.corner.col));
            example.plant(&mut board, Pos::new(Self::MARGIN, Self::MARGIN));
            self.fire(id, board, None)
        };
        let shapes = figure.pattern.shapes();
        shapes.iter().take(Self::MOST_SHAPES).filter_map(|shape| self.example(shape, figure)).map(sample).collect()
    }

    /// It is set off as one of the cells of the smallest figure.
    pub(super) fn special(&self, id: RuleId) -> Option<Sample> {
        let all =
            self.rules.figures().filter_map(|(.., figure)| Some((figure.pattern.shapes().into_iter().next()?, figure)));
        let (shape, figure) = all.min_by_key(|(shape, _)| shape.size())?;
        let (mut board, middle) = Self::arena();
        self.example(&shape, figure)?.plant(&mut board, middle - shape.cells().nth(shape.size() / 2)?.0);
        board.set(middle, Cell::Item { kind: board.get(middle).kind(), special: Some(id) });
        Some(self.fire(id, board, None))
    }

    pub(super) fn bonus(&self, id: RuleId, asks: Asks) -> Option<Sample> {
        let (mut board, at) = Self::arena();
        board.set(at, Cell::plain(*self.kinds.first()?));
        let choice = match asks {
            Asks::Aim => None,
            Asks::AimAndKind => Some(Choice::Kind(*self.kinds.last()?)),
            Asks::AimAndCell | Asks::Nothing => return None,
        };
        Some(self.fire(id, board, Some(Turn::Bonus { id: self.rules[id].id.to_string(), at, choice })))
    }

    fn arena() -> (Board, Pos) {
        let side = 2 * Self::REACH as usize + 1;
        (Board::new(side, side), Pos::new(Self::REACH, Self::REACH))
    }

    fn example(&self, shape: &Shape, figure: &Figure) -> Option<FigureExample> {
        let kinds: Vec<Kind> =
            self.kinds.iter().copied().chain(Kind::all().filter(|kind| !self.kinds.contains(kind))).collect();
        FigureExample::new(shape, kinds.iter().copied().find(|&kind| figure.kinds.has(kind))?, &kinds)
    }

    fn fire(&self, id: RuleId, board: Board, turn: Option<Turn>) -> Sample {
        let level = Level::sandbox(Layout::of(&board, self.rules), self.kinds.to_vec(), self.rules);
        let mut game = Game::as_drawn(&Arc::new(level), self.rules, 1).ok();
        if let (Some(game), Some(turn)) = (&mut game, &turn) {
            game.fund(turn, self.rules);
        }
        let wave = game.and_then(|game| game.preview(turn.as_ref(), self.rules).ok()?).unwrap_or_default();
        let firing = wave.firings.iter().find(|firing| firing.rule == id);
        let cleared = firing.iter().flat_map(|firing| wave.taken_by(firing)).copied().collect();
        Sample { board, cleared, points: firing.map(|firing| firing.points) }
    }
}

/// The shape of the first figure that a relic brings.
pub(crate) fn relic_shape(relic: &Rule, kinds: &[Kind], rules: &Rules) -> Option<Board> {
    relic.relic()?.with.iter().filter_map(|id| rules.find(id)).find_map(|id| figure_shape(id, kinds, rules))
}

/// An example of a figure, on a board that just holds it.
pub(crate) fn figure_shape(id: RuleId, kinds: &[Kind], rules: &Rules) -> Option<Board> {
    let figure = rules[id].figure()?;
    let example = Sampler { rules, kinds }.example(figure.pattern.shapes().first()?, figure)?;
    let mut board = Board::new(example.corner.row as usize + 1, example.corner.col as usize + 1);
    example.plant(&mut board, Pos::default());
    Some(board)
}

/// That shape in text, or else the relic's special.
pub(crate) fn relic_picture(relic: &Rule, kinds: &[Kind], rules: &Rules, cx: &ViewContext) -> Vec<Line<'static>> {
    if let Some(board) = relic_shape(relic, kinds, rules) {
        return Sample { board, cleared: Cells::EMPTY, points: None }.picture(rules, cx);
    }
    let mut gifts = relic.relic().into_iter().flat_map(|relic| &relic.with).filter_map(|id| rules.find(id));
    match gifts.find(|&id| rules[id].special().is_some()) {
        Some(special) => vec![badge(mark_look(&rules[special], true, cx), cx).into()],
        None => Vec::new(),
    }
}

impl Sample {
    /// Its items, and a cross on each other cell that was cleared.
    pub(super) fn picture(&self, rules: &Rules, cx: &ViewContext) -> Vec<Line<'static>> {
        let shown =
            &self.board.positions().filter(|&pos| self.board.get(pos).is_item()).collect::<Cells>() | &self.cleared;
        let span = |side: fn(Pos) -> i16| {
            shown.iter().map(side).min().unwrap_or(1)..=shown.iter().map(side).max().unwrap_or(0)
        };
        let cell = |pos: Pos| {
            let item = self.board.get(pos);
            let Some(mut look) = item.kind().map(|kind| kind_look(kind, rules, cx)) else {
                return if shown.has(pos) {
                    Span::styled("× ", cx.theme.warning())
                } else {
                    Span::styled("· ", cx.theme.dim())
                };
            };
            if let Some(special) = item.special() {
                let letter = if look.glyph.width() == 1 { look.glyph } else { String::new() };
                look.glyph = letter + &mark_look(&rules[special], false, cx).glyph;
            }
            look.glyph = pad(&look.glyph, 2);
            badge(look, cx)
        };
        let cols = span(|pos| pos.col);
        span(|pos| pos.row).map(|row| cols.clone().map(|col| cell(Pos::new(row, col))).collect()).collect()
    }
}
