//! The maze as the player sees it, in pixels. Nothing here knows the terminal.

mod aerial;
mod caster;
mod frame;
mod glow;
mod light;
mod mesh;
mod models;
mod overhead;
mod stonework;
mod texture;

use glam::{Vec2, ivec2};

use crate::maze::{FloorPlan, Grid, MazeCell, MazeGame, MazeLayout, MazeLook, MazeTile, Object};
pub(super) use aerial::{Framing, GridScale};
use caster::Caster;
pub(super) use frame::{Camera, Frame, FramePixel, LinearRgb, Part, brightness, rgb};
use light::{Lamp, LightMap, haze};
pub(super) use light::{cell_at, is_in_maze, middle};
use models::{ARROW_HEIGHT, FLAME_HEIGHT};
pub(super) use models::{PLAYER_COLOUR, hue, route_colour};
use stonework::Stonework;
use texture::hash;
pub(super) use texture::ramp;

/// What is made once for a level, and serves for all its frames.
pub(super) struct MazeScene {
    look: MazeLook,
    stonework: Stonework,
    torches: Vec<Torch>,
    /// The walls that `light` was worked out for.
    lit_plan: FloorPlan,
    light: LightMap,
    /// For the aerial view, where the light of an object would give it away. It is baked on first use.
    torchlight: Option<LightMap>,
    seen: Grid<bool>,
}

struct Torch {
    cell: MazeCell,
    wall: MazeCell,
}

impl Torch {
    fn towards_wall(&self) -> Vec2 {
        middle(self.wall) - middle(self.cell)
    }

    fn position(&self) -> Vec2 {
        middle(self.cell) + 0.41 * self.towards_wall()
    }
}

impl MazeScene {
    pub(super) fn new(game: &MazeGame) -> Self {
        let look = game.level().look;
        let torches = torches(game.retry().layout());
        let lit_plan = lit_plan(game);
        let light = bake(&lit_plan, &torches, game);
        let seen = Grid::from_fn(|_| true);
        Self { stonework: Stonework::new(&look), look, torches, lit_plan, light, torchlight: None, seen }
    }

    fn update_light(&mut self, game: &MazeGame) {
        let lit_plan = lit_plan(game);
        if lit_plan != self.lit_plan {
            self.light = bake(&lit_plan, &self.torches, game);
            self.torchlight = None;
            self.lit_plan = lit_plan;
        }
    }

    /// Whether a cell was in sight in the last frame.
    pub(super) fn shows(&self, cell: MazeCell) -> bool {
        self.seen[cell]
    }

    /// Draws the world as it is, with its objects as they are `time` seconds into their motions.
    pub(super) fn draw(&mut self, game: &MazeGame, camera: &Camera, time: f32, frame: &mut Frame) {
        self.update_light(game);
        let layout = game.layout();
        let fog = rgb(self.look.fog);
        let flame = rgb(self.look.flame);
        let sliding = &Vec::from_iter(game.sliding_walls());
        let caster =
            Caster { camera, plan: &layout.plan, sliding, stonework: &self.stonework, light: &self.light, fog };
        self.seen = caster.draw(frame);
        let seen = &self.seen;
        let fogged = |position: Vec2| {
            let haze = haze(position.distance(camera.eye.truncate()));
            move |colour: LinearRgb| colour.lerp(fog, 0.7 * haze)
        };

        for torch in self.torches.iter().filter(|torch| seen[torch.cell] && self.lit_plan[torch.wall].is_solid()) {
            let position = torch.position();
            glow::halo(frame, camera, position.extend(FLAME_HEIGHT).into(), 0.42, flame * 0.38);
            let model = models::torch(flame, time + position.element_sum()).turned(bearing(torch.towards_wall()));
            model.at(position.x, position.y, 0.0).draw(frame, camera, Part::Torch, fogged(position));
        }
        let mut objects = Vec::from_iter(layout.objects.iter().filter(|&(&cell, _)| seen[cell]));
        let depth = |cell: MazeCell| middle(cell).dot(camera.forward);
        objects.sort_by(|one, other| depth(*other.0).total_cmp(&depth(*one.0)));
        for (&cell, &object) in objects {
            let way = (layout.treasure().map_or(Vec2::ZERO, middle) - middle(cell)).normalize_or(Vec2::NEG_Y);
            draw_object(frame, camera, object, middle(cell), way, time, fogged(middle(cell)));
        }
    }
}

/// One object by itself in the middle of the frame, turning so as to show every side.
pub(super) fn portrait(object: Object, time: f32, zoom: f32, frame: &mut Frame) {
    let (height, size) = match object {
        Object::Arrow => (ARROW_HEIGHT, 0.8),
        Object::Teleporter => (0.6, 1.3),
        Object::Treasure | Object::Receiver => (0.3, 0.95),
    };
    let distance = 2.5;
    let above = 0.7;
    let mut camera = Camera::new(Vec2::Y * distance, 0.0, frame);
    camera.eye.z = height + above;
    camera.focal = zoom * frame.size().min_element() * distance / size;
    camera.centre.y -= above * camera.focal / distance;
    draw_object(frame, &camera, object, Vec2::ZERO, Vec2::from_angle(time * 0.8), time, |colour| colour);
}

fn draw_object(
    frame: &mut Frame,
    camera: &Camera,
    object: Object,
    position: Vec2,
    way: Vec2,
    time: f32,
    tint: impl Fn(LinearRgb) -> LinearRgb,
) {
    let model = models::model(object, time);
    let part = Part::Object(object);
    let (heart, radius) = match object {
        Object::Arrow => {
            glow::floor_arrow(frame, camera, position, way);
            // A level arrow that points at the player, or away, would be a lump. So it leans as on a road sign, where
            // up means ahead.
            let sight = position - camera.eye.truncate();
            let lean = 1.05 * ramp(sight.length(), 0.3, 1.3);
            let leaning = model.turned(bearing(way) - bearing(sight)).tipped(-lean).turned(bearing(sight));
            let height = ARROW_HEIGHT + 0.015 * (time * 2.0).sin();
            leaning.at(position.x, position.y, height).draw(frame, camera, part, tint);
            return;
        }
        Object::Treasure => (0.45, 0.6),
        Object::Teleporter => (0.6, 0.42),
        Object::Receiver => (0.2, 0.45),
    };
    let heart = position.extend(heart).into();
    glow::halo(frame, camera, heart, radius, hue(object) * 0.55);
    model.at(position.x, position.y, 0.0).draw(frame, camera, part, tint);
    glow::sparks(frame, camera, heart, hue(object), time);
}

/// Clockwise from north.
pub(super) fn bearing(way: Vec2) -> f32 {
    way.x.atan2(-way.y)
}

/// The way that has this bearing.
pub(super) fn direction(heading: f32) -> Vec2 {
    Vec2::new(heading.sin(), -heading.cos())
}

/// One in every fifth cell along any corridor, and one on each side of the pen's gate.
fn torches(layout: &MazeLayout) -> Vec<Torch> {
    let is_spot = |cell: &MazeCell| (cell.row + 2 * cell.col).is_multiple_of(5) && !layout.objects.contains_key(cell);
    let on_a_wall = |cell: MazeCell| {
        let luck = |wall: &MazeCell| hash(ivec2(wall.col as i32, wall.row as i32), 7).to_bits();
        Some(Torch { cell, wall: cell.neighbours().filter(|&wall| layout.plan[wall].is_solid()).max_by_key(luck)? })
    };
    let by_the_gate =
        |east| Some(Torch { cell: MazeCell::GATE.offset(1, east)?, wall: MazeCell::GATE.offset(0, east)? });
    layout
        .plan
        .corridors()
        .filter(is_spot)
        .filter_map(on_a_wall)
        .chain([-1, 1].into_iter().filter_map(by_the_gate))
        .collect()
}

/// The walls that stop light. It floods in as soon as a wall starts to sink, and the gate never stops it.
fn lit_plan(game: &MazeGame) -> FloorPlan {
    let mut plan = game.layout().plan.clone();
    for cell in game.sliding_walls().map(|(cell, _)| cell).chain([MazeCell::GATE]) {
        plan[cell] = MazeTile::Corridor;
    }
    plan
}

fn torch_lamps(plan: &FloorPlan, torches: &[Torch], look: &MazeLook) -> impl Iterator<Item = Lamp> {
    let colour = rgb(look.flame) * 0.72;
    let burning = torches.iter().filter(|torch| plan[torch.wall].is_solid());
    burning.map(move |torch| Lamp { position: torch.position(), colour })
}

fn bake(plan: &FloorPlan, torches: &[Torch], game: &MazeGame) -> LightMap {
    let strength = |object| match object {
        Object::Treasure => 1.25,
        Object::Teleporter => 0.7,
        Object::Receiver => 0.9,
        Object::Arrow => 0.3,
    };
    let objects = game.layout().objects.iter();
    let lamps = objects.map(|(&cell, &object)| Lamp { position: middle(cell), colour: hue(object) * strength(object) });
    LightMap::bake(plan, lamps.chain(torch_lamps(plan, torches, &game.level().look)))
}
