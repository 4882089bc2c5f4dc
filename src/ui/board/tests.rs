use std::time::Duration;

use super::*;
use crate::content::{Content, Home};
use crate::match3::{Board, EventLog, Game, Turn};
use crate::progress::Speed;
use crate::ui::LaunchOptions;
use crate::ui::capabilities::Capabilities;
use crate::ui::pixels::{Blocks, Protocol};
use crate::ui::{Context, ViewContext};

fn context(pictures: Option<Protocol>, mods: &[(&str, &str)]) -> Context {
    let home = tempfile::tempdir().unwrap();
    let terminal = Capabilities { pictures, protocols: Vec::from_iter(pictures), ..Capabilities::default() };
    let options = LaunchOptions { terminal, ..LaunchOptions::default() };
    let mut cx = Context::new(Home::under(home.path()), options, Content::with_mods(mods)).unwrap();
    cx.view.surface.begin_frame(Size::new(80, 24));
    cx
}

#[test]
fn the_best_cells_that_fit_are_chosen() {
    let cell = |pictures, blocks, (rows, cols), (width, height)| {
        let mut cx = context(pictures, &[]);
        cx.view.surface.blocks = blocks;
        cx.view.surface.begin_frame(Size::new(width + 25, height + 2));
        let room = Size::new(width, height);
        let cells = Extent::whole(&Board::new(rows, cols));
        let rules = &cx.view.definitions;
        let [near, far] = [Zoom::Near, Zoom::Far].map(|zoom| BoardFit::of(room, cells, zoom, rules, &cx.view));
        let scale = Scale::fitting(room, cells.size, BoardFit::usual_zoom(near, far), rules, &cx.view);
        (scale.is_plain(), scale.width, scale.height)
    };
    assert_eq!(cell(None, Blocks::Halves, (9, 9), (95, 37)), (false, 10, 8));
    assert_eq!(cell(None, Blocks::Halves, (9, 9), (55, 22)), (true, 5, 2));
    assert_eq!(cell(None, Blocks::Halves, (25, 45), (55, 22)), (true, 3, 1));
    assert_eq!(cell(None, Blocks::Octants, (9, 9), (55, 22)), (false, 10, 8));
    assert_eq!(cell(None, Blocks::Octants, (9, 9), (95, 28)), (false, 14, 12));
    assert_eq!(cell(None, Blocks::Sextants, (25, 45), (95, 28)), (false, 8, 8));
    assert_eq!(cell(Some(Protocol::Sixel), Blocks::Halves, (9, 9), (55, 21)), (false, 45, 45));
    assert_eq!(cell(Some(Protocol::Kitty), Blocks::Halves, (25, 45), (55, 22)), (false, 40, 40));
    assert_eq!(cell(Some(Protocol::Kitty), Blocks::Halves, (25, 45), (95, 25)), (false, 20, 20));
    // One column short: pictures close ranks, and blocks give way to emoji.
    assert_eq!(cell(Some(Protocol::Kitty), Blocks::Halves, (25, 45), (89, 25)), (false, 19, 20));
    assert_eq!(cell(None, Blocks::Octants, (9, 14), (55, 22)), (true, 3, 1));
}

#[test]
fn every_cell_in_sight_can_be_clicked_where_it_is_drawn() {
    for pictures in [None, Some(Protocol::Sixel)] {
        let cx = context(pictures, &[]);
        let rules = cx.content.rulebook.definitions();
        let board = Board::new(9, 7);
        for height in [5, 14, 20, 29, 33, 42] {
            let mut buf = Buffer::empty(Rect::new(0, 0, 80, height));
            let mut view = BoardView::default();
            view.draw(buf.area, &mut buf, &cx.view, &rules, &BoardScene::of(&board));
            let seen: Vec<_> = board.positions().filter_map(|pos| Some((pos, view.place_of(pos)?))).collect();
            assert!(seen.len() >= 12);
            // An arrow that says that the board goes on may stand on one.
            for (pos, place) in seen.into_iter().filter(|&(pos, place)| view.scrolled_to(place, pos).is_none()) {
                assert_eq!(view.cell_at(place), Some(pos), "in {height} rows");
            }
        }
    }
}

#[test]
fn the_view_goes_to_what_must_be_seen_and_then_back_to_the_cursor() {
    let cx = context(None, &[]);
    let rules = cx.content.rulebook.definitions();
    let board = Board::new(25, 45);
    let corners = [Pos::new(0, 0), Pos::new(24, 44)];
    let mut buf = Buffer::empty(Rect::new(0, 0, 60, 16));
    let mut view = BoardView::default();
    for (focus, in_sight) in [(Some(corners[1]), [false, true]), (None, [true, false])] {
        let scene = BoardScene { cursor: Some(corners[0]), focus, ..BoardScene::of(&board) };
        view.draw(buf.area, &mut buf, &cx.view, &rules, &scene);
        assert_eq!(corners.map(|corner| view.place_of(corner).is_some()), in_sight);
    }
}

/// Every scene of a turn that uses a bonus with that effect, in the middle of a 5×5 board.
fn watch(effect: &str, level: &str, mut look: impl FnMut(&BoardScene)) {
    let script = format!("potager.bonus {{ id = 'try', effect = function(board, at) {effect} end }}");
    let level =
        format!("rules = 'ece'\nonly = ['try']\nrows = 5\ncols = 5\nmoves = 9\ncontract = {{ F = 99 }}\n{level}");
    let cx = context(None, &[("mod.lua", &script), ("levels/test/1.toml", &level)]);
    let crate::content::AnyLevel::Match3(level) = &cx.content.campaign("test").unwrap().levels[0].level else {
        panic!()
    };
    let (mut session, _) = crate::session::Session::start(level, 1, &cx.content).unwrap();
    let before: Game = session.game().clone();
    let log: EventLog = session.play(&"try@3,3".parse::<Turn>().unwrap()).unwrap();
    let mut animation =
        Animation::new(before.board().clone(), before.status().clone(), log, session.rules(), Speed::Normal);
    while !animation.is_over() {
        look(&animation.scene(&cx.view));
        animation.advance(Duration::from_millis(10));
    }
}

#[test]
fn a_blast_takes_its_form_from_the_cells_that_it_clears() {
    use EffectShape::*;
    for (cells, expected) in [
        ("board:row(3)", vec![Beam(Pos::new(2, 0)), Beam(Pos::new(2, 4))]),
        ("board:cell(3, 3):grow(1)", vec![Shock(2.0_f32.sqrt())]),
        ("board:cell(1, 2)", vec![Flight(Pos::new(0, 1))]),
    ] {
        let mut seen = Vec::new();
        watch(&format!("board:clear({cells})"), "", |scene| {
            let shapes = scene.effects.iter().map(|effect| effect.shape.clone());
            let blast: Vec<_> = shapes.filter(|shape| !matches!(shape, Drop | Text(_))).collect();
            if !blast.is_empty() {
                seen = blast;
            }
        });
        assert_eq!(seen, expected);
    }
}

#[test]
fn an_item_goes_through_a_portal_and_not_across_the_board() {
    let mut places = Vec::new();
    watch("board:clear(board:cell(1, 5))", "portals = [['5,1', '1,5']]", |scene| {
        let falling = scene.poses.get(&Pos::new(0, 4)).filter(|pose| pose.down != 0.0);
        places.extend(falling.map(|pose| (pose.right.round() as i16, pose.down.trunc() as i16)));
    });
    places.dedup();
    assert_eq!(places, [(-4, 4), (0, 0)]);
}

/// A scene in the room that 80×24 leaves it, where cells are emoji.
fn drawn_small(scene: &BoardScene, cx: &ViewContext) -> Buffer {
    let mut buf = Buffer::empty(Rect::new(0, 0, 55, 21));
    BoardView::default().draw(buf.area, &mut buf, cx, &cx.definitions, scene);
    buf
}

#[test]
fn what_flies_is_seen_on_a_board_of_emoji() {
    let cx = context(None, &[]);
    let board = Board::new(9, 9);
    for shape in [EffectShape::Flight(Pos::new(8, 8)), EffectShape::Bolt(Pos::new(0, 8))] {
        let scene = BoardScene { effects: vec![Effect::new(shape, Pos::default(), 0.3)], ..BoardScene::of(&board) };
        assert!(drawn_small(&scene, &cx.view) != drawn_small(&BoardScene::of(&board), &cx.view));
    }
}

#[test]
fn a_long_cheer_is_wrapped_and_not_cut() {
    let board = Board::new(9, 9);
    let words = "Here is a sentence, which is a good deal wider than the board is. END";
    let effects = vec![Effect::new(EffectShape::Cheer(words.into()), Pos::default(), 0.5)];
    for pictures in [None, Some(Protocol::Sixel)] {
        let scene = BoardScene { effects: effects.clone(), ..BoardScene::of(&board) };
        let text: String =
            drawn_small(&scene, &context(pictures, &[]).view).content.iter().map(|cell| cell.symbol()).collect();
        assert!(text.contains("Here is") && text.contains("END"), "{text}");
    }
}
