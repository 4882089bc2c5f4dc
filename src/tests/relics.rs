//! What the relics of Seasons say, against every way to score; and what its shop offers.

use super::*;
use crate::base::Lang;
use crate::match3::Points;

/// Keeps relics from changing the board, and gives a bonus that only lets a turn pass.
const SCRIPT: &str = "
    for _, id in ipairs { 'lay_crates', 'turn_gravity', 'shorten_days', 'fertilise' } do
        potager.change('seasons:' .. id, { effect = function() end })
    end
    potager.bonus { id = 'wait', asks = 'nothing', stock = false, effect = function(board) board:add('waits') end }
    potager.on { id = 'sow', event = 'start', effect = function(board) board:set('seasons:crop', ('F'):byte()) end }
    potager.after_turn { id = 'gift', rules = {}, effect = function(board) board:add_score(100) end }";

const COUNTERS: &str = "counters = { 'seasons:coins' = 6, 'seasons:medals' = 2, 'seasons:rounds_won' = 7, \
    'seasons:rings' = 2, 'seasons:beans' = 5, 'seasons:floods' = 10, 'seasons:powder' = 20, 'seasons:melted' = 1 }";

/// One way to score, and the facts about it that a relic's words can name.
#[derive(Clone, Copy, Default)]
struct Way {
    id: &'static str,
    sort: &'static str,
    relic: &'static str,
    keys: &'static str,
    board: &'static str,
    turn: &'static str,
    base: f64,
    items: u32,
    /// The share of its items that are strawberries, and that lie in the bottom three rows.
    strawberries: f64,
    deep: f64,
    sizes: f64,
    is_apple: bool,
    is_vertical: bool,
    touches_edge: bool,
    /// When it is played.
    turn_number: u32,
    wave: u32,
    is_near_the_end: bool,
}

/// Each board has a swap to make, or it would be dealt again.
#[rustfmt::skip]
fn ways() -> Vec<Way> {
    let swap = Way { turn: "1,3:2,3", ..Way::default() };
    vec![
        Way { id: "line3", sort: "figure", board: "..F.. F{2}F... ..... ..... .....", base: 30.0, items: 3,
            strawberries: 1.0, sizes: 2.0, touches_edge: true, ..swap },
        Way { id: "line3", sort: "figure", board: "..... ..... .P... ..P.. ..P.. .....", turn: "3,2:3,3", base: 30.0,
            items: 3, deep: 2.0 / 3.0, is_apple: true, is_vertical: true, ..swap },
        Way { id: "seasons:runner_figure", sort: "figure", relic: "runner", board: "FF... ..... F.... ..... .....",
            turn: "3,1:2,1", base: 60.0, items: 3, strawberries: 1.0, touches_edge: true, ..swap },
        Way { id: "furrow", sort: "special", board: "..S.. S=S.FO ..... ..... .....", base: 20.0, items: 2,
            strawberries: 0.5, ..swap },
        Way { id: "harvest", sort: "combo", board: "_@F..F ..... ..... ..... F...F", turn: "1,1:1,2", base: 100.0,
            items: 5, strawberries: 0.8, deep: 0.4, ..swap },
        Way { id: "bomb", sort: "bonus", keys: "with = 'bomb'\nbonuses.bomb = 1", board: "FSPOM ..... ..... ..... SSFSM",
            turn: "bomb@3,3", base: 100.0, items: 10, strawberries: 0.2, deep: 0.5, ..swap },
        Way { id: "frost", sort: "tile", board: "..F.. F[frost]F... ..... ..... .....", base: 10.0, ..swap },
        Way { id: "seasons:stir_soup", sort: "script", relic: "onion_soup", board: "..O.. OO... ...O. ..... .....",
            base: 50.0, items: 1, deep: 1.0, ..swap },
        Way { id: "seasons:dig", sort: "script", relic: "mole", board: "SS.S. ..... ..... F...O F...O",
            turn: "wait@1,1", base: 200.0, items: 2, strawberries: 0.5, deep: 1.0, ..swap },
        Way { id: "gift", sort: "script", keys: "with = 'gift'", board: "..F.. FF... ..... ..... .....", base: 100.0,
            ..swap },
    ]
}

/// Some of a relic's words, and the points that they promise.
type Promise = (&'static str, &'static str, fn(Way) -> f64);

fn times_if(holds: bool, factor: f64, way: Way) -> f64 {
    if holds { way.base * factor } else { way.base }
}

fn plus_if(holds: bool, amount: f64, way: Way) -> f64 {
    if holds { way.base + amount } else { way.base }
}

const PROMISES: &[Promise] = &[
    ("almanac", "+20% for each medal", |way| way.base * 1.4),
    ("beanstalk", "All points +20%", |way| way.base * 1.2),
    ("cider_press", "Apple figures score 30 more", |way| plus_if(way.is_apple, 30.0, way)),
    ("deep_roots", "bottom three rows score ×2.5", |way| way.base * (1.0 + 1.5 * way.deep)),
    ("fertiliser", "Each size is worth 10 more", |way| way.base + 10.0 * way.sizes),
    ("firecracker", "Special items and combos score ×3", |way| {
        times_if(matches!(way.sort, "special" | "combo"), 3.0, way)
    }),
    ("gold_leaf", "+5% for each coin", |way| way.base * 1.3),
    ("harvest_moon", "last four moves of a round score ×3", |way| times_if(way.is_near_the_end, 3.0, way)),
    ("hedge", "Figures that touch the edge score 70 more", |way| plus_if(way.touches_edge, 70.0, way)),
    ("jam_pot", "Strawberries score ×3", |way| way.base * (1.0 + 2.0 * way.strawberries)),
    ("market_day", "Every third turn scores ×3", |way| times_if(way.turn_number == 3, 3.0, way)),
    ("monoculture", "matched last turn scores ×3", |way| way.base * (1.0 + 2.0 * way.strawberries)),
    ("old_oak", "All points +50%", |way| way.base * 1.5),
    ("plumb_line", "Vertical lines score ×2.5", |way| times_if(way.is_vertical, 2.5, way)),
    ("powder_keg", "All points +80%", |way| way.base * 1.8),
    ("prize_pumpkin", "five or more items scores ×2", |way| times_if(way.items >= 5, 2.0, way)),
    ("rockery", "Everything scores ×1.5", |way| way.base * 1.5),
    ("rooster", "first three turns score ×3", |way| times_if(way.turn_number <= 3, 3.0, way)),
    ("scythe", "Everything scores ×2", |way| way.base * 2.0),
    ("shears", "Everything else scores ×2", |way| if way.id == "line3" { 0.0 } else { way.base * 2.0 }),
    ("sorbet", "All points +150%", |way| way.base * 2.5),
    ("trophy", "+30% for each boss", |way| way.base * 1.6),
    ("trowel", "Lines of three score 60 more", |way| plus_if(way.id == "line3", 60.0, way)),
    ("watering_can", "each new wave earns an extra 20%", |way| way.base * (0.8 + 0.2 * f64::from(way.wave))),
    ("watermill", "All points +50%", |way| way.base * 1.5),
    ("weathervane", "Everything scores ×1.5", |way| way.base * 1.5),
];

#[test]
fn every_relic_keeps_its_word_in_every_way_to_score() {
    let content = sound(&[("mod.lua", SCRIPT)]);
    for way in ways() {
        for (turn_number, is_near_the_end) in [(2, false), (3, false), (4, true)] {
            // The vole digs on even turns only.
            if way.relic != "mole" || turn_number != 3 {
                check_promises(Way { turn_number, is_near_the_end, ..way }, &content);
            }
        }
    }
}

fn check_promises(way: Way, content: &Content) {
    let moves = if way.is_near_the_end { 2 } else { 20 };
    let keys = format!("rules = 'seasons:run'\nmoves = {moves}\n{COUNTERS}\n{}", way.keys);
    let level = TestGame::of_level(SCRIPT, &keys, way.board).game.level().clone();
    for &(relic, words, promised) in PROMISES {
        let mut level = Level::clone(&level);
        let held = [relic, way.relic].into_iter().filter(|id| !id.is_empty());
        level.inventory.relics = held.map(|id| format!("seasons:{id}")).collect();
        let rules = content.rulebook.rules_for(&level).unwrap();
        let (game, _) = Game::start(&Arc::new(level), &rules, 1).unwrap();
        let mut game = TestGame { game, rules };
        let about = game.game.about(game.id(&format!("seasons:{relic}")), &game.rules).unwrap();
        assert!(about.get(Default::default()).contains(words), "{relic} says {about:?}");

        for _ in 1..way.turn_number {
            game.play("wait@1,1");
        }
        let scored = game.play(way.turn).into_iter().find_map(|wave| {
            let line = wave.ledger.iter().find(|line| line.rule == game.id(way.id))?;
            Some((wave.number, line.points))
        });
        let (wave, points) = scored.unwrap_or_else(|| panic!("{} scored nothing with {relic}", way.id));
        // A step is a wave of its own. One that takes nothing is listed with the wave before it.
        let wave = if way.id == "gift" { wave + 1 } else { wave };
        let expected = (promised(Way { wave, ..way }) + 1e-6).floor() as i64;
        assert_eq!(points, expected, "{relic} and {} on turn {}", way.id, way.turn_number);
    }
}

#[test]
fn no_relic_that_changes_points_is_left_out_of_that() {
    let rules = Content::built_in().rulebook.definitions();
    let changers = rules.all().filter(|(_, rule)| rule.relic().is_some_and(|relic| relic.adjustment.is_some()));
    let ids: Vec<String> = changers.map(|(_, rule)| rule.id.replace("seasons:", "")).collect();
    assert_eq!(ids, PROMISES.iter().map(|(id, ..)| *id).collect::<Vec<_>>());
}

#[test]
fn a_figures_relic_says_what_the_figure_scores() {
    let rules = Content::built_in().rulebook.rules("seasons:run").unwrap();
    let mut count = 0;
    for (relic, rule) in rules.all().filter(|(_, rule)| rule.relic().is_some()) {
        let Some(figure) = rules.figure_of_relic(relic) else { continue };
        let Some(Points::Fixed(points)) = rules[figure].unscaled_points() else { panic!("{}", rule.id) };
        for lang in [Lang::En, Lang::Fr] {
            assert!(rule.about.get(lang).ends_with(&format!(" {} points.", 10 * points)), "{}", rule.id);
        }
        count += 1;
    }
    assert_eq!(count, 17);
}

#[test]
fn a_relics_name_means_nothing_else() {
    let content = Content::built_in();
    let rules = content.rulebook.definitions();
    for lang in [Lang::En, Lang::Fr] {
        let mut names: Vec<(String, Option<RuleId>)> = Vec::new();
        for (id, rule) in rules.all().filter(|(_, rule)| rule.has_name) {
            names.push((rule.name.get(lang).to_lowercase(), Some(id)));
        }
        for file in content.campaigns.iter().flat_map(|campaign| &campaign.levels) {
            if let AnyLevel::Match3(level) = &file.level {
                names.push((level.name.get(lang).to_lowercase(), None));
            }
        }
        for (relic, rule) in rules.all().filter(|(_, rule)| rule.relic().is_some()) {
            let is_its_own =
                |id: Option<RuleId>| id.is_some() && [Some(relic), rules.figure_of_relic(relic)].contains(&id);
            let name = rule.name.get(lang).to_lowercase();
            assert!(names.iter().all(|(other, id)| *other != name || is_its_own(*id)), "{name}");
        }
    }
}

/// A round of Seasons that has just been won.
fn in_the_shop(script: &str, keys: &str) -> TestGame {
    let keys = format!("rules = 'seasons:run'\ncontract.score = 1\n{keys}");
    let mut game = TestGame::of_level(script, &keys, "..F. FF.F");
    game.play("1,3:2,3");
    game
}

/// Every id that comes up in 200 draws.
fn ever_offered(script: &str, keys: &str, counters: &str) -> Vec<String> {
    let mut game = in_the_shop(script, &format!("{keys}\ncounters = {{ 'seasons:coins' = 999, {counters} }}"));
    let mut ids = Vec::new();
    for _ in 0..200 {
        ids.extend(game.game.offer().unwrap().relics.iter().map(|&id| game.rules[id].id.replace("seasons:", "")));
        game.play("reroll");
    }
    ids
}

#[test]
fn nothing_is_offered_that_can_no_longer_act() {
    let usual = ever_offered("", "", "");
    let late = ever_offered("", "relics = 'seasons:shears'", "'seasons:last_shop' = 1, 'seasons:melted' = 4");
    for id in ["trowel", "bronze_medal", "earthworm", "piggy_bank", "sorbet"].map(String::from) {
        assert!(usual.contains(&id) && !late.contains(&id), "{id}");
    }
    assert!(!usual.contains(&"show_medal".into()));
    assert!(ever_offered("", "", "'seasons:shapes_made' = 1").contains(&"show_medal".into()));
}

#[test]
fn a_mods_relic_joins_the_shop_at_the_usual_price() {
    let script = "potager.relic { id = 'fork', times = 2 }";
    assert!(ever_offered(script, "", "").contains(&"fork".into()));
    let game = in_the_shop(script, "");
    assert_eq!(game.game.price_of(game.id("fork"), &game.rules), [(game.id("seasons:coins"), 5)]);
}

#[test]
fn a_medal_takes_no_slot_and_can_be_bought_again() {
    let full = "relics = ['seasons:hedge', 'seasons:graft', 'seasons:rooster', 'seasons:sundial', 'seasons:old_oak']";
    let mut game = in_the_shop("", &format!("{full}\ncounters = {{ 'seasons:coins' = 999 }}"));
    for (id, is_a_medal) in [("silver_medal", true), ("jam_pot", false), ("silver_medal", true)] {
        while !game.game.offer().unwrap().relics.contains(&game.id(&format!("seasons:{id}"))) {
            game.play("reroll");
        }
        let pick = format!("pick=seasons:{id}");
        if is_a_medal {
            game.play(&pick);
        } else {
            assert_eq!(game.refusal(&pick), Refusal::NoSlot);
        }
    }
    assert_eq!(game.counter("seasons:four_worth"), 300);
    assert_eq!(game.game.relics(&game.rules).len(), 5);
}

#[test]
fn a_loose_mods_relic_is_sold_in_a_package_that_has_the_same_id() {
    let script = "for _, id in ipairs { 'compost', 'trowel' } do
                    potager.relic { id = id, rules = 'seasons:run', times = 2 }
                  end";
    let mut game = TestGame::of_level(script, "rules = 'seasons:run'\ncontract.score = 1", "SSFS POMF");
    game.play("1,4:1,3");
    let on_sale = serde_json::to_string(&game.game.snapshot(&game.rules)).unwrap();
    for id in ["compost", "trowel", "seasons:trowel"] {
        assert!(on_sale.contains(&format!("\"{id}\"")), "{id}");
    }
}
