//! Sets a level's move limit by playing it, and says whether it is then fair.

use std::sync::Arc;

use super::{Bot, Histogram};
use crate::base::{Problem, Rng};
use crate::match3::{Game, Level, Outcome, Rules};

const GAMES: u64 = 12;
/// Of those games, how many `casual` wins within the limit, with two stars, and with three.
const WINS: [u64; 3] = [9, 6, 2];
const MOST_RANDOM_WINS: usize = 4;
const FEWEST_MOVES: u32 = 14;

/// The level, dealt from its own seed, with the moves and stars that suit that deal. None unless `casual` mostly wins
/// it within the moves that it came with, `random` mostly loses, and `greedy` wins with the very items that will fall.
/// The second rules are for the bots to think with.
pub(crate) fn with_fair_limits(level: Level, rules: [&Rules; 2]) -> Result<Option<Level>, Problem> {
    let open = |level: &Level| Game::start(&Arc::new(level.clone()), rules[0], 0).map(|(game, _)| game);
    let opening = open(&level)?;
    let mut moves_to_win = Histogram::default();
    for number in 0..GAMES {
        if let Some(moves) = win(opening.fork(number), Bot::Casual, number, rules)? {
            moves_to_win.add(moves, 1);
        } else if number + 1 - moves_to_win.total() > GAMES - WINS[0] {
            return Ok(None);
        }
    }
    let [Some(moves @ FEWEST_MOVES..), Some(two), Some(three)] = WINS.map(|wins| moves_to_win.reaching(wins)) else {
        return Ok(None);
    };
    let two = two.min(moves - 1);
    let level = Level { moves: Some(moves), stars: Some([two, three.min(two.saturating_sub(1))]), ..level };
    let opening = open(&level)?;
    if win(opening.clone(), Bot::Greedy, 0, rules)?.is_none() {
        return Ok(None);
    }
    let mut random_wins = 0;
    for number in 0..GAMES {
        if win(opening.fork(number), Bot::Random, number, rules)?.is_some() {
            random_wins += 1;
        }
    }
    Ok((random_wins <= MOST_RANDOM_WINS).then_some(level))
}

/// How many moves the bot takes to win, if it does within the limit that the game has now.
fn win(mut game: Game, bot: Bot, seed: u64, [rules, preview_rules]: [&Rules; 2]) -> Result<Option<u32>, Problem> {
    let mut rng = Rng::new(!seed);
    for _ in 0..game.status().moves_left.unwrap_or(0) {
        let Some(turn) = bot.choose_until_accepted(&game, preview_rules, &mut rng)? else { break };
        game.play(&turn, rules, &mut ())?;
        if game.outcome().is_some() {
            break;
        }
    }
    Ok((game.outcome() == Some(Outcome::Won)).then_some(game.status().moves_made))
}
