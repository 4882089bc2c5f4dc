//! A painted board, written as the files that people write.

use toml::Value;

use crate::match3::{Board, Cell, Fall, Kind, KindSet, Layout, Level, Pos, Rules};

const MOVES: u32 = 25;
const CREDIT_ASKED: u64 = 20;

/// A text board, with its columns lined up.
pub(crate) fn board_text(board: &Board, rules: &Rules) -> String {
    grid(board, |pos| board.cell_text(pos, rules))
}

/// A level on this board, with the limits and contract of `model` or else simple ones. With `is_dealt`, plain items
/// and filler give way to random items.
pub(crate) fn level_text(board: &Board, model: &Level, rules: &Rules, is_dealt: bool) -> String {
    let cells = grid(board, |pos| match (board.get(pos), board.cell_text(pos, rules)) {
        (Cell::Filler | Cell::Item { special: None, .. }, text) if is_dealt => format!("?{}", &text[1..]),
        (_, text) => text,
    });
    let mut text = String::from("# Painted in the workshop. Set its moves and its contract to suit.\n\n");
    text += &setting_out(board, &rules.ruleset.id, model, rules);
    text += &format!("moves = {}\n", model.moves.unwrap_or(MOVES));
    if let Some(seconds) = model.seconds {
        text += &format!("seconds = {seconds}\n");
    }
    if !model.refill {
        text += "refill = false\n";
    }
    // A literal string, since a special's mark may be a backslash.
    text += &format!("board = '''\n{cells}'''\n\n[contract]\n{}", contract(board, model, rules));
    if !model.bonuses.is_empty() {
        text += "\n[bonuses]\n";
        for (id, stock) in &model.bonuses {
            text += &format!("\"{id}\" = {stock}\n");
        }
    }
    text
}

/// The lines that say how a board is played: its ruleset, kinds and flow, and what `model` adds or leaves out.
pub(super) fn setting_out(board: &Board, ruleset: &str, model: &Level, rules: &Rules) -> String {
    let painted = board.positions().filter_map(|pos| board.get(pos).kind());
    let kinds: KindSet = model.kinds.iter().copied().chain(painted).collect();
    let kinds: String = kinds.iter().take(*Level::KINDS.end()).map(Kind::letter).collect();

    let mut fields = vec![("rules", Value::from(ruleset)), ("kinds", kinds.into())];
    let layout = Layout::of(board, rules);
    for (key, pairs) in [("portals", &layout.portals), ("walls", &layout.walls)] {
        let pairs: Vec<_> = pairs.iter().map(|cells| cells.map(|pos| pos.to_string()).to_vec()).collect();
        if !pairs.is_empty() {
            fields.push((key, pairs.into()));
        }
    }
    if let Some(&(word, _)) = Fall::WORDS.iter().find(|&&(_, fall)| Some(fall) == model.ruleset_changes.fall) {
        fields.push(("fall", word.into()));
    }
    if !model.inventory.counters.is_empty() {
        fields.push(("counters", model.inventory.counters.clone().into()));
    }
    if !layout.gravity().is_empty() {
        fields.push(("gravity", (layout.gravity().join("\n") + "\n").into()));
    }
    if let Some(only) = &model.only {
        fields.push(("only", only.clone().into()));
    }
    for (key, ids) in [("with", &model.with), ("without", &model.without)] {
        if !ids.is_empty() {
            fields.push((key, ids.clone().into()));
        }
    }
    fields.iter().map(|(key, value)| format!("{key} = {value}\n")).collect()
}

fn contract(board: &Board, model: &Level, rules: &Rules) -> String {
    let mut lines: Vec<_> = model.contract.kinds.iter().map(|(kind, asked)| format!("{kind} = {asked}\n")).collect();
    if let Some(score) = model.contract.score {
        lines.push(format!("score = {score}\n"));
    }
    for (section, goals) in [("counters", &model.contract.counters), ("fired", &model.contract.fired)] {
        lines.extend(goals.iter().map(|(id, asked)| format!("{section}.\"{id}\" = {asked}\n")));
    }
    let tiles = rules.tiles().filter(|&(id, ..)| board.has_tile(id));
    lines.extend(tiles.map(|(_, rule, _)| format!("tiles.\"{}\" = \"all\"\n", rule.id)));
    if lines.is_empty()
        && let Some(kind) = model.kinds.first()
    {
        lines.push(format!("{kind} = {CREDIT_ASKED}\n"));
    }
    lines.concat()
}

pub(super) fn grid(board: &Board, text: impl Fn(Pos) -> String) -> String {
    let cells: Vec<String> = board.positions().map(text).collect();
    let width = |col: usize| cells[col..].iter().step_by(board.cols()).map(|cell| cell.chars().count()).max();
    let widths: Vec<usize> = (0..board.cols()).filter_map(width).collect();
    let line = |row: &[String]| {
        let padded: String = row.iter().zip(&widths).map(|(cell, &width)| format!("{cell:width$} ")).collect();
        format!("{}\n", padded.trim_end())
    };
    cells.chunks(board.cols()).map(line).collect()
}
