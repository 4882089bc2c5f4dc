//! What every screen shares.

use std::path::PathBuf;
use std::rc::Rc;
use std::time::Duration;

use super::ViewContext;
use super::capabilities::Capabilities;
use super::catalogue::use_languages;
use super::charset::Charset;
use super::colour::{BLACK, Depth};
use super::pixels::{Blocks, Protocol};
use super::sound::Speaker;
use super::theme::{ColourRole, Themes};
use crate::base::{Lang, Problem};
use crate::campaign::LevelList;
use crate::content::disk::sweep_drafts;
use crate::content::{Content, Home};
use crate::keys::KeyMap;
use crate::modding::{Reloader, newly_broken};
use crate::progress::{Background, BlockChoice, Colours, Name, Pictures, SaveFile, Settings, SettingsFile, Unsaved};
use crate::sound::GameSound;

/// What the command line and the environment ask of the screens.
#[derive(Clone, Debug, Default)]
pub(crate) struct LaunchOptions {
    /// These two override the settings, for this run.
    pub lang: Option<Lang>,
    pub theme: Option<String>,
    /// The rest is what the settings fall back on.
    pub locale: Lang,
    pub terminal: Capabilities,
    pub is_light: bool,
    /// What a newcomer is called.
    pub login: Option<Name>,
    pub charset: Charset,
    /// Where a path that the player types starts from. Empty for the current folder.
    pub working_folder: PathBuf,
}

impl LaunchOptions {
    pub(crate) fn from_environment(lang: Option<Lang>, theme: Option<String>) -> Self {
        Self {
            lang,
            theme,
            locale: sys_locale::get_locale()
                .and_then(|locale| locale.split(['@', '.']).next()?.parse().ok())
                .unwrap_or_default(),
            login: variable("USER").or_else(|| variable("USERNAME")).and_then(|login| Name::new(&login).ok()),
            terminal: Capabilities { depth: Depth::detect(variable), ..Capabilities::default() },
            charset: Charset::detect(variable),
            working_folder: PathBuf::new(),
            is_light: variable("COLORFGBG").is_some_and(|pair| matches!(pair.rsplit(';').next(), Some("7" | "15"))),
        }
    }
}

/// A variable of the environment, unless it is empty.
pub(super) fn variable(name: &str) -> Option<String> {
    std::env::var(name).ok().filter(|value| !value.is_empty())
}

pub(crate) struct Context {
    pub home: Home,
    pub content: Rc<Content>,
    pub options: LaunchOptions,
    pub settings: Settings,
    settings_file: SettingsFile,
    /// Whoever has last been chosen to play.
    pub player: Option<Name>,
    pub unsaved: Unsaved,
    /// Why a game, a replay or a setting is not on the disk yet.
    pub save_failure: Option<Problem>,
    pub themes: Themes,
    pub view: ViewContext,
    /// The terminal has been seen to report a key's release.
    pub has_releases: bool,
    pub speaker: Speaker,
    /// Set it to have the terminal copy that text, with the next frame.
    pub clipboard: Option<String>,
    /// Trouble that does not stop play. It lies over the last line until a key is pressed, or is printed on leaving.
    pub notice: Option<String>,
}

impl Context {
    /// Reads the settings and the themes. What is wrong with them, or with the content, becomes a notice.
    pub(crate) fn new(home: Home, options: LaunchOptions, content: Content) -> Result<Self, Problem> {
        let themes = Themes::load(&content.themes);
        if let Some(id) = &options.theme {
            themes.find(id)?;
        }
        if let Some(lang) = options.lang
            && !content.has_language(lang)
            && !content.has_language(lang.general())
        {
            return Err(Problem::new(format!("no mod brings the language `{lang}`; the game's own are `en` and `fr`")));
        }
        for folder in [&home.saves, &home.replays, home.settings.parent().unwrap_or(&home.saves)] {
            sweep_drafts(folder);
        }
        let (settings_file, mistake) = SettingsFile::open(&home.settings);
        let in_mod_settings = content.mods.iter().flat_map(|found| &found.setting_mistakes);
        let trouble =
            mistake.iter().chain(content.errors()).chain(&themes.problems).chain(in_mod_settings).next().cloned();
        let view = ViewContext::new(themes.for_terminal("", Depth::None, false), content.rulebook.definitions());
        let mut cx = Self {
            home,
            content: Rc::new(content),
            options,
            settings: settings_file.stored.clone(),
            settings_file,
            clipboard: None,
            player: None,
            unsaved: Unsaved::default(),
            save_failure: None,
            themes,
            view,
            has_releases: false,
            speaker: Speaker::default(),
            notice: None,
        };
        cx.apply_settings();
        cx.notice =
            trouble.map(|problem| t!(cx, "app.left_out", problem = problem)).or_else(|| cx.accidental_replacement());
        Ok(cx)
    }

    /// The player would otherwise think that a game, and all progress in it, had vanished.
    fn accidental_replacement(&self) -> Option<String> {
        for campaign in &self.content.campaigns {
            if let (Some(replaced), Some(mod_id)) = (&campaign.replaced, &campaign.mod_id)
                && replaced.seems_accidental
            {
                return Some(t!(self, "app.replaced", name = mod_id, game = replaced.name.get(self.view.lang)));
            }
        }
        None
    }

    /// For `t!`, which takes either context.
    pub(crate) fn lang(&self) -> Lang {
        self.view.lang
    }

    /// Puts changed settings into effect, and stores them.
    pub(crate) fn save_settings(&mut self) {
        let (effects, music) = self.speaker.volumes();
        self.apply_settings();
        // A new volume is heard at once, even in the menus.
        if self.speaker.volumes().0 != effects {
            self.play(GameSound::Match);
        } else if self.speaker.volumes().1 != music && !self.speaker.has_music() {
            self.play_music(GameSound::Music.id());
        }
        self.write_unsaved();
    }

    /// In practice there is no save, but there may be a replay.
    pub(super) fn save_game(&mut self, save_file: Option<&SaveFile>) {
        if let Some(save_file) = save_file {
            self.unsaved.add_save(save_file.clone());
        }
        self.write_unsaved();
    }

    /// Writes whatever is not on the disk yet. The notice says so if that fails, and stops saying so once it works.
    pub(super) fn write_unsaved(&mut self) {
        let failure = self.unsaved.write(&self.home.replays).and(self.settings_file.save(&self.settings)).err();
        let notice_of = |problem: &Problem| t!(self, "app.unsaved", problem = problem);
        let stale = self.save_failure.as_ref().map(notice_of);
        let fresh = failure.as_ref().map(notice_of);
        if fresh.is_some() || self.notice == stale {
            self.notice = fresh;
        }
        self.save_failure = failure;
    }

    /// Switches all sound off, or on again.
    pub(super) fn toggle_mute(&mut self) {
        self.settings.sound = !self.settings.sound;
        self.notice = Some(t!(self, if self.settings.sound { "app.unmuted" } else { "app.muted" }));
        self.save_settings();
    }

    /// Takes content that has been loaded again, with its themes.
    pub(crate) fn set_content(&mut self, content: Content) {
        self.themes = Themes::load(&content.themes);
        self.view.definitions = content.rulebook.definitions();
        self.content = Rc::new(content);
        self.apply_settings();
    }

    /// Lets time pass. If a file was saved, takes up the new content or, if the save broke it, keeps the last good one.
    pub(super) fn reload_if_saved(
        &mut self,
        reloader: &mut Reloader,
        elapsed: Duration,
    ) -> Option<Result<(), Problem>> {
        let fresh = reloader.poll(elapsed, &self.content)?;
        if let Some(problem) = newly_broken(&self.content, &fresh) {
            return Some(Err(problem.clone()));
        }
        self.set_content(fresh);
        Some(Ok(()))
    }

    pub(super) fn play(&mut self, sound: GameSound) {
        self.play_raised(sound.id(), 0);
    }

    /// Plays the sound with that id, higher by some semitones.
    pub(super) fn play_raised(&mut self, id: &str, semitones: u8) {
        if let Some(sound) = self.content.rulebook.sounds.get(id) {
            self.speaker.play(id, sound, semitones);
        }
    }

    pub(super) fn play_music(&mut self, id: &str) {
        if let Some(music) = self.content.rulebook.sounds.get(id) {
            self.speaker.play_music(music);
        }
    }

    pub(crate) fn campaigns(&self) -> Vec<LevelList> {
        LevelList::campaigns(&self.content)
    }

    pub(super) fn set_capabilities(&mut self, terminal: Capabilities) {
        self.options.terminal = terminal;
        self.apply_settings();
    }

    /// The real pictures that the settings ask for, if they can reach the terminal.
    pub(super) fn protocol(&self) -> Option<Protocol> {
        let terminal = &self.options.terminal;
        let wanted = match self.settings.pictures {
            Pictures::Auto if matches!(self.settings.colours, Colours::Auto | Colours::Full) => terminal.pictures,
            Pictures::Auto | Pictures::Off => None,
            Pictures::Sixel => Some(Protocol::Sixel),
            Pictures::Kitty => Some(Protocol::Kitty),
        };
        wanted.filter(|protocol| terminal.protocols.contains(protocol))
    }

    fn blocks(&self) -> Blocks {
        match self.settings.blocks {
            _ if self.options.charset != Charset::Unicode => Blocks::Halves,
            BlockChoice::Auto => self.options.terminal.blocks,
            BlockChoice::Octants => Blocks::Octants,
            BlockChoice::Sextants => Blocks::Sextants,
            BlockChoice::Halves => Blocks::Halves,
        }
    }

    fn is_light(&self) -> bool {
        match self.settings.background {
            Background::Auto => self.options.is_light,
            chosen => chosen == Background::Light,
        }
    }

    /// A view that draws sprites in the chosen blocks, whatever the window, the theme and the pictures are.
    pub(super) fn view_in_blocks(&self) -> ViewContext {
        let id = if self.view.theme.has_sprites() { &self.view.theme.id } else { "" };
        let theme = self.themes.for_terminal(id, Depth::Full, self.is_light());
        let mut view = ViewContext::new(theme, self.view.definitions.clone());
        view.surface.blocks = self.blocks();
        view.surface.background = self.view.surface.background;
        view
    }

    fn apply_settings(&mut self) {
        let protocol = self.protocol();
        let blocks = self.blocks();
        let is_light = self.is_light();
        let Self { options, settings, .. } = self;
        let depth = match settings.colours {
            // Every terminal that shows pictures has true colour, whatever its variables say.
            Colours::Auto if protocol.is_some() && options.terminal.depth != Depth::None => Depth::Full,
            Colours::Auto => options.terminal.depth,
            Colours::Full => Depth::Full,
            Colours::Palette => Depth::Palette,
            Colours::Basic => Depth::Basic,
            Colours::None => Depth::None,
        };
        self.speaker.apply(settings);
        self.view.speed = settings.speed;
        self.view.keys = KeyMap::new(settings.keys, &settings.bindings);
        let asked = options.lang.or(settings.lang).unwrap_or(options.locale);
        self.view.lang = if self.content.has_language(asked) { asked } else { asked.general() };
        use_languages(&self.content.languages);
        self.view.theme =
            self.themes.for_terminal(options.theme.as_deref().unwrap_or(&settings.theme), depth, is_light);
        self.view.theme.charset = options.charset;
        let Self { view: ViewContext { surface, theme, .. }, options, .. } = self;
        surface.font = options.terminal.font;
        surface.protocol = if theme.has_shades() { protocol } else { None };
        surface.blocks = if theme.has_shades() { blocks } else { Blocks::Halves };
        // With no colour, what is bright in an image is inked, whatever the terminal's own colours are.
        surface.background = if theme.is_monochrome() { BLACK } else { theme.colour(ColourRole::Background) };
    }
}
