//! What shows the way that items flow, on a board where they do not all fall straight down.

use ratatui::style::Color;

use crate::base::Rgb;
use crate::match3::{Board, Pos};

const PORTAL_COLOURS: [Rgb; 5] =
    [Rgb(64, 224, 255), Rgb(255, 120, 230), Rgb(255, 236, 110), Rgb(140, 255, 170), Rgb(255, 160, 110)];

/// Something on one edge of a cell.
pub(super) struct EdgeMark {
    pub pos: Pos,
    /// The step that leads to that edge.
    pub edge: Pos,
    pub sign: EdgeSign,
}

pub(super) enum EdgeSign {
    /// Items cross the edge along this step. The arrows that matter most are where a lane starts or turns.
    Arrow { step: Pos, is_major: bool },
    /// One of the two ends that have this number and colour.
    Portal(usize, Color),
}

pub(super) fn marks(board: &Board) -> Vec<EdgeMark> {
    let Some(flow) = board.flow().filter(|flow| !flow.is_plain) else { return Vec::new() };
    let back = |pos: Pos| Pos::default() - flow.step(pos);
    let mut marks = Vec::new();
    for lane in &flow.lanes {
        marks.push(EdgeMark {
            pos: lane[0],
            edge: back(lane[0]),
            sign: EdgeSign::Arrow { step: flow.step(lane[0]), is_major: true },
        });
        let mut last = flow.step(lane[0]);
        for pair in lane.windows(2).filter(|&pair| !flow.portals.iter().any(|portal| portal == pair)) {
            let pos = pair[0];
            let step = flow.step(pair[0]);
            let is_major = step != last;
            last = step;
            marks.push(EdgeMark { pos, edge: step, sign: EdgeSign::Arrow { step, is_major } });
        }
    }
    for (nth, &[entrance, exit]) in flow.portals.iter().enumerate() {
        let colour = PORTAL_COLOURS[nth % PORTAL_COLOURS.len()].into();
        for (pos, edge) in [(entrance, flow.step(entrance)), (exit, back(exit))] {
            marks.push(EdgeMark { pos, edge, sign: EdgeSign::Portal(nth + 1, colour) });
        }
    }
    marks
}
