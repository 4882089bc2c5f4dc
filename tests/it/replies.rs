//! What the game asks of a terminal, and replies that come late, in pieces, or never.

use crate::support::{DOWN, ENTER, Pty, RECEIPT, Sandbox, receipts_asked};

const KONSOLE: &str = "\x1b_Gi=31;OK\x1b\\\x1bP>|Konsole 22.12.3\x1b\\\x1b[6;18;9t\x1b[?1;0;256S\x1b[?62;1;4c";
const WINDOWS_TERMINAL: &str = "\x1b[>0;10;1c\x1b[6;20;10t\x1b[?61;4;6;7;14c";
const NEW_VTE: &str = "\x1bP>|VTE(7800)\x1b\\\x1b[>61;7800;1c\x1b[?61;1;21;22c";
const LEVEL: &[&str] = &["play", "farm", "--level", "1"];

fn has_sent(pty: &Pty, text: &str) -> bool {
    String::from_utf8_lossy(pty.received()).contains(text)
}

fn has_kitty_image(pty: &Pty) -> bool {
    String::from_utf8_lossy(pty.received()).split("\x1b_G").skip(1).any(|command| !command.starts_with("i=31,s=1"))
}

fn has_octants(pty: &Pty) -> bool {
    String::from_utf8_lossy(pty.received()).chars().any(|symbol| ('\u{1cd00}'..='\u{1cde5}').contains(&symbol))
}

fn at_the_name_field(home: &Sandbox) -> Pty {
    let mut pty = Pty::silent(&home.command(&["play", "plot"]));
    pty.wait_for("Type your name");
    pty
}

#[test]
fn the_reply_chooses_the_pictures_or_the_blocks() {
    let home = Sandbox::new();
    let replying = |reply| {
        let mut pty = Pty::silent(home.command(LEVEL).env("TERM", "xterm").env("COLORTERM", ""));
        pty.wait_for("Start").send(reply).send(ENTER);
        pty
    };
    replying(KONSOLE).wait_until("an image", |pty| has_kitty_image(pty));
    replying(WINDOWS_TERMINAL).wait_until("sixel", |pty| has_sent(pty, "\x1bP"));
    replying(NEW_VTE).wait_until("octants in true colour", |pty| has_octants(pty) && has_sent(pty, "38;2;"));
}

#[test]
fn keys_are_kept_before_and_among_replies_and_no_reply_is_typed() {
    let home = Sandbox::with_plot();
    let mut pty = at_the_name_field(&home);
    pty.send("Zo").wait_for("Zo");
    // Each read ends in the middle of a reply: the letter before it is seen before the rest is sent.
    pty.send("é\x1bP>|VTE(78").wait_for("Zoé").send("00)\x1b\\ L\x1b[?61;").wait_for("Zoé L");
    pty.send("1;21cys").wait_for("Zoé Lys");
}

#[test]
fn ctrl_c_works_in_a_terminal_that_never_replies() {
    let home = Sandbox::with_plot();
    let mut pty = at_the_name_field(&home);
    assert_eq!(pty.send("\x03").wait_for_exit(), 0);
    assert!(pty.is_restored());
}

#[test]
fn a_reply_that_comes_after_ctrl_c_is_not_left_for_the_shell() {
    let home = Sandbox::new();
    let script = "\"$0\"; echo ready; read line; echo \"got <$line>\"";
    let mut pty = Pty::silent(&home.program("sh".as_ref(), &["-c", script, env!("CARGO_BIN_EXE_potager")]));
    pty.wait_for("> Play").send("\x03");
    // A game that did not wait would be gone by now.
    std::thread::sleep(std::time::Duration::from_millis(300));
    let mut given = 0;
    pty.send(NEW_VTE).wait_until("the shell", |pty| {
        let asked = receipts_asked(pty.received());
        pty.send(&RECEIPT.repeat(asked - given));
        given = asked;
        pty.text().contains("ready")
    });
    pty.send("ls\n").wait_for("got <ls>");
}

#[test]
fn pictures_that_cannot_arrive_are_never_sent() {
    let home = Sandbox::new();
    home.write("settings.toml", "pictures = 'kitty'\nblocks = 'octants'");
    for (variable, reply) in [("TMUX", RECEIPT), ("STY", RECEIPT), ("ZELLIJ", KONSOLE), ("NONE", NEW_VTE)] {
        let mut pty = Pty::silent(home.command(LEVEL).env(variable, "1"));
        pty.wait_until("raw mode", |pty| pty.is_raw()).send(reply).wait_for("Start").send(ENTER).wait_for("Tab hint");
        assert!(has_octants(&pty) && !has_kitty_image(&pty), "{variable}");
    }
}

#[test]
fn a_terminal_that_never_replies_gets_the_pictures_of_the_settings() {
    let home = Sandbox::new();
    home.write("settings.toml", "pictures = 'kitty'");
    Pty::silent(&home.command(LEVEL)).wait_until("an image", |pty| has_kitty_image(pty));
}

#[test]
fn questions_are_wiped_out_by_their_own_frame_and_a_reply_clears_nothing() {
    let home = Sandbox::with_plot();
    let mut pty = at_the_name_field(&home);
    pty.send("\x1b[?1;2cZoé").wait_for("Zoé");
    let sent = String::from_utf8_lossy(pty.received());
    assert_eq!(sent.matches("\x1b[2J").count(), 1);
    assert!(sent.rfind("\x1b[c") < sent.find("\x1b[2J"));
}

#[test]
fn a_terminal_that_stops_giving_receipts_still_gets_the_latest_frame() {
    let home = Sandbox::new();
    let mut pty = Pty::silent(&home.command(&[]));
    pty.wait_for("> Play").send(RECEIPT).send(DOWN).wait_for("> FarmHeroes").send(DOWN).wait_for("> More games");
}
