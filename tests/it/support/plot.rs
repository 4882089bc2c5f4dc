//! The campaign in `tests/fixtures/plot`, and how to play it.

use serde_json::Value;

use super::{ENTER, Pty, Sandbox};

/// Shift+Up and Shift+Left, which reach the first cell from any other.
const TO_CORNER: &str = "\x1b[1;2A\x1b[1;2D";

impl Sandbox {
    /// A home with that campaign as a mod, and animations off.
    pub(crate) fn with_plot() -> Self {
        let home = Self::new();
        home.write("settings.toml", "speed = 'off'");
        for file in ["campaign.toml", "1.toml", "2.toml"] {
            let fixture = format!("{}/tests/fixtures/plot/levels/plot/{file}", env!("CARGO_MANIFEST_DIR"));
            home.write(&format!("mods/plot/levels/plot/{file}"), std::fs::read(fixture).unwrap());
        }
        home
    }

    /// Plays it as Zoé, up to her first turn.
    pub(crate) fn start_plot(&self) -> Pty {
        let mut pty = self.play(&["play", "plot", "--player", "Zoé"]);
        pty.begin();
        pty
    }

    /// The files of a folder that end that way, in order.
    pub(crate) fn files(&self, folder: &str, ending: &str) -> Vec<std::path::PathBuf> {
        let paths = self.path(folder).read_dir().into_iter().flatten().map(|entry| entry.unwrap().path());
        let mut files: Vec<_> = paths.filter(|path| path.to_string_lossy().ends_with(ending)).collect();
        files.sort();
        files
    }

    /// What the only save holds of that campaign. It is null until there is one, so that a test can wait for it.
    pub(crate) fn saved_plot(&self) -> Value {
        match &self.files("saves", ".json")[..] {
            [] => Value::Null,
            [file] => {
                serde_json::from_slice::<Value>(&std::fs::read(file).unwrap()).unwrap()["campaigns"]["plot"].take()
            }
            files => panic!("there are several saves: {files:?}"),
        }
    }
}

impl Pty {
    /// Accepts the contract.
    #[track_caller]
    pub(crate) fn begin(&mut self) -> &mut Self {
        self.wait_for("Start").send(ENTER).wait_until("the board", |pty| !pty.text().contains("Start"))
    }

    /// Waits until a result marks one of its choices. Until then it takes no answer.
    #[track_caller]
    pub(crate) fn wait_for_result(&mut self, title: &str) -> &mut Self {
        self.wait_for(title).wait_for(" > ")
    }

    pub(crate) fn make_the_line(&mut self) -> &mut Self {
        self.send(TO_CORNER).send(" d")
    }

    /// Swaps the first item downward, which makes nothing.
    pub(crate) fn waste_a_move(&mut self) -> &mut Self {
        self.send(TO_CORNER).send(" s")
    }
}
