use super::*;

fn key(name: &str) -> Key {
    name.parse().unwrap()
}

fn map(preset: Preset, bindings: &str) -> KeyMap {
    KeyMap::new(preset, &toml::from_str(bindings).unwrap())
}

fn actions(map: &KeyMap, scope: Scope, typed: &str) -> Vec<KeyAction> {
    typed.chars().filter_map(|typed| map.action(scope, Code::Char(typed).into())).collect()
}

#[test]
fn every_set_of_keys_points_the_same_ways() {
    let ways = [Arrow::Up, Arrow::Left, Arrow::Down, Arrow::Right].map(KeyAction::Move);
    for typed in ["zqsd", "ZQSD", "wasd", "8426", "_'é-"] {
        assert_eq!(actions(&map(Preset::Both, ""), Scope::Level, typed), ways, "{typed}");
    }
    assert_eq!(actions(&map(Preset::Wasd, ""), Scope::Maze, "zqwasd"), ways);
    assert_eq!(actions(&map(Preset::Hjkl, ""), Scope::Menu, "wasdkhjl"), ways);
}

#[test]
fn no_preset_takes_a_usual_key_away() {
    for preset in [Preset::Both, Preset::Zqsd, Preset::Wasd, Preset::Hjkl] {
        let map = map(preset, "");
        for action in KeyAction::all() {
            for name in action.usual_keys().split(' ') {
                assert_eq!(map.action(action.scopes()[0], key(name)), Some(action), "{name}");
            }
        }
    }
}

#[test]
fn a_binding_replaces_the_usual_keys_and_wins_over_the_preset() {
    let map = map(Preset::Both, "hint = ['w', 'F1']");
    let in_level = |name| map.action(Scope::Level, key(name));
    assert_eq!([in_level("W"), in_level("f1"), in_level("Tab")], [Some(KeyAction::Hint), Some(KeyAction::Hint), None]);
    assert_eq!(map.keys(KeyAction::Move(Arrow::Up)).collect::<Vec<_>>(), ["Up", "z", "8"].map(key));
}

#[test]
fn a_key_is_read_as_people_write_it_and_written_one_way() {
    let spellings = [("ctrl - page up", "Ctrl+PageUp"), ("SHIFT+ctrl+up", "Ctrl+Shift+Up"), (" ", "Space")];
    for (typed, written) in spellings.into_iter().chain([("Ctrl++", "Ctrl++"), ("É", "é"), ("-", "-"), ("f", "f")]) {
        assert_eq!(key(typed).to_string(), written);
    }
    assert_eq!("Entr".parse::<Key>().unwrap_err(), "`Entr` is not a key; did you mean `Enter`?");
    assert!(["Ctrl+C", "Shift+a", "F99", ""].iter().all(|name| name.parse::<Key>().is_err()));
}

#[test]
fn a_bonus_whose_letter_moves_the_cursor_gets_another() {
    let bonuses = [('H', "rocket_h"), ('J', "joker"), ('R', "rake"), ('B', "bomb")];
    assert_eq!(map(Preset::Both, "").bonus_letters(&bonuses), ['H', 'J', 'R', 'B'].map(Some));
    assert_eq!(map(Preset::Hjkl, "").bonus_letters(&bonuses), ['O', 'E', 'R', 'B'].map(Some));
    assert_eq!(map(Preset::Both, "").bonus_letters(&[('Q', "quake")]), [Some('U')]);
    assert_eq!(map(Preset::Hjkl, "").bonus_letters(&[('Q', "quake")]), [Some('Q')]);
}
