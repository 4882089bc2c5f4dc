use std::fs;
use std::path::{Path, PathBuf};
use std::rc::Rc;

use tempfile::TempDir;

use crate::campaign::LevelList;
use crate::campaign::tests::{WIN, finish_as};
use crate::content::Content;
use crate::progress::*;

fn name(typed: &str) -> Name {
    Name::new(typed).unwrap()
}

fn file_of(folder: &Path, player: &str) -> PathBuf {
    folder.join(name(player).stem() + ".json")
}

fn open(folder: &Path, player: &str) -> SaveFile {
    let (save_file, damage) = SaveFile::open(folder, name(player)).unwrap();
    assert!(damage.is_none(), "{damage:?}");
    save_file
}

fn score(save_file: &mut SaveFile, points: u64) -> Result<(), String> {
    save_file.save.campaigns.entry("farm".into()).or_default().best_run = points;
    save_file.write().map_err(|problem| problem.cause)
}

fn saved_twice() -> TempDir {
    let folder = TempDir::new().unwrap();
    let mut save_file = open(folder.path(), "Zoé");
    score(&mut save_file, 1).and(score(&mut save_file, 2)).unwrap();
    folder
}

#[test]
fn progress_in_a_campaign_that_is_absent_is_kept() {
    let folder = saved_twice();
    let content = Rc::new(Content::built_in());
    let mut save_file = open(folder.path(), "Zoé");
    let mut other =
        save_file.save.playthrough(LevelList::of(content.campaign("garden").unwrap(), &content), None, &content);
    finish_as(WIN, &mut other, &content);
    save_file.save.update(&other);
    save_file.write().unwrap();
    let campaigns = &all_saves(folder.path())[0].campaigns;
    assert_eq!([campaigns["farm"].best_run, campaigns["garden"].best_run], [2, WIN.score]);
}

#[test]
fn any_name_gets_a_file_of_its_own_inside_the_folder() {
    let folder = TempDir::new().unwrap();
    let longest = "🍓".repeat(Name::LONGEST);
    let names =
        ["Zoé", "Zoe", "a/b", "ab", "a\\b", "..", "../up", "/", "CON", "nul.json", "\x1b[2J", "a\0b", "李", &longest];
    for (typed, points) in names.iter().zip(1..) {
        score(&mut open(folder.path(), typed), points).unwrap();
    }
    for (typed, points) in names.iter().zip(1..) {
        let save_file = open(folder.path(), typed);
        assert_eq!(save_file.save.campaigns["farm"].best_run, points, "{typed:?}");
        assert!(!save_file.save.name.to_string().contains(char::is_control));
    }
    assert_eq!(all_saves(folder.path()).len(), names.len());
}

#[test]
fn letter_case_and_unicode_form_make_no_second_player() {
    for (one, other) in [("Zoé", " ZOE\u{301} "), ("Straße", "STRASSE"), ("ΟΔΟΣ", "οδοσ"), ("a b", "A\u{a0}B")]
    {
        assert_eq!(name(one), name(other));
    }
}

#[test]
fn a_name_is_neither_blank_nor_endless() {
    assert!(Name::new(" \t").is_err());
    assert!(Name::new(&"x".repeat(Name::LONGEST + 1)).is_err());
}

#[test]
fn a_save_cut_at_any_byte_is_set_aside_and_the_backup_offered() {
    let folder = saved_twice();
    let file = file_of(folder.path(), "Zoé");
    let whole = fs::read(&file).unwrap();
    let mut kept = Vec::new();
    for length in 0..whole.len() - 1 {
        fs::write(&file, &whole[..length]).unwrap();
        let damage = SaveFile::open(folder.path(), name("zoé")).unwrap().1.unwrap();
        assert_eq!(damage.backup.unwrap().campaigns["farm"].best_run, 1);
        kept.push(damage.set_aside.unwrap());
    }
    for (length, path) in kept.iter().enumerate() {
        assert_eq!(fs::read(path).unwrap(), whole[..length]);
    }
}

#[test]
fn a_player_whose_save_is_gone_is_still_listed_and_offered_the_backup() {
    let folder = saved_twice();
    fs::remove_file(file_of(folder.path(), "Zoé")).unwrap();
    assert_eq!(all_saves(folder.path())[0].name.to_string(), "Zoé");
    assert!(SaveFile::open(folder.path(), name("Zoé")).unwrap().1.unwrap().backup.is_some());
}

#[test]
fn writing_the_same_save_again_keeps_the_older_backup() {
    let folder = saved_twice();
    score(&mut open(folder.path(), "Zoé"), 2).unwrap();
    assert!(
        fs::read_to_string(file_of(folder.path(), "Zoé").with_extension("bak")).unwrap().contains("\"best_run\":1")
    );
}

#[test]
fn a_newer_save_is_refused_and_left_alone() {
    let folder = saved_twice();
    let file = file_of(folder.path(), "Zoé");
    let text = r#"{ "version": 99, "shape": "unknown" }"#;
    fs::write(&file, text).unwrap();
    assert!(matches!(SaveFile::open(folder.path(), name("Zoé")), Err(OpenError::Newer)));
    assert_eq!(fs::read_to_string(&file).unwrap(), text);

    fs::rename(&file, file.with_extension("bak")).unwrap();
    assert!(matches!(SaveFile::open(folder.path(), name("Zoé")), Err(OpenError::Newer)));
}

#[test]
fn a_save_over_the_limit_is_refused() {
    let folder = saved_twice();
    fs::File::create(file_of(folder.path(), "Zoé")).unwrap().set_len(1 << 30).unwrap();
    let Err(OpenError::Unreadable(problem)) = SaveFile::open(folder.path(), name("Zoé")) else { panic!("it opened") };
    assert_eq!(problem.cause, "the file is over the limit of 8 MiB");
}

#[test]
fn a_write_in_the_background_never_replaces_a_later_one() {
    let folder = saved_twice();
    for points in (10..100).step_by(3) {
        let mut save_file = open(folder.path(), "Zoé");
        for points in points..points + 3 {
            save_file.save.campaigns.get_mut("farm").unwrap().best_run = points;
            if points % 2 == 0 { save_file.write_in_background() } else { save_file.write().unwrap() }
        }
        drop(save_file);
        assert_eq!(all_saves(folder.path())[0].campaigns["farm"].best_run, points + 2);
    }
}

#[test]
fn a_player_is_open_in_one_place_at_a_time() {
    let folder = saved_twice();
    let first = open(folder.path(), "Zoé");
    assert!(matches!(SaveFile::open(folder.path(), name("ZOÉ")), Err(OpenError::InUse)));
    drop(first);
    open(folder.path(), "ZOÉ");
}

#[test]
fn saving_starts_to_work_once_the_folder_can_be_made() {
    let home = TempDir::new().unwrap();
    let folder = home.path().join("saves");
    fs::write(&folder, "a file in the folder's way").unwrap();
    let mut first = open(&folder, "Zoé");
    let mut second = open(&folder, "Zoé");
    assert!(score(&mut first, 1).unwrap_err().starts_with("cannot be written"));
    fs::remove_file(&folder).unwrap();
    score(&mut first, 1).unwrap();
    drop(first);
    assert_eq!(score(&mut second, 2).unwrap_err(), "it has been opened or changed by something else");
}
