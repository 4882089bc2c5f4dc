mod accounts;
mod tours;

use std::sync::Arc;

use crate::base::Text;
use crate::match3::{Contract, Layout, Level};

fn level() -> Arc<Level> {
    let kinds = Level::default_kinds();
    Arc::new(Level {
        name: Text::plain("Sowing"),
        about: Text::default(),
        rules: "farm".into(),
        with: Vec::new(),
        without: Vec::new(),
        layout: Layout::random(6, 6),
        contract: Contract { kinds: vec![(kinds[0], 10)], ..Contract::default() },
        kinds,
        refill: true,
        seed: None,
        moves: Some(10),
        seconds: None,
        bonuses: Default::default(),
        stars: None,
    })
}
