//! Ids, as files write them and in full: `pepper` in the package `orchard` is `orchard:pepper`.

/// The package whose file writes an id, or none for a file outside any.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Namespace<'a>(pub Option<&'a str>);

impl<'a> Namespace<'a> {
    /// That of a full id.
    pub(crate) fn of(id: &'a str) -> Self {
        Self(id.split_once(':').map(|(package, _)| package))
    }

    /// What a written id means: the package's `package:id` if there is one, and otherwise `id`. `:id` is always
    /// the `id` of no package.
    pub(crate) fn find<T>(self, written: &str, look_up: impl Fn(&str) -> Option<T>) -> Option<T> {
        if let Some(shared) = written.strip_prefix(':') {
            return look_up(shared);
        }
        if let Some(package) = self.0
            && let Some(found) = look_up(&[package, ":", written].concat())
        {
            return Some(found);
        }
        look_up(written)
    }

    /// The full id that a written one means. One that means nothing stays as it is, for a message to quote.
    pub(crate) fn resolve(self, written: &str, exists: impl Fn(&str) -> bool) -> String {
        self.find(written, |id| exists(id).then(|| id.to_owned())).unwrap_or_else(|| written.to_owned())
    }

    /// The full id of something that is defined here. With the id of a built-in, it keeps that id and replaces it.
    pub(crate) fn define(self, written: &str, is_built_in_id: bool) -> String {
        match self.0 {
            Some(package) if !is_built_in_id && !written.contains(':') => [package, ":", written].concat(),
            _ => written.to_owned(),
        }
    }

    /// A counter needs no definition, so a short name is always the package's. `:n` is the `n` of no package.
    pub(crate) fn counter(self, written: &str) -> String {
        match (self.0, written.strip_prefix(':')) {
            (Some(_), Some(shared)) => shared.to_owned(),
            _ => self.define(written, false),
        }
    }

    /// A full id as a file here would write it.
    pub(crate) fn shorten(self, id: &str) -> &str {
        if Namespace::of(id) == self { short_id(id) } else { id }
    }
}

/// An id without its package.
pub(crate) fn short_id(id: &str) -> &str {
    id.split_once(':').map_or(id, |(_, name)| name)
}

#[cfg(test)]
mod tests {
    use super::*;

    const ORCHARD: Namespace = Namespace(Some("orchard"));

    #[test]
    fn a_short_id_is_the_packages_before_it_is_anyone_elses() {
        let exists = |id: &str| ["orchard:pip", "pip", "line3", "forest:moss"].contains(&id);
        let meant = ["pip", "line3", "forest:moss", "moss"].map(|written| ORCHARD.resolve(written, exists));
        assert_eq!(meant, ["orchard:pip", "line3", "forest:moss", "moss"]);
        assert_eq!(Namespace(None).resolve("pip", exists), "pip");
    }

    #[test]
    fn a_package_puts_its_name_on_what_it_defines_and_counts() {
        assert_eq!(ORCHARD.define("pip", false), "orchard:pip");
        assert_eq!(ORCHARD.define("line3", true), "line3");
        assert_eq!(["n", ":n", "forest:n"].map(|name| ORCHARD.counter(name)), ["orchard:n", "n", "forest:n"]);
        assert_eq!(["orchard:pip", "forest:pip"].map(|id| ORCHARD.shorten(id)), ["pip", "forest:pip"]);
    }
}
