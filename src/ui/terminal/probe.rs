//! Works out what the terminal can do, from its variables at first and then from its replies.

use crossterm::terminal::window_size;
use ratatui::layout::Size;

use super::identity::Identity;
use super::replies::{KITTY_QUESTION, QUESTIONS, Reply};
use crate::ui::capabilities::Capabilities;
use crate::ui::colour::Depth;
use crate::ui::pixels::{Blocks, Protocol};

const FEWEST_SIXEL_COLOURS: u32 = 256;
/// Among the attributes.
const HAS_SIXEL: u32 = 4;

#[derive(Default)]
pub(super) struct Probe {
    /// What the variables say.
    depth: Depth,
    is_multiplexed: bool,
    is_named_for_kitty: bool,
    is_in_alacritty: bool,

    name: Option<String>,
    model: Vec<u32>,
    /// Only if the system tells otherwise: what it says follows a new size sooner.
    font: Option<Size>,
    sixel_colours: Option<u32>,
    has_kitty: bool,
    /// They come last, so with them the rest is known.
    attributes: Option<Vec<u32>>,
    /// It has let the questions go by.
    pub is_silent: bool,
    /// Sixel sends all that moves again, which is then too slow.
    pub is_link_narrow: bool,
    /// What all the terminals draw that tmux is shown on.
    pub blocks_outside: Blocks,
}

impl Probe {
    pub(super) fn new(depth: Depth, variable: impl Fn(&str) -> Option<String>) -> Self {
        let term = variable("TERM").unwrap_or_default();
        let is_multiplexed = ["TMUX", "STY", "ZELLIJ"].into_iter().any(|name| variable(name).is_some())
            || term.starts_with("tmux")
            || term.starts_with("screen");
        // An editor that is built on Alacritty replies as it does, but draws with a font.
        let is_in_alacritty = (term.starts_with("alacritty") || variable("ALACRITTY_WINDOW_ID").is_some())
            && variable("TERM_PROGRAM").is_none();
        let is_named_for_kitty = matches!(term.as_str(), "xterm-kitty" | "xterm-ghostty");
        Self { depth, is_multiplexed, is_named_for_kitty, is_in_alacritty, ..Self::default() }
    }

    pub(super) fn questions(&self) -> String {
        if self.is_multiplexed { QUESTIONS.into() } else { [KITTY_QUESTION, QUESTIONS].concat() }
    }

    pub(super) fn hear(&mut self, reply: Reply) {
        match reply {
            Reply::Name(name) => self.name = Some(name),
            Reply::Model(model) => self.model = model,
            Reply::Font(font) => self.font = if Some(font) == system_font() { None } else { plausible(font) },
            Reply::SixelColours(colours) => self.sixel_colours = Some(colours),
            Reply::HasKitty => self.has_kitty = true,
            Reply::Attributes(attributes) => self.attributes = Some(attributes),
            Reply::Receipt => self.is_silent = true,
            Reply::Other => {}
        }
    }

    pub(super) fn is_waiting(&self) -> bool {
        self.attributes.is_none() && !self.is_silent
    }

    /// Before 3.4, tmux drops a character that the system's tables do not have yet.
    pub(super) fn passes_blocks_through_tmux(&self) -> bool {
        self.identity().is_some_and(|identity| identity.is("tmux", &[3, 4]))
    }

    fn identity(&self) -> Option<Identity> {
        match (&self.name, &self.model[..]) {
            (Some(name), _) => Some(Identity::parse(name)),
            (None, &[61 | 65, version @ 5400..10_000, 1]) => Some(Identity::new("vte", version)),
            (None, &[0, version @ (100..), 1]) if self.is_in_alacritty => Some(Identity::new("alacritty", version)),
            _ => None,
        }
    }

    pub(super) fn capabilities(&self) -> Capabilities {
        self.with_font(self.font.or_else(system_font))
    }

    fn with_font(&self, font: Option<Size>) -> Capabilities {
        let identity = self.identity();
        // Only recent terminals say who they are, and tmux reduces colours itself where it must.
        let depth = if identity.is_some() && self.depth != Depth::None { Depth::Full } else { self.depth };
        let identity = identity.unwrap_or_default();
        if self.is_multiplexed || identity.is_multiplexer() {
            // It replies for itself, and not for the terminal that it is shown on.
            return Capabilities { depth, blocks: self.blocks_outside, ..Capabilities::default() };
        }
        let mut protocols = Vec::new();
        let mut pictures = None;
        if let Some(attributes) = &self.attributes {
            if attributes.iter().skip(1).any(|&attribute| attribute == HAS_SIXEL) {
                protocols.push(Protocol::Sixel);
                if self.sixel_colours.is_none_or(|colours| colours >= FEWEST_SIXEL_COLOURS) && !self.is_link_narrow {
                    pictures = Some(Protocol::Sixel);
                }
            }
            if self.has_kitty {
                protocols.push(Protocol::Kitty);
                if identity.places_images_well() {
                    pictures = Some(Protocol::Kitty);
                }
            }
        } else {
            if self.is_named_for_kitty {
                protocols = vec![Protocol::Kitty];
                pictures = Some(Protocol::Kitty);
            }
            if self.is_silent {
                protocols = vec![Protocol::Sixel, Protocol::Kitty];
            }
        }
        if font.is_none() {
            pictures = None;
        }
        Capabilities { depth, blocks: identity.blocks(), pictures, protocols, font }
    }
}

fn system_font() -> Option<Size> {
    let size = window_size().ok()?;
    plausible(Size::new(size.width.checked_div(size.columns)?, size.height.checked_div(size.rows)?))
}

fn plausible(font: Size) -> Option<Size> {
    ((4..=64).contains(&font.width) && (8..=128).contains(&font.height)).then_some(font)
}

#[cfg(test)]
mod tests {
    use super::super::replies::{Reading, read};
    use super::*;
    use Blocks::{Halves, Octants, Sextants};
    use Protocol::{Kitty, Sixel};

    /// The replies are written without their escapes, and the variables as `A=b C=d`.
    fn probe(variables: &str, replies: &str) -> Probe {
        let variable = |name: &str| {
            variables.split(' ').find_map(|pair| pair.strip_prefix(name)?.strip_prefix('=')).map(str::to_owned)
        };
        let mut probe = Probe::new(Depth::detect(variable), variable);
        for text in replies.split_terminator(", ") {
            let Reading::Whole(reply) = read(text.as_bytes()) else { panic!("{text} is no reply") };
            probe.hear(reply);
        }
        probe
    }

    fn found(variables: &str, replies: &str) -> Capabilities {
        probe(variables, replies).with_font(Some(Size::new(9, 18)))
    }

    #[test]
    fn each_terminal_gets_the_best_that_it_has() {
        let terminals = [
            ("_Gi=31;OK\\, P>|kitty(0.26.5)\\, [>1;4000;26c, [?62;c", Some(Kitty), Sextants),
            ("_Gi=31;OK\\, P>|kitty(0.40.0)\\, [?62;c", Some(Kitty), Octants),
            ("_Gi=31;OK\\, P>|ghostty 1.2.0-main+ab12\\, [?62;22c", Some(Kitty), Octants),
            ("_Gi=31;OK\\, P>|Konsole 22.12.3\\, [?1;0;256S, [?62;1;4c", Some(Kitty), Sextants),
            ("_Gi=31;OK\\, P>|WezTerm 20240203-110809-5046fc22\\, [?65;4;6;18;22c", Some(Sixel), Sextants),
            ("_Gi=31;OK\\, P>|Warp(v0.2025)\\, [?62c", None, Halves),
            ("P>|foot(1.20.2)\\, [?1;0;1024S, [?62;4;22c", Some(Sixel), Octants),
            ("P>|XTerm(379)\\, [?1;0;256S, [>19;379;0c, [?63;1;2;4;6c", Some(Sixel), Halves),
            ("P>|XTerm(379)\\, [?1;0;16S, [>19;379;0c, [?63;1;2;4;6c", None, Halves),
            ("P>|XTerm(379)\\, [?1;3S, [>41;379;0c, [?64;1;2;6c", None, Halves),
            ("[>65;7006;1c, [?1;1S, [?65;1;9c", None, Sextants),
            ("P>|VTE(7800)\\, [>61;7800;1c, [?61;1;21;22c", None, Octants),
        ];
        for (replies, pictures, blocks) in terminals {
            let found = found("TERM=xterm", replies);
            assert_eq!((found.pictures, found.blocks, found.depth), (pictures, blocks, Depth::Full), "{replies}");
        }
    }

    #[test]
    fn windows_terminal_has_no_name_and_tells_its_font_only_when_asked() {
        let found = probe("WT_SESSION=1", "[>0;10;1c, [6;20;10t, [?61;4;6;7c").capabilities();
        assert_eq!((found.pictures, found.font), (Some(Sixel), Some(Size::new(10, 20))));
        assert_eq!(probe("", "[?61;4;6;7c").with_font(None).pictures, None);
    }

    #[test]
    fn alacritty_is_known_by_its_model_and_its_variables_together() {
        assert_eq!(found("ALACRITTY_WINDOW_ID=1", "[>0;2501;1c, [?6c").blocks, Sextants);
        assert_eq!(found("TERM=alacritty", "[>0;2100;1c, [?6c").blocks, Halves);
        assert_eq!(found("ALACRITTY_WINDOW_ID=1 TERM_PROGRAM=zed", "[>0;2501;1c, [?6c").blocks, Halves);
    }

    #[test]
    fn only_a_protocol_that_can_arrive_may_be_chosen() {
        assert_eq!(found("TERM=xterm", "").protocols, []);
        assert_eq!(found("TERM=xterm", "[0n").protocols, [Sixel, Kitty]);
        assert_eq!(found("TERM=xterm", "[?4;6c, [0n").protocols, []);
        assert_eq!(found("TERM=xterm-kitty", "").pictures, Some(Kitty));
        assert_eq!(found("TERM=xterm-kitty", "[?62;4c").protocols, [Sixel]);
        for variables in ["TMUX=1 TERM=xterm-kitty", "STY=1", "ZELLIJ=0", "TERM=screen-256color"] {
            assert_eq!(found(variables, "[?1;2;4c, [0n").protocols, [], "{variables}");
            assert!(!probe(variables, "").questions().contains(KITTY_QUESTION));
        }
        assert_eq!(found("TERM=xterm", "P>|tmux 3.6a\\, [?1;2;4c").protocols, []);
    }

    #[test]
    fn on_a_narrow_link_sixel_is_left_for_the_player_to_choose() {
        let probe = Probe { is_link_narrow: true, ..probe("", "[6;20;10t, [?62;4c") };
        assert_eq!((probe.capabilities().pictures, probe.capabilities().protocols), (None, vec![Sixel]));
    }

    #[test]
    fn a_name_gives_true_colour_unless_none_is_wanted() {
        assert_eq!(found("TERM=screen", "P>|tmux 3.3a\\, [?1;2c").depth, Depth::Full);
        assert_eq!(found("TERM=xterm NO_COLOR=1", "P>|XTerm(379)\\, [?64c").depth, Depth::None);
        assert_eq!(found("TERM=xterm-256color", "[>1;95;0c, [?1;2c").depth, Depth::Palette);
    }
}
