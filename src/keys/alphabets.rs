//! Where the letters of other alphabets lie on the keyboard, so that Ctrl-C is the same key in every layout.
//!
//! A terminal that sends control codes works this out itself. With the kitty protocol, and on Windows, the letter
//! of the layout comes instead.

const LATIN: &str = "qwertyuiopasdfghjklzxcvbnm";

/// What those keys write in the usual layout of each language.
const LAYOUTS: [&str; 9] = [
    // Russian, which Belarusian and Kazakh follow, and Ukrainian.
    "йцукенгшщзфывапролдячсмить",
    "йцукенгшщзфівапролдячсмить",
    // Greek.
    ";ςερτυθιοπασδφγηξκλζχψωβνμ",
    // Armenian.
    "ճփբսմուկըթջվգեանիտհժդչյզլք",
    // Georgian.
    "ქწერტყუიოპასდფგჰჯკლზხცვბნმ",
    // Hebrew.
    "/'קראטוןםפשדגכעיחלךזסבהנמצ",
    // Arabic, and Persian.
    "ضصثقفغعهخحشسيبلاتنمئءؤرﻻىة",
    "ضصثقفغعهخحشسیبلاتنمظطزرذدپ",
    // Thai.
    "ๆไำพะัีรนยฟหกดเ้่าสผปแอิืท",
];

/// The Latin letter on the key that writes this one, if it is of another alphabet.
pub(super) fn latin_letter(typed: char) -> Option<char> {
    if typed.is_ascii() {
        return None;
    }
    let lowercase = typed.to_lowercase().next()?;
    let position = LAYOUTS.iter().find_map(|layout| layout.chars().position(|letter| letter == lowercase))?;
    LATIN.chars().nth(position)
}
