//! What every screen shares.

use super::maze::Speaker;
use super::theme::{Depth, Theme, Themes};
use crate::base::{Lang, Problem, Source};
use crate::content::Home;
use crate::progress::{Background, Colours, Settings};

/// What the command line and the environment ask of the screens.
#[derive(Clone, Debug, Default)]
pub(crate) struct Options {
    /// These two override the settings, for this run.
    pub lang: Option<Lang>,
    pub theme: Option<String>,
    /// The rest is what the settings fall back on.
    pub locale: Lang,
    pub depth: Depth,
    pub is_light: bool,
}

impl Options {
    pub(crate) fn from_environment(lang: Option<Lang>, theme: Option<String>) -> Self {
        let variable = |name: &str| std::env::var(name).ok().filter(|value| !value.is_empty());
        let is_french = ["LC_ALL", "LC_MESSAGES", "LANG"].into_iter().find_map(variable).is_some_and(|locale| {
            locale.split(['_', '-', '.', '@']).next().is_some_and(|language| language.eq_ignore_ascii_case("fr"))
        });
        Self {
            lang,
            theme,
            locale: if is_french { Lang::Fr } else { Lang::En },
            depth: Depth::detect(variable),
            is_light: variable("COLORFGBG").is_some_and(|pair| matches!(pair.rsplit(';').next(), Some("7" | "15"))),
        }
    }
}

pub(crate) struct Context {
    pub home: Home,
    pub options: Options,
    pub settings: Settings,
    pub lang: Lang,
    pub themes: Themes,
    pub theme: Theme,
    /// The terminal has been seen to report a key's release.
    pub has_releases: bool,
    /// Set it to ring the terminal's bell with the next frame.
    pub bell: bool,
    pub(super) speaker: Speaker,
    /// Trouble that does not stop play. It lies over the last line until a key is pressed, or is printed on leaving.
    pub notice: Option<String>,
}

impl Context {
    /// Reads the settings and the mods' `themes`. What is wrong with either becomes a notice.
    pub(crate) fn new(home: Home, options: Options, themes: &[Source]) -> Result<Self, Problem> {
        let themes = Themes::load(themes);
        options.theme.as_deref().map(|id| themes.find(id)).transpose()?;
        let settings = Settings::load(&home.settings);
        let notice = settings.as_ref().err().or(themes.problems.first()).map(Problem::to_string);
        let theme = themes.dress("", Depth::None, false);
        let settings = settings.unwrap_or_default();
        let mut cx = Self {
            home,
            options,
            settings,
            lang: Lang::En,
            themes,
            theme,
            has_releases: false,
            bell: false,
            speaker: Speaker::default(),
            notice,
        };
        cx.apply_settings();
        Ok(cx)
    }

    /// Puts changed settings into effect, and stores them.
    pub(crate) fn save_settings(&mut self) {
        self.apply_settings();
        if let Err(problem) = self.settings.save(&self.home.settings) {
            self.report_unsaved(&problem);
        }
    }

    pub(crate) fn campaigns(&self) -> Vec<crate::progress::Course> {
        Vec::new()
    }

    pub(crate) fn crops(&self) -> Vec<ratatui::text::Span<'static>> {
        Vec::new()
    }

    pub(crate) fn crop_colours(&self) -> Vec<ratatui::style::Color> {
        vec![self.theme.colour(super::theme::Role::Accent)]
    }

    pub(crate) fn report_unsaved(&mut self, problem: &Problem) {
        self.notice = Some(t!(self, "app.unsaved", problem = problem));
    }

    fn apply_settings(&mut self) {
        let Self { options, settings, .. } = self;
        let depth = match settings.colours {
            Colours::Auto => options.depth,
            Colours::Full => Depth::Full,
            Colours::Palette => Depth::Palette,
            Colours::Basic => Depth::Basic,
            Colours::None => Depth::None,
        };
        let is_light = match settings.background {
            Background::Auto => options.is_light,
            chosen => chosen == Background::Light,
        };
        self.lang = options.lang.or(settings.lang).unwrap_or(options.locale);
        self.theme = self.themes.dress(options.theme.as_deref().unwrap_or(&settings.theme), depth, is_light);
    }
}
