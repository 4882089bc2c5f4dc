//! The scenery on the map, behind a board and in a replay.

use super::*;
use crate::base::Text;
use crate::content::Locality;
use crate::progress::Summary;
use crate::ui::menus::replays::landscape_of;
use crate::ui::pixels::{Placement, Protocol};

/// Garden's map in real pictures, with the ninth level to be played.
fn garden_map() -> TestApp {
    let mut app = TestApp::new(Lang::En, |cx| {
        cx.options.theme = Some("fruit".into());
        cx.save_settings();
        cx.view.surface.protocol = Some(Protocol::Kitty);
        win("Zoé", "garden", &[5; 8], cx);
        MainMenu::new(cx)
    });
    app.resize(120, 30).press("43").shows("Chapter 2: Frost and weeds");
    app
}

fn placements(app: &mut TestApp) -> Vec<Placement> {
    app.app.draw();
    app.app.cx.view.surface.placements().clone()
}

#[test]
fn the_map_is_never_stretched_and_a_step_changes_only_two_stones() {
    let mut app = garden_map();
    let before = placements(&mut app);
    for Placement { stamp, place, .. } in before.iter().filter(|placement| placement.stamp.pixels.len() > 1) {
        assert_eq!((stamp.width, stamp.height), (place.width, place.height));
    }
    let after = placements(app.press("<Right>"));
    assert_eq!(after.iter().filter(|placement| !before.contains(placement)).count(), 2);
}

#[test]
fn a_narrow_map_shows_the_bonuses_that_are_held_whole() {
    let mut app = garden_map();
    app.shows("Trowel ×2").shows("more stars");
    assert!(!app.resize(60, 20).shows(" Trowel ×2").text().contains("more stars"));
}

#[test]
fn a_board_stands_in_the_scenery_of_its_chapter() {
    let scenery_after = |keys: &str| {
        let all = placements(garden_map().press(keys));
        all.iter().max_by_key(|placement| placement.stamp.pixels.len()).unwrap().stamp.digest()
    };
    let first_shoots = scenery_after("<Up><Enter>");
    assert_eq!(scenery_after("<Up><Right><Enter>"), first_shoots);
    assert_ne!(scenery_after("<Enter>"), first_shoots);
}

#[test]
fn a_replay_finds_its_scenery_by_its_names() {
    let app = TestApp::new(Lang::En, |cx| MainMenu::new(cx));
    let cx = &app.app.cx;
    let garden = cx.campaigns().into_iter().find(|list| list.id == "garden").unwrap();
    let place = |campaign: Text| {
        let level = garden.entry(28).name;
        landscape_of(&Summary { played: Timestamp(0), player: None, campaign, level, won: true, score: 0 }, cx).place
    };
    let found = [garden.name.clone(), Text::default(), Text::plain("Gone")].map(place);
    assert_eq!(found, [Locality::Underground, Locality::Underground, Locality::Meadow]);
}
