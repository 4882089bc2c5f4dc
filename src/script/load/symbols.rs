//! Gives each bonus and move a key, and each special and tile a mark, that no other has.

use super::definitions::{Definition, LinkPass};
use super::fields::DefinitionType;
use crate::base::short_id;

/// The symbols that one sort of definition chooses from.
struct Alphabet {
    /// Those of an earlier type choose first.
    sorts: &'static [DefinitionType],
    field: &'static str,
    /// For a definition that asks for none, or for one that is taken.
    spare: &'static str,
    is_allowed: fn(char) -> bool,
    rule: &'static str,
}

const ALPHABETS: [Alphabet; 3] = [
    Alphabet {
        sorts: &[DefinitionType::Bonus, DefinitionType::Move],
        field: "key",
        // Any letter may be asked for: the key map finds another where it moves the cursor, as those missing here do.
        spare: "BCEFGHIJKLMNOPRTUVXY",
        is_allowed: |_| true,
        rule: "a letter",
    },
    Alphabet {
        sorts: &[DefinitionType::Special],
        field: "mark",
        spare: "!$&+~<>/\\(){}*=|%@^§¤±×÷¶¬£¥¢©®¡¿°",
        is_allowed: |mark| !mark.is_alphanumeric() && !".#?_,;-[]".contains(mark),
        rule: "no letter, digit, or one of . # ? _ , ; - [ ]",
    },
    Alphabet {
        sorts: &[DefinitionType::Tile],
        field: "mark",
        spare: "abcdefghijklmnopqrstuvwxyz!$&+~<>/(){}*=|%@^",
        is_allowed: |mark| !mark.is_uppercase() && !mark.is_numeric() && !".#,;-".contains(mark),
        rule: "no capital, digit, or one of . # , ; -",
    },
];

pub(super) fn assign(pass: &mut LinkPass) {
    for alphabet in ALPHABETS {
        let mut taken = Vec::new();
        // Built-in packages choose last. Their levels are read with the marks that they asked for, whoever has those,
        // and the levels of a mod that is no package are not.
        for gives_way in [false, true] {
            for &sort in alphabet.sorts {
                alphabet.assign(sort, gives_way, &mut taken, pass);
            }
        }
    }
}

impl Alphabet {
    /// Requests are granted in load order, and only then does anyone get a spare.
    fn assign(&self, sort: DefinitionType, gives_way: bool, taken: &mut Vec<char>, pass: &mut LinkPass) {
        let mut requests = Vec::new();
        for (&id, definition) in &pass.definitions {
            let statement = definition.last_changed_by;
            let is_in_built_in_package = !pass.is_by_mod(statement) && pass.file_of(statement).package.is_some();
            if definition.sort == sort && is_in_built_in_package == gives_way {
                requests.push((id, statement, definition.fields.key.or(definition.fields.mark)));
            }
        }
        requests.sort_by_key(|(_, statement, _)| (statement.file, statement.place.line));
        let field = self.field;
        let mut unserved = Vec::new();
        for (id, statement, requested) in requests {
            match requested {
                Some(requested) if !(self.is_allowed)(requested) => {
                    pass.error(statement, format!("`{field}` cannot be `{requested}`: it is {}", self.rule));
                }
                Some(requested) if !taken.contains(&requested) => taken.push(requested),
                _ => unserved.push((id, statement, requested)),
            }
        }
        for (id, statement, requested) in unserved {
            let from_id = short_id(id).chars().flat_map(|letter| [letter, letter.to_ascii_uppercase()]);
            let mut spares =
                from_id.filter(|&letter| letter != '_' && self.spare.contains(letter)).chain(self.spare.chars());
            let Some(spare) = spares.find(|spare| !taken.contains(spare)) else {
                pass.error(statement, format!("no free `{field}` is left for `{id}`"));
                continue;
            };
            taken.push(spare);
            if let Some(requested) = requested
                && !gives_way
            {
                pass.warn(
                    statement,
                    format!("the {field} `{requested}` is in use already, so `{id}` has `{spare}` instead"),
                );
            }
            if let Some(Definition { fields, refused_mark, .. }) = pass.definitions.get_mut(id) {
                *refused_mark = fields.mark;
                if field == "key" {
                    fields.key = Some(spare);
                } else {
                    fields.mark = Some(spare);
                }
            }
        }
    }
}
