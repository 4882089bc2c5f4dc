//! Replay files: who played what and how it went, the recording that the level's game made, and its scripts.

use std::cmp::Reverse;
use std::path::{Path, PathBuf};
use std::rc::Rc;

use base64::Engine;
use base64::prelude::BASE64_STANDARD;
use serde::{Deserialize, Serialize};

use super::clock::now;
use super::migrations::REPLAY_FORMAT;
use super::mod_difference::{ModDifference, differences};
use super::name::Name;
use super::{released_scripts, store};
use crate::base::{Problem, Source, Text, Timestamp};
use crate::campaign::{AnyRecording, FinishedAttempt, PlayedLevel};
use crate::content::{Content, disk, read_up_to};
use crate::maze::MazeGame;
use crate::script::{LoadedMod, ScriptArchive};
use crate::session::{Recording, Replayer};

/// Room for the most scripts that can be loaded, even if they do not compress.
const MOST_MEBIBYTES: u64 = 64;
const MOST_KEPT: usize = 100;

#[derive(Serialize, Deserialize)]
pub(crate) struct Replay {
    version: u32,
    pub summary: Summary,
    /// The player's mods, as they were. Format 1 did not say.
    mods: Option<Vec<LoadedMod>>,
    pub recording: AnyRecording,
    /// A packed archive, in base 64. A maze has no scripts, and formats 1 and 2 carried none.
    scripts: Option<String>,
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

/// Why a replay may not go as its game went.
pub(crate) enum ReplayDoubt {
    /// In formats 1 and 2, a level could go on under other scripts with no note of which.
    Edited,
    /// Its scripts cannot be found, and today's mods differ from its own in these ways.
    OtherMods(Vec<ModDifference>),
    /// Its scripts cannot be found.
    OtherScripts,
}

impl Replay {
    pub(crate) fn new(finish: &FinishedAttempt, campaign: Text, player: Option<Name>, content: &Content) -> Self {
        let summary = Summary {
            played: now(),
            player,
            campaign,
            level: finish.level_name.clone(),
            won: finish.result.is_won,
            score: finish.result.score,
        };
        let scripts = match &finish.recording {
            AnyRecording::Match3(recording) => packed_scripts(recording),
            AnyRecording::Maze(_) => None,
        };
        let mods = content.scripts.mods.iter().filter(|loaded| !loaded.is_built_in).cloned().collect();
        let recording = finish.recording.clone();
        Self { version: REPLAY_FORMAT.version(), summary, mods: Some(mods), recording, scripts }
    }

    pub(crate) fn load(path: &Path) -> Result<Self, Problem> {
        Self::parse(&read_up_to(path, MOST_MEBIBYTES)?)
    }

    pub(super) fn parse(source: &Source) -> Result<Self, Problem> {
        let mut replay: Self = store::parse(source, &REPLAY_FORMAT)?;
        if let (AnyRecording::Match3(recording), Some(text)) = (&mut replay.recording, &replay.scripts) {
            let bytes = BASE64_STANDARD.decode(text).map_err(|error| format!("its scripts are damaged: {error}"));
            let archive = bytes.and_then(|bytes| ScriptArchive::unpack(&bytes));
            recording.archive = archive.map_err(|cause| source.whole().error(cause))?;
        }
        Ok(replay)
    }

    /// Gives the recording whatever scripts it does not carry: a release's own if they fit its hash, or else a guess.
    pub(crate) fn find_scripts(&mut self, content: &Content) -> Option<ReplayDoubt> {
        let AnyRecording::Match3(recording) = &mut self.recording else { return None };
        let mut missing = recording.script_hashes();
        released_scripts::fill_in(&mut recording.archive, &missing, content);
        missing.retain(|hash| recording.archive.get(hash).is_none());
        if missing.is_empty() {
            return recording.is_edited.then_some(ReplayDoubt::Edited);
        }

        // No mod bears on a daily level.
        let recorded_mods = if recording.level.is_without_mods { Some(&[][..]) } else { self.mods.as_deref() };
        let had_mods = recorded_mods.is_none_or(|mods| !mods.is_empty());
        let guess = match self.scripts {
            Some(_) => content.rulebook.without_failures(content.scripts_for(&recording.level)),
            None => released_scripts::best_guess(had_mods, content),
        };
        recording.archive.add_as(&missing, &guess);
        let differences = match recorded_mods {
            Some(mods) if had_mods => differences(mods, &content.scripts.mods),
            _ => Vec::new(),
        };
        Some(if differences.is_empty() { ReplayDoubt::OtherScripts } else { ReplayDoubt::OtherMods(differences) })
    }

    /// Plays it again, once its scripts are found. Returns what it comes to, or how that differs from what was recorded.
    pub(crate) fn verify(&self, content: &Rc<Content>) -> Result<String, Problem> {
        let (played, details) = match &self.recording {
            AnyRecording::Match3(recording) => {
                let session = Replayer::play_out(recording.clone(), content)?;
                let details = session.recording().result().to_string();
                expect_same(&recording.result().to_string(), &details)?;
                (PlayedLevel::match3(&session), Some(details))
            }
            AnyRecording::Maze(recording) => (PlayedLevel::maze(&MazeGame::from(recording.clone())), None),
        };
        let in_brief = |is_won, score| format!("{}, score {score}", if is_won { "won" } else { "lost" });
        let replayed = in_brief(played.result.is_won, played.result.score);
        expect_same(&in_brief(self.summary.won, self.summary.score), &replayed)?;
        Ok(details.unwrap_or(replayed))
    }

    /// Writes the replay into a folder, where only the newest are kept. One that was renamed is the player's to keep.
    pub(crate) fn keep(&mut self, folder: &Path) -> Result<PathBuf, Problem> {
        // Its name must go on telling what it holds.
        while disk::is_taken(&folder.join(self.summary.file_name())) {
            self.summary.played.0 += 1;
        }
        let path = folder.join(self.summary.file_name());
        let text = serde_json::to_string(self).map_err(|error| Problem::new(error.to_string()))?;
        disk::write_file(&path, text + "\n")?;

        let mut others = store::files(folder);
        others.retain(|file| *file != path && starts_with_a_time(file));
        // A clock that was once wrong must not make its replays the newest for ever.
        let now = now().stamp() + "~";
        others.sort_by_cached_key(|file| Reverse((store::name(file) < now, file.clone())));
        for file in others.into_iter().skip(MOST_KEPT - 1) {
            if read_summary(&file).is_some_and(|summary| summary.file_name() == store::name(&file)) {
                let _ = disk::delete(&file);
            }
        }
        Ok(path)
    }
}

impl Summary {
    /// The name that the game gives its replay. A file of any other name has been renamed.
    fn file_name(&self) -> String {
        format!("{}-{}.json", self.played.stamp(), store::slug(self.level.get(Default::default())))
    }
}

/// `None` if they are past the limits, which takes many edits to very large mods. The replay is kept all the same.
fn packed_scripts(recording: &Recording) -> Option<String> {
    let hashes = recording.script_hashes();
    let mut archive = recording.archive.clone();
    archive.retain(|hash| hashes.iter().any(|used| used == hash));
    let text = BASE64_STANDARD.encode(archive.pack().ok()?);
    let leaves_room = text.len() as u64 <= (MOST_MEBIBYTES << 20) * 3 / 4;
    leaves_room.then_some(text)
}

fn expect_same(recorded: &str, replayed: &str) -> Result<(), Problem> {
    if recorded != replayed {
        return Err(Problem::new(format!("the result differs. Recorded: {recorded}. Replayed: {replayed}")));
    }
    Ok(())
}

fn starts_with_a_time(path: &Path) -> bool {
    let shape = |name: &str| name.replace(|letter: char| letter.is_ascii_digit(), "0");
    shape(&store::name(path)).starts_with(&shape(&Timestamp(0).stamp()))
}

fn read_summary(path: &Path) -> Option<Summary> {
    #[derive(Deserialize)]
    struct Head {
        summary: Summary,
    }
    let source = read_up_to(path, MOST_MEBIBYTES).ok()?;
    let head: Head = store::parse(&source, &REPLAY_FORMAT).ok()?;
    Some(head.summary)
}

/// The replays in a folder that can be read, newest first. Those dated in the future come last.
pub(crate) fn all_replays(folder: &Path) -> Vec<(PathBuf, Summary)> {
    let mut replays = Vec::new();
    for path in store::files(folder) {
        if path.extension().is_some_and(|extension| extension == "json")
            && let Some(summary) = read_summary(&path)
        {
            replays.push((path, summary));
        }
    }
    let now = now();
    replays.sort_by_key(|(_, summary)| (summary.played <= now, summary.played));
    replays.reverse();
    replays
}
