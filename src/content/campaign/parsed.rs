//! As much of reading a campaign as needs no script, so that it can be done while the scripts load.

use std::path::Path;
use std::sync::Arc;

use super::{AnyLevel, CampaignKeys, CampaignMode, GameType, Landscape, LevelFile, natural_order, template};
use crate::base::{Problem, Rng, Source};
use crate::content::any_case::keys_of;
use crate::content::level::{LevelKeys, LevelReader};
use crate::content::listing::{FileType, is_header, stem_of};
use crate::content::load_mods::ContentFile;
use crate::content::toml_file::parse_toml_beside;
use crate::content::{parse_toml, read_maze_level};
use crate::maze::MazeLevel;

pub(in crate::content) struct ParsedFolder<'a> {
    pub(super) path: &'a Path,
    /// It says whose the folder is.
    pub(super) first_file: &'a ContentFile,
    /// Its `campaign.toml`.
    pub(super) defaults: Option<&'a Source>,
    pub(super) header: Result<CampaignKeys, Problem>,
    /// In the order of play.
    pub(super) levels: Vec<Result<ParsedLevel, Problem>>,
    pub(super) unreadable: Vec<Problem>,
}

pub(super) struct ParsedLevel {
    file: Source,
    landscape: Landscape,
    keys: ParsedKeys,
}

enum ParsedKeys {
    /// Its sources are the files themselves or, for a template, one draw of them.
    Match3 {
        keys: Box<LevelKeys>,
        source: Source,
        defaults: Option<Source>,
    },
    Maze(MazeLevel),
}

/// Each campaign's folder, in load order.
pub(in crate::content) fn parse_all(files: &[ContentFile]) -> Vec<ParsedFolder<'_>> {
    let mut folders = Vec::<(&Path, Vec<&ContentFile>)>::new();
    for file in files {
        let FileType::Level { folder } = &file.file_type else { continue };
        match folders.iter_mut().rfind(|(known, _)| known == folder) {
            Some((_, files)) => files.push(file),
            None => folders.push((folder, vec![file])),
        }
    }
    folders.into_iter().map(|(path, files)| ParsedFolder::of(path, &files)).collect()
}

impl<'a> ParsedFolder<'a> {
    fn of(path: &'a Path, files: &[&'a ContentFile]) -> Self {
        let unreadable = files.iter().filter_map(|file| file.source.clone().err()).collect();
        let sources = files.iter().filter_map(|file| file.source.as_ref().ok());
        let (headers, mut sources): (Vec<&Source>, Vec<&Source>) =
            sources.partition(|source| is_header(Path::new(&*source.name)));
        sources.sort_by_cached_key(|source| natural_order(&stem_of(source)));
        let defaults = headers.first().copied();
        let header = defaults.map_or_else(|| Ok(CampaignKeys::default()), parse_toml);
        let mut levels = Vec::new();
        if let Ok(header) = &header {
            levels.extend(sources.iter().map(|source| ParsedLevel::of(header, defaults, source)));
        }
        Self { path, first_file: files[0], defaults, header, levels, unreadable }
    }
}

impl ParsedLevel {
    pub(super) fn of(header: &CampaignKeys, defaults: Option<&Source>, file: &Source) -> Result<Self, Problem> {
        let keys = match header.game {
            GameType::Maze => ParsedKeys::Maze(read_maze_level(defaults, file)?),
            GameType::Match3 => {
                let (defaults, source) = if header.mode == CampaignMode::Daily {
                    draw_template(defaults, file, &mut Rng::new(0))?
                } else {
                    (defaults.cloned(), file.clone())
                };
                ParsedKeys::Match3 {
                    keys: parse_toml_beside(&source, keys_of::<CampaignKeys>()).map(Box::new)?,
                    source,
                    defaults,
                }
            }
        };
        Ok(Self { file: file.clone(), landscape: header.landscape_of(&stem_of(file)), keys })
    }

    pub(super) fn read(self, reader: &mut LevelReader) -> Result<LevelFile, Problem> {
        let stem = stem_of(&self.file);
        let level = match self.keys {
            ParsedKeys::Maze(level) => AnyLevel::Maze(Arc::new(level)),
            ParsedKeys::Match3 { keys, source, defaults } => {
                AnyLevel::Match3(Arc::new(reader.read_parsed(defaults.as_ref(), (&source, &keys), &stem)?))
            }
        };
        Ok(LevelFile { stem, source: self.file, level, landscape: self.landscape })
    }
}

/// A template's `campaign.toml` and its own file, with their choices made.
pub(super) fn draw_template(
    defaults: Option<&Source>,
    file: &Source,
    rng: &mut Rng,
) -> Result<(Option<Source>, Source), Problem> {
    let defaults = defaults.map(|defaults| template::draw(defaults, rng)).transpose()?;
    Ok((defaults, template::draw(file, rng)?))
}
