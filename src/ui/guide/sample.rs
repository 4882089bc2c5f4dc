//! Tries a rule on a bare board, to picture what it clears and to learn what it earns today.

use std::sync::Arc;

use ratatui::text::{Line, Span};
use unicode_width::UnicodeWidthStr;

use crate::match3::{
    Asks, Board, Cell, Cells, Choice, Figure, Game, Kind, Layout, Level, Pos, RuleId, Rules, Shape, Turn,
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
    pub points: Option<i64>,
    /// The same before any multiplier.
    base: i64,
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

    /// One for each of its pictures and, where that may change its points, for each kind. Each is made as the next move
    /// of that game. A figure that a script finds has none.
    pub(super) fn figure(&self, id: RuleId, figure: &Figure, game: &Game) -> Vec<Sample> {
        let every_kind = self.every_kind();
        let mut kinds: Vec<Kind> = every_kind.iter().copied().filter(|&kind| figure.kinds.has(kind)).collect();
        let dealt = kinds.iter().filter(|kind| self.kinds.contains(kind)).count();
        kinds.truncate(if self.rules.has_adjustments() { dealt.max(1) } else { 1 });
        let mut samples = Vec::new();
        for shape in figure.pattern.shapes().iter().take(Self::MOST_SHAPES) {
            for example in kinds.iter().filter_map(|&kind| FigureExample::new(shape, kind, &every_kind)) {
                samples.push(self.plant(id, &example, game));
            }
        }
        samples
    }

    fn plant(&self, id: RuleId, example: &FigureExample, game: &Game) -> Sample {
        let side = |last: i16| (last + 1 + 2 * Self::MARGIN) as usize;
        // One more row keeps it clear of rules about the lowest three.
        let mut board = Board::new(side(example.corner.row + 1), side(example.corner.col));
        example.plant(&mut board, Pos::new(Self::MARGIN, Self::MARGIN));
        Sample::of(id, &game.in_next_move(board), None, self.rules)
    }

    /// It is set off as one of the cells of the smallest figure.
    pub(super) fn special(&self, id: RuleId) -> Option<Sample> {
        let all =
            self.rules.figures().filter_map(|(.., figure)| Some((figure.pattern.shapes().into_iter().next()?, figure)));
        let (shape, figure) = all.min_by_key(|(shape, _)| shape.size())?;
        let (mut board, middle) = Self::arena();
        self.example(&shape, figure)?.plant(&mut board, middle - shape.cells().nth(shape.size() / 2)?.0);
        board.set(middle, Cell::Item { kind: board.get(middle).kind(), special: Some(id) });
        self.fire(id, board, None)
    }

    pub(super) fn bonus(&self, id: RuleId, asks: Asks) -> Option<Sample> {
        let (mut board, at) = Self::arena();
        board.set(at, Cell::plain(*self.kinds.first()?));
        let choice = match asks {
            Asks::Aim => None,
            Asks::AimAndKind => Some(Choice::Kind(*self.kinds.last()?)),
            Asks::AimAndCell | Asks::Nothing => return None,
        };
        self.fire(id, board, Some(Turn::Bonus { id: self.rules[id].id.to_string(), at, choice }))
    }

    fn arena() -> (Board, Pos) {
        let side = 2 * Self::REACH as usize + 1;
        (Board::new(side, side), Pos::new(Self::REACH, Self::REACH))
    }

    /// Those that are dealt come first.
    fn every_kind(&self) -> Vec<Kind> {
        self.kinds.iter().copied().chain(Kind::all().filter(|kind| !self.kinds.contains(kind))).collect()
    }

    fn example(&self, shape: &Shape, figure: &Figure) -> Option<FigureExample> {
        let kinds = self.every_kind();
        FigureExample::new(shape, kinds.iter().copied().find(|&kind| figure.kinds.has(kind))?, &kinds)
    }

    fn fire(&self, id: RuleId, board: Board, turn: Option<Turn>) -> Option<Sample> {
        let level = Level::sandbox(Layout::of(&board, self.rules), self.kinds.to_vec(), self.rules);
        let mut game = Game::as_drawn(&Arc::new(level), self.rules, 1).ok()?;
        if let Some(turn) = &turn {
            game.fund(turn, self.rules);
        }
        Some(Sample::of(id, &game, turn.as_ref(), self.rules))
    }
}

/// What a figure would earn in the next move, before any multiplier.
pub(crate) fn figure_base(id: RuleId, game: &Game, rules: &Rules) -> Option<i64> {
    let figure = rules[id].figure()?;
    let sampler = Sampler { rules, kinds: &game.level().kinds };
    let sample = sampler.plant(id, &sampler.example(figure.pattern.shapes().first()?, figure)?, game);
    sample.points.and(Some(sample.base))
}

/// The shape of the first figure that a relic brings.
pub(crate) fn relic_shape(relic: RuleId, kinds: &[Kind], rules: &Rules) -> Option<Board> {
    figure_shape(rules.figure_of_relic(relic)?, kinds, rules)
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
pub(crate) fn relic_picture(relic: RuleId, kinds: &[Kind], rules: &Rules, cx: &ViewContext) -> Vec<Line<'static>> {
    if let Some(board) = relic_shape(relic, kinds, rules) {
        return Sample { board, cleared: Cells::EMPTY, points: None, base: 0 }.picture(rules, cx);
    }
    let mut gifts = rules[relic].gifts().iter().filter_map(|id| rules.find(id));
    match gifts.find(|&id| rules[id].special().is_some()) {
        Some(special) => vec![badge(mark_look(&rules[special], true, cx), cx).into()],
        None => Vec::new(),
    }
}

impl Sample {
    fn of(id: RuleId, game: &Game, turn: Option<&Turn>, rules: &Rules) -> Self {
        let wave = game.preview(turn, rules).ok().flatten().unwrap_or_default();
        let firing = wave.firings.iter().find(|firing| firing.rule == id);
        let line = wave.ledger.iter().find(|line| line.rule == id);
        Self {
            board: game.board().clone(),
            cleared: firing.iter().flat_map(|firing| wave.taken_by(firing)).copied().collect(),
            points: firing.map(|firing| firing.points),
            base: line.map_or(0, |line| line.sum_and_multiplier(|_| true).0 as i64),
        }
    }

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
