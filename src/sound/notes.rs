//! Tunes written as text, such as `bell C5 E5 . G5+C6`.

use super::MOST_SOUND_SECONDS;
use crate::base::did_you_mean;

const MOST_NOTES: usize = 2000;

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Voice {
    Marimba,
    Bell,
    Pluck,
    Horn,
    Pad,
    Chip,
    Pop,
    Drum,
    Noise,
    Whoosh,
    Zap,
    Buzz,
    Grind,
}

impl Voice {
    pub(crate) const NAMES: [(&str, Self); 13] = [
        ("marimba", Self::Marimba),
        ("bell", Self::Bell),
        ("pluck", Self::Pluck),
        ("horn", Self::Horn),
        ("pad", Self::Pad),
        ("chip", Self::Chip),
        ("pop", Self::Pop),
        ("drum", Self::Drum),
        ("noise", Self::Noise),
        ("whoosh", Self::Whoosh),
        ("zap", Self::Zap),
        ("buzz", Self::Buzz),
        ("grind", Self::Grind),
    ];
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Note {
    pub voice: Voice,
    /// Its MIDI number: 69 is A4, at 440 Hz.
    pub pitch: u8,
    /// In seconds.
    pub start: f32,
}

#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Tune {
    pub notes: Vec<Note>,
    /// Up to the end of the last step, which is where music starts again. Notes ring on after it.
    pub seconds: f32,
}

impl Tune {
    /// Reads lines that are played together, each of their steps lasting `step` seconds.
    pub(crate) fn parse(lines: &[impl AsRef<str>], step: f32) -> Result<Self, String> {
        let mut tune = Self { notes: Vec::new(), seconds: 0.0 };
        for line in lines {
            let mut voice = Voice::Marimba;
            let mut steps = 0_u16;
            for word in line.as_ref().split(|letter: char| letter.is_whitespace() || ",;|".contains(letter)) {
                if let Some(&(_, named)) = Voice::NAMES.iter().find(|(name, _)| name.eq_ignore_ascii_case(word)) {
                    voice = named;
                } else if !word.is_empty() {
                    if word != "." {
                        for name in word.split('+') {
                            let pitch = pitch(name).ok_or_else(|| unknown(word))?;
                            tune.notes.push(Note { voice, pitch, start: f32::from(steps) * step });
                        }
                    }
                    steps = steps.saturating_add(1);
                    tune.seconds = tune.seconds.max(f32::from(steps) * step);
                }
                if tune.notes.len() > MOST_NOTES || tune.seconds > MOST_SOUND_SECONDS as f32 {
                    return Err(format!("is over the limit of {MOST_NOTES} notes or {MOST_SOUND_SECONDS} seconds"));
                }
            }
        }
        if tune.notes.is_empty() { Err("has no note".into()) } else { Ok(tune) }
    }
}

fn pitch(name: &str) -> Option<u8> {
    let mut letters = name.chars();
    let semitone = "c d ef g a b".find(letters.next()?.to_ascii_lowercase())? as u8;
    let octave = letters.next_back()?.to_digit(9)? as u8;
    let natural = 12 * (octave + 1) + semitone;
    match letters.as_str() {
        "" => Some(natural),
        "#" | "♯" => Some(natural + 1),
        "b" | "B" | "♭" => Some(natural - 1),
        _ => None,
    }
}

fn unknown(word: &str) -> String {
    let is_voice = word.len() > 3 && word.chars().all(char::is_alphabetic);
    let hint = if is_voice { did_you_mean(word, Voice::NAMES.map(|(name, _)| name)) } else { String::new() };
    format!("has `{word:.20}`, which is no voice, no rest (`.`) and no note from `C0` to `B8`, such as `F#4`{hint}")
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn voices_rests_chords_and_lines_are_read() {
        let tune = Tune::parse(&["A4 . bell C#5+Bb3 .", "drum C2"], 0.5).unwrap();
        let notes = Vec::from_iter(tune.notes.iter().map(|note| (note.voice, note.pitch, note.start)));
        let marimba = Voice::Marimba;
        let bell = Voice::Bell;
        assert_eq!(notes, [(marimba, 69, 0.0), (bell, 73, 1.0), (bell, 58, 1.0), (Voice::Drum, 36, 0.0)]);
        assert_eq!(tune.seconds, 2.0);
    }

    #[test]
    fn case_and_separators_change_nothing() {
        assert_eq!(Tune::parse(&["BELL, a4;bb3 |\n c#5"], 0.1), Tune::parse(&["bell A4 Bb3 C#5"], 0.1));
    }

    #[test]
    fn a_mistake_is_named() {
        let refusal = |line: &str| Tune::parse(&[line], 0.1).unwrap_err();
        assert!(
            refusal("C4 H4").contains("`H4`") && refusal("C9").contains("`C9`") && refusal("C4+").contains("`C4+`")
        );
        assert!(refusal("marinba C4").contains("`marimba`"));
        assert!(refusal(". .").contains("no note") && refusal(&"C4 ".repeat(1300)).contains("120 seconds"));
    }
}
