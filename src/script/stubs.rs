//! Holds the stubs for editors, and the API's page, to the API that is really registered.

use std::collections::BTreeSet;
use std::sync::LazyLock;

use crate::tests::read_from_checkout;

static STUBS: LazyLock<String> = LazyLock::new(|| read_from_checkout("scripts/.potager/api.lua"));
static PAGE: LazyLock<String> = LazyLock::new(|| read_from_checkout("docs/api.md"));

pub(super) type Names = BTreeSet<String>;

fn first_word(text: &str) -> String {
    text.split(|c: char| !c.is_alphanumeric() && c != '_').next().unwrap().into()
}

/// The functions that the stubs declare after `potager.`, `board:` or `cells:`.
pub(super) fn functions(prefix: &str) -> Names {
    STUBS.lines().filter_map(|line| line.strip_prefix("function ")?.strip_prefix(prefix)).map(first_word).collect()
}

/// The fields of a class in the stubs, with those that it inherits.
pub(super) fn fields(class: &str) -> Names {
    let heading = |line: &'static str| line.strip_prefix("---@class ")?.split_once("potager.").map(|(_, rest)| rest);
    let mut lines = STUBS.lines().skip_while(|line| heading(line).is_none_or(|rest| first_word(rest) != class));
    let parent = lines.next().unwrap_or_else(|| panic!("no class {class}")).split_once(": potager.");
    let declared = lines.take_while(|line| line.starts_with("---")).filter_map(|line| line.strip_prefix("---@field "));
    declared.map(first_word).chain(parent.into_iter().flat_map(|(_, parent)| fields(parent))).collect()
}

/// The class of what a `potager` function takes.
pub(super) fn parameter_class(function: &str) -> &'static str {
    let (before, _) = STUBS.split_once(&format!("\nfunction potager.{function}(")).unwrap();
    before.rsplit_once("potager.").unwrap().1
}

/// The real names are those that are declared, and the page shows each as code, after that prefix.
#[track_caller]
pub(super) fn assert_declared(declared: Names, real: impl IntoIterator<Item = impl ToString>, prefix: &str) {
    assert_eq!(declared, real.into_iter().map(|name| name.to_string()).collect());
    for name in declared {
        let is_shown = |code: &str| {
            code.strip_prefix(prefix).is_some_and(|rest| first_word(rest.rsplit("at.").next().unwrap()) == name)
        };
        assert!(PAGE.split('`').skip(1).step_by(2).any(is_shown), "docs/api.md lacks `{prefix}{name}`");
    }
}
