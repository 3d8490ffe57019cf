//! The computer as an opponent: its engine, the sides that it plays, and how hard it thinks.

use std::sync::Arc;

use super::protocol::Settings;
use crate::game::{Rules, Seat, Sides};
use crate::record::tags::Player;
use crate::search::{Effort, Engine, Limits};

pub struct Opponent<P: Rules> {
    pub engine: Arc<dyn Engine<P>>,
    /// None until a command or a flag has chosen them.
    sides: Option<Sides>,

    pub limits: Limits,
    /// What [`Self::draw_lot`] has given so far.
    drawn: Vec<usize>,
}

impl<P: Rules> Opponent<P> {
    pub fn new(engine: Arc<dyn Engine<P>>, settings: &Settings) -> Self {
        Self {
            engine,
            sides: settings.computer,

            limits: settings.limits,
            drawn: Vec::new(),
        }
    }

    /// Until sides are chosen, it has the one that the person has not.
    pub fn sides(&self, person: Seat) -> Sides {
        self.sides.unwrap_or(Sides::Only(!person))
    }

    /// As a record names it.
    pub fn as_player(&self, has_clock: bool) -> Player {
        Player::Computer(match self.limits.effort {
            Effort::Depth(depth) => format!("depth {depth}"),
            Effort::Level(level) => format!("level {level}"),
            Effort::Time(_) if has_clock => "tournament".to_owned(),
            Effort::Time(time) => format!("tournament, {} s", time.as_secs_f64()),
        })
    }

    pub fn give(&mut self, sides: Sides) {
        self.sides = Some(sides);
    }

    pub fn draw_lot(&mut self, count: usize) -> usize {
        if self.drawn.len() >= count {
            self.drawn.clear();
        }
        let left: Vec<usize> = (0..count).filter(|lot| !self.drawn.contains(lot)).collect();
        // `--ballot random` has the salt 0.
        let lot = left[self
            .limits
            .seed
            .pick(self.drawn.len() as u64 + 1, left.len())];
        self.drawn.push(lot);
        lot
    }

    pub fn has_chosen_sides(&self) -> bool {
        self.sides.is_some()
    }
}
