//! Scripts as people type them: pasted from a web page, written in a word processor, or with another language's habits.

/// The text without what an editor does not show. Every line keeps its number.
pub(super) fn tidy(text: &str) -> String {
    let shebang = if text.starts_with("#!") { "--" } else { "" };
    let is_invisible = |c: char| matches!(c, '\u{200b}' | '\u{2060}' | '\u{feff}');
    let is_odd_space = |c: char| !c.is_ascii() && c.is_whitespace();
    if text.is_ascii() || !text.contains(|c: char| !c.is_ascii() && (is_invisible(c) || is_odd_space(c))) {
        return [shebang, text].concat();
    }
    [shebang, &text.replace(is_invisible, "").replace(is_odd_space, " ")].concat()
}

/// Lua's syntax error, with its likely cause where the line shows one.
pub(super) fn explain(message: &str, line: &str) -> String {
    // Lua quotes a byte outside ASCII as `<\226>`.
    if message.contains("near '<\\") && !line.is_ascii() {
        let cause = if line.contains(['“', '”', '„', '‘', '’', '«', '»']) {
            "curly quotes do not make a string in Lua; type straight ones: \"like this\""
        } else if line.contains(['–', '—', '−']) {
            "this line has a long dash; Lua needs `-` to subtract and `--` to start a comment"
        } else {
            "accents and symbols may stand only in strings and comments"
        };
        return cause.into();
    }
    let near = |token: &str| message.ends_with(&format!("near '{token}'"));
    let hint = if message.starts_with("unfinished string") && line.contains(['”', '’', '»']) {
        "a curly quote does not end it; type a straight one"
    } else if near("!") {
        "Lua writes `~=` for `!=`, and `not` for `!`"
    } else if ["+", "-", "*"].iter().any(|sign| near(sign) && line.contains(&format!("{sign}="))) {
        "Lua has no `+=` or the like; write `n = n + 1`"
    } else if (near("&") && line.contains("&&")) || (near("|") && line.contains("||")) {
        "Lua writes `and` for `&&`, and `or` for `||`"
    } else if near("//") || line.trim_start().starts_with("# ") {
        "a comment starts with `--` in Lua"
    } else if message.starts_with("'then' expected") && near("=") {
        "compare with `==`"
    } else if message.starts_with("'}' expected") && !message.ends_with("<eof>") {
        "is a comma missing before it?"
    } else {
        return message.into();
    };
    format!("{message}; {hint}")
}
