//! The column beside the board in a game with relics: base times multiplier, the shelf, the figures and the ledger.

use ratatui::style::{Color, Style};
use ratatui::text::{Line, Span};

use super::hud::Hud;
use super::panel::{Panel, spread};
use super::tally::Tally;
use super::words;
use crate::base::Text;
use crate::bot::HINT_TIME;
use crate::match3::{Game, RuleId, Rules, ScoreChange, Target, short_number};
use crate::script::Deadline;
use crate::session::{Feats, Session};
use crate::ui::colour::legible;
use crate::ui::guide::{figure_base, relic_shape};
use crate::ui::looks::name_of;
use crate::ui::shelf::{Shelf, ShelfLight, ShelfPlace, brief_total};
use crate::ui::theme::ColourRole;
use crate::ui::widgets::wrap;

const BASE_COLOUR: Color = Color::Rgb(70, 160, 255);
const MULTIPLIER_COLOUR: Color = Color::Rgb(255, 92, 84);

/// What scripts say of the next move. Asking them takes time, so it is done once a turn.
pub(super) struct Outlook {
    /// The number of turns that had been played.
    pub turns: usize,
    multiplier: f64,
    /// Each relic that brings a figure, with what that earns before any multiplier.
    figure_bases: Vec<(RuleId, i64)>,
    /// What each of the others does, and each adjustment that has something to say.
    abouts: Vec<(RuleId, Text)>,
}

pub(super) struct Scoreboard<'a> {
    pub tally: Tally<'a>,
    pub outlook: &'a Outlook,
    /// Of the whole run, this level included.
    pub feats: Feats,
}

impl Outlook {
    /// A script that fails here is passed over: it is only blamed in play.
    pub(super) fn of(session: &Session) -> Self {
        let turns = session.recording().turns().len();
        let mut outlook = Self { turns, multiplier: 1.0, figure_bases: Vec::new(), abouts: Vec::new() };
        let Some(rules) = session.preview_rules() else { return outlook };
        let game = session.game();
        let _deadline = Deadline::within(HINT_TIME);
        outlook.multiplier = game.next_multiplier(rules).unwrap_or(1.0);
        let adjustments = rules.all().filter(|(_, rule)| rule.adjustment().is_some() && rule.relic().is_none());
        for id in game.relics(rules).into_iter().chain(adjustments.map(|(id, _)| id)) {
            if let Some(base) = rules.figure_of_relic(id).and_then(|figure| figure_base(figure, game, rules)) {
                outlook.figure_bases.push((id, base));
            } else if let Ok(about) = game.about(id, rules)
                && !about.is_empty()
            {
                outlook.abouts.push((id, about));
            }
        }
        outlook
    }
}

/// Whether it takes the place of the usual column.
pub(super) fn has_scoreboard(game: &Game, rules: &Rules) -> bool {
    let is_a_run_with_relics =
        !rules.ruleset.has_map && rules.all().any(|(_, rule)| rule.in_play && rule.relic().is_some());
    is_a_run_with_relics || !game.relics(rules).is_empty()
}

impl Scoreboard<'_> {
    pub(super) const NARROWEST: u16 = 32;
    pub(super) const WIDEST: u16 = 52;
    pub(super) const HIGHEST: u16 = 42;
    /// From this many rows and columns on, pictures and numbers are large.
    pub(super) const ROOMY: [u16; 2] = [36, 44];

    /// As high as it may be, since the ledger takes what is left. `None` if the rest is higher than that.
    pub(super) fn column(&self, hud: &Hud, width: u16, height: u16) -> Option<Panel> {
        let is_roomy = height >= Self::ROOMY[0] && width >= Self::ROOMY[1];
        let mut panel = self.above_ledger(hud, width, is_roomy, true);
        // Blank rows give way to the ledger.
        if panel.area.height + 4 > height {
            panel = self.above_ledger(hud, width, is_roomy, false);
        }
        let room = height.checked_sub(panel.area.height)?;
        let mut lines = Vec::new();
        for line in self.notes(hud) {
            let rows = wrap(&line, width);
            if lines.len() + rows.len() > room.into() && !lines.is_empty() {
                break;
            }
            lines.extend(rows);
        }
        lines.resize(room.into(), Line::default());
        panel.rows(lines);
        Some(panel)
    }

    /// The ledger or, until the first turn has written one, what each relic does.
    fn notes(&self, hud: &Hud) -> Vec<Line<'static>> {
        let cx = hud.cx;
        if self.outlook.turns > 0 {
            return self.tally.lines.iter().map(|line| words::ledger_line(line, hud.rules, cx)).collect();
        }
        let describe = |(relic, about): &(RuleId, Text)| {
            let name = t!(cx, "level.lead", name = name_of(&hud.rules[*relic], cx.lang));
            Line::from(vec![name.into(), Span::styled(about.get(cx.lang).to_owned(), cx.theme.dim())])
        };
        self.outlook.abouts.iter().map(describe).collect()
    }

    fn above_ledger(&self, hud: &Hud, width: u16, is_roomy: bool, has_gaps: bool) -> Panel {
        let cx = hud.cx;
        let mut panel = Panel::new(width);
        let gap = |panel: &mut Panel| {
            if has_gaps {
                panel.blank_row();
            }
        };
        panel.row(hud.title(width), None);
        let mut stats = hud.stats();
        if hud.status.goals.iter().any(|goal| goal.target == Target::Score) {
            stats.pop();
        }
        panel.flow(
            stats
                .into_iter()
                .map(|(name, value)| (Line::from(vec![Span::styled(name + " ", cx.theme.dim()), value]), None)),
        );
        hud.add_stars(&mut panel);
        if is_roomy {
            panel.blank_row();
        }
        for goal in &hud.goals() {
            let (look, name) = hud.target(goal);
            let [first, second] = hud.goal_lines(goal, name.into(), look.colour, width);
            panel.rows([first, second]);
        }
        hud.flow_bonuses(&mut panel);
        self.add_tally(hud, is_roomy, &mut panel);
        gap(&mut panel);

        let (figures, others): (Vec<_>, Vec<_>) =
            hud.game.relics(hud.rules).into_iter().partition(|&relic| hud.rules.figure_of_relic(relic).is_some());
        for shelf in
            [self.relic_shelf(&others, hud, width, is_roomy), self.figure_shelf(&figures, hud, width, is_roomy)]
        {
            if !shelf.places.is_empty() {
                panel.shelf(shelf);
                gap(&mut panel);
            }
        }
        panel
    }

    fn add_tally(&self, hud: &Hud, is_roomy: bool, panel: &mut Panel) {
        let cx = hud.cx;
        let base = self.tally.base.round();
        // Each line has its own multiplier, and this is their mean.
        let multiplier = (self.tally.multiplier() * 100.0).round() / 100.0;
        let sign = if (base * multiplier - self.tally.points).abs() < 1.0 { '=' } else { '≈' };
        let base = base.to_string();
        let multiplier = short_number(multiplier, cx.lang);
        let points = Span::styled(format!("{sign} {}", self.tally.points), cx.theme.warning().bold());
        let next = Line::from(vec![
            Span::styled(t!(cx, "level.next_move") + " ", cx.theme.dim()),
            Span::styled(format!("×{}", short_number(self.outlook.multiplier, cx.lang)), Style::new().bold()),
        ]);
        let background = cx.theme.colour(ColourRole::Background);
        let colours = [BASE_COLOUR, MULTIPLIER_COLOUR].map(|colour| legible(colour, background));
        // In half blocks, large digits are so wide that only three would fit.
        if is_roomy && cx.is_painted() && cx.surface.character().width > 1 {
            panel.large_numbers(
                vec![Span::styled(base, colours[0]), Span::styled(format!("×{multiplier}"), colours[1])],
                cx,
            );
            return panel.row(spread(points.into(), next, panel.area.width), None);
        }
        let boxed =
            |text: String, colour: Color| Span::styled(format!(" {text} "), Style::new().fg(colour).reversed().bold());
        let sum =
            Line::from(vec![boxed(base, colours[0]), "×".into(), boxed(multiplier, colours[1]), " ".into(), points]);
        panel.row(sum, None);
        panel.row(next, None);
    }

    fn relic_shelf(&self, relics: &[RuleId], hud: &Hud, width: u16, is_roomy: bool) -> Shelf {
        let place = |&relic: &RuleId| {
            let to_come = self.tally.lines_to_come.iter().map(|line| line.owed_to(relic, hud.rules));
            let total = to_come.fold(self.feats.of_relic(&hud.rules[relic].id), i64::saturating_sub);
            self.place(relic, brief_total(total, hud.cx), hud)
        };
        let mut shelf = Shelf::new(relics.iter().map(place).collect(), 0, if is_roomy { 4 } else { 2 }, hud.cx);
        shelf.shows_names = is_roomy || shelf.picture_rows == 0;
        let [narrowest, widest] = if shelf.picture_rows == 0 { [10, 16] } else { [6, 2 * shelf.picture_rows + 5] };
        shelf.place_width = (width / relics.len().max(1) as u16).clamp(narrowest, widest);
        shelf
    }

    fn figure_shelf(&self, relics: &[RuleId], hud: &Hud, width: u16, is_roomy: bool) -> Shelf {
        let place = |&relic: &RuleId| {
            let base = self.outlook.figure_bases.iter().find(|(known, _)| *known == relic);
            self.place(relic, base.map(|(_, base)| t!(hud.cx, "level.figure_base", n = base)).unwrap_or_default(), hud)
        };
        let shape = |&relic: &RuleId| relic_shape(relic, &hud.level.kinds, hud.rules);
        let tallest = relics.iter().filter_map(shape).map(|shape| shape.rows()).max().unwrap_or(0) as u16;
        Shelf {
            places: relics.iter().map(place).collect(),
            place_width: (width / relics.len().max(1) as u16).clamp(10, 17),
            picture_rows: if is_roomy { 6 } else { tallest.clamp(2, 4) },
            shows_names: is_roomy,
        }
    }

    /// While a relic acts, its plank says what it does.
    fn place(&self, relic: RuleId, at_rest: String, hud: &Hud) -> ShelfPlace {
        let lit = self.tally.lit.iter().find(|(lit, _)| *lit == relic);
        let label = match lit {
            Some((_, Some(ScoreChange::Times(factor)))) => format!("×{}", short_number(*factor, hud.cx.lang)),
            Some((_, Some(ScoreChange::Add(amount)))) => format!("{:+}", amount.round()),
            _ => at_rest,
        };
        ShelfPlace { relic: Some(relic), label, light: if lit.is_some() { ShelfLight::Lit } else { ShelfLight::Usual } }
    }
}
