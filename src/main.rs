//! The `potager` program, and the files that it carries.

#[cfg(not(debug_assertions))]
static EMBEDDED: potager::EmbeddedFolders = &[
    ("scripts", include_dir::include_dir!("$CARGO_MANIFEST_DIR/scripts")),
    ("levels", include_dir::include_dir!("$CARGO_MANIFEST_DIR/levels")),
    ("cookbook", include_dir::include_dir!("$CARGO_MANIFEST_DIR/cookbook")),
];

/// A development build reads its checkout.
#[cfg(debug_assertions)]
static EMBEDDED: potager::EmbeddedFolders = &[];

fn main() -> std::process::ExitCode {
    potager::run(EMBEDDED)
}
