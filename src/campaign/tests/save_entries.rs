use std::collections::BTreeMap;
use std::rc::Rc;

use super::{WIN, finish_as};
use crate::campaign::*;
use crate::content::Content;

const LEVEL: &str = "rules = 'farm'\nrows = 6\ncols = 6\nmoves = 9\ncontract.F = 20";

#[derive(Default)]
struct Entries(BTreeMap<String, CampaignProgress>);

impl Entries {
    /// Starts the game with these mods, and wins so many levels. Returns the number of the level that it started at.
    fn win(&mut self, count: usize, campaign: &str, mods: &[(&str, &str)]) -> usize {
        let content = Rc::new(Content::with_mods(mods));
        let list = LevelList::of(content.campaign(campaign).unwrap(), &content);
        let progress = list.progress_in(&self.0).unwrap_or_default();
        let mut playthrough = Playthrough::resume(list, progress, None);
        let first = playthrough.run().index + 1;
        for _ in 0..count {
            finish_as(WIN, &mut playthrough, &content);
        }
        self.0.insert(playthrough.list.key_in(&self.0), playthrough.progress);
        first
    }
}

#[test]
fn a_mod_that_replaces_a_built_in_campaign_leaves_its_progress_alone() {
    let replacement = [("mine/levels/garden/41-mine.toml", LEVEL), ("mine/levels/garden/42-mine.toml", LEVEL)];
    let mut entries = Entries::default();
    entries.win(29, "garden", &[]);
    let before = entries.0["garden"].clone();
    assert_eq!(entries.win(1, "garden", &replacement), 1);
    assert_eq!(entries.0["garden"], before);
    assert_eq!(entries.win(0, "garden", &[]), 30);
    assert_eq!(entries.win(0, "garden", &replacement), 2);
}

#[test]
fn whoever_seems_to_add_a_level_to_a_built_in_campaign_is_told_what_that_does() {
    let content = Content::with_mods(&[("mine/levels/garden/41-mine.toml", LEVEL)]);
    assert!(content.problems[0].cause.starts_with("this replaces the built-in campaign `garden`, with all its levels"));
    let meant = Content::with_mods(&[("mine/levels/garden/1.toml", ""), ("mine/levels/garden/campaign.toml", LEVEL)]);
    assert_eq!((meant.problems.len(), meant.replacements.len()), (0, 1));
}

#[test]
fn a_copy_of_a_built_in_campaign_starts_from_its_progress() {
    let copy = [("mine/levels/garden/01-seedlings.toml", LEVEL), ("mine/levels/garden/41-mine.toml", LEVEL)];
    let mut entries = Entries::default();
    entries.win(3, "garden", &[]);
    assert_eq!(entries.win(0, "garden", &copy), 2);
    assert_eq!(entries.0["garden/mod:mine"].won.len(), 1);
}

#[test]
fn namesakes_from_two_mods_are_kept_apart_and_a_renamed_mod_is_known_by_its_files() {
    let other = LEVEL.replace("20", "30");
    let first = [("a/levels/plot/1.toml", LEVEL), ("a/levels/plot/2.toml", LEVEL), ("a/levels/plot/3.toml", LEVEL)];
    let second = [("b/levels/plot/1.toml", &*other), ("b/levels/plot/2.toml", &other)];
    let renamed = [("c/levels/plot/1.toml", LEVEL), ("c/levels/plot/2.toml", LEVEL), ("c/levels/plot/3.toml", &other)];
    let mut entries = Entries::default();
    entries.win(2, "plot", &first);
    assert_eq!(entries.win(1, "plot", &second), 1);
    assert_eq!([&first[..], &second, &renamed].map(|mods| entries.win(0, "plot", mods)), [3, 2, 3]);
}
