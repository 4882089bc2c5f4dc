//! The game's own scripts, levels and recipes.
//!
//! The program embeds them and hands them over, so that an edit to one never recompiles this library. A development
//! build embeds none, and reads those of the checkout that it was built from.

use std::borrow::Cow;
use std::collections::BTreeMap;
use std::fs;
use std::path::Path;
use std::sync::OnceLock;

use include_dir::{Dir, DirEntry};
use walkdir::WalkDir;

/// Folders of the checkout, each with its name, as they were when the program was built.
pub type EmbeddedFolders = &'static [(&'static str, Dir<'static>)];

/// By their paths in the checkout, with `/`.
type BuiltInFiles = BTreeMap<String, Cow<'static, [u8]>>;

static FILES: OnceLock<BuiltInFiles> = OnceLock::new();

pub(crate) fn use_embedded(folders: EmbeddedFolders) {
    if folders.is_empty() {
        return;
    }
    let mut files = BuiltInFiles::new();
    for (name, folder) in folders {
        add_embedded(name, folder, &mut files);
    }
    FILES.get_or_init(|| files);
}

/// The path and the bytes of each file whose path starts with `prefix`, in the order of their paths.
pub(crate) fn built_in_files(prefix: &str) -> impl Iterator<Item = (&'static str, &'static [u8])> {
    let files = FILES.get_or_init(read_checkout).iter();
    files.filter(move |(path, _)| path.starts_with(prefix)).map(|(path, bytes)| (path.as_str(), &**bytes))
}

/// The text of a file that the game cannot be built without.
pub(crate) fn built_in_text(path: &str) -> &'static str {
    let bytes = FILES.get_or_init(read_checkout).get(path);
    bytes.and_then(|bytes| str::from_utf8(bytes).ok()).unwrap_or_default()
}

fn add_embedded(top: &str, folder: &'static Dir, files: &mut BuiltInFiles) {
    for entry in folder.entries() {
        match entry {
            DirEntry::Dir(inner) => add_embedded(top, inner, files),
            DirEntry::File(file) => {
                files.insert(format!("{top}/{}", file.path().display()), file.contents().into());
            }
        }
    }
}

fn read_checkout() -> BuiltInFiles {
    let checkout = Path::new(env!("CARGO_MANIFEST_DIR"));
    let mut files = BuiltInFiles::new();
    for folder in ["scripts", "levels", "cookbook"] {
        for entry in WalkDir::new(checkout.join(folder)).into_iter().flatten() {
            if let Ok(bytes) = fs::read(entry.path())
                && let Ok(inside) = entry.path().strip_prefix(checkout)
            {
                files.insert(inside.to_string_lossy().replace('\\', "/"), bytes.into());
            }
        }
    }
    files
}
