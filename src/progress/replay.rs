//! Replay files: who played what and how it went, round the recording that the level's game made.

use std::cmp::Reverse;
use std::fs;
use std::path::{Path, PathBuf};
use std::rc::Rc;

use serde::{Deserialize, Serialize};

use super::mod_difference::{ModDifference, differences};
use super::{Name, Timestamp, store};
use crate::base::{Problem, Source, Text};
use crate::content::{Content, read_up_to};
use crate::match3::Outcome;
use crate::maze;
use crate::script::LoadedMod;
use crate::session::{Recording, Replayer};

const MOST_MEBIBYTES: u64 = 8;
const MOST_KEPT: usize = 100;

#[derive(Serialize, Deserialize)]
pub(crate) struct Replay {
    version: u32,
    pub summary: Summary,
    /// The player's mods, as they were. Format 1 did not say.
    mods: Option<Vec<LoadedMod>>,
    pub recording: AnyRecording,
}

/// What the list of replays shows.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub(crate) struct Summary {
    pub played: Timestamp,
    /// `None` for practice.
    pub player: Option<Name>,
    pub campaign: Text,
    pub level: Text,
    pub won: bool,
    pub score: u64,
}

#[derive(Clone, Debug, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub(crate) enum AnyRecording {
    Match3(Recording),
    Maze(maze::MazeRecording),
}

impl Replay {
    const VERSION: u32 = 2;

    pub(crate) fn new(summary: Summary, recording: AnyRecording, content: &Content) -> Self {
        let mods = Some(content.scripts.mods.iter().filter(|loaded| !loaded.is_built_in).cloned().collect());
        Self { version: Self::VERSION, summary, mods, recording }
    }

    pub(crate) fn load(path: &Path) -> Result<Self, Problem> {
        Self::parse(&read_up_to(path, MOST_MEBIBYTES)?)
    }

    pub(super) fn parse(source: &Source) -> Result<Self, Problem> {
        Ok(store::parse(source, Self::VERSION)?)
    }

    /// Plays it again under today's scripts. Returns what it comes to, or how that differs from what was recorded.
    pub(crate) fn verify(&self, content: &Rc<Content>) -> Result<String, Problem> {
        let brief = |won, score| format!("{}, score {score}", if won { "won" } else { "lost" });
        let same = |recorded: String, replayed: String| match recorded == replayed {
            true => Ok(replayed),
            false => Err(Problem::new(format!("the result differs. Recorded: {recorded}. Replayed: {replayed}"))),
        };
        let summary = brief(self.summary.won, self.summary.score);
        match &self.recording {
            AnyRecording::Match3(recording) => {
                let (mut replayer, _) = Replayer::new(recording.clone(), content)?;
                while replayer.step()?.is_some() {}
                let replayed = replayer.session().recording().result();
                let result = same(recording.result().to_string(), replayed.to_string())?;
                same(summary, brief(replayed.outcome == Some(Outcome::Won), replayed.score)).and(Ok(result))
            }
            AnyRecording::Maze(recording) => {
                let game = maze::MazeGame::from(recording.clone());
                same(summary, brief(game.outcome() == Some(maze::MazeOutcome::Found), game.earned()))
            }
        }
    }

    /// Whether the scripts that it depends on have changed since it was made.
    pub(crate) fn has_other_scripts(&self, content: &Content) -> bool {
        matches!(&self.recording, AnyRecording::Match3(recording) if recording.scripts != content.scripts_for(&recording.level).hash())
    }

    /// No mod bears on a maze, whose replay holds its level, or on a daily level.
    pub(crate) fn mod_differences(&self, content: &Content) -> Vec<ModDifference> {
        let recorded = self
            .mods
            .as_ref()
            .filter(|_| matches!(&self.recording, AnyRecording::Match3(recording) if !recording.level.is_without_mods));
        recorded.map_or_else(Vec::new, |recorded| differences(recorded, &content.scripts.mods))
    }

    /// Whether the scripts changed while it was being played.
    pub(crate) fn is_edited(&self) -> bool {
        matches!(&self.recording, AnyRecording::Match3(recording) if recording.is_edited)
    }

    /// Writes the replay into a folder, where only the newest are kept. One that was renamed is the player's to keep.
    pub(crate) fn keep(&self, folder: &Path) -> Result<PathBuf, Problem> {
        let level = store::slug(self.summary.level.get(Default::default()));
        let mut paths =
            (self.summary.played.0..).map(|at| folder.join(format!("{}-{level}.json", Timestamp(at).stamp())));
        let path = paths.find(|path| !path.exists()).unwrap_or_default();
        store::write(&path, &(serde_json::to_string(self).map_err(|error| Problem::new(error.to_string()))? + "\n"))?;
        let mut others: Vec<_> =
            store::files(folder).into_iter().filter(|file| *file != path && is_automatic(file)).collect();
        // A clock that was once wrong must not make its replays the newest for ever.
        let now = Timestamp::now().stamp() + "~";
        others.sort_by_cached_key(|file| Reverse((store::name(file) < now, file.clone())));
        for file in others.into_iter().skip(MOST_KEPT - 1) {
            let _ = fs::remove_file(file);
        }
        Ok(path)
    }
}

/// Whether a file has the kind of name that [`Replay::keep`] gives.
fn is_automatic(path: &Path) -> bool {
    let shape = |name: &str| name.replace(|letter: char| letter.is_ascii_digit(), "0");
    let name = store::name(path);
    let level = shape(&name).strip_prefix(&(shape(&Timestamp(0).stamp()) + "-")).map(str::to_owned);
    level.as_deref().and_then(|level| level.strip_suffix(".json")).is_some_and(|level| store::slug(level) == level)
}

/// The replays in a folder that can be read, newest first. Those dated in the future come last.
pub(crate) fn all_replays(folder: &Path) -> Vec<(PathBuf, Summary)> {
    #[derive(Deserialize)]
    struct Head {
        summary: Summary,
    }
    let summary = |path: PathBuf| {
        let head: Head = store::parse(&read_up_to(&path, MOST_MEBIBYTES).ok()?, Replay::VERSION).ok()?;
        Some((path, head.summary))
    };
    let is_json = |path: &PathBuf| path.extension().is_some_and(|extension| extension == "json");
    let mut replays: Vec<_> = store::files(folder).into_iter().filter(is_json).filter_map(summary).collect();
    let now = Timestamp::now();
    replays.sort_by_key(|(_, summary)| (summary.played <= now, summary.played));
    replays.reverse();
    replays
}
