//! The key map: which key does what. Screens ask it for actions, and their hints are made from it.

mod action;
mod alphabets;
mod bindings;
mod key;
#[cfg(test)]
mod tests;

pub(crate) use action::{KeyAction, Scope};
pub(crate) use bindings::{Bindings, KeyList, Preset};
pub(crate) use key::{Arrow, Code, Key};

#[derive(Clone, Debug, Default)]
pub(crate) struct KeyMap {
    /// No two of them clash.
    bound: Vec<(KeyAction, Key)>,
}

impl KeyMap {
    /// Where two actions want one key, the player's binding has it, and else the preset's letter.
    pub(crate) fn new(preset: Preset, bindings: &Bindings) -> Self {
        let mut map = Self::default();
        for (&action, keys) in bindings {
            map.bind_if_free(action, &keys.0);
        }
        for action in KeyAction::all().filter(|action| !bindings.contains_key(action)) {
            let mut keys: Vec<Key> = action.usual_keys().split(' ').flat_map(str::parse).collect();
            if let KeyAction::Move(arrow) = action {
                // After the arrow, which is the key that hints show.
                keys.splice(1..1, preset.letters(arrow).chars().map(|letter| Code::Char(letter).into()));
            }
            map.bind_if_free(action, &keys);
        }
        map
    }

    fn bind_if_free(&mut self, action: KeyAction, keys: &[Key]) {
        for &key in keys {
            if self.rivals(action, key).next().is_none() {
                self.bound.push((action, key));
            }
        }
    }

    /// What a key does. One that is not bound as it is counts as its AZERTY digit, or as itself without Shift or Ctrl.
    pub(crate) fn action(&self, scope: Scope, key: Key) -> Option<KeyAction> {
        let bound_to = |key: Key| {
            let found = self.bound.iter().find(|&&(action, bound)| bound == key && works_in(scope, action, key));
            found.map(|&(action, _)| action)
        };
        if let Some(action) = bound_to(key.lowercase()) {
            return Some(action);
        }
        match key.code {
            Code::Char(_) => bound_to(Code::Char(char::from_digit(key.digit()? as u32, 10)?).into()),
            // Whoever moves by letters alone still needs to move where letters paint.
            Code::Arrow(arrow) if scope == Scope::Workshop => {
                bound_to(key.code.into()).or(Some(KeyAction::Move(arrow)))
            }
            _ => bound_to(key.code.into()),
        }
    }

    /// An action's keys. Hints show the first.
    pub(crate) fn keys(&self, action: KeyAction) -> impl Iterator<Item = Key> {
        self.bound.iter().filter(move |(bound, _)| *bound == action).map(|&(_, key)| key)
    }

    /// The actions that have this key on some screen where `action` would use it.
    pub(crate) fn rivals(&self, action: KeyAction, key: Key) -> impl Iterator<Item = KeyAction> {
        let meets = move |other| {
            action.scopes().iter().any(|&scope| works_in(scope, action, key) && works_in(scope, other, key))
        };
        self.bound.iter().filter(move |&&(other, bound)| bound == key && meets(other)).map(|&(other, _)| other)
    }

    /// Binds an action to `kept` and one more key. Returns an action that the key was taken from, if there is one.
    ///
    /// It is refused if some action has no other key, and that action is the error.
    pub(crate) fn rebind(
        &self,
        bindings: &mut Bindings,
        action: KeyAction,
        mut kept: Vec<Key>,
        key: Key,
    ) -> Result<Option<KeyAction>, KeyAction> {
        let rivals: Vec<_> = self.rivals(action, key).filter(|&rival| rival != action).collect();
        if let Some(&owner) = rivals.iter().find(|&&rival| self.keys(rival).count() == 1) {
            return Err(owner);
        }
        for (_, keys) in bindings.iter_mut().filter(|(other, _)| rivals.contains(other)) {
            keys.0.retain(|&bound| bound != key);
        }
        kept.retain(|&bound| bound != key);
        kept.push(key);
        bindings.insert(action, KeyList(kept));
        Ok(rivals.first().copied())
    }

    /// The capital letter of each bonus, from the one that it asks for and its id.
    ///
    /// One whose letter does something else in a level gets a free one, from its id if it can.
    pub(crate) fn bonus_letters(&self, bonuses: &[(char, &str)]) -> Vec<Option<char>> {
        let is_free = |letter: char| self.action(Scope::Level, Code::Char(letter).into()).is_none();
        let mut letters: Vec<_> =
            bonuses.iter().map(|(asked, _)| Some(asked.to_ascii_uppercase()).filter(|&asked| is_free(asked))).collect();
        for (index, (_, id)) in bonuses.iter().enumerate() {
            let mut spares =
                id.chars().filter(char::is_ascii_alphabetic).map(|letter| letter.to_ascii_uppercase()).chain('A'..='Z');
            if letters[index].is_none() {
                letters[index] = spares.find(|&spare| is_free(spare) && !letters.contains(&Some(spare)));
            }
        }
        letters
    }
}

/// In the workshop characters paint and open its menus, so none of them moves the cursor there.
fn works_in(scope: Scope, action: KeyAction, key: Key) -> bool {
    let is_motion = matches!(action, KeyAction::Move(_) | KeyAction::Leap(_));
    action.scopes().contains(&scope) && !(scope == Scope::Workshop && is_motion && key.typed().is_some())
}
