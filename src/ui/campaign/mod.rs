//! A campaign on screen: its levels, the questions between them, its map and its end. `crate::campaign` has its rules.

mod award;
mod daily;
mod end_screen;
mod map;
mod practice;
mod result;
mod screen;

pub(crate) use daily::{describe_today, streak_reminder, time_to_next_level};
pub(crate) use end_screen::legend;
pub(crate) use practice::Practised;
pub(crate) use screen::{CampaignScreen, list_title};
