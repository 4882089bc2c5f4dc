//! Hands sounds to the system's player, on a thread of their own, so that no player can hold up a frame.

mod synth;

use std::path::{Path, PathBuf};
use std::process::{Child, Command, Stdio};
use std::sync::mpsc::{self, Receiver, RecvTimeoutError, Sender};
use std::thread::{self, JoinHandle};
use std::time::{Duration, Instant};

pub(super) use synth::Sound;

const PLAYERS: [&str; 5] = ["afplay", "pw-play", "paplay", "aplay", "powershell.exe"];
/// Longer than any sound: a player that is still there by then has hung.
const PATIENCE: Duration = Duration::from_secs(6);
const MOST_AT_ONCE: usize = 4;

/// It lasts as long as the program, so that a sound outlives its screen, and ends every player when it goes.
#[derive(Default)]
pub(crate) struct Speaker {
    thread: Option<(Sender<Sound>, JoinHandle<()>)>,
}

impl Speaker {
    pub(super) fn play(&mut self, sound: Sound) -> bool {
        if self.thread.is_none() {
            let players = if cfg!(test) { Vec::new() } else { installed_players() };
            if players.is_empty() {
                return false;
            }
            let (sender, sounds) = mpsc::channel();
            self.thread =
                thread::Builder::new().spawn(move || serve(&players, &sounds)).ok().map(|thread| (sender, thread));
        }
        self.thread.as_ref().is_some_and(|(sender, _)| sender.send(sound).is_ok())
    }
}

impl Drop for Speaker {
    fn drop(&mut self) {
        if let Some((sender, thread)) = self.thread.take() {
            drop(sender);
            let _ = thread.join();
        }
    }
}

fn installed_players() -> Vec<PathBuf> {
    let path = std::env::var_os("PATH").unwrap_or_default();
    let folders: Vec<PathBuf> = std::env::split_paths(&path).filter(|folder| folder.is_absolute()).collect();
    let find = |name| folders.iter().map(|folder| folder.join(name)).find(|program| program.is_file());
    PLAYERS.into_iter().filter_map(find).collect()
}

/// Plays until the speaker goes, or every player has failed: one may be installed and have no sound server.
fn serve(players: &[PathBuf], sounds: &Receiver<Sound>) {
    let Ok(folder) = tempfile::Builder::new().prefix("potager-").tempdir() else { return };
    let (mut playing, mut waiting) = (Vec::<PlayerProcess>::new(), Vec::<PathBuf>::new());
    let mut chosen = 0;
    while let Some(player) = players.get(chosen) {
        if let Some(file) = waiting.last() {
            match PlayerProcess::start(player, file, chosen) {
                Ok(playback) => playing.extend(waiting.pop().map(|_| playback)),
                Err(_) => chosen += 1,
            }
            continue;
        }
        match sounds.recv_timeout(if playing.is_empty() { Duration::MAX } else { Duration::from_millis(50) }) {
            Ok(sound) => {
                let file = folder.path().join(sound.name()).with_extension("wav");
                if !file.exists() && sound.write_wav(&file).is_err() {
                    return;
                }
                playing.drain(..(playing.len() + 1).saturating_sub(MOST_AT_ONCE));
                waiting.push(file);
            }
            Err(RecvTimeoutError::Timeout) => {}
            Err(RecvTimeoutError::Disconnected) => return,
        }
        playing.retain_mut(|playback| match playback.child.try_wait() {
            Ok(None) => playback.started.elapsed() < PATIENCE,
            Ok(Some(status)) if status.success() => false,
            _ => {
                chosen = chosen.max(playback.player + 1);
                waiting.push(playback.file.clone());
                false
            }
        });
    }
}

/// A player at work. Dropping this ends it.
struct PlayerProcess {
    child: Child,
    file: PathBuf,
    /// Its place in the list of players.
    player: usize,
    started: Instant,
}

impl PlayerProcess {
    fn start(program: &Path, file: &Path, player: usize) -> std::io::Result<Self> {
        let mut command = Command::new(program);
        if program.ends_with("powershell.exe") {
            // The path goes by the environment, where no character in it can be taken for code.
            command.args(["-NoProfile", "-Command", "(New-Object Media.SoundPlayer $env:POTAGER_WAV).PlaySync()"]);
            command.env("POTAGER_WAV", file);
        } else {
            command.arg(file);
        }
        #[cfg(unix)]
        std::os::unix::process::CommandExt::process_group(&mut command, 0);
        let child = command.stdin(Stdio::null()).stdout(Stdio::null()).stderr(Stdio::null()).spawn()?;
        Ok(Self { child, file: file.into(), player, started: Instant::now() })
    }
}

impl Drop for PlayerProcess {
    fn drop(&mut self) {
        if let Ok(None) = self.child.try_wait() {
            // A player may be a script with children of its own, and `Child::kill` reaches only the one process.
            #[cfg(unix)]
            let _ = Command::new("/bin/sh").arg("-c").arg(format!("kill -s KILL -- -{}", self.child.id())).output();
            let _ = self.child.kill();
            let _ = self.child.wait();
        }
    }
}
