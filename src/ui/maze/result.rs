//! The score of an attempt, written out as a sum for the end-of-level screen.

use unicode_width::UnicodeWidthStr;

use crate::base::Lang;
use crate::maze::{MazeGame, MazeOutcome, ScoreCause, ScoreTerm};
use crate::ui::catalogue::say;

pub(super) fn lines(game: &MazeGame, lang: Lang) -> Vec<String> {
    let mut rows = vec![(say(lang, "maze.sum_start", &[]), game.recording().score.to_string())];
    for term in game.score_terms() {
        let points = if term.points() == 0 { "0".into() } else { format!("{:+}", term.points()) };
        rows.push((label(term, lang), points));
    }
    rows.push((say(lang, "maze.sum_total", &[]), game.score().to_string()));

    // Lines of one width keep their columns when they are centred.
    let width = rows.iter().map(|(label, points)| label.width() + 4 + points.width()).max().unwrap_or(0);
    let mut lines = Vec::new();
    for (label, points) in rows {
        let gap = " ".repeat(width - label.width() - points.width());
        lines.push(format!("{label}{gap}{points}"));
    }
    lines.insert(lines.len() - 1, "─".repeat(width));

    if game.outcome() == Some(MazeOutcome::GameOver) {
        lines.push(say(lang, "maze.game_over", &[("n", &game.level().score.retry)]));
    }
    lines
}

fn label(term: ScoreTerm, lang: Lang) -> String {
    let key = match term.cause {
        ScoreCause::Walls => "maze.sum_walls",
        ScoreCause::AerialSeconds => "maze.sum_aerial",
        ScoreCause::Treasure => "maze.sum_treasure",
        ScoreCause::Retry if term.rate == 0 => "maze.sum_free_retry",
        ScoreCause::Retry => "maze.sum_retry",
    };
    say(lang, key, &[("n", &term.count), ("rate", &term.rate)])
}
