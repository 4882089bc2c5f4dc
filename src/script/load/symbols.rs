//! Gives each bonus a key, and each special and tile a mark, that no other has.

use super::fields::Sort;
use super::link::Round;

/// The symbols that one sort of definition chooses from.
struct Alphabet {
    sort: Sort,
    field: &'static str,
    /// Taken from the start.
    reserved: &'static str,
    spare: &'static str,
    is_allowed: fn(char) -> bool,
    rule: &'static str,
}

const ALPHABETS: [Alphabet; 3] = [
    Alphabet {
        sort: Sort::Bonus,
        field: "key",
        reserved: "ZQSDWA",
        spare: "BCEFGHIJKLMNOPRTUVXY",
        is_allowed: |_| true,
        rule: "a letter",
    },
    Alphabet {
        sort: Sort::Special,
        field: "mark",
        reserved: "",
        spare: "!$&+~<>/\\(){}*=|%@^§¤±×÷¶¬£¥¢©®¡¿°",
        is_allowed: |mark| !mark.is_alphanumeric() && !".#?_,;-[]".contains(mark),
        rule: "no letter, digit, or one of . # ? _ , ; - [ ]",
    },
    Alphabet {
        sort: Sort::Tile,
        field: "mark",
        reserved: "",
        spare: "abcdefghijklmnopqrstuvwxyz!$&+~<>/(){}*=|%@^",
        is_allowed: |mark| !mark.is_uppercase() && !mark.is_numeric() && !".#,;-".contains(mark),
        rule: "no capital, digit, or one of . # , ; -",
    },
];

pub(super) fn assign(round: &mut Round) {
    ALPHABETS.iter().for_each(|alphabet| alphabet.assign(round));
}

impl Alphabet {
    /// Wishes are granted in load order, and only then does anyone get a spare.
    fn assign(&self, round: &mut Round) {
        let of_sort = round.definitions.iter().filter(|(_, definition)| definition.sort == self.sort);
        let mut wishes: Vec<_> =
            of_sort.map(|(&id, own)| (id, own.editor, own.fields.key.or(own.fields.mark))).collect();
        wishes.sort_by_key(|(_, said, _)| (said.file, said.place.line));
        let mut taken: Vec<char> = self.reserved.chars().collect();
        let (field, mut unserved) = (self.field, Vec::new());
        for (id, said, wish) in wishes {
            match wish {
                Some(wish) if !(self.is_allowed)(wish) => {
                    round.error(said, format!("`{field}` cannot be `{wish}`: it is {}", self.rule));
                }
                Some(wish) if !taken.contains(&wish) => taken.push(wish),
                _ => unserved.push((id, said, wish)),
            }
        }
        for (id, said, wish) in unserved {
            let from_id = id.chars().flat_map(|letter| [letter, letter.to_ascii_uppercase()]);
            let mut spares =
                from_id.filter(|&letter| letter != '_' && self.spare.contains(letter)).chain(self.spare.chars());
            let Some(spare) = spares.find(|spare| !taken.contains(spare)) else {
                round.error(said, format!("no free `{field}` is left for `{id}`"));
                continue;
            };
            taken.push(spare);
            if let Some(wish) = wish {
                round.warn(said, format!("the {field} `{wish}` is in use already, so `{id}` has `{spare}` instead"));
            }
            if let Some(fields) = round.definitions.get_mut(id).map(|definition| &mut definition.fields) {
                *(if self.sort == Sort::Bonus { &mut fields.key } else { &mut fields.mark }) = Some(spare);
            }
        }
    }
}
