//! One ruleset's page, written from what the scripts registered.

use std::sync::Arc;

use ratatui::buffer::Buffer;
use ratatui::layout::{Position, Rect};
use ratatui::style::Style;
use ratatui::text::{Line, Span};

use super::lesson::Lesson;
use super::sample::{Sample, Sampler, relic_picture};
use crate::base::Problem;
use crate::campaign::LevelList;
use crate::match3::{
    Counts, Direction, Fall, Figure, Game, HARD_STOP, KindSet, Level, MoveStyle, Opening, Partner, Pattern, Points,
    Role, Rule, RuleId, Rules, Snapshot, Stuck, SwapRule, TileLayer,
};
use crate::ui::hints::bonus_letter;
use crate::ui::looks::{badge, kind_look, mark_look, name_of, price_text};
use crate::ui::pixels::Stamp;
use crate::ui::theme::ColourRole;
use crate::ui::widgets::{ScrollText, key_hints, shorten, wrap};
use crate::ui::{Context, ViewContext, sprites};

pub(super) struct RulesPage {
    pub title: String,
    paragraphs: Vec<Paragraph>,
    /// The columns kept for pictures. A wider one stands above its text.
    gutter: usize,
    /// Where the links in sight were drawn.
    links: Vec<(Rect, Lesson)>,
}

/// A page at one width. Sprites and links come with the number of their line.
#[derive(Default)]
pub(super) struct PageLayout<'a> {
    pub lines: Vec<Line<'static>>,
    sprites: Vec<(usize, &'a Stamp)>,
    links: Vec<(usize, &'a Lesson)>,
}

/// Text, with a picture at its left if it is about a rule.
#[derive(Default)]
struct Paragraph {
    /// The rule as the board shows it.
    sprite: Option<Stamp>,
    picture: Option<Vec<Line<'static>>>,
    text: Vec<Line<'static>>,
    /// The last line of the text is a link to it.
    lesson: Option<Lesson>,
}

pub(super) fn title(rules: &Rules, cx: &Context) -> String {
    rules.ruleset.name.get(cx.view.lang).into()
}

/// The game in play, or else one that has yet to begin.
fn game_and_rules(level: &Arc<Level>, game: Option<&Snapshot>, cx: &Context) -> Result<(Game, Rules), Problem> {
    let rules = cx.content.for_level(level).preview_rulebook().rules_for(level)?;
    let game = match game {
        Some(snapshot) => Game::restore(snapshot, &rules)?,
        None => Game::as_drawn(level, &rules, 1)?,
    };
    Ok((game, rules))
}

impl RulesPage {
    /// Where a sprite stands: after the picture of the widest blast.
    const SPRITE: Rect = Rect::new(14, 0, 8, 4);

    pub(super) fn write(level: &Arc<Level>, game: Option<&Snapshot>, cx: &Context) -> Self {
        let gutter = if cx.view.is_painted() { usize::from(Self::SPRITE.right()) + 2 } else { 20 };
        let (game, rules) = match game_and_rules(level, game, cx) {
            Ok(both) => both,
            Err(problem) => {
                let paragraphs = vec![Paragraph { text: vec![problem.to_string().into()], ..Paragraph::default() }];
                return Self { title: t!(cx, "level.rules"), paragraphs, gutter, links: Vec::new() };
            }
        };
        let sampler = Sampler { rules: &rules, kinds: &level.kinds };
        let paragraphs = Writer { sampler, level, game, rules: &rules, campaigns: cx.campaigns(), cx }.all();
        Self { title: t!(cx, "guide.title", name = title(&rules, cx)), paragraphs, gutter, links: Vec::new() }
    }

    pub(super) fn lessons(&self) -> impl Iterator<Item = &Lesson> {
        self.paragraphs.iter().filter_map(|paragraph| paragraph.lesson.as_ref())
    }

    pub(super) fn lesson_at(&self, at: Position) -> Option<&Lesson> {
        self.links.iter().find(|(place, _)| place.contains(at)).map(|(_, lesson)| lesson)
    }

    pub(super) fn draw(&mut self, scroll: &mut ScrollText, area: Rect, buf: &mut Buffer, cx: &ViewContext) {
        let PageLayout { lines, sprites, links } = self.lay_out(area.width.saturating_sub(2));
        scroll.draw(area, buf, cx, &lines);
        sprites::cover_emoji(area, buf, cx);
        let row_of = |line: usize| area.rows().nth(line.checked_sub(scroll.top())?);
        for (line, image) in sprites {
            let Some(row) = row_of(line) else { continue };
            let place = Rect { x: area.x + Self::SPRITE.x, y: row.y, ..Self::SPRITE };
            if place.intersection(area) == place {
                sprites::draw(place, buf, cx, |_| image.clone());
            }
        }
        self.links = links.into_iter().filter_map(|(line, lesson)| Some((row_of(line)?, lesson.clone()))).collect();
    }

    pub(super) fn lay_out(&self, width: u16) -> PageLayout<'_> {
        let mut layout = PageLayout::default();
        let PageLayout { lines, sprites, links } = &mut layout;
        for Paragraph { sprite, picture, text, lesson } in &self.paragraphs {
            let mut picture = picture.clone();
            let room = if sprite.is_some() { Self::SPRITE.x.into() } else { self.gutter - 1 };
            // A picture that is too wide for the gutter goes above its text.
            if let Some(rows) = &mut picture
                && rows.iter().any(|row| row.width() > room)
            {
                lines.extend(rows.drain(..).map(|row| shorten(row, width)));
            }
            if let Some(image) = sprite {
                sprites.push((lines.len(), image));
            }
            let end = lines.len() + if sprite.is_some() { Self::SPRITE.height.into() } else { 0 };
            let gutter = if picture.is_some() { self.gutter } else { 0 };
            let text: Vec<_> = text.iter().flat_map(|line| wrap(line, width.saturating_sub(gutter as u16))).collect();
            if let Some(lesson) = lesson {
                links.push((lines.len() + text.len() - 1, lesson));
            }
            let mut text = text.into_iter().peekable();
            let mut picture = picture.into_iter().flatten().peekable();
            while picture.peek().is_some() || text.peek().is_some() || lines.len() < end {
                let mut line = picture.next().unwrap_or_default();
                line.push_span(" ".repeat(gutter - line.width()));
                if let Some(words) = text.next() {
                    line.spans.extend(shorten(words, width).spans);
                }
                lines.push(line);
            }
            lines.push(Line::default());
        }
        lines.pop();
        layout
    }
}

struct Writer<'a> {
    sampler: Sampler<'a>,
    level: &'a Level,
    /// For the descriptions that scripts write, and for what its next move would earn.
    game: Game,
    rules: &'a Rules,
    /// Where lessons are looked for.
    campaigns: Vec<LevelList>,
    cx: &'a Context,
}

impl Writer<'_> {
    fn all(&self) -> Vec<Paragraph> {
        let cx = self.cx;
        let held = self.game.relics(self.rules);
        let mut rules: Vec<_> = self
            .rules
            .all()
            .filter(|(id, rule)| {
                if rule.relic().is_some() {
                    held.contains(id)
                } else {
                    rule.in_play && !rule.is_hidden && rule.run_option().is_none()
                }
            })
            .collect();
        rules.sort_by_key(|(_, rule)| {
            (rule.figure().map(|figure| figure.priority), rule.bonus().map(|bonus| bonus.key))
        });
        let mut paragraphs = vec![Paragraph { text: self.basics(), ..Paragraph::default() }];
        for section in [
            "guide.moves",
            "guide.relics",
            "guide.figures",
            "guide.specials",
            "guide.combos",
            "guide.bonuses",
            "guide.tiles",
            "guide.others",
        ] {
            let mut entries = rules.iter().filter(|(_, rule)| section_of(rule) == section).peekable();
            let legend = (section == "guide.figures").then(|| t!(cx, "guide.legend"));
            if entries.peek().is_some() {
                paragraphs.push(self.section(section, legend));
            }
            paragraphs.extend(entries.map(|&(id, rule)| self.entry(id, rule)));
        }
        paragraphs.push(self.section("guide.cascades", self.cascades()));
        let keys = [
            "guide.key_move",
            "guide.key_select",
            "guide.key_mouse",
            "guide.key_bonus",
            "guide.key_hint",
            "guide.key_pause",
        ];
        paragraphs.push(self.section("guide.controls", keys.map(|key| t!(cx, key))));
        paragraphs
    }

    fn cascades(&self) -> Vec<String> {
        let cx = self.cx;
        let mut text = vec![t!(cx, "guide.waves")];
        if let Some(items) = self.rules.ruleset.calm_after {
            let held = self.rules.figures().filter(|&(id, ..)| self.rules.is_held_by_calm(id));
            let names: Vec<_> = held.map(|(_, rule, _)| name_of(rule, cx.view.lang)).collect();
            let key = if self.rules.ruleset.calm_holds.is_empty() { "guide.calm" } else { "guide.calm_holds" };
            text.push(t!(cx, key, n = items, names = names.join(", ")));
        }
        text.push(t!(cx, "guide.hard_stop", n = HARD_STOP));
        text
    }

    /// What stands in square brackets is a key.
    fn section(&self, title: &str, text: impl IntoIterator<Item = String>) -> Paragraph {
        let cx = self.cx;
        let line = |words: String| if words.contains('[') { key_hints(&cx.view, &words) } else { words.into() };
        let title = Line::styled(t!(cx, title), cx.view.theme.accent());
        Paragraph { text: [title].into_iter().chain(text.into_iter().map(line)).collect(), ..Paragraph::default() }
    }

    fn basics(&self) -> Vec<Line<'static>> {
        let cx = self.cx;
        let ruleset = &self.rules.ruleset;
        let mut keys = match ruleset.swap {
            SwapRule::None => vec!["guide.goal_without_swaps"],
            SwapRule::Free => vec!["guide.goal", "guide.free_swaps"],
            SwapRule::MustMatch => vec!["guide.goal", "guide.must_match"],
        };
        match ruleset.stuck {
            Stuck::Deal | Stuck::Shuffle if ruleset.swap == SwapRule::Free => {}
            Stuck::Deal => keys.push("guide.stuck_deal"),
            Stuck::Shuffle => keys.push("guide.stuck_shuffle"),
            Stuck::Lose => keys.push("guide.stuck_lose"),
        }
        match ruleset.fall {
            Fall::Through => {}
            Fall::Stop => keys.push("guide.fall_stop"),
            Fall::Slide => keys.extend(["guide.fall_stop", "guide.fall_slide"]),
            Fall::None => keys.push("guide.fall_none"),
        }
        if !self.level.layout.walls.is_empty() {
            keys.push("guide.walls");
        }
        if !self.level.layout.gravity().is_empty() {
            keys.push("guide.gravity");
        }
        if !self.level.layout.portals.is_empty() {
            keys.push("guide.portals");
        }
        keys.push(if ruleset.contract == Counts::Items { "guide.counts_items" } else { "guide.counts_points" });
        if ruleset.opening != Opening::Settled {
            keys.push("guide.opening");
        }
        keys.push(if ruleset.lives_refill { "guide.lives_refill" } else { "guide.lives" });
        let basics: Vec<_> = keys.into_iter().map(|key| t!(cx, key, n = ruleset.lives)).collect();
        let kinds = self.sampler.kinds.iter().flat_map(|&kind| {
            let name = format!(" {}   ", self.rules.look(kind).name.get(cx.view.lang));
            [badge(kind_look(kind, self.rules, &cx.view), &cx.view), name.into()]
        });
        // The basics come first, since they say what a figure and a contract are.
        let mut lines = vec![basics.join(" ").into()];
        if !ruleset.about.is_empty() {
            lines.push(ruleset.about.get(cx.view.lang).to_owned().into());
        }
        lines.extend([Line::default(), kinds.collect()]);
        let is_met = |kind| self.level.kinds.contains(&kind) || self.level.layout.kinds().any(|drawn| drawn == kind);
        for look in self.rules.kinds().filter(|look| look.is_wild && is_met(look.kind)) {
            let words = format!(" {}  {}", look.name.get(cx.view.lang), t!(cx, "level.wild"));
            lines.push(vec![badge(kind_look(look.kind, self.rules, &cx.view), &cx.view), words.into()].into());
        }
        lines
    }

    fn entry(&self, id: RuleId, rule: &Rule) -> Paragraph {
        let cx = self.cx;
        let mark = |rule| badge(mark_look(rule, false, &cx.view), &cx.view);
        let (samples, sign, note): (Vec<Sample>, Line, _) = match &rule.role {
            Role::Figure(figure) => {
                (self.sampler.figure(id, figure, &self.game), Line::default(), self.pattern(figure))
            }
            Role::Special(special) if special.is_sturdy => {
                (Vec::new(), mark(rule).into(), t!(cx, "guide.sturdy", mark = mark(rule)))
            }
            Role::Special(_) => (
                self.sampler.special(id).into_iter().collect(),
                mark(rule).into(),
                t!(cx, "guide.special", mark = mark(rule)),
            ),
            Role::Bonus(bonus) => (
                self.sampler.bonus(id, bonus.asks).into_iter().collect(),
                Line::default(),
                t!(cx, "guide.bonus", key = bonus_letter(id, self.rules, &cx.view).unwrap_or(' ')),
            ),
            Role::Combo(combo) => {
                let side = |partner: &Partner| match partner {
                    Partner::AnyItem => vec![t!(cx, "guide.any_item").into()],
                    Partner::Specials(ids) => {
                        ids.iter().flat_map(|&id| [" ".into(), mark(&self.rules[id])]).skip(1).collect()
                    }
                };
                let sign = [side(&combo.pair[0]), vec![" + ".into()], side(&combo.pair[1])].concat();
                (Vec::new(), sign.into(), t!(cx, "guide.combo"))
            }
            Role::Tile(tile) => {
                let hits = [
                    (tile.hit_by.figure, "guide.hit_by_figure"),
                    (tile.hit_by.neighbour, "guide.hit_by_neighbour"),
                    (tile.hit_by.blast, "guide.hit_by_blast"),
                ];
                let hits: Vec<_> = hits.iter().filter(|(is_hit, _)| *is_hit).map(|(_, key)| t!(cx, key)).collect();
                let mut note = match tile.form.layer {
                    _ if tile.form.blocks => t!(cx, "guide.tile_blocks"),
                    TileLayer::Under => t!(cx, "guide.tile_lies"),
                    TileLayer::Over => t!(cx, "guide.tile_covers"),
                };
                for (is_so, key) in [(tile.form.holds, "guide.tile_holds"), (tile.form.hides, "guide.tile_hides")] {
                    if is_so {
                        note += &t!(cx, key);
                    }
                }
                if !hits.is_empty() {
                    note += &t!(cx, "guide.hit_by", hits = hits.join(", "));
                }
                (Vec::new(), mark(rule).into(), note)
            }
            Role::Move(scripted_move) => {
                let how = match scripted_move.style {
                    MoveStyle::Tap => "guide.tap",
                    MoveStyle::Drag => "guide.drag",
                    MoveStyle::Chain => "guide.chain",
                    MoveStyle::Direction => "guide.direction",
                };
                let mut note = t!(cx, how);
                for (is_so, key) in [
                    (scripted_move.is_diagonal, "guide.move_diagonal"),
                    (scripted_move.revisits, "guide.move_revisits"),
                ] {
                    if is_so {
                        note += &t!(cx, key);
                    }
                }
                if scripted_move.must_match {
                    note += &t!(cx, "guide.move_must_match");
                }
                let has_key = self.rules.main_move().is_none_or(|(main, _)| main != id);
                if has_key && let Some(key) = bonus_letter(id, self.rules, &cx.view) {
                    note += &t!(cx, "guide.move_key", key = key);
                }
                (Vec::new(), Line::default(), note)
            }
            Role::Counter(counter) => {
                let key = if counter.lasts_the_run { "guide.lasting_counter" } else { "guide.counter" };
                (Vec::new(), Line::default(), t!(cx, key))
            }
            Role::Spawn(_) => (Vec::new(), Line::default(), t!(cx, "guide.spawn")),
            Role::Listener(_) | Role::Relic(_) | Role::Kit(_) | Role::Stake(_) => {
                (Vec::new(), Line::default(), String::new())
            }
            Role::AfterTurn(_) => (Vec::new(), Line::default(), t!(cx, "guide.after_turn")),
            Role::Allow(_) => (Vec::new(), Line::default(), t!(cx, "guide.allow")),
            Role::Adjust(_) => (Vec::new(), Line::default(), t!(cx, "guide.adjust")),
        };
        let name = Span::styled(format!("{}  ", name_of(rule, cx.view.lang)), Style::new().bold());
        let mut text =
            vec![Line::from(vec![name, Span::styled(self.points(id, rule, &samples), cx.view.theme.warning())])];
        match self.game.about(id, self.rules) {
            Ok(about) if about.is_empty() => {}
            Ok(about) => text.push(about.get(cx.view.lang).to_owned().into()),
            Err(failure) => text.push(Line::styled(failure.problem.to_string(), cx.view.theme.bad())),
        }
        if !rule.cost.is_empty() && rule.relic().is_none() {
            text.push(t!(cx, "guide.cost", price = price_text(&rule.cost, self.rules, &cx.view)).into());
        }
        if !note.is_empty() {
            text.push(Line::styled(note.trim().to_owned(), cx.view.theme.dim()));
        }
        let lesson = Lesson::on(rule, &self.campaigns, cx);
        if let Some(lesson) = &lesson {
            text.push(Line::styled(lesson.link(cx), Style::new().fg(cx.view.theme.colour(ColourRole::Selection))));
        }
        let picture = match &rule.role {
            Role::Relic(_) => Some(relic_picture(id, &self.level.kinds, self.rules, &cx.view)),
            _ => samples.first().map(|sample| sample.picture(self.rules, &cx.view)),
        };
        let is_more_than_a_cell = |picture: &Vec<Line>| picture.iter().map(Line::width).sum::<usize>() > 2;
        let picture = Some(picture.filter(is_more_than_a_cell).unwrap_or_else(|| vec![sign]));
        Paragraph { sprite: self.sprite(id, rule), picture, text, lesson }
    }

    fn sprite(&self, id: RuleId, rule: &Rule) -> Option<Stamp> {
        let Self { rules, cx, .. } = *self;
        let room = cx.view.surface.patch(RulesPage::SPRITE);
        let side = room.width.min(room.height);
        let count = if cx.view.is_painted() { sprites::pictures_of(id, side, rules, &cx.view) } else { 0 };
        match &rule.role {
            _ if count == 0 => None,
            // One that has an emoji is made to have a cell to itself.
            Role::Special(special) if special.emoji.is_none() => {
                Some(sprites::item(self.sampler.kinds.first().copied(), Some(id), side, rules, &cx.view))
            }
            _ => Some(sprites::rule(id, 2, side, rules, &cx.view)),
        }
    }

    fn pattern(&self, figure: &Figure) -> String {
        let cx = self.cx;
        let mut note = match &figure.pattern {
            Pattern::Line { length, directions } => {
                let way = |direction: &Direction| match direction {
                    Direction::Horizontal => t!(cx, "guide.horizontal"),
                    Direction::Vertical => t!(cx, "guide.vertical"),
                    _ if directions.contains(&Direction::Falling) && directions.contains(&Direction::Rising) => {
                        t!(cx, "guide.diagonal")
                    }
                    Direction::Falling => t!(cx, "guide.falling"),
                    Direction::Rising => t!(cx, "guide.rising"),
                };
                let mut ways: Vec<_> = directions.iter().map(way).collect();
                ways.dedup();
                t!(cx, "guide.line", n = length, ways = ways.join(&t!(cx, "guide.or")))
            }
            Pattern::Shapes { pictures, fixed: true } => t!(cx, "guide.fixed_shapes", n = pictures.len()),
            Pattern::Shapes { pictures, fixed: false } if pictures.len() == 1 => String::new(),
            Pattern::Shapes { pictures, fixed: false } => t!(cx, "guide.shapes", n = pictures.len()),
            Pattern::Find(_) => t!(cx, "guide.found"),
        };
        let kinds: Vec<_> =
            figure.kinds.iter().map(|kind| self.rules.look(kind).name.get(cx.view.lang).to_owned()).collect();
        if figure.kinds != KindSet::ALL {
            note += &t!(cx, "guide.only", kinds = kinds.join(", "));
        }
        if figure.when.is_some() {
            note += &t!(cx, "guide.conditional");
        }
        note
    }

    /// What it would earn in the next move, with every adjustment that can be known of.
    fn points(&self, id: RuleId, rule: &Rule, samples: &[Sample]) -> String {
        let cx = self.cx;
        let earned = || samples.iter().filter_map(|sample| sample.points);
        let range = if rule.figure().is_some() { earned().min().zip(earned().max()) } else { None };
        let is_sturdy = rule.special().is_some_and(|special| special.is_sturdy);
        let is_adjusted = self.rules.has_adjustments();
        let quoted = |key: &str, points: u32| match self.game.quote(id, points, self.rules) {
            Ok(line) => t!(cx, key, n = line.points),
            Err(_) => t!(cx, "guide.points_vary"),
        };
        match (rule.unscaled_points(), range) {
            _ if !rule.can_fire() => String::new(),
            (None, _) if rule.tile().is_some() || is_sturdy => String::new(),
            (None, None) if samples.first().is_some_and(|sample| sample.points == Some(0)) => String::new(),
            (None, _) if range.is_none() || !is_adjusted => quoted("guide.points_by_item", 1),
            (_, Some((least, most))) if least < most => t!(cx, "guide.points_between", least = least, most = most),
            (Some(Points::Fixed(_)), Some((points, _))) => t!(cx, "guide.points", n = points),
            (_, Some((points, _))) => t!(cx, "guide.points_as_drawn", n = points),
            (Some(Points::Fixed(points)), None) => quoted("guide.points", points),
            (_, None) => t!(cx, "guide.points_vary"),
        }
    }
}

fn section_of(rule: &Rule) -> &'static str {
    match rule.role {
        Role::Figure(_) => "guide.figures",
        Role::Special(_) => "guide.specials",
        Role::Combo(_) => "guide.combos",
        Role::Bonus(_) => "guide.bonuses",
        Role::Tile(_) => "guide.tiles",
        Role::Move(_) => "guide.moves",
        Role::Relic(_) => "guide.relics",
        Role::AfterTurn(_)
        | Role::Adjust(_)
        | Role::Allow(_)
        | Role::Counter(_)
        | Role::Listener(_)
        | Role::Kit(_)
        | Role::Stake(_)
        | Role::Spawn(_) => "guide.others",
    }
}
