//! Level files, good and bad, and the built-in campaigns.

use proptest::prelude::*;

use super::*;

const CLEAN: &str = "name = \"Été\"\nrules = \"ece\"\nmoves = 9\nrefill = false\nboard = \"\"\"\nS F ?\nO* # P\n\"\"\"\n[contract]\nF = 10\n";

fn read(text: &str) -> Result<Arc<Level>, String> {
    let content = Content::with_mods(&[("levels/mine/1.toml", text)]);
    content.campaign("mine").map_err(|problem| problem.to_string().replace("levels/mine/1.toml:", ""))?;
    Ok(levels_of(&content, "mine").remove(0))
}

#[test]
fn a_level_reads_alike_however_it_is_typed() {
    let spellings = [
        CLEAN.replace(" = ", "\u{a0}=\u{202f}"),
        CLEAN.replace(' ', "\t").replace('\n', "\n\n"),
        CLEAN.replace("rules", "Rules").replace("moves", "MOVES").replace("contract", "Contract").replace("ece", "ECE"),
        CLEAN.replace("false", "False"),
        CLEAN.replace("S F ?\nO* # P", "s,f,? -- the top\no*;#\u{a0}p").replace("F = ", "f = "),
    ];
    let clean = read(CLEAN).unwrap();
    for text in spellings {
        assert_eq!(read(&text), Ok(clean.clone()), "{text}");
    }
}

#[test]
fn a_level_that_cannot_be_played_is_refused_with_its_line_and_cause() {
    let slips = [
        (
            "F = 10",
            "fraises = 10",
            "10:11: a contract names kinds by their letter, not as `fraises`; did you mean `F`?",
        ),
        ("F = 10", "Z = 10", "10:5: the contract asks for Z, but the level has only SFPOM"),
        ("F = 10", "F = 0", "10:5: a contract asks for a whole number from 1"),
        ("F = 10", "F = 1\nf = 2", "the contract asks for F twice"),
        ("F = 10", "", "9:2: the contract is empty"),
        ("F = 10", "F = 1\nseconds = 9", "11:11: `seconds` is inside `[contract]` here"),
        ("F = 10", "tiles.frots = 1", "10:15: there is no tile `frots`; did you mean `frost`?"),
        ("F = 10", "F = 1\n[bonuses]\nbom = 1", "12:7: there is no bonus `bom`; did you mean `bomb`?"),
        ("moves = 9", "moves = 0", "3:9: `moves` must be from 1"),
        ("moves = 9", "", "1: the level has no moves"),
        ("moves = 9", "moves = 9\nordr = 1", "4:1: unknown key `ordr`; did you mean `order`?"),
        ("moves = 9", "move = 9", "3:1: unknown key `move`; did you mean `moves`?"),
        ("moves = 9", "moves = 9\nrows = 3", "4:8: `rows` is 3, but the board is drawn with 2"),
        ("moves = 9", "moves = 9\nkinds = \"S\"", "4:9: a level has 2 to 16 kinds, not 1"),
        (
            "moves = 9",
            "moves = 9\nwithout = \"lin3\"",
            "4:11: `without` names `lin3`, which nothing registers; did you mean `line3`?",
        ),
        ("moves = 9", "moves = 9\ntiles = \"f f f\"", "4:10: the tiles are 1×3, but the board is 2×3"),
        ("moves = 9", "moves = 9\nopening = \"randon\"", "4:11: `opening` cannot be `randon`; did you mean `random`?"),
        ("moves = 9", "moves = 9\ncalm_after = -1", "4:14: this cannot be negative"),
        ("moves = 9", "moves = 9\ncalm_holds = \"bomb\"", "4:14: `bomb` is no figure"),
        ("moves = 9", "moves = 9\nteaches = \"lin3\"", "4:11: `teaches` names `lin3`, which nothing registers"),
        ("\"ece\"", "“ece”", "2:9: `“` is a curly quote"),
        ("\"ece\"", "\"ecee\"", "2:9: there is no ruleset `ecee`; did you mean `ece`?"),
        ("O* # P", "O* P", "7:1: this row has 2 cells, but the first has 3"),
        ("O* # P", "O* # X", "7:6: unknown character `X`"),
        ("S F ?", "My board\nS F ?", "if this is a title, start it with `--`"),
        ("S F ?\nO* # P", "S # F", "the board has no two cells to swap"),
        ("board = \"\"\"\nS F ?\nO* # P\n\"\"\"", "rows = 65\ncols = 2", "5:8: `rows` must be from 1 to 64, not 65"),
    ];
    for (good, bad, message) in slips {
        let said = read(&CLEAN.replace(good, bad)).unwrap_err();
        assert!(said.contains(message), "{bad}: {said}");
    }
    let nested = format!("a = {}", "[".repeat(100_000));
    assert!(read(&nested).unwrap_err().starts_with("1:"));
}

#[test]
fn levels_come_in_natural_order_over_their_campaigns_defaults() {
    let content = sound(&[
        ("levels/Mine/campaign.toml", "rules = 'ece'\nrows = 4\ncols = 5\nmoves = 1\ncontract.S = 1"),
        ("levels/Mine/10.toml", "board = 'SF'"),
        ("levels/Mine/2.toml", "rows = 6"),
    ]);
    let levels = levels_of(&content, "mine");
    let seen: Vec<_> = levels.iter().map(|level| (level.name.get(Default::default()), level.layout.size())).collect();
    assert_eq!(seen, [("2", (6, 5)), ("10", (1, 2))]);
}

#[test]
fn a_mods_campaign_replaces_a_built_in_one_and_a_bad_level_takes_down_only_its_own() {
    let content = Content::with_mods(&[
        ("m/levels/farm/1.toml", CLEAN),
        ("m/levels/bad/1.toml", CLEAN),
        ("m/levels/bad/2.toml", "?"),
    ]);
    assert_eq!(content.campaign("farm").unwrap().levels.len(), 1);
    assert!(content.campaign("bad").unwrap_err().to_string().starts_with("m/levels/bad/2.toml:1"));
    assert!(content.campaign("ece").is_ok() && content.script_problems().is_empty());
}

#[test]
fn a_front_page_reads_in_any_letter_case_and_is_refused_with_its_line_and_cause() {
    let load = |keys: &str| {
        let header = format!("[front_page]\n{keys}");
        Content::with_mods(&[("levels/mine/1.toml", CLEAN), ("levels/mine/campaign.toml", &header)])
    };
    let page = |keys: &str| format!("{:?}", load(keys).campaign("mine").unwrap().front_page);
    let clean = page("menu = ['new_game', 'quit']\nsky = 'dusk'\npictures = ['F', 'bomb']\nedition_of = 'garden'");
    let typed = page("Menu = ['New_Game', 'QUIT']\nSKY = 'Dusk'\npictures = ['f', ' Bomb']\nedition_of = 'Garden'");
    assert_eq!(typed, clean);
    assert!(["NewGame", "Dusk", "bomb", "garden"].iter().all(|word| clean.contains(word)), "{clean}");
    for (keys, message) in [
        ("menu = ['rules', 'quit']", "2:8: `menu` starts no game"),
        ("menu = ['ply']", "2:9: unknown value `ply`; did you mean `play`?"),
        ("pictures = ['bom']", "2:13: `pictures` names `bom`, which nothing registers; did you mean `bomb`?"),
        (
            "edition_of = 'gardn'",
            "2:14: no game with a front page of its own is called `gardn`; did you mean `garden`?",
        ),
        ("edition_of = 'mine'", "no game with a front page of its own is called `mine`"),
    ] {
        let said = messages(&load(keys)).concat();
        assert!(said.contains(message), "{keys}: {said}");
    }
}

#[test]
fn a_level_that_lists_its_only_rules_is_safe_from_a_mods_figure() {
    let content = sound(&[("pair.lua", "potager.figure { id = 'pair', line = 2 }")]);
    for level in levels_of(&content, "school") {
        let rules = content.rulebook.rules_for(&level).unwrap();
        assert!(!rules[rules.find("pair").unwrap()].in_play && Game::start(&level, &rules, 1).is_ok());
    }
}

#[test]
fn the_variations_keep_the_frame_of_their_specifications() {
    let content = sound(&[]);
    let farm = levels_of(&content, "farm");
    let contract = |level: &Level| {
        (level.contract.kinds.iter().map(|(kind, n)| format!("{n}{kind} ")).collect::<String>(), level.moves)
    };
    assert_eq!(contract(&farm[0]), ("10F 20O 10M ".into(), Some(40)));
    assert_eq!(contract(&farm[1]), ("25S 10F 15P 15O ".into(), Some(50)));
    assert_eq!(farm.last().unwrap().layout.size(), (20, 40));
    for (id, count) in [("farm", 12), ("ece", 8), ("extended", 8), ("garden", 15)] {
        let levels = levels_of(&content, id);
        assert!(levels.len() >= count, "{id}");
        for level in levels {
            let rules = content.rulebook.rules_for(&level).unwrap();
            let (game, _) = Game::start(&level, &rules, 1).unwrap();
            assert!(game.outcome().is_none() && level.kinds.len() == 5 && !level.about.is_empty());
            assert_eq!(level.seconds.is_some() && level.layout.size() == (25, 45), ["ece", "extended"].contains(&id));
            assert_eq!(
                game.status().stock.iter().filter(|(_, count)| *count > 0).count(),
                if id == "extended" { 4 } else { 0 }
            );
        }
    }
}

#[test]
fn each_figure_of_a_specification_is_asked_for_by_a_level_that_has_it_in_play() {
    let content = sound(&[]);
    let figures = [
        ("farm", "cross ell line4 line5"),
        ("ece", "cross9 line4 line6 square4"),
        ("extended", "cross9 diagonal4 line7 square2"),
    ];
    for (campaign, figures) in figures {
        let mut asked = std::collections::BTreeSet::new();
        for level in levels_of(&content, campaign) {
            let rules = content.rulebook.rules_for(&level).unwrap();
            let is_in_play = |id: &str| rules[rules.find(id).unwrap()].in_play;
            assert!(is_in_play("finale:spare_moves") && level.contract.fired.iter().all(|(id, _)| is_in_play(id)));
            asked.extend(level.contract.fired.iter().map(|(id, _)| id.clone()));
        }
        assert_eq!(Vec::from_iter(asked).join(" "), figures);
    }
}

#[test]
fn moles_are_caught_by_a_turns_first_wave_alone_and_their_hills_come_back() {
    let content = sound(&[]);
    let level = levels_of(&content, "farm").remove(3);
    let rules = content.rulebook.rules_for(&level).unwrap();
    let hill = rules.find("moles:hill").unwrap();
    let mut first_wave_hits = 0;
    let mut later_hits = 0;
    for seed in 0..4 {
        let (mut game, _) = Game::start(&level, &rules, seed).unwrap();
        let rng = &mut crate::base::Rng::new(seed);
        let caught_before = first_wave_hits;
        while game.outcome().is_none() {
            assert_eq!(game.board().tiles_of(hill).count(), 4);
            assert_eq!(game.counters().get("moles:caught").copied().unwrap_or(0), first_wave_hits - caught_before);
            let turn = crate::bot::Bot::Greedy.choose(&game, &rules, rng).unwrap().unwrap();
            for (wave, _) in game.attempt(&turn, &rules).unwrap().waves() {
                let hits = wave.firings.iter().filter(|firing| firing.rule == hill).count() as i64;
                if wave.number == 1 {
                    first_wave_hits += hits;
                } else {
                    later_hits += hits;
                }
            }
        }
    }
    assert!(first_wave_hits > 0 && later_hits > 0, "{first_wave_hits}, {later_hits}");
}

proptest! {
    #![proptest_config(crate::base::seeded_cases(60))]

    #[test]
    fn a_garbled_level_is_read_or_refused_with_a_line(at in 0..CLEAN.len(), cut in 0..4usize, noise in "[\"'\\\\\\[\\]=.#\n\u{a0}éA9-]{0,3}") {
        let mut letters: Vec<char> = CLEAN.chars().collect();
        let at = at.min(letters.len());
        letters.splice(at..letters.len().min(at + cut), noise.chars());
        if let Err(message) = read(&String::from_iter(letters)) {
            prop_assert!(message.starts_with(|c: char| c.is_ascii_digit()), "{}", message);
        }
    }
}
