//! Themes. Screens draw in RGB, and the finished frame is reduced to the colours that the terminal has.

mod file;
#[cfg(test)]
mod tests;

use std::collections::BTreeMap;
use std::path::Path;

use include_dir::{Dir, include_dir};
use ratatui::buffer::Buffer;
use ratatui::style::{Color, Style};

use crate::base::{Problem, Rgb, Source, Text, composed, did_you_mean, printable};
use crate::content::{parse_toml, schema_of};
use crate::sprite::Sprite;
use crate::ui::charset::Charset;
use crate::ui::colour::{Depth, ink_on};
use file::{Letter, Override, ThemeFile};

pub(crate) use file::ColourRole;

static BUILT_IN: Dir = include_dir!("$CARGO_MANIFEST_DIR/themes");
pub(crate) const DEFAULT_THEME: &str = "fruit";
/// The theme of capital letters, whose colours stand in for those that another leaves out.
pub(crate) const LETTERS_THEME: &str = "letters";

/// Every theme there is, by the name of its file.
pub(crate) struct Themes {
    files: BTreeMap<String, ThemeFile>,
    base: ThemeFile,
    /// Why the others were left out.
    pub problems: Vec<Problem>,
    /// The id that each of those problems is about.
    broken: Vec<String>,
}

impl Themes {
    /// The built-in themes, which the mods' files join or replace.
    pub(crate) fn load(mods: &[Source]) -> Self {
        let mut themes =
            Self { files: BTreeMap::new(), base: ThemeFile::default(), problems: Vec::new(), broken: Vec::new() };
        for file in BUILT_IN.files() {
            themes.add(&Source::new(&file.path().to_string_lossy(), &String::from_utf8_lossy(file.contents())));
        }
        themes.base = themes.files.get(LETTERS_THEME).cloned().unwrap_or_default();
        for source in mods {
            themes.add(source);
        }
        themes
    }

    fn add(&mut self, source: &Source) {
        let stem = Path::new(&*source.name).file_stem().unwrap_or_default().to_string_lossy();
        let id = composed(&printable(&stem)).to_lowercase();
        match parse_toml::<ThemeFile>(source) {
            Ok(mut file) => {
                if file.name.is_empty() {
                    file.name = Text::plain(&id);
                }
                self.files.insert(id, file);
            }
            Err(problem) => {
                self.problems.push(problem);
                self.broken.push(id);
            }
        }
    }

    pub(crate) fn ids(&self) -> impl Iterator<Item = &str> {
        self.files.keys().map(String::as_str)
    }

    /// The id of the theme that a person means, in any letter case.
    pub(crate) fn find(&self, name: &str) -> Result<&str, Problem> {
        let wanted = composed(name).to_lowercase();
        let unknown = || match self.broken.iter().position(|id| *id == wanted) {
            Some(nth) => self.problems[nth].clone(),
            None => Problem::new(format!("unknown theme `{name}`{}", did_you_mean(name, self.ids()))),
        };
        self.ids().find(|id| *id == wanted).ok_or_else(unknown)
    }

    /// A theme made ready for one terminal: the default one, if `name` has gone with its mod.
    pub(crate) fn for_terminal(&self, name: &str, depth: Depth, is_light: bool) -> Theme {
        let id = self.find(name).unwrap_or(DEFAULT_THEME);
        let file = self.files.get(id).unwrap_or(&self.base).clone();
        let sides = [&self.base, &file].map(|file| if is_light { &file.light } else { &file.dark });
        let palette = sides.into_iter().flatten().map(|(&role, &colour)| (role, colour.into())).collect();
        let depth = if file.monochrome { Depth::None } else { depth };
        Theme { id: id.into(), depth, charset: Charset::default(), palette, file }
    }
}

pub(crate) fn theme_schema() -> schemars::Schema {
    schema_of::<ThemeFile>()
}

/// What is wrong with the mods' themes.
pub(crate) fn theme_problems(mods: &[Source]) -> Vec<Problem> {
    Themes::load(mods).problems
}

/// How a kind, a special or a tile is drawn.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Look {
    /// One or two columns wide.
    pub glyph: String,
    /// At full strength, to fill with. Pass it through `legible` to write in it.
    pub colour: Color,
}

pub(crate) struct Theme {
    pub id: String,
    pub depth: Depth,
    pub charset: Charset,
    palette: BTreeMap<ColourRole, Color>,
    file: ThemeFile,
}

impl Theme {
    pub(crate) fn name(&self) -> &Text {
        &self.file.name
    }

    pub(crate) fn colour(&self, role: ColourRole) -> Color {
        self.palette.get(&role).copied().unwrap_or_default()
    }

    pub(crate) fn dim(&self) -> Style {
        Style::new().fg(self.colour(ColourRole::Dim))
    }

    pub(crate) fn accent(&self) -> Style {
        self.strong(ColourRole::Accent)
    }

    pub(crate) fn good(&self) -> Style {
        self.strong(ColourRole::Good)
    }

    pub(crate) fn warning(&self) -> Style {
        self.strong(ColourRole::Warning)
    }

    pub(crate) fn bad(&self) -> Style {
        self.strong(ColourRole::Bad)
    }

    fn strong(&self, role: ColourRole) -> Style {
        Style::new().fg(self.colour(role)).bold()
    }

    /// Text on a patch of a role's colour, or in reverse video where there is no colour.
    pub(crate) fn highlight(&self, role: ColourRole) -> Style {
        match self.depth {
            Depth::None => Style::new().reversed().bold(),
            _ => Style::new().bg(self.colour(role)).fg(ink_on(self.colour(role))).bold(),
        }
    }

    /// A kind, given what its script says of it.
    pub(crate) fn kind(&self, letter: char, colour: Rgb, emoji: &str) -> Look {
        Look { glyph: self.glyph(letter, emoji), colour: colour.into() }
            .overridden_by(self.file.kinds.get(&Letter(letter)))
    }

    /// A special or a tile, given what its script says of it.
    pub(crate) fn mark(&self, id: &str, mark: char, colour: Option<Rgb>, emoji: &str) -> Look {
        let colour = colour.map_or(self.colour(ColourRole::Text), Color::from);
        Look { glyph: self.glyph(mark, emoji), colour }.overridden_by(self.file.marks.get(id))
    }

    pub(crate) fn is_monochrome(&self) -> bool {
        self.depth == Depth::None
    }

    /// Whether a colour can be made a little lighter or darker. Among sixteen, it would become another hue.
    pub(crate) fn has_shades(&self) -> bool {
        matches!(self.depth, Depth::Palette | Depth::Full)
    }

    /// Sprites need shades, and half blocks at least.
    pub(crate) fn has_sprites(&self) -> bool {
        self.file.wants_sprites() && self.has_shades() && self.charset != Charset::Ascii
    }

    fn has_emoji(&self) -> bool {
        self.charset == Charset::Unicode
            && match self.file.emoji {
                file::EmojiUse::Always => true,
                file::EmojiUse::Never => false,
                file::EmojiUse::InPlaceOfSprites => self.has_sprites(),
            }
    }

    pub(crate) fn kind_sprite(&self, letter: char) -> Option<Sprite> {
        self.file.kinds.get(&Letter(letter))?.sprite.clone()
    }

    pub(crate) fn rule_sprite(&self, id: &str) -> Option<Sprite> {
        self.file.marks.get(id)?.sprite.clone()
    }

    pub(crate) fn rule_colour(&self, id: &str) -> Option<Color> {
        Some(self.file.marks.get(id)?.colour?.into())
    }

    fn glyph(&self, plain: char, emoji: &str) -> String {
        if self.has_emoji() && file::fits_a_cell(emoji) { emoji.into() } else { plain.into() }
    }

    /// Gives unpainted cells the theme's text and background, and reduces every colour to the terminal's.
    pub(super) fn finish(&self, frame: &mut Buffer) {
        let text = self.colour(ColourRole::Text);
        let background = self.colour(ColourRole::Background);
        let or = |colour, default| if colour == Color::Reset { default } else { colour };
        for cell in &mut frame.content {
            let fg = or(cell.fg, text);
            let bg = or(cell.bg, background);
            cell.fg = self.depth.reduce(fg);
            cell.bg = self.depth.reduce(bg);
            // Two shades may have become one. Blocks are pixels and may merge, but text must still be read.
            if cell.fg == cell.bg && fg != bg && !cell.symbol().starts_with(|c| matches!(c, ' ' | '▀'..='▟')) {
                cell.fg = self.depth.reduce(ink_on(bg));
            }
        }
    }
}

impl Look {
    fn overridden_by(self, theme: Option<&Override>) -> Self {
        let Override { glyph, colour, .. } = theme.cloned().unwrap_or_default();
        Self { glyph: glyph.map_or(self.glyph, |glyph| glyph.0), colour: colour.map_or(self.colour, Color::from) }
    }
}
