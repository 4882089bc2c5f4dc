use std::fs;
use std::path::PathBuf;
use std::time::Duration;

use tempfile::TempDir;

use super::questions::QuestionTopic;
use super::*;
use crate::base::Lang;
use crate::content::{Content, ContentPaths};
use crate::ui::test_app::TestApp;

const SECOND: Duration = Duration::from_secs(1);
const BOARD: &str = "S F P M\nO O S F\nP M O P\n";
const RAKE: &str = "potager.figure { id = 'rake', name = 'Rake', shape = 'x x x x', priority = 60, points = 7 }";
const TOOLS: &str = "potager.tile { id = 'moss', name = 'Moss', mark = 'v' }
    potager.combo { id = 'halo', name = 'Halo', pair = { 'star', 'item' } }
    potager.bonus { id = 'glove', name = 'Glove', asks = 'cell', effect = function(board, at)
      board:clear(board:rect(at.row, at.col, at.choice.row, at.choice.col))
    end }";

/// The workshop under the `ece` rules, on a file in a folder that also holds `mods/a.lua`.
struct Bench {
    app: TestApp,
    folder: TempDir,
}

impl Bench {
    fn new(lang: Lang, (name, text): (&str, &str), script: &str) -> Self {
        let folder = TempDir::new().unwrap();
        let file = folder.path().join(name);
        let mods = folder.path().join("mods");
        fs::create_dir(&mods).unwrap();
        fs::write(&file, text).unwrap();
        fs::write(mods.join("a.lua"), script).unwrap();
        let content = Content::load(&ContentPaths { mods_folder: Some(mods), ..ContentPaths::default() });
        Self {
            app: TestApp::with_content(lang, content, |cx| WorkshopScreen::new(Some(&file), Some("ece"), cx).unwrap()),
            folder,
        }
    }

    fn on(board: &str, script: &str) -> Self {
        Self::new(Lang::En, ("board.txt", board), script)
    }

    fn save(&mut self, name: &str, text: &str) -> &mut TestApp {
        fs::write(self.folder.path().join(name), text).unwrap();
        self.app.wait(SECOND)
    }

    /// Saves through the menu, in the format that `keys` choose.
    fn export(&mut self, keys: &str, name: &str) -> PathBuf {
        let path = self.folder.path().join(name);
        self.app.press(&format!("5{keys}<Enter><C-u>{}<Enter>", path.display()));
        path
    }

    fn board(&mut self) -> String {
        let _ = fs::remove_file(self.folder.path().join("out.txt"));
        fs::read_to_string(self.export("", "out.txt")).unwrap()
    }
}

#[test]
fn it_fits_80_by_24_in_both_languages() {
    for (lang, code) in [(Lang::En, "en"), (Lang::Fr, "fr")] {
        let script = "potager.change('line3', { effect = function(_, match) print(match.kind, match.cells) end })";
        let mut bench = Bench::new(lang, ("board.txt", BOARD), script);
        let mut pictures = vec![bench.app.text(), bench.app.press("<Right>O*").text(), bench.app.press("<Esc>").text()];
        pictures.push(bench.app.press("<Esc>4<Enter><C-u>99<Enter>").text());
        bench.app.press("<Esc>");
        pictures.push(bench.save("mods/a.lua", "potager.figure { id = 'a', lin = 3 }").text());
        insta::assert_snapshot!(code, pictures.join("\n"));
    }
}

#[test]
fn a_board_is_typed_as_its_text_is() {
    let mut bench = Bench::on(". . .\n. . .\n", TOOLS);
    bench.app.press("<Left>s*#_*<Down>vv<Left><Left>f<Left>v");
    assert_eq!(bench.board(), "S*      # _*\nF[moss] . .[moss:2]\n");
}

#[test]
fn a_stroke_is_painted_by_keys_or_mouse_and_undone_whole() {
    let mut bench = Bench::on(". . .\n. . .\n", "");
    bench.app.press("<Left>P<S-Down><S-Right>");
    assert_eq!(bench.board(), "P P .\n. P P\n");
    bench.app.press("<Backspace>");
    assert_eq!(bench.board(), "P . .\n. . .\n");
    bench.app.input(Input::Mouse(Mouse::Down(Button::Left), Position::new(24, 7)));
    for x in 0..48 {
        bench.app.input(Input::Mouse(Mouse::Drag(Button::Left), Position::new(x, 7)));
    }
    assert_eq!(bench.board(), "P P P\n. . .\n");
}

#[test]
fn a_swap_is_stepped_wave_by_wave_and_back() {
    let level =
        "rules = 'ece'\nmoves = 1\nrefill = false\ncontract = { O = 3 }\nboard = '''\nS . .\n. O .\nO . .\nO S S'''";
    let mut bench = Bench::new(Lang::En, ("level.toml", level), "");
    bench.app.shows("Nothing to clear").press(" <Left>").shows("Next: wave 1").shows("O+3");
    bench.app.press("<Enter>").shows("Next: wave 2").shows("S+3").shows("score 3");
    bench.app.press("<Enter>").shows("Nothing to clear").shows("score 6");
    bench.app.press("<Backspace>").shows("Next: wave 2").press("<Backspace><End>").shows("score 6");
    bench.app.press("<Backspace><Backspace>").shows("score 0").press("<Backspace>").shows("nothing to undo");
}

#[test]
fn any_bonus_and_combo_can_be_tried() {
    let mut bench = Bench::on(BOARD, TOOLS);
    bench.app.press("2<Enter><Right><Down><Enter>").shows("Glove").shows("4 cells");
    bench.app.press("<Backspace>2").click_on("joker").press("<Home><Down><Enter><Enter>");
    assert_eq!(bench.board(), "S F P M\nO O S F\nP M F P\n");
    bench.app.press("* <Up>").shows("Halo");
}

#[test]
fn a_figure_is_put_down_and_scored_by_each_ruleset() {
    let mut bench = Bench::on(". . . . .", "");
    bench.app.press("1").click_on("line4").shows("4 cells, +4").press("3").click_on("farm").shows("4 cells, +8");
}

#[test]
fn a_saved_script_counts_in_mid_turn_and_a_broken_one_changes_nothing() {
    let mut bench = Bench::on("S S S F S", RAKE);
    bench.app.press("<Right><Right><Right> <Left>").shows("Rake").shows("+7");
    bench.save("mods/a.lua", &RAKE.replace('7', "42")).shows("+42").shows("Reloaded");
    bench
        .save("mods/a.lua", &RAKE.replace("points", "pints"))
        .shows("+42")
        .shows("a.lua:1")
        .shows("did you mean `points`");
    bench.save("mods/a.lua", "potager.change('line4', { effect = function(board) board:ro(1) end })").shows("`row`");
    assert!(!bench.save("mods/a.lua", "").shows("4 cells, +4").text().contains("a.lua"));
}

#[test]
fn a_figure_that_was_just_put_down_follows_its_picture() {
    let mut bench = Bench::on(&"? ? ? ? ? ? ? ? ?\n".repeat(9), RAKE);
    bench.app.press("1<Enter>").shows("4 cells, +7");
    bench.save("mods/a.lua", &RAKE.replace("x x x x", "x x x . x x")).shows("5 cells, +7");
    bench.app.press("<Backspace>").shows("Nothing to clear");
    bench.save("mods/a.lua", RAKE).shows("Nothing to clear");
}

#[test]
fn a_saved_board_is_read_again_unless_it_is_broken() {
    let mut bench = Bench::on(BOARD, "");
    bench.save("board.txt", "M M M").shows("M+3");
    bench.save("board.txt", "M M\nM").shows("M+3").shows("last working version");
}

#[test]
fn a_level_is_read_again_when_its_campaigns_defaults_are_saved() {
    let level = "rules = 'ece'\nmoves = 1\ncontract = { M = 3 }\nboard = 'M M M'";
    let mut bench = Bench::new(Lang::En, ("1.toml", level), "");
    bench.app.shows("M+3");
    bench.save("campaign.toml", "without = 'line3'").shows("Nothing to clear");
}

#[test]
fn a_special_whose_script_is_gone_leaves_its_item() {
    let mut bench = Bench::on("S F", "potager.special { id = 'a', mark = '!' }");
    bench.app.press("!");
    bench.save("mods/a.lua", "").press("<Backspace>");
    assert_eq!(bench.board(), "S F\n");
}

#[test]
fn a_saved_level_loads_and_a_file_is_replaced_only_when_confirmed() {
    let mut bench = Bench::on("S* F #\nP O[moss] .", TOOLS);
    let path = bench.export("<Down><Down>", "1.toml");
    assert!(fs::read_to_string(&path).unwrap().contains("S* ?       #\n?  ?[moss] ?\n"));
    bench.export("<Down>", "1.toml");
    assert!(fs::read_to_string(&path).unwrap().contains('?'));
    bench.app.shows("That file exists").press("<Enter>").shows("Saved as");
    assert!(!fs::read_to_string(&path).unwrap().contains('?'));
    Content::with_mods(&[("a.lua", TOOLS)]).read_level(&path).unwrap();
}

#[test]
fn taps_drags_and_chains_are_played_and_their_counters_shown() {
    for (asks, aim, cells) in [
        ("nil", "", 1),
        ("'cell'", "<Right><Right><Enter>", 2),
        ("'path', options = function() return {} end", "<Right><Right><Down><Up><Enter>", 3),
    ] {
        let script = format!(
            "potager.move {{ id = 'poke', name = 'Poke', asks = {asks}, effect = function(board, at)
              board:add('poked', at.path and #at.path or at.choice and 2 or 1)
              board:say('Ouch')
              board:clear(board:cell(at.row, at.col))
            end }}"
        );
        let mut bench = Bench::on(BOARD, &script);
        bench.app.press("2<Enter>").press(aim).shows("Ouch").press("<End>").shows(&format!("poked = {cells}"));
    }
}

#[test]
fn a_number_is_painted_on_an_item() {
    let mut bench = Bench::on("S F\nP O", "");
    bench.app.press("{{");
    assert!(fs::read_to_string(bench.export("", "board2.txt")).unwrap().starts_with("S{2} F"));
}

#[test]
fn random_input_causes_no_panic() {
    // Saving is cut short, or it would write files wherever the tests run.
    struct Unsaving(WorkshopScreen);
    impl Screen for Unsaving {
        fn input(&mut self, input: Input, cx: &mut Context) -> Go {
            let go = self.0.input(input, cx);
            self.0.overlay.take_if(|overlay| {
                matches!(overlay, Overlay::Question(Question { topic: QuestionTopic::Path(_), .. }))
            });
            go
        }

        fn draw(&mut self, area: Rect, buf: &mut Buffer, cx: &ViewContext) {
            self.0.draw(area, buf, cx);
        }
    }
    let open = |cx: &mut Context| Unsaving(WorkshopScreen::new(None, None, cx).unwrap());
    TestApp::monkey(3000, || TestApp::with_content(Lang::Fr, Content::with_mods(&[("a.lua", TOOLS)]), open));
}

#[test]
fn a_turn_that_was_just_played_is_saved_as_a_test_that_passes() {
    let mut bench = Bench::on("S S S F S", "");
    bench.app.press("<Right><Right><Right> <Left><End>");
    let source = crate::content::read(&bench.export("<Up>", "rake.toml")).unwrap();
    assert!(source.text.contains("turns = [\"1,5:1,4\"]"), "{}", source.text);
    let rulebook = &bench.app.app.cx.content.rulebook;
    let test = crate::content::ModTest::read(&source, None, rulebook).unwrap();
    assert_eq!(test.keys.expect.fired, Some(vec!["line4".into()]));
    assert_eq!(test.keys.expect.score, Some(4));
    assert!(crate::modding::run_test(&test, rulebook).unwrap().is_empty());
}

#[test]
fn walls_and_empty_cells_are_painted_and_saved() {
    let mut bench = Bench::on(BOARD, "");
    bench.app.press("<Up><Up><Left><Left><Left>;,<Right>_");
    let saved = fs::read_to_string(bench.export("<Down>", "walled.toml")).unwrap();
    assert!(saved.contains(r#"walls = [["1,1", "1,2"], ["1,1", "2,1"]]"#) && saved.contains("S _ P M"), "{saved}");
}
