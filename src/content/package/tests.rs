//! `require`, and the order and needs of packages.

use crate::content::Content;

fn messages(content: &Content) -> Vec<String> {
    content.problems.iter().map(ToString::to_string).collect()
}

fn sound(mods: &[(&str, &str)]) -> Content {
    let content = Content::with_mods(mods);
    assert_eq!(content.problems, []);
    content
}

fn printed(content: &Content) -> Vec<String> {
    content.rulebook.take_printed().iter().map(|line| line.split_once(": ").unwrap().1.into()).collect()
}

#[test]
fn a_module_is_found_beside_its_caller_or_from_the_root_and_is_told_its_name() {
    let content = sound(&[
        ("m/mod.toml", "id = 'm'\nversion = '1'"),
        ("m/figures/a.lua", "print(require 'lib.box', require 'near', (require 'lib/box/part'))"),
        ("m/figures/near.lua", "return ..."),
        ("m/lib/box/init.lua", "return ... .. '+' .. require(... .. '.part')"),
        ("m/lib/box/part.lua", "return tostring(unpack or debug)"),
        ("m/lib/unused.lua", "error 'a library does not run by itself'"),
        ("m/tests/helper.lua", "error 'nor does this'"),
    ]);
    assert_eq!(printed(&content), ["lib.box+nil near nil"]);
}

#[test]
fn a_file_that_is_required_counts_once_and_not_by_itself() {
    let content = sound(&[
        ("m/a_library.lua", "local _ = unpack or table.unpack potager.special { id = 'pip' }"),
        ("m/b.lua", "require 'a_library'"),
        ("m/c.lua", "require 'a_library'"),
    ]);
    assert!(content.rulebook.definitions().find("pip").is_some());
    let apart = Content::with_mods(&[("a.lua", "require 'b'"), ("b.lua", "")]);
    assert!(messages(&apart)[0].contains("a mod of its own, so put both in one folder"));
    let circle = Content::with_mods(&[("m/a.lua", "require 'b'"), ("m/b.lua", "require 'a'")]);
    assert_eq!(messages(&circle), ["m/b.lua:1: `a` requires itself, or failed before"]);
}

/// Packages `a`, `b` and so on, each of version 1.2.0 with those further lines. Gives those that ran, and the messages.
fn load(manifests: &[&str]) -> (String, Vec<String>) {
    let files = manifests.iter().zip('a'..).flat_map(|(lines, id)| {
        let manifest = format!("id = '{id}'\nversion = '1.2.0'\n{lines}");
        [(format!("{id}/mod.toml"), manifest), (format!("{id}/init.lua"), format!("print '{id}'"))]
    });
    let files: Vec<_> = files.collect();
    let content = Content::with_mods(&files.iter().map(|(path, text)| (&**path, &**text)).collect::<Vec<_>>());
    (printed(&content).concat(), messages(&content))
}

#[test]
fn a_package_loads_after_what_it_needs_or_wants() {
    for (manifests, order) in [
        (&["needs = { c = '1.0' }", "", "wants = ['b', 'absent']"][..], "bca"),
        (&["wants = ['b']", "wants = ['a']"], "ba"),
        (&["wants = ['b']", "needs.c = '*'", "needs.a = '>=1.2'"], "acb"),
    ] {
        assert_eq!(load(manifests), (order.into(), Vec::new()), "{manifests:?}");
    }
}

#[test]
fn a_package_that_cannot_load_is_left_out_and_told_what_to_do() {
    for (manifests, loaded, message) in [
        (["needs.fish = '1.0'", ""], "b", "a/mod.toml:3:14: `a` needs `fish` ^1.0, which is not installed; get it"),
        (["needs.b = '2'", ""], "b", "needs `b` ^2, but 1.2.0 is installed"),
        (["needs.b = '1'", "needs.a = '1'"], "", "a circle of needs (`a`, `b`, `a`)"),
        (["api = 99\nnovelty = 1", "needs.a = '1'"], "", "a/mod.toml:3:7: this mod needs API 99"),
        (["neds = {}", ""], "b", "did you mean `needs`?"),
        (["settings.hoes = { default = 12, max = 9 }", ""], "b", "`default` must lie from `min` to `max`"),
        (["settings.soil = { default = 'clay' }", ""], "b", "`default` must be among the `choices`"),
    ] {
        let (ran, said) = load(&manifests);
        assert!(ran == loaded && said[0].contains(message), "{manifests:?}: {ran} {said:?}");
    }
}

#[test]
fn a_beta_fits_where_its_release_would_unless_that_release_is_the_least_asked_for() {
    for (asked, installed, fits) in [
        ("*", "0.1.0-beta", true),
        ("1.0", "1.1.0-beta.2", true),
        (">=1.0.0-alpha", "1.0.0-beta", true),
        (">=1.0.0-rc", "1.0.0-beta", false),
        ("1.0", "1.0.0-beta", false),
        ("1.0", "2.0.0-beta", false),
    ] {
        let content = Content::with_mods(&[
            ("a/mod.toml", &format!("id = 'a'\nversion = '1'\nneeds.b = '{asked}'")),
            ("b/mod.toml", &format!("id = 'b'\nversion = '{installed}'")),
        ]);
        assert_eq!(content.mods[0].is_loaded, fits, "{asked} and {installed}");
    }
}

#[test]
fn a_script_can_ask_which_mods_are_loaded() {
    let content = Content::with_mods(&[
        ("a.lua", "for id in ('weeds fish trout voles'):gmatch('%a+') do print(potager.has_mod(id)) end"),
        ("pond/mod.toml", "id = 'fish'\nversion = '1'"),
        ("river/mod.toml", "id = 'trout'\nversion = '1'\nneeds.flies = '1'"),
        ("weeds.lua", ""),
    ]);
    assert_eq!(printed(&content), ["true", "true", "false", "false"]);
}

#[test]
fn accents_in_the_name_of_a_file_match_however_they_are_spelt() {
    for (stored, typed) in [("e\u{301}te\u{301}", "été"), ("été", "e\u{301}te\u{301}")] {
        let script = format!("print(require 'lib.{typed}', require '{typed}/_a', potager.has_mod '{typed}')");
        let content = sound(&[
            ("m/mod.toml", &format!("id = 'm'\nversion = '1'\nneeds.'{typed}' = '*'")),
            ("m/init.lua", &script),
            (&format!("m/lib/{stored}.lua"), "return 1"),
            (&format!("m/{stored}/_a.lua"), "return 2"),
            (&format!("m/levels/{stored}/campaign.toml"), &format!("chapters = [{{ first = '{typed}', name = 'A' }}]")),
            (
                &format!("m/levels/{stored}/{stored}.toml"),
                "rules = 'ece'\nrows = 5\ncols = 5\nmoves = 5\ncontract.S = 5",
            ),
            (&format!("{stored}.lua"), ""),
        ]);
        assert_eq!(printed(&content), ["1 2 true"]);
        assert!(content.campaign(typed).is_ok() && content.installed_mod(typed).is_ok());

        // It is found, and so it is read.
        let script = format!("potager.sound {{ id = 'a', file = '{typed}.wav' }}");
        let content = Content::with_mods(&[("m/a.lua", &script), (&format!("m/{stored}.wav"), "")]);
        assert!(!messages(&content)[0].contains("of this mod"), "{:?}", messages(&content));
    }
}
