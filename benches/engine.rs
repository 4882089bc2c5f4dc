//! The engine's speed and memory, measured on the real binary through `sim`.
//!
//! Each number is the best of a few rounds, since other work on the machine can only slow a round down.

#[allow(dead_code, unused_imports, reason = "the benchmark needs only part of what the tests share")]
#[path = "../tests/it/support/mod.rs"]
mod support;

use std::process::{ExitCode, Stdio};
use std::time::Duration;

use support::Sandbox;

const ROUNDS: usize = 5;

/// The random bot on an open board with five kinds, for 50 moves a game.
struct Bench {
    home: Sandbox,
    met: bool,
}

fn main() -> ExitCode {
    let mut bench = Bench { home: Sandbox::new(), met: true };
    bench.home.write("mods/plain.lua", include_str!("yardstick/mod/plain.lua"));
    bench.rulesets();
    bench.late_seasons_round();
    bench.board_sizes();
    bench.shape_counts();
    bench.threads();
    bench.memory();
    if bench.met { ExitCode::SUCCESS } else { ExitCode::FAILURE }
}

impl Bench {
    fn rulesets(&self) {
        println!("ruleset    board  moves/s  items/move");
        let boards = [
            ("farm", 9, 9, 2000),
            ("farm", 20, 40, 60),
            ("ece", 25, 45, 300),
            ("extended", 25, 45, 20),
            ("garden", 9, 9, 1000),
        ];
        for (ruleset, rows, cols, games) in boards {
            let (speed, items) = self.measure(ruleset, (rows, cols), games, 1);
            println!("{ruleset:9} {:>6} {speed:8.0} {items:11.1}", format!("{rows}x{cols}"));
        }
    }

    fn late_seasons_round(&self) {
        let figures = ["zigzag", "sunbeam", "daisy", "swallow", "hoe", "seed_pod"];
        let others = ["trowel", "jam_pot", "watering_can", "seed_drill", "scarecrow"];
        let relics: Vec<_> = figures.iter().chain(&others).map(|id| format!("seasons:{id}")).collect();
        let (speed, items) = self.measure_with(&format!("relics = {relics:?}"), "seasons:run", (8, 8), 100, 1);
        println!("a late round of Seasons: {speed:.0} moves/s, {items:.1} items/move");
    }

    fn board_sizes(&mut self) {
        let per_cell =
            |side: u32, games| 1e9 / self.measure("plain", (side, side), games, 1).0 / f64::from(side * side);
        let small = per_cell(20, 1500);
        let large = per_cell(64, 200);
        self.judge(format!("ns a move for each cell: {small:.1} on 20x20, {large:.1} on 64x64"), large <= small);
    }

    fn shape_counts(&mut self) {
        let [few, many] = [10, 100].map(|count| {
            self.home.write("mods/shapes.lua", shapes(count));
            1e6 / self.measure("shapes", (25, 45), 40, 1).0
        });
        self.judge(
            format!("µs a move on 25x45: {few:.0} with 10 shape figures, {many:.0} with 100"),
            many <= 10.0 * few,
        );
        self.home.write("mods/shapes.lua", "");
    }

    fn threads(&mut self) {
        let [one, two] = [1, 2].map(|threads| self.measure("garden", (9, 9), 4000, threads).0);
        self.judge(format!("two threads: {:.2}x one", two / one), two >= 1.7 * one);
    }

    /// Where the system has `/proc` to ask. The shorter run is long enough for Lua's collector to reach its rhythm.
    fn memory(&mut self) {
        let peak = |games: &str| {
            let mut command = self.home.command(&["sim", "bench.toml", "--bot", "random", "--games", games]);
            let mut child = command.stdout(Stdio::null()).spawn().unwrap();
            let mut kilobytes = None::<f64>;
            while child.try_wait().unwrap().is_none() {
                let status = std::fs::read_to_string(format!("/proc/{}/status", child.id())).unwrap_or_default();
                let line = status.lines().find_map(|line| line.strip_prefix("VmHWM:")?.strip_suffix("kB"));
                if let Some(peak) = line.and_then(|number| number.trim().parse().ok()) {
                    kilobytes = Some(peak);
                }
                std::thread::sleep(Duration::from_millis(5));
            }
            kilobytes
        };
        if let (Some(few), Some(many)) = (peak("16000"), peak("160000")) {
            let report = format!("peak MB: {:.1} for 16,000 games, {:.1} for 160,000", few / 1e3, many / 1e3);
            self.judge(report, many < few * 1.1);
        }
    }

    /// Moves a second, and items a move.
    fn measure(&self, ruleset: &str, size: (u32, u32), games: u32, threads: u32) -> (f64, f64) {
        self.measure_with("", ruleset, size, games, threads)
    }

    fn measure_with(
        &self,
        keys: &str,
        ruleset: &str,
        (rows, cols): (u32, u32),
        games: u32,
        threads: u32,
    ) -> (f64, f64) {
        let level = format!("rules = '{ruleset}'\nrows = {rows}\ncols = {cols}\nmoves = 50\ncontract.S = 1000000\n");
        self.home.write("bench.toml", level + keys);
        let round = |_| {
            let line = format!("sim bench.toml --bot random --games {games} --threads {threads} --json");
            let report = self.home.run_line(&line, "").json();
            let stat = |name: &str| report["levels"][0][name].as_f64().unwrap();
            (stat("moves") / stat("seconds"), stat("cleared") / stat("moves"))
        };
        (0..ROUNDS).map(round).max_by(|a, b| a.0.total_cmp(&b.0)).unwrap()
    }

    fn judge(&mut self, report: String, is_met: bool) {
        println!("{report}{}", if is_met { "" } else { "  MISSED" });
        self.met &= is_met;
    }
}

/// A ruleset of `line3` and that many shapes of seven cells in a 4×4 box. None holds a line of three, so each has to
/// be searched for on the whole board.
fn shapes(count: usize) -> String {
    let has_line = |bits: u32| bits & bits >> 1 & bits >> 2 & 0x3333 != 0 || bits & bits >> 4 & bits >> 8 != 0;
    let pictures = (0..1 << 16).filter(|&bits: &u32| bits.count_ones() == 7 && !has_line(bits)).step_by(23);
    let figure = |bits: u32| {
        let row =
            |row: u32| (0..4).map(|col| if bits >> (row * 4 + col) & 1 == 1 { 'x' } else { '.' }).collect::<String>();
        let picture = [0, 1, 2, 3].map(row).join("\n");
        format!("potager.figure {{ id = 's{bits}', rules = 'shapes', shape = [[{picture}]] }}\n")
    };
    let figures: Vec<String> = pictures.take(count).map(figure).collect();
    assert_eq!(figures.len(), count);
    "potager.ruleset { id = 'shapes', with = 'line3' }\n".to_owned() + &figures.concat()
}
