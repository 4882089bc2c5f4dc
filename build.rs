//! Rebuilds when a file is added to an embedded folder, which `include_dir!` cannot notice by itself.

use std::env;
use std::path::Path;

fn main() {
    let mut watched = vec!["themes", "src/ui/catalogue"];
    // Any change to a watched folder recompiles the whole library. A build that runs in the checkout reads these three
    // from the disk, so only the profile whose program leaves the checkout pays for that.
    let output = env::var_os("OUT_DIR").unwrap_or_default();
    if Path::new(&output).iter().any(|folder| folder == "dist") {
        watched.extend(["scripts", "levels", "cookbook"]);
    }
    for folder in watched {
        println!("cargo::rerun-if-changed={folder}");
    }
    // The limits on nested scripts and files assume the 8 MiB of stack that Unix gives. Windows gives 1 or 2.
    if env::var_os("CARGO_CFG_WINDOWS").is_some() {
        let is_msvc = env::var("CARGO_CFG_TARGET_ENV").is_ok_and(|linker| linker == "msvc");
        let option = if is_msvc { "/STACK:" } else { "-Wl,--stack," };
        println!("cargo::rustc-link-arg-bins={option}{}", 8 << 20);
    }
}
