//! Reads a match-3 level from TOML, over its campaign's defaults, and refuses one that cannot be played.

mod contract;
mod file;

use std::collections::BTreeMap;
use std::rc::Rc;

pub(super) use file::LevelKeys;
use file::{Files, Ids, OrFalse};

use super::toml_file::{Count, parse_toml_beside, place_within};
use crate::base::{Problem, Source, Text, did_you_mean};
use crate::match3::{
    Board, CalmAfter, Fall, Flow, Inventory, Kind, KindSet, Layout, Level, MAX_SIDE, NotationError, Opening, Pos,
    Rules, Ruleset, RulesetChanges, Swap, TileLayer,
};
use crate::script::Rulebook;

pub(super) struct LevelReader<'a> {
    rulebook: &'a Rulebook,
    pub definitions: Rules,
    /// Keys of the same files that are not a level's, such as a campaign's.
    other_keys: Vec<&'static str>,
    /// Set for built-in levels, so that the game goes on when the file of a rule is deleted.
    pub only_warns_of_unknown_ids: bool,
    pub warnings: Vec<Problem>,
    /// The latest `campaign.toml`, which all its levels share.
    defaults: Option<(Source, Rc<LevelKeys>)>,
}

impl<'a> LevelReader<'a> {
    pub(super) fn new(rulebook: &'a Rulebook, other_keys: Vec<&'static str>) -> Self {
        Self {
            rulebook,
            definitions: rulebook.definitions(),
            other_keys,
            only_warns_of_unknown_ids: false,
            warnings: Vec::new(),
            defaults: None,
        }
    }

    /// The files that it reads from now on are this package's, or no package's.
    pub(super) fn enter(&mut self, package: Option<&str>) {
        if self.definitions.package.as_deref() != package {
            self.definitions = self.rulebook.definitions_in(package);
        }
    }

    fn defaults(&mut self, source: &Source) -> Result<Rc<LevelKeys>, Problem> {
        if let Some((known, keys)) = &self.defaults
            && known == source
        {
            return Ok(keys.clone());
        }
        let keys: Rc<LevelKeys> = Rc::new(parse_toml_beside(source, &self.other_keys)?);
        self.defaults = Some((source.clone(), keys.clone()));
        Ok(keys)
    }

    pub(super) fn read(&mut self, defaults: Option<&Source>, source: &Source, stem: &str) -> Result<Level, Problem> {
        let written = parse_toml_beside(source, &self.other_keys)?;
        self.read_parsed(defaults, (source, &written), stem)
    }

    pub(super) fn read_parsed(
        &mut self,
        defaults: Option<&Source>,
        written: (&Source, &LevelKeys),
        stem: &str,
    ) -> Result<Level, Problem> {
        let shared = defaults.map(|defaults| self.defaults(defaults)).transpose()?;
        let files = &Files::new(written, defaults.zip(shared.as_deref()));
        let ruleset = self.ruleset(files)?;
        let kinds = match files.get(|keys| &keys.kinds) {
            Some(letters) => read_kinds(letters, &self.definitions).or_else(|cause| files.refuse("kinds", cause))?,
            None => ruleset.kinds.clone(),
        };
        let layout = self.layout(files)?;
        let drawn = layout.kinds().filter(|kind| !kinds.contains(kind)).collect::<KindSet>();
        let present: Vec<Kind> = kinds.iter().copied().chain(drawn.iter()).collect();
        let Some(moves) = files.get(|keys| &keys.moves) else {
            return files.refuse("moves", "the level has no moves: add `moves = 20`");
        };
        let bonuses = files.get(|keys| &keys.bonuses).into_iter().flatten();
        let bonuses: BTreeMap<_, _> =
            bonuses.map(|(id, count)| (self.definitions.full_id(id), count.0.min(Level::MOST))).collect();
        let level = Level {
            name: files.level().name.clone().filter(|name| !name.is_empty()).unwrap_or_else(|| Text::plain(stem)),
            about: files.level().about.clone().unwrap_or_default(),
            rules: ruleset.id.clone(),
            ruleset_changes: self.ruleset_changes(files)?,
            with: self.ids(files, "with", files.get(|keys| &keys.with))?,
            without: self.ids(files, "without", files.get(|keys| &keys.without))?,
            only: files.get(|keys| &keys.only).map(|ids| self.ids(files, "only", Some(ids))).transpose()?,
            refill: files.get(|keys| &keys.refill).copied().unwrap_or(true),
            seed: files.get(|keys| &keys.seed).copied(),
            moves: limit(files, "moves", moves.0.as_ref())?,
            is_without_mods: false,
            inventory: Inventory {
                relics: self.ids(files, "relics", files.get(|keys| &keys.relics))?,
                counters: self.counters(files)?,
            },
            seconds: limit(files, "seconds", files.get(|keys| &keys.seconds))?,
            contract: contract::read(files, &layout, &present, &self.definitions)
                .map_err(|problem| self.level_left_out(problem))?,
            stars: files.get(|keys| &keys.stars).map(|stars| stars.map(u32::from)),
            solution: files
                .level()
                .solution
                .iter()
                .flatten()
                .map(|turn| turn.with_full_id(|id| self.definitions.full_id(id)))
                .collect(),
            teaches: self.ids(files, "teaches", files.level().teaches.as_ref())?,
            shows_first_move: files.get(|keys| &keys.show_first_move).copied().unwrap_or(false),
            bonuses,
            layout,
            kinds,
        };
        self.check_bonuses(files, &level)?;
        Ok(level)
    }

    fn ruleset(&self, files: &Files) -> Result<&'a Ruleset, Problem> {
        let ids = || self.rulebook.rulesets().map(|ruleset| &ruleset.id);
        let exists = |id: &str| ids().any(|known| known == id);
        let Some(written) = files.get(|keys| &keys.rules) else {
            return files.refuse("rules", format!("the level does not say its `rules`{}", did_you_mean("", ids())));
        };
        let id = self.definitions.namespace().resolve(&written.trim().to_lowercase(), exists);
        match self.rulebook.rulesets().find(|ruleset| ruleset.id == id) {
            Some(ruleset) => Ok(ruleset),
            None => {
                files.refuse("rules", format!("there is no ruleset `{id}`{}", self.rulebook.why_unknown(&id, ids())))
            }
        }
    }

    fn ruleset_changes(&mut self, files: &Files) -> Result<RulesetChanges, Problem> {
        let calm_after = match files.get(|keys| &keys.calm_after) {
            None => None,
            Some(OrFalse(None)) => Some(CalmAfter::Never),
            Some(OrFalse(Some(Count(items)))) => Some(CalmAfter::Items(*items)),
        };
        let calm_holds = self.ids(files, "calm_holds", files.get(|keys| &keys.calm_holds))?;
        for id in &calm_holds {
            if self.definitions.find(id).is_some_and(|rule| self.definitions[rule].figure().is_none()) {
                return files.refuse("calm_holds", format!("`{id}` is no figure, and calm holds back only figures"));
            }
        }
        let opening = word(files, "opening", files.get(|keys| &keys.opening), &Opening::WORDS)?;
        let fall = word(files, "fall", files.get(|keys| &keys.fall), &Fall::WORDS)?;
        Ok(RulesetChanges { opening, fall, calm_after, calm_holds })
    }

    fn layout(&self, files: &Files) -> Result<Layout, Problem> {
        let written = files.level();
        let is_sized_here = written.board.is_none() && (written.rows.is_some() || written.cols.is_some());
        let mut layout = match files.with_source(|keys| &keys.board) {
            Some((source, text)) if !is_sized_here => {
                Layout::parse(text.get_ref(), &self.definitions).map_err(self.locate(source, text))?
            }
            _ => Layout::random(
                side(files, "rows", files.get(|keys| &keys.rows))?,
                side(files, "cols", files.get(|keys| &keys.cols))?,
            ),
        };
        let (rows, cols) = layout.size();
        for (key, said, drawn) in [("rows", written.rows, rows), ("cols", written.cols, cols)] {
            if let Some(Count(said)) = said.filter(|said| said.0 as usize != drawn) {
                return files.refuse(key, format!("`{key}` is {said}, but the board is drawn with {drawn}"));
            }
        }
        if let Some((source, text)) = files.with_source(|keys| &keys.tiles) {
            layout.add_tiles(text.get_ref(), None, &self.definitions).map_err(self.locate(source, text))?;
        }
        if let Some((source, text)) = files.with_source(|keys| &keys.tiles_over) {
            layout
                .add_tiles(text.get_ref(), Some(TileLayer::Over), &self.definitions)
                .map_err(self.locate(source, text))?;
        }
        let (board, _) = layout.build(&self.definitions);
        if (&board.open().beside() & board.open()).is_empty() {
            let key = if written.board.is_some() { "board" } else { "rows" };
            return files.refuse(key, "the board has no two cells to swap");
        }
        self.add_flow(files, &mut layout, &board)?;
        layout.walls = walls(files, board)?;
        Ok(layout)
    }

    fn add_flow(&self, files: &Files, layout: &mut Layout, board: &Board) -> Result<(), Problem> {
        if let Some((source, text)) = files.with_source(|keys| &keys.gravity) {
            let word = text.get_ref().trim().to_lowercase();
            match Flow::DIRECTIONS.iter().find(|(name, _)| *name == word) {
                Some(&(_, step)) => layout.set_gravity(step),
                None if word.chars().all(char::is_alphabetic) && word.contains(|letter| letter != 'v') => {
                    let nearest = did_you_mean(&word, Flow::DIRECTIONS.map(|(name, _)| name));
                    return files
                        .refuse("gravity", format!("`gravity` cannot be `{}`{nearest}", text.get_ref().trim()));
                }
                None => layout.add_gravity(text.get_ref()).map_err(self.locate(source, text))?,
            }
        }
        let portals = files.get(|keys| &keys.portals).into_iter().flatten();
        layout.portals = portals.take(MAX_SIDE * MAX_SIDE + 1).map(|ends| ends.map(|end| end.0)).collect();
        if layout.gravity().is_empty() && layout.portals.is_empty() {
            return Ok(());
        }
        match layout.flow(board) {
            Ok(_) => Ok(()),
            Err(cause) => files.refuse(if layout.portals.is_empty() { "gravity" } else { "portals" }, cause),
        }
    }

    /// For an unknown id that the level cannot do without. After a warning, its campaign goes on without the level.
    fn level_left_out(&self, problem: Problem) -> Problem {
        if !self.only_warns_of_unknown_ids {
            return problem;
        }
        Problem { cause: format!("this level is left out: {}", problem.cause), is_error: false, ..problem }
    }

    /// Places an error of a text board in its file.
    fn locate(&self, source: &Source, text: &toml::Spanned<String>) -> impl Fn(NotationError) -> Problem {
        |NotationError { offset, cause, is_unknown }| {
            let problem = place_within(source, text, offset).error(cause);
            if is_unknown { self.level_left_out(problem) } else { problem }
        }
    }

    fn ids(&mut self, files: &Files, key: &str, ids: Option<&Ids>) -> Result<Vec<String>, Problem> {
        let ids: Vec<String> = ids.map_or(&[][..], Ids::all).iter().map(|id| self.definitions.full_id(id)).collect();
        if let Some(id) = ids.iter().find(|id| self.definitions.find(id).is_none()) {
            let nearest = self.rulebook.why_unknown(id, self.definitions.all().map(|(_, rule)| &rule.id));
            self.report_unknown_id(
                files.place(key).error(format!("`{key}` names `{id}`, which nothing registers{nearest}")),
            )?;
        }
        Ok(ids)
    }

    fn counters(&mut self, files: &Files) -> Result<BTreeMap<String, i64>, Problem> {
        let mut counters = BTreeMap::new();
        for (written, &Count(value)) in files.get(|keys| &keys.counters).into_iter().flatten() {
            let id = self.definitions.full_id(written);
            let known =
                || self.definitions.all().filter(|(_, rule)| rule.counter().is_some()).map(|(_, rule)| &*rule.id);
            if known().all(|known| known != id) {
                let cause = format!("no `potager.counter` declares `{id}`{}", self.rulebook.why_unknown(&id, known()));
                self.report_unknown_id(files.place(&format!("counters.{written}")).error(cause))?;
            }
            counters.insert(id, value.into());
        }
        Ok(counters)
    }

    fn check_bonuses(&mut self, files: &Files, level: &Level) -> Result<(), Problem> {
        let known = || self.definitions.all().filter(|(_, rule)| rule.bonus().is_some()).map(|(_, rule)| &*rule.id);
        let Some(id) = level.bonuses.keys().find(|id| known().all(|known| known != *id)) else { return Ok(()) };
        let cause = format!("there is no bonus `{id}`{}", self.rulebook.why_unknown(id, known()));
        self.report_unknown_id(files.place(&format!("bonuses.{id}")).error(cause))
    }

    /// For an unknown id that the level or its campaign can do without.
    pub(super) fn report_unknown_id(&mut self, error: Problem) -> Result<(), Problem> {
        if !self.only_warns_of_unknown_ids {
            return Err(error);
        }
        let warning = Problem { is_error: false, ..error };
        if !self.warnings.contains(&warning) {
            self.warnings.push(warning);
        }
        Ok(())
    }
}

/// Reads the kinds that a level deals, such as `SFPOM`.
pub(crate) fn read_kinds(letters: &str, rules: &Rules) -> Result<Vec<Kind>, String> {
    let mut kinds = Vec::new();
    for letter in letters.chars().filter(|&letter| !letter.is_whitespace() && !matches!(letter, ',' | ';')) {
        match Kind::from_letter(letter).filter(|&kind| rules.has_kind(kind)) {
            Some(kind) if kinds.contains(&kind) => return Err(format!("the kind {kind} is given twice")),
            Some(kind) => kinds.push(kind),
            None => {
                let known: String = rules.kinds().map(|look| look.kind.letter()).collect();
                return Err(format!("`{letter}` is no kind; the registered ones are {known}"));
            }
        }
    }
    if !Level::KINDS.contains(&kinds.len()) {
        return Err(format!(
            "a level has {} to {} kinds, not {}",
            Level::KINDS.start(),
            Level::KINDS.end(),
            kinds.len()
        ));
    }
    Ok(kinds)
}

/// A key that is one of a few words.
fn word<T: Copy>(
    files: &Files,
    key: &str,
    written: Option<&String>,
    words: &[(&str, T)],
) -> Result<Option<T>, Problem> {
    let Some(written) = written else { return Ok(None) };
    let word = written.trim().to_lowercase();
    match words.iter().find(|(name, _)| *name == word) {
        Some(&(_, meaning)) => Ok(Some(meaning)),
        None => {
            let nearest = did_you_mean(&word, words.iter().map(|(name, _)| name));
            files.refuse(key, format!("`{key}` cannot be `{}`{nearest}", written.trim()))
        }
    }
}

/// Each wall once, however it was written.
fn walls(files: &Files, mut board: Board) -> Result<Vec<[Pos; 2]>, Problem> {
    for sides in files.get(|keys| &keys.walls).into_iter().flatten() {
        let [from, to] = sides.map(|side| side.0);
        if let Some(pos) = [from, to].into_iter().find(|&pos| !board.contains(pos)) {
            return files.refuse("walls", format!("a wall cannot be at {pos}, which is off the board"));
        }
        if !(Swap { from, to }).is_of_neighbours() {
            return files.refuse(
                "walls",
                format!("a wall stands between two cells that share a side, and {from} and {to} do not"),
            );
        }
        board.set_wall([from, to], true);
    }
    Ok(board.walls().collect())
}

fn side(files: &Files, key: &str, count: Option<&Count>) -> Result<usize, Problem> {
    match count.map(|count| count.0 as usize) {
        Some(side @ 1..=MAX_SIDE) => Ok(side),
        Some(side) => files.refuse(key, format!("`{key}` must be from 1 to {MAX_SIDE}, not {side}")),
        None => files.refuse(key, format!("the level has no `{key}`: give `rows` and `cols`, or draw a `board`")),
    }
}

fn limit(files: &Files, key: &str, count: Option<&Count>) -> Result<Option<u32>, Problem> {
    match count.map(|count| count.0) {
        count @ (None | Some(1..=Level::MOST)) => Ok(count),
        Some(count) => files.refuse(key, format!("`{key}` must be from 1 to {}, not {count}", Level::MOST)),
    }
}

#[cfg(test)]
mod tests {
    use super::LevelKeys;
    use crate::content::Content;
    use crate::content::any_case::keys_of;

    #[test]
    fn each_key_of_a_level_is_told_when_it_has_slipped_into_the_contract() {
        let content = Content::built_in();
        let mut reader = super::LevelReader::new(&content.rulebook, Vec::new());
        // A contract has `tiles` and `counters` too.
        for key in keys_of::<LevelKeys>().iter().filter(|key| !["tiles", "counters"].contains(key)) {
            let text = format!("rules = 'ece'\nboard = 'SF'\nmoves = 1\n[contract]\n{key} = 1");
            let error = reader.read(None, &crate::base::Source::new("a", &text), "a").unwrap_err();
            assert_eq!(error.cause, format!("`{key}` is inside `[contract]` here; move it above that line"));
        }
    }

    #[test]
    fn the_manual_has_each_key_of_a_level() {
        let page = crate::tests::read_from_checkout("docs/levels.md");
        let first_column = page.lines().filter_map(|line| line.split('|').nth(1));
        let listed: Vec<&str> = first_column.flat_map(|cell| cell.split(['`', '[', ']'])).collect();
        assert!(keys_of::<LevelKeys>().contains(&"moves"));
        for key in keys_of::<LevelKeys>() {
            assert!(listed.contains(key), "docs/levels.md lacks `{key}`");
        }
    }
}
