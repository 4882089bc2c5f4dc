//! Boards as people write them: `O*[ice:2]` is an onion that carries the special marked `*`, on two layers of a
//! tile, and `S{3}` is a sun with the value 3.
//!
//! Text is read into a [`Layout`], and the rules turn that into a [`Board`] and back.

mod grid;

pub(crate) use self::grid::NotationError;
use self::grid::{BLANK, Symbols, malformed, read_grid, unknown};
use super::board::{ARROWS, EMPTY, FILLER, HOLE, NO_KIND, RANDOM};
use super::{Board, Cell, Cells, Kind, Layout, MAX_SIDE, MOST_VALUE, Pos, Rules, Tile, TileForm, TileLayer};
use crate::base::{Problem, Source, did_you_mean};

impl Layout {
    /// A board as it stands.
    pub(crate) fn of(board: &Board, rules: &Rules) -> Self {
        let symbol = |row, col| match board.get(Pos::new(row as i16, col as i16)) {
            Cell::Hole => HOLE,
            Cell::Blocked | Cell::Filler => FILLER,
            Cell::Empty => EMPTY,
            Cell::Item { kind, .. } => kind.map_or(NO_KIND, Kind::letter),
        };
        let special = |pos| Some((pos, rules[board.get(pos).special()?].id.to_string()));
        let mut layout = Self {
            rows: (0..board.rows()).map(|row| (0..board.cols()).map(|col| symbol(row, col)).collect()).collect(),
            specials: board.specials().iter().filter_map(special).collect(),
            tiles: tiles_of(board, rules),
            walls: board.walls().collect(),
            values: board.with_value().iter().map(|pos| (pos, board.value(pos))).collect(),
            ..Self::default()
        };
        layout.copy_flow(board);
        layout
    }

    /// The board, and the cells that are still to be dealt. Specials and tiles that the rules lack are left out,
    /// and an item that then has neither kind nor special is dealt afresh.
    pub(crate) fn build(&self, rules: &Rules) -> (Board, Cells) {
        let (rows, cols) = self.size();
        let mut board = Board::new(rows, cols);
        board.set_sturdy(rules.specials().filter(|(.., special)| special.is_sturdy).map(|(id, ..)| id).collect());
        board.set_wild(rules.kinds().filter(|look| look.is_wild).map(|look| look.kind).collect());
        let mut undealt = Cells::EMPTY;
        for (row, symbols) in (0..).zip(self.rows.iter().take(MAX_SIDE)) {
            for (col, symbol) in (0..).zip(symbols.chars().take(MAX_SIDE)) {
                let pos = Pos::new(row, col);
                match symbol {
                    HOLE => board.set(pos, Cell::Hole),
                    EMPTY => board.set(pos, Cell::Empty),
                    FILLER => {}
                    RANDOM => {
                        board.give_kind(pos, None);
                        undealt.insert(pos);
                    }
                    _ => board.give_kind(pos, Kind::from_letter(symbol)),
                }
            }
        }
        for &(pos, ref id) in &self.specials {
            let Cell::Item { kind, .. } = board.get(pos) else { continue };
            match rules.specials().find(|(_, rule, _)| *rule.id == **id) {
                Some((special, ..)) => board.set(pos, Cell::Item { kind, special: Some(special) }),
                None if kind.is_none() => undealt.insert(pos),
                None => {}
            }
        }
        for &(pos, ref id, layers) in &self.tiles {
            match rules.find(id).and_then(|rule| Some((rule, rules[rule].tile()?))) {
                // A further cell of a large tile.
                Some((rule, _)) if board.tile_of(rule, pos).is_some() => {}
                Some((rule, tile)) if board.has_room_for(tile.form, pos) => {
                    board.lay(pos, Tile::new(rule, layers, tile.form));
                }
                _ if board.get(pos) == Cell::Filler => undealt.insert(pos),
                _ => {}
            }
        }
        for &wall in &self.walls {
            board.set_wall(wall, true);
        }
        for &(pos, value) in &self.values {
            board.set_value(pos, value);
        }
        if !(self.gravity.is_empty() && self.portals.is_empty()) {
            board.set_flow(self.flow(&board).ok());
        }
        let undealt = &undealt & board.open();
        (board, undealt)
    }

    /// Reads a file that is a text board.
    pub(crate) fn read(source: &Source, rules: &Rules) -> Result<Self, Problem> {
        Self::parse(&source.text, rules).map_err(|malformed| source.at(malformed.offset).error(malformed.cause))
    }

    pub(crate) fn parse(text: &str, rules: &Rules) -> Result<Self, NotationError> {
        let mut layout = Self::default();
        let mut tiles = Vec::new();
        read_grid(text, None, |pos, first, rest| layout.read_cell(pos, first, rest, &mut tiles, rules))?;
        layout.lay_all(&tiles, rules)?;
        Ok(layout)
    }

    /// Lays the tiles of a grid of the board's size, in which a cell is `.`, or a tile's mark and perhaps its layers.
    /// With a `layer`, it may have only tiles of that one.
    pub(crate) fn add_tiles(
        &mut self,
        text: &str,
        layer: Option<TileLayer>,
        rules: &Rules,
    ) -> Result<(), NotationError> {
        let mut tiles = Vec::new();
        let size = read_grid(text, Some(self.size()), |pos, (offset, mark), rest| {
            if [FILLER, HOLE, BLANK].contains(&mark) {
                return Ok(());
            }
            let Some((id, rule, tile)) = rules.tiles().find(|(.., tile)| tile.mark == mark.to_ascii_lowercase()) else {
                let marks = did_you_mean("", rules.tiles().map(|(.., tile)| tile.mark.to_string()));
                return unknown(offset, format!("`{mark}` is the mark of no tile{marks}"));
            };
            if layer.is_some_and(|layer| layer != tile.form.layer) {
                return malformed(offset, format!("`{}` lies under its item, so it belongs in `tiles`", rule.id));
            }
            let layers = rest.next_if(|(_, digit)| matches!(digit, '1'..='9'));
            let layers = layers.map_or(tile.layers, |(_, digit)| digit as u8 - b'0');
            tiles.push(WrittenTile { pos, tile: Tile::new(id, layers, tile.form), offset });
            Ok(())
        })?;
        self.check_size("the tiles are", size)?;
        self.lay_all(&tiles, rules)
    }

    /// Lays tiles that were written in reading order. A large one starts at the first cell that names it.
    fn lay_all(&mut self, tiles: &[WrittenTile], rules: &Rules) -> Result<(), NotationError> {
        if tiles.is_empty() {
            return Ok(());
        }
        let (mut board, _) = self.build(rules);
        let mut covered = [Cells::EMPTY, Cells::EMPTY];
        for &WrittenTile { pos, tile, offset } in tiles {
            let TileForm { layer, size, .. } = tile.form;
            let id = &rules[tile.rule].id;
            let covered = &mut covered[layer as usize];
            if covered.has(pos) && board.tile_of(tile.rule, pos).is_some() {
                continue;
            }
            if board.get(pos) == Cell::Hole {
                return malformed(offset, format!("{pos} is a hole, where no tile can lie"));
            }
            if !board.has_room_for(tile.form, pos) {
                let cause = format!("`{id}` is {}×{}, and from {pos} it meets a hole or the edge", size.row, size.col);
                return malformed(offset, cause);
            }
            for part in tile.cells(pos) {
                if covered.has(part)
                    && let Some(other) = board.tile_in(layer, part)
                {
                    let other = &rules[other.rule].id;
                    let cause = format!("{part} has both `{other}` and `{id}`; a cell holds one tile in each `layer`");
                    return malformed(offset, cause);
                }
                covered.insert(part);
            }
            board.lay(pos, tile);
        }
        self.tiles = tiles_of(&board, rules);
        Ok(())
    }

    /// Reads a grid of the board's size, in which each cell but a hole has an arrow.
    pub(crate) fn add_gravity(&mut self, text: &str) -> Result<(), NotationError> {
        let mut gravity = Vec::<String>::new();
        let size = read_grid(text, Some(self.size()), |pos, (offset, symbol), _| {
            let known = [ARROWS, ['↑', '←', '→', '↓']]
                .iter()
                .find_map(|set| set.iter().position(|&arrow| arrow == symbol.to_ascii_lowercase()));
            if known.is_none() && !(self.is_hole(pos) && [HOLE, FILLER, BLANK].contains(&symbol)) {
                let what = if symbol == BLANK { "the blank".into() } else { format!("`{symbol}`") };
                return malformed(offset, format!("{what} at {pos} is no way to fall; write one of v ^ < >"));
            }
            gravity.resize(pos.row as usize + 1, String::new());
            gravity[pos.row as usize].push(known.map_or('v', |nth| ARROWS[nth]));
            Ok(())
        })?;
        self.gravity = gravity;
        self.check_size("the gravity is", size)
    }

    fn check_size(&self, subject: &str, (rows, cols): (usize, usize)) -> Result<(), NotationError> {
        let (board_rows, board_cols) = self.size();
        if (rows, cols) != (board_rows, board_cols) {
            return malformed(0, format!("{subject} {rows}×{cols}, but the board is {board_rows}×{board_cols}"));
        }
        Ok(())
    }

    fn is_hole(&self, pos: Pos) -> bool {
        self.rows.get(pos.row as usize).and_then(|row| row.chars().nth(pos.col as usize)) == Some(HOLE)
    }

    /// Says whether there was one. Braces without digits are left alone, since they may be marks.
    fn read_value(&mut self, pos: Pos, symbol: char, rest: &mut Symbols) -> Result<bool, NotationError> {
        let Some(&(offset, '{')) = rest.peek() else { return Ok(false) };
        let digits: String = rest.clone().skip(1).map(|(_, digit)| digit).take_while(char::is_ascii_digit).collect();
        if digits.is_empty() {
            return Ok(false);
        }
        match (digits.parse(), rest.nth(digits.len() + 1)) {
            _ if [HOLE, FILLER].contains(&symbol) => malformed(offset, "only an item can have a value"),
            (Ok(value @ ..=MOST_VALUE), Some((_, '}'))) => {
                self.values.push((pos, value));
                Ok(true)
            }
            _ => malformed(offset, format!("a value is a number from 0 to {MOST_VALUE} in braces, such as S{{3}}")),
        }
    }

    /// Says whether there was one.
    fn read_special(&mut self, pos: Pos, symbol: char, rest: &mut Symbols, rules: &Rules) -> bool {
        let marked = rest.peek().and_then(|&(_, mark)| rules.specials().find(|(.., special)| special.mark == mark));
        let Some((_, special, _)) = marked else { return false };
        if [HOLE, FILLER].contains(&symbol) {
            return false;
        }
        rest.next();
        self.specials.push((pos, special.id.to_string()));
        true
    }

    fn read_cell(
        &mut self,
        pos: Pos,
        first: (usize, char),
        rest: &mut Symbols,
        tiles: &mut Vec<WrittenTile>,
        rules: &Rules,
    ) -> Result<(), NotationError> {
        let (offset, symbol) = first;
        let is_kind = Kind::from_letter(symbol).is_some_and(|kind| rules.has_kind(kind));
        if !is_kind && ![HOLE, FILLER, RANDOM, NO_KIND].contains(&symbol) {
            return unknown(offset, stray(symbol, pos, rules));
        }
        let mut is_marked = false;
        // Nearly always the next cell follows, and no mark is written as one.
        if rest.peek().is_some_and(|(_, next)| !next.is_alphanumeric() && ![HOLE, FILLER, RANDOM].contains(next)) {
            is_marked |= self.read_value(pos, symbol, rest)?;
            is_marked |= self.read_special(pos, symbol, rest, rules);
            is_marked |= self.read_value(pos, symbol, rest)?;
        }
        let stored = if symbol == NO_KIND && !is_marked { EMPTY } else { symbol.to_ascii_uppercase() };
        if pos.col == 0 {
            self.rows.push(String::new());
        }
        self.rows[pos.row as usize].push(stored);

        while let Some((offset, _)) = rest.next_if(|&(_, bracket)| bracket == '[') {
            tiles.push(WrittenTile { pos, tile: read_tile(offset, rest, rules)?, offset });
        }
        Ok(())
    }
}

/// Each cell of each tile, with its layers.
fn tiles_of(board: &Board, rules: &Rules) -> Vec<(Pos, String, u8)> {
    let at = |pos| board.tiles_at(pos).map(move |tile| (pos, String::from(&*rules[tile.rule].id), tile.layers));
    board.tiled().iter().flat_map(at).collect()
}

/// A tile as a text names it, and at which of its bytes.
struct WrittenTile {
    pos: Pos,
    tile: Tile,
    offset: usize,
}

/// Reads what follows a `[`.
fn read_tile(offset: usize, rest: &mut Symbols, rules: &Rules) -> Result<Tile, NotationError> {
    let inside = std::iter::from_fn(|| rest.next_if(|&(_, c)| c != ']'));
    let inside: String = inside.map(|(_, c)| c.to_ascii_lowercase()).collect();
    if rest.next().is_none() {
        return malformed(offset, "this `[` has no `]`");
    }
    // An id may have a colon too, and even a name of digits after it.
    let is_layers = |(_, last): &(&str, &str)| {
        last.bytes().all(|byte| byte.is_ascii_digit()) && (last.len() <= 1 || rules.find(&inside).is_none())
    };
    let (id, layers) =
        inside.rsplit_once(':').filter(is_layers).map_or((&*inside, None), |(id, last)| (id, Some(last)));
    let id = &*rules.full_id(id);
    let Some((rule, _, tile)) = rules.tiles().find(|(_, rule, _)| *rule.id == *id) else {
        let nearest = did_you_mean(id, rules.tiles().map(|(_, rule, _)| &rule.id));
        return unknown(offset, format!("there is no tile `{id}`{nearest}"));
    };
    match layers.map_or(Ok(tile.layers), str::parse) {
        Ok(layers @ 1..=Tile::MOST_LAYERS) => Ok(Tile::new(rule, layers, tile.form)),
        _ => malformed(offset, format!("a tile has 1 to {} layers", Tile::MOST_LAYERS)),
    }
}

/// Why a character cannot start a cell.
fn stray(symbol: char, pos: Pos, rules: &Rules) -> String {
    let kinds: String = rules.kinds().map(|look| look.kind.letter()).collect();
    let advice = match symbol {
        '"' | '\'' | '‘' | '’' | '“' | '”' | '«' | '»' => "a board takes no quotation marks".to_owned(),
        '…' => "it may be three dots that an editor joined".to_owned(),
        '–' | '—' => "it may be a comment's `--` that an editor joined".to_owned(),
        _ if rules.specials().any(|(.., special)| special.mark == symbol) => "a mark follows its item".to_owned(),
        _ => format!("a cell is one of the kinds {kinds}, or `.`, `#`, `?` or `_`"),
    };
    let title = if pos.row == 0 && symbol.is_alphanumeric() { "; if this is a title, start it with `--`" } else { "" };
    format!("unknown character `{symbol}`: {advice}{title}")
}

impl Cell {
    /// As in a text board, without any tile.
    pub(crate) fn text(self, rules: &Rules) -> String {
        match self {
            Self::Hole => HOLE.into(),
            Self::Blocked | Self::Filler => FILLER.into(),
            Self::Empty => NO_KIND.into(),
            Self::Item { kind, special } => {
                let mark = special.and_then(|special| rules[special].special()).map(|special| special.mark);
                std::iter::once(kind.map_or(NO_KIND, Kind::letter)).chain(mark).collect()
            }
        }
    }
}

impl Board {
    /// One cell as in a text board, with its tiles.
    pub(crate) fn cell_text(&self, pos: Pos, rules: &Rules) -> String {
        let mut text = self.get(pos).text(rules);
        // With nothing after it, an item of no kind would be read as an empty cell.
        if self.value(pos) > 0 || self.get(pos) == (Cell::Item { kind: None, special: None }) {
            text += &format!("{{{}}}", self.value(pos));
        }
        text + &self.tiles_text(pos, rules)
    }

    fn tiles_text(&self, pos: Pos, rules: &Rules) -> String {
        let mut text = String::new();
        for Tile { rule, layers, .. } in self.tiles_at(pos) {
            let id = &rules[rule].id;
            let has_usual_layers = rules[rule].tile().is_some_and(|usual| usual.layers == layers);
            if has_usual_layers && !matches!(id.as_bytes(), [.., b':', b'0'..=b'9']) {
                text += &format!("[{id}]");
            } else {
                text += &format!("[{id}:{layers}]");
            }
        }
        text
    }

    /// The rows of a text board, without spaces.
    pub(crate) fn text(&self, rules: &Rules) -> Vec<String> {
        self.rows_of(|pos| self.cell_text(pos, rules))
    }

    /// The same, with `?` for each item that is hidden.
    pub(crate) fn text_as_seen(&self, rules: &Rules) -> Vec<String> {
        self.rows_of(|pos| {
            let is_hidden = self.hiding().has(pos) && self.get(pos).is_filled();
            if is_hidden { format!("{RANDOM}{}", self.tiles_text(pos, rules)) } else { self.cell_text(pos, rules) }
        })
    }

    fn rows_of(&self, cell_text: impl Fn(Pos) -> String) -> Vec<String> {
        let row_text = |row| (0..self.cols() as i16).map(|col| cell_text(Pos::new(row, col))).collect();
        (0..self.rows() as i16).map(row_text).collect()
    }
}
