//! Gives each bonus and move a key, and each special and tile a mark, that no other has.

use super::fields::DefinitionType;
use super::link::{Definition, LinkPass};

/// The symbols that one sort of definition chooses from.
struct Alphabet {
    /// Those of an earlier type choose first.
    sorts: &'static [DefinitionType],
    field: &'static str,
    /// Taken from the start.
    reserved: &'static str,
    spare: &'static str,
    is_allowed: fn(char) -> bool,
    rule: &'static str,
}

const ALPHABETS: [Alphabet; 3] = [
    Alphabet {
        sorts: &[DefinitionType::Bonus, DefinitionType::Move],
        field: "key",
        reserved: "ZQSDWA",
        spare: "BCEFGHIJKLMNOPRTUVXY",
        is_allowed: |_| true,
        rule: "a letter",
    },
    Alphabet {
        sorts: &[DefinitionType::Special],
        field: "mark",
        reserved: "",
        spare: "!$&+~<>/\\(){}*=|%@^§¤±×÷¶¬£¥¢©®¡¿°",
        is_allowed: |mark| !mark.is_alphanumeric() && !".#?_,;-[]".contains(mark),
        rule: "no letter, digit, or one of . # ? _ , ; - [ ]",
    },
    Alphabet {
        sorts: &[DefinitionType::Tile],
        field: "mark",
        reserved: "",
        spare: "abcdefghijklmnopqrstuvwxyz!$&+~<>/(){}*=|%@^",
        is_allowed: |mark| !mark.is_uppercase() && !mark.is_numeric() && !".#,;-".contains(mark),
        rule: "no capital, digit, or one of . # , ; -",
    },
];

pub(super) fn assign(pass: &mut LinkPass) {
    for alphabet in ALPHABETS {
        let mut taken = alphabet.reserved.chars().collect();
        // Built-in packages choose last, so that a new one takes nothing from a mod that is older.
        for gives_way in [false, true] {
            alphabet.sorts.iter().for_each(|&sort| alphabet.assign(sort, gives_way, &mut taken, pass));
        }
    }
}

impl Alphabet {
    /// Requests are granted in load order, and only then does anyone get a spare.
    fn assign(&self, sort: DefinitionType, gives_way: bool, taken: &mut Vec<char>, pass: &mut LinkPass) {
        let is_built_in_package = |statement| pass.is_built_in(statement) && pass.package(statement).is_some();
        let of_sort =
            pass.definitions.iter().filter(|(_, own)| own.sort == sort && is_built_in_package(own.editor) == gives_way);
        let mut requests: Vec<_> =
            of_sort.map(|(&id, own)| (id, own.editor, own.fields.key.or(own.fields.mark))).collect();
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
            let from_id =
                id.rsplit(':').next().unwrap_or(id).chars().flat_map(|letter| [letter, letter.to_ascii_uppercase()]);
            let mut spares =
                from_id.filter(|&letter| letter != '_' && self.spare.contains(letter)).chain(self.spare.chars());
            let Some(spare) = spares.find(|spare| !taken.contains(spare)) else {
                pass.error(statement, format!("no free `{field}` is left for `{id}`"));
                continue;
            };
            taken.push(spare);
            if let Some(requested) = requested.filter(|_| !gives_way) {
                pass.warn(
                    statement,
                    format!("the {field} `{requested}` is in use already, so `{id}` has `{spare}` instead"),
                );
            }
            if let Some(Definition { fields, refused_mark, .. }) = pass.definitions.get_mut(id) {
                *refused_mark = fields.mark;
                *(if field == "key" { &mut fields.key } else { &mut fields.mark }) = Some(spare);
            }
        }
    }
}
