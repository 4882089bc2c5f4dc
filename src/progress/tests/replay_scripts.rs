//! A replay is played with the scripts that its game was played with, whatever has become of them.

use std::fs;
use std::path::Path;
use std::rc::Rc;

use tempfile::TempDir;

use super::stored;
use crate::base::Source;
use crate::campaign::tests::next_session;
use crate::campaign::{LevelList, PausedLevel, PlayedLevel, Playthrough};
use crate::content::{Content, ContentPaths};
use crate::match3::EngineVersion;
use crate::progress::*;
use crate::script::{Rulebook, ScriptArchive, ScriptSet};
use crate::session::Session;

/// Each of [`TURNS`] makes one line of three.
const LEVEL: &str = "rules = 'ece'\nmoves = 9\nrefill = false\ncontract.F = 99
    board = '''\nSFSS\nPOPP\nMFMM\nOPOO\n'''";
const TURNS: [&str; 3] = ["1,1:1,2", "2,1:2,2", "3,1:3,2"];

fn with_script(script: &str) -> Rc<Content> {
    Rc::new(Content::with_mods(&[("levels/plot/1.toml", LEVEL), ("tweak.lua", script)]))
}

fn line_worth(points: u32) -> Rc<Content> {
    with_script(&format!("potager.scoring('ece', {{ line3 = {points} }})"))
}

fn plot(content: &Content) -> LevelList {
    LevelList::of(content.campaign("plot").unwrap(), content)
}

fn play(session: &mut Session, turn: usize) {
    session.play(&TURNS[turn].parse().unwrap()).unwrap();
}

fn replay_text(playthrough: &mut Playthrough, session: &Session, content: &Rc<Content>) -> String {
    let finish = playthrough.finish(PlayedLevel::match3(session), content);
    serde_json::to_string(&Replay::new(&finish, Default::default(), None, content)).unwrap()
}

fn one_turn_under(content: &Rc<Content>) -> String {
    let mut playthrough = Playthrough::practice(plot(content), 0, None);
    let mut session = next_session(&mut playthrough, content);
    play(&mut session, 0);
    replay_text(&mut playthrough, &session, content)
}

/// On a machine with no mod.
fn verified_by_a_friend(text: &str) -> String {
    let content = Rc::new(Content::built_in());
    let mut replay = Replay::parse(&Source::new("a", text)).unwrap();
    assert!(replay.find_scripts(&content).is_none());
    replay.verify(&content).unwrap_or_else(|problem| problem.to_string())
}

fn carried_scripts(text: &str) -> ScriptArchive {
    match Replay::parse(&Source::new("a", text)).unwrap().recording {
        crate::campaign::AnyRecording::Match3(recording) => recording.archive,
        crate::campaign::AnyRecording::Maze(_) => panic!("it is a maze"),
    }
}

#[test]
fn a_package_plays_without_its_folder_its_helpers_its_settings_or_its_sounds() {
    let home = TempDir::new().unwrap();
    let package = home.path().join("private/orchard");
    let init = "potager.sound { id = 'thud', file = 'thud.wav' }
        potager.scoring('ece', { line3 = require('lib.prices').line * potager.setting('times') })";
    for (name, text) in [
        ("mod.toml", "id = 'orchard'\nversion = '1.0.0'\nsettings.times.default = 7"),
        ("init.lua", init),
        ("lib/prices.lua", "return { line = 6 }"),
        ("levels/plot/1.toml", LEVEL),
    ] {
        fs::create_dir_all(package.join(name).parent().unwrap()).unwrap();
        fs::write(package.join(name), text).unwrap();
    }
    let spec =
        hound::WavSpec { channels: 1, sample_rate: 8000, bits_per_sample: 8, sample_format: hound::SampleFormat::Int };
    let mut wav = hound::WavWriter::create(package.join("thud.wav"), spec).unwrap();
    wav.write_sample(9_i8).unwrap();
    wav.finalize().unwrap();
    let content = Rc::new(Content::load(&ContentPaths { mods: vec![package], ..ContentPaths::default() }));
    assert_eq!(content.problems, []);

    let text = one_turn_under(&content);
    assert_eq!(verified_by_a_friend(&text), "unfinished, score 42, moves 1, contract [0]");
    let carried = format!("{:?}", carried_scripts(&text));
    assert!(carried.contains("lib/prices.lua") && !carried.contains("private"));
    assert!(!carried.contains(env!("CARGO_MANIFEST_DIR")));
}

#[test]
fn a_script_that_did_not_load_in_play_is_left_out_of_the_replay_too() {
    let content = with_script("potager.sound { id = 'a', file = 'gone.wav' } potager.scoring('ece', { line3 = 50 })");
    assert_eq!(verified_by_a_friend(&one_turn_under(&content)), "unfinished, score 3, moves 1, contract [0]");
}

#[test]
fn a_level_played_across_edits_verifies() {
    let failing = with_script("potager.change('line3', { points = function() error('no') end })");
    let mut playthrough = Playthrough::practice(plot(&failing), 0, None);
    let mut session = next_session(&mut playthrough, &failing);
    assert!(session.play(&TURNS[0].parse().unwrap()).is_err());
    play(&mut session, 0);
    session.reload(&line_worth(10)).unwrap();
    play(&mut session, 1);
    session.reload(&line_worth(5000)).unwrap();
    session.reload(&line_worth(200)).unwrap();
    play(&mut session, 2);
    let text = replay_text(&mut playthrough, &session, &failing);
    assert!(verified_by_a_friend(&text).contains("score 213, moves 3"));
}

/// Starts the game, plays one turn, and quits.
fn sitting(saves: &Path, content: &Rc<Content>, turn: usize) -> (Playthrough, Session) {
    let (mut file, _) = SaveFile::open(saves, Name::new("Zoé").unwrap()).unwrap();
    let mut playthrough = file.save.playthrough(plot(content), None, content);
    let mut session = next_session(&mut playthrough, content);
    play(&mut session, turn);
    playthrough.pause(PausedLevel::match3(&session));
    file.save.update(&playthrough);
    file.write().unwrap();
    (playthrough, session)
}

#[test]
fn a_save_stays_small_and_its_scripts_are_written_only_when_they_change() {
    let saves = TempDir::new().unwrap();
    let file = |extension| saves.path().join(Name::new("Zoé").unwrap().stem()).with_extension(extension);
    sitting(saves.path(), &line_worth(10), 0);
    assert!(fs::metadata(file("json")).unwrap().len() < 2000);

    // A mark after the end of the gzip stream shows whether the file is replaced.
    let marked = [fs::read(file("scripts")).unwrap(), b"mark".into()].concat();
    fs::write(file("scripts"), &marked).unwrap();
    sitting(saves.path(), &line_worth(10), 1);
    assert!(fs::read(file("scripts")).unwrap() == marked);

    let edited = line_worth(500);
    let (mut playthrough, session) = sitting(saves.path(), &edited, 2);
    assert!(fs::read(file("scripts")).unwrap() != marked);
    assert!(verified_by_a_friend(&replay_text(&mut playthrough, &session, &edited)).contains("score 520, moves 3"));
}

#[test]
fn a_save_whose_scripts_are_lost_still_goes_on_and_its_replay_says_so() {
    let saves = TempDir::new().unwrap();
    sitting(saves.path(), &line_worth(10), 0);
    fs::write(saves.path().join(Name::new("Zoé").unwrap().stem() + ".scripts"), "cut").unwrap();
    let edited = line_worth(500);
    let (mut playthrough, session) = sitting(saves.path(), &edited, 1);
    assert_eq!(session.game().status().score, 510);
    let mut replay = Replay::parse(&Source::new("a", &replay_text(&mut playthrough, &session, &edited))).unwrap();
    assert!(matches!(replay.find_scripts(&edited), Some(ReplayDoubt::OtherScripts)));
}

/// A replay whose scripts have been unpacked, changed and packed again.
fn repacked(text: &str, change: impl Fn(&mut serde_json::Value)) -> String {
    use std::io::Read;

    use base64::prelude::{BASE64_STANDARD, Engine};
    let mut replay: serde_json::Value = text.parse().unwrap();
    let packed = BASE64_STANDARD.decode(replay["scripts"].as_str().unwrap()).unwrap();
    let mut archive = serde_json::from_reader(flate2::read::GzDecoder::new(&*packed)).unwrap();
    change(&mut archive);
    let mut packed = Vec::new();
    flate2::read::GzEncoder::new(archive.to_string().as_bytes(), flate2::Compression::fast())
        .read_to_end(&mut packed)
        .unwrap();
    replay["scripts"] = BASE64_STANDARD.encode(packed).into();
    replay.to_string()
}

#[test]
fn carried_scripts_run_under_the_guard_even_if_they_claim_to_be_built_in() {
    let text = one_turn_under(&line_worth(10));
    for (script, cause) in [("while true do end", "does a loop never end"), ("io.open('a')", "io")] {
        let changed = repacked(&text, |archive| archive["texts"][0] = script.into());
        let said = verified_by_a_friend(&changed);
        assert!(said.contains("cannot be loaded: scripts/") && said.contains(cause), "{said}");
    }
}

#[test]
fn scripts_that_name_no_version_of_the_engine_are_played_as_version_1_played_them() {
    let today = with_script(
        "local class = {}
        local a, b = setmetatable({}, class), setmetatable({}, class)
        function class.__eq() return true end
        string.len = function() return 0 end
        potager.after_turn { id = 'a', effect = function(board) board:clear(board:cell(4, 1)) end }
        potager.after_turn { id = 'b', effect = function(board)
          if board:kind_at(4, 1) == 'O' then board:add_score(100) end
          if a ~= b then board:add_score(200) end
          board:add_score(400 * ('a'):len())
        end }",
    );
    assert_eq!(verified_by_a_friend(&one_turn_under(&today)), "unfinished, score 4, moves 1, contract [0]");

    let content = with_engine(&today, EngineVersion::V1);
    let old = repacked(&one_turn_under(&content), |archive| {
        for set in archive["sets"].as_object_mut().unwrap().values_mut() {
            set.as_object_mut().unwrap().remove("engine").unwrap();
        }
    });
    assert_eq!(verified_by_a_friend(&old), "unfinished, score 704, moves 1, contract [0]");
}

fn with_engine(content: &Content, engine: EngineVersion) -> Rc<Content> {
    let mut older = Content::of_scripts(ScriptSet { engine, ..ScriptSet::clone(&content.scripts) });
    older.campaigns.clone_from(&content.campaigns);
    Rc::new(older)
}

#[test]
fn scripts_that_are_damaged_or_past_the_limit_are_refused() {
    let text = one_turn_under(&line_worth(10));
    let refusal = |text: &str| Replay::parse(&Source::new("a", text)).err().unwrap().to_string();
    assert!(
        refusal(&text.replace("\"scripts\":\"H4sI", "\"scripts\":\"AAAA")).starts_with("a: its scripts are damaged")
    );
    let one_text_for_all = repacked(&text, |archive| {
        archive["texts"][0] = " ".repeat(1 << 20).into();
        for set in archive["sets"].as_object_mut().unwrap().values_mut() {
            for file in set["files"].as_array_mut().unwrap() {
                file["text"] = 0.into();
            }
        }
    });
    assert_eq!(refusal(&one_text_for_all), "a: its scripts are over the limit of 64 MiB");
}

#[test]
fn the_scripts_of_both_releases_are_whole_sound_and_small() {
    let bytes = include_bytes!("../released_scripts.json.gz");
    assert!(bytes.len() < 100_000);
    let released = ScriptArchive::unpack(bytes).unwrap();
    assert_eq!(released.hashes().count(), 2);
    for (hash, scripts) in released.hashes().zip(released.sets()) {
        assert_eq!(released_scripts::hash_in_formats_1_and_2(scripts), hash);
        assert_eq!(Rulebook::load(scripts).problems, []);
    }
}

#[test]
fn a_replay_of_a_release_finds_its_scripts_with_the_mod_that_it_was_played_with() {
    for (points, is_found) in [(30, true), (31, false)] {
        let content = line_worth(points);
        let mut replay = Replay::parse(&stored("replay-with-a-mod-2")).unwrap();
        assert_eq!(replay.find_scripts(&content).is_none(), is_found);
        assert_eq!(replay.verify(&content).is_ok(), is_found);
    }
}
