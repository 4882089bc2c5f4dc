use super::trial::Trial;
use super::*;
use crate::base::run_length;
use crate::bot::Bot;
use crate::content::{CampaignMode, Content};
use crate::match3::{Cell, Cells, Outcome, Pos, SwapRule, Target};

const ACORNS: &str = "with = ['acorn', 'acorns', 'gather_acorns']\ncontract.counters.acorns = 3";
const OPEN: &str = "????? ????? ????? ????? ?????";

/// What `check` says of a level of the garden. Its `keys` start at line 1.
fn verdict(script: &str, keys: &str, board: &str) -> String {
    let level = format!("{keys}\nboard = '''{}'''", board.replace(' ', "\n"));
    let header = "package = 'chapters'\nrules = 'garden'\nmoves = 30";
    let mut files = vec![("levels/a/1.toml", &*level), ("levels/a/campaign.toml", header)];
    if !script.is_empty() {
        files.push(("a.lua", script));
    }
    let content = Content::with_mods(&files);
    assert_eq!(content.problems, []);
    let file = &content.campaign("a").unwrap().levels[0];
    let mut checker = Checker::new(&content.rulebook);
    checker.try_contract(file.match3().unwrap(), &file.source);
    checker.findings.iter().map(|finding| finding.problem.to_string()).collect()
}

#[track_caller]
fn assert_cannot_be_won(keys: &str, board: &str, cause: &str) {
    let said = verdict("", keys, board);
    assert!(said.contains("cannot be won") && said.ends_with(cause), "{said}");
}

#[test]
fn too_few_tiles_are_counted_and_the_line_is_named() {
    assert_eq!(
        verdict("", "contract.S = 9\ncontract.tiles.frost = 4", OPEN),
        "levels/a/1.toml:2:24: this level cannot be won: the contract asks for 4 of `frost`, but the board has none, \
        and nothing lays more"
    );
    let one = "????? ????? ???[frost]?? ????? ?????";
    assert_cannot_be_won("contract.tiles.frost = 2", one, "only 1, and nothing lays more");
    assert_eq!(verdict("", "contract.tiles.frost = 1", one), "");
    assert_eq!(verdict("", "contract.tiles.bindweed = 3", &one.replace("frost", "bindweed")), "");
}

#[test]
fn acorns_need_a_basket_and_to_be_enough() {
    let baskets = |top: &str| format!("{top} ????? ????? ????? {}", "?[basket]".repeat(5));
    assert_cannot_be_won(ACORNS, "_&?_&?_& ????? ????? ????? ?????", "where `chapters:acorn` is collected");
    assert_cannot_be_won(ACORNS, &baskets("??_&??"), "only 1 of `chapters:acorn`, and no more arrive");
    assert_cannot_be_won(ACORNS, &baskets("?????"), "none of `chapters:acorn`, and no more arrive");
    assert_eq!(verdict("", ACORNS, &baskets("_&?_&?_&")), "");
    assert_eq!(verdict("", ACORNS, &baskets("???[oak]??")), "");
}

#[test]
fn what_the_definitions_rule_out_needs_no_game() {
    assert_cannot_be_won("contract.fired.line7 = 1", OPEN, "not in play here; name it in `with`");
    assert_cannot_be_won("contract.fired.garden_five = 1", "???? ???? ???? ????", "fits nowhere on this board");
    assert_eq!(verdict("", "contract.fired.garden_five = 1", "???? ???? ???? ???? ????"), "");
    assert_cannot_be_won("contract.tiles.basket = 1", "???[basket] ??? ???", "its `hit_by` is empty");
    assert_cannot_be_won("contract.S = 3", "??", "no move to start with");
}

#[test]
fn what_play_alone_suggests_is_a_warning() {
    let suspicions = [
        ("", "contract.counters.parcels = 3", OPEN, "a bot came to a halt at 0 or less"),
        (
            "",
            "rules = 'ece'\nrefill = false\ncontract.S = 5",
            "SSFS POMP",
            "the board has only 3, and no more are dealt",
        ),
        ("potager.kind { id = 'C' }", "contract.tiles.frost = 4", OPEN, "nothing lays more"),
    ];
    for (script, keys, board, cause) in suspicions {
        let said = verdict(script, keys, board);
        assert!(said.contains("may never be won") && said.ends_with(cause), "{keys}: {said}");
    }
}

#[test]
fn a_script_that_brings_what_is_asked_late_or_slowly_is_no_fault() {
    for when in ["board.moves_left == 3", "board.turn == 25", "board.turn % 40 == 0"] {
        let script = format!(
            "potager.after_turn {{ id = 'snow', effect = function(board)
                if {when} then for col = 1, 5 do board:lay(3, col, 'frost') end end
            end }}"
        );
        assert_eq!(verdict(&script, "contract.tiles.frost = 4", OPEN), "", "{when}");
    }
}

#[test]
fn a_solution_has_to_win() {
    let lesson =
        |asked, turn| verdict("", &format!("solution = ['{turn}']\nrefill = false\ncontract.S = {asked}"), "SSFS POMP");
    assert_eq!(lesson(3, "1,3:1,4"), "");
    assert!(lesson(3, "2,1:2,2").ends_with("`2,1:2,2` cannot be played"));
    assert!(lesson(4, "1,3:1,4").ends_with("it leaves the contract unfilled"));
}

#[test]
fn no_built_in_level_is_suspected() {
    let content = Content::built_in();
    let mut checker = Checker::new(&content.rulebook);
    for file in content.campaigns.iter().flat_map(|campaign| &campaign.levels) {
        if let Some(level) = file.match3() {
            checker.try_contract(level, &file.source);
        }
    }
    assert_eq!(Vec::from_iter(checker.findings.iter().map(|finding| finding.problem.to_string())), [""; 0]);
}

/// Plays with moves to spare. Only a script, such as a worm's, may keep the bot from what the board has to supply.
fn assert_never_stranded(level: &Level, seed: u64, name: &str, content: &Content) {
    let rules = content.rulebook.rules_for(level).unwrap();
    let (opening, _) = Game::start(&Arc::new(level.clone()), &rules, seed).unwrap();
    let mut goals = opening.status().goals.clone();
    goals.retain(|goal| match goal.target {
        Target::Kind(_) | Target::Score => !level.refill,
        // With free swaps a player can bring a figure to any tile, though the bot never does.
        Target::Tile(tile) if rules.ruleset.swap == SwapRule::Free => {
            (opening.board().tiles_of(tile).count() as u64) < goal.needed()
        }
        _ => true,
    });
    let watched = Vec::from_iter(goals.iter().map(|goal| goal.target));
    let trial = Trial::play(level, &rules, seed, &watched).unwrap();
    let is_filled = goals.iter().all(|&goal| trial.best(goal) >= goal.asked);
    let board = crate::modding::board_text(trial.end.board(), &rules);
    assert!(is_filled || trial.end.outcome() == Some(Outcome::Lost), "{name}, seed {seed}:\n{board}");
}

#[test]
fn no_built_in_level_or_daily_template_comes_to_a_dead_end() {
    let content = Content::built_in();
    for campaign in &content.campaigns {
        for file in &campaign.levels {
            // A lesson has a solution, and can be started again for nothing.
            let Some(level) = file.match3().filter(|level| !level.is_lesson()) else { continue };
            // A sturdy item is what play is likeliest to strand.
            let rules = content.rulebook.rules_for(level).unwrap();
            let has_sturdy_items = rules.specials().any(|(_, rule, special)| rule.in_play && special.is_sturdy);
            for seed in 0..run_length(if has_sturdy_items { 50 } else { 6 }).into() {
                let level = match campaign.mode {
                    CampaignMode::Daily => campaign.draw(file, &content.rulebook, &mut Rng::new(seed)).unwrap(),
                    _ => Level::clone(level),
                };
                assert_never_stranded(&level, seed, &file.source.name, &content);
            }
        }
    }
}

/// Random play seldom brings an item to the one bad cell, so this puts it in each.
#[test]
fn a_sturdy_item_is_collected_from_wherever_it_can_come_to_rest() {
    const MOST_MOVES: usize = 5;

    let content = Content::built_in();
    let mut cells_tried = 0;
    for file in content.campaigns.iter().flat_map(|campaign| &campaign.levels) {
        let Some(level) = file.match3() else { continue };
        let rules = content.rulebook.rules_for(level).unwrap();
        let mut sturdy = rules.specials().filter(|(_, rule, special)| rule.in_play && special.is_sturdy);
        let Some((special, ..)) = sturdy.next() else { continue };
        let (opening, _) = Game::start(level, &rules, 1).unwrap();
        let is_lane_end = |&pos: &Pos| opening.board().downstream(&Cells::from_iter([pos])).is_empty();
        for pos in opening.board().open().iter().filter(is_lane_end) {
            let mut game = opening.clone();
            let mut board = game.board().clone();
            board.set(pos, Cell::Item { kind: None, special: Some(special) });
            game.rearrange(board);
            let mut rng = Rng::new(1);
            let is_collected = (0..MOST_MOVES).any(|_| {
                let turn = Bot::Random.choose(&game, &rules, &mut rng).unwrap().unwrap();
                let log = game.attempt(&turn, &rules).unwrap();
                log.waves().any(|(wave, _)| wave.firings.iter().any(|firing| firing.rule == special))
            });
            assert!(is_collected, "{}: stranded at {pos}", file.source.name);
            cells_tried += 1;
        }
    }
    assert!(cells_tried > 50, "{cells_tried}");
}
