//! Rebuilds when a file is added to the embedded content, which `include_dir!` cannot notice by itself.

fn main() {
    for folder in ["scripts", "levels", "themes", "cookbook", "src/ui/catalogue"] {
        println!("cargo::rerun-if-changed={folder}");
    }
    // The limits on nested scripts and files assume the 8 MiB of stack that Unix gives. Windows gives 1 or 2.
    if std::env::var_os("CARGO_CFG_WINDOWS").is_some() {
        let is_msvc = std::env::var("CARGO_CFG_TARGET_ENV").is_ok_and(|linker| linker == "msvc");
        println!("cargo::rustc-link-arg-bins={}{}", if is_msvc { "/STACK:" } else { "-Wl,--stack," }, 8 << 20);
    }
}
