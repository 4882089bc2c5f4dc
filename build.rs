//! Rebuilds when a file is added to the embedded content, which `include_dir!` cannot notice by itself.

fn main() {
    for folder in ["scripts", "levels", "themes", "cookbook", "src/ui/catalogue"] {
        println!("cargo::rerun-if-changed={folder}");
    }
}
