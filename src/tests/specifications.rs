//! The three campaigns that play FarmHeroes and ECE Heroes as they are specified.

use super::*;
use crate::base::Rng;
use crate::bot::Bot;
use crate::match3::{Choice, Contract, Outcome, Pos, Turn};

const CAMPAIGNS: [(&str, &str); 3] = [("farmheroes", "farm"), ("eceheroes", "ece"), ("eceheroes_extended", "extended")];

fn start(level: &Arc<Level>, content: &Content, seed: u64) -> (Game, EventLog, Rules) {
    let rules = content.rulebook.rules_for(level).unwrap();
    let (game, opening) = Game::start(level, &rules, seed).unwrap();
    (game, opening, rules)
}

fn ids_in_play(rules: &Rules) -> Vec<String> {
    rules.all().filter(|(_, rule)| rule.in_play).map(|(_, rule)| rule.id.to_string()).collect()
}

/// A drawn board under a campaign's own calm, which comes as soon as anything is taken.
fn soon_calm(campaign: &str, board: &str) -> TestGame {
    let last = levels_of(&sound(&[]), campaign).pop().unwrap();
    let held = &last.ruleset_changes.calm_holds;
    let keys = format!("rules = '{}'\ncalm_after = 1\ncalm_holds = {held:?}\ncontract = false", last.rules);
    TestGame::in_package("none", &keys, board)
}

#[test]
fn every_level_is_a_full_rectangle_with_a_contract_of_items_and_its_whole_ruleset() {
    let content = sound(&[]);
    for (campaign, ruleset) in CAMPAIGNS {
        let levels = levels_of(&content, campaign);
        assert!(levels.len() >= 6);
        for level in levels {
            let (rows, cols) = level.layout.size();
            let items = Contract { kinds: level.contract.kinds.clone(), ..Contract::default() };
            assert_eq!(level.layout, Layout::random(rows, cols));
            assert_eq!(level.contract, items);
            assert_eq!(level.kinds, Level::default_kinds());
            assert!(level.moves.is_some() && level.seed.is_none() && level.refill);
            assert_eq!(level.seconds.is_some() && (rows, cols) == (25, 45), campaign != "farmheroes");
            let rules = content.rulebook.rules_for(&level).unwrap();
            assert_eq!(ids_in_play(&rules), ids_in_play(&content.rulebook.rules(ruleset).unwrap()));
        }
    }
}

#[test]
fn farmheroes_starts_with_the_given_contracts_and_ends_on_twenty_by_forty() {
    let levels = levels_of(&sound(&[]), "farmheroes");
    let asked = |level: &Level| level.contract.kinds.iter().map(|(kind, n)| format!("{n}{kind} ")).collect::<String>();
    assert_eq!((asked(&levels[0]), levels[0].moves), ("10F 20O 10M ".into(), Some(40)));
    assert_eq!((asked(&levels[1]), levels[1].moves), ("25S 10F 15P 15O ".into(), Some(50)));
    assert_eq!(levels.last().unwrap().layout.size(), (20, 40));
}

#[test]
fn calm_is_only_where_a_board_would_not_settle() {
    let content = sound(&[]);
    let calms = |campaign: &str| -> Vec<bool> {
        let rules = levels_of(&content, campaign).into_iter().map(|level| content.rulebook.rules_for(&level).unwrap());
        rules.map(|rules| rules.ruleset.calm_after.is_some()).collect()
    };
    assert_eq!(calms("farmheroes"), [false, false, false, false, false, false, true, true]);
    assert_eq!(calms("eceheroes"), [false; 6]);
    assert_eq!(calms("eceheroes_extended"), [true; 6]);
}

#[test]
fn the_opening_of_farmheroes_is_the_first_deal_and_seldom_wins() {
    let content = sound(&[]);
    let levels = levels_of(&content, "farmheroes");
    let rules = content.rulebook.rules_for(&levels[0]).unwrap();
    let mut wins = 0;
    let mut over_half = 0;
    for seed in 0..500 {
        let (game, _) = Game::start(&levels[0], &rules, seed).unwrap();
        let filled: u64 = game.status().goals.iter().map(|goal| goal.asked - goal.needed()).sum();
        if game.outcome() == Some(Outcome::Won) {
            wins += 1;
        }
        if filled > 20 {
            over_half += 1;
        }
    }
    assert!(over_half > 0 && wins <= 5, "{over_half} over half, {wins} won");
}

#[test]
fn ece_heroes_opens_with_no_figure() {
    let content = sound(&[]);
    for campaign in ["eceheroes", "eceheroes_extended"] {
        let (game, opening, rules) = start(&levels_of(&content, campaign)[0], &content, 1);
        assert_eq!((opening.waves().count(), game.status().score), (0, 0));
        assert!(game.preview(None, &rules).unwrap().is_none());
    }
}

#[test]
fn a_calm_five_pays_as_the_four_that_it_contains() {
    let mut table =
        TestGame::modded("potager.change('farm', { calm_after = 1 })", "farm", "..M... ..S... M.S..P MMSMM.");
    let waves = table.play("");
    assert!(waves[1].is_calm);
    assert_eq!(waves[1].credit().collect::<Vec<_>>(), [(kind('M'), 8)]);
    assert_eq!(table.board(), "...... ...... .....P M.....");
}

#[test]
fn a_calm_five_in_an_ell_pays_no_less_than_a_four_in_that_ell() {
    // The suns and the strawberries go first, and the mandarins that fall then complete both arms.
    let pays = |last: char| {
        let waves = soon_calm("farmheroes", &format!("M.... S.... S.M.. S.F.. M.F.. MMFM{last}")).play("");
        waves.iter().filter(|wave| wave.is_calm).map(|wave| wave.score).sum::<i64>()
    };
    assert_eq!(pays('.'), 14);
    assert!(pays('M') >= 14);
}

#[test]
fn in_the_extensions_calm_holds_back_neither_the_players_figure_nor_a_rare_one() {
    let mut table = soon_calm("eceheroes_extended", "POPO OSSP PSFS OPOP");
    let waves = table.play("3,4:3,3");
    assert_eq!((table.fired(&waves[0]), waves[0].items), ("square2".into(), 16));

    let mut table = soon_calm("eceheroes_extended", "..MM... ..SF... ..SF..M MMSFMMP");
    let waves = table.play("");
    assert!(waves[1].is_calm);
    assert_eq!((table.fired(&waves[1]), waves[1].items), ("line6".into(), 7));
}

#[test]
fn a_rare_figure_is_spared_by_calm_only_once_a_turn() {
    // Two sixes form in the same wave, each with one more of its kind on the board.
    let mut table = soon_calm("eceheroes_extended", "..MM..#..PP.. ..SF..#..SF.. P.SF..#..SF.M MMSFMM#PPSFPP");
    let waves = table.play("");
    let taken: Vec<_> = waves[1].firings.iter().map(|firing| waves[1].taken_by(firing).len()).collect();
    assert_eq!((table.fired(&waves[1]), taken), ("line6 line6".into(), vec![7, 6]));
}

#[test]
fn the_bonuses_alone_fill_no_contract() {
    let content = sound(&[]);
    for level in levels_of(&content, "eceheroes_extended") {
        let rules = content.rulebook.rules_for(&level).unwrap();
        for seed in 0..20 {
            let (mut game, _) = Game::start(&level, &rules, seed).unwrap();
            let at = Pos::new(20, 22);
            for (bonus, count) in game.status().stock.clone() {
                assert_eq!(count, 1);
                let other = level.kinds.iter().copied().find(|&kind| game.board().get(at).kind() != Some(kind));
                let choice = if &*rules[bonus].id == "joker" { other.map(Choice::Kind) } else { None };
                game.attempt(&Turn::Bonus { id: rules[bonus].id.to_string(), at, choice }, &rules).unwrap();
            }
            assert_eq!(game.outcome(), None, "seed {seed}");
        }
    }
}

#[test]
fn every_level_can_be_won_and_scores_only_what_its_figures_earn() {
    let content = sound(&[]);
    for level in CAMPAIGNS.iter().flat_map(|(campaign, _)| levels_of(&content, campaign)) {
        let is_won = |seed: u64| {
            let (mut game, opening, rules) = start(&level, &content, seed);
            let mut rng = Rng::new(seed);
            let mut logs = vec![opening];
            while game.outcome().is_none() {
                let turn = Bot::Greedy.choose(&game, &rules, &mut rng).unwrap().unwrap();
                logs.push(game.attempt(&turn, &rules).unwrap());
            }
            let firings = logs.iter().flat_map(EventLog::waves).flat_map(|(wave, _)| &wave.firings);
            let earned = firings.filter(|firing| !rules[firing.rule].is_hidden).map(|firing| firing.points);
            assert_eq!(game.status().score as i64, earned.sum::<i64>());
            game.outcome() == Some(Outcome::Won)
        };
        assert!((0..6).any(is_won), "{:?}", level.name);
    }
}
