//! All that one frame shows, gathered from the driver and the pen so that the drawing needs neither.

use std::time::Instant;

use crate::dialogue::{AdviceLine, View};
use crate::frontend::console::pen::LightPen;
use crate::frontend::driver::{Driver, Paper};
use crate::game::{Emphasis, GridPlace, Mark, Picture, Seat, Spot, SpotId};
use crate::panel::lamps_lit;

pub struct Scene<'a> {
    pub view: &'a View,
    /// The view's picture, or the board under consideration.
    pub picture: Option<Picture>,
    pub pen: &'a LightPen,
    pub lamps: u8,
    pub paper: &'a Paper,
    /// The line that the print head is on.
    pub open_line: String,
    /// That line is not typed yet: it is the prompt of the move that the computer is thinking about.
    pub is_pending: bool,
    /// The number of the first line of the last reply, until a key follows it.
    pub reply_start: Option<usize>,
    pub typed_ahead: String,
    /// What was said off the paper since the last input.
    pub message: String,
    pub refused: bool,
    /// Single keys step through the game.
    pub can_step: bool,
    /// The afterglow fades by this clock.
    pub now: Instant,
}

impl<'a> Scene<'a> {
    pub fn of(driver: &'a Driver, pen: &'a LightPen, can_step: bool) -> Self {
        let Driver {
            view,
            paper,
            message,
            ..
        } = driver;
        // The study pane has the comment in full.
        let is_comment = |part: &&str| {
            part.split_whitespace()
                .eq(view.study.comment.split_whitespace())
        };
        let said: Vec<&str> = message
            .parts
            .iter()
            .map(String::as_str)
            .filter(|part| !is_comment(part))
            .collect();
        Self {
            view,
            picture: driver.considered().or_else(|| view.picture.clone()),
            pen,
            lamps: lamps_lit(driver.level()),
            paper,
            open_line: driver.open_line().unwrap_or_else(|| view.prompt.clone()),
            is_pending: paper.open_line().is_none(),
            reply_start: driver.reply_start,
            typed_ahead: driver.typed_ahead(),
            message: said.join("; "),
            refused: message.is_refusal,
            can_step,
            now: Instant::now(),
        }
    }
}

/// The part of a scene that the scope shows.
pub struct Scope<'a> {
    pub picture: &'a Picture,
    pub flipped: bool,
    pub grid: bool,
    pub pen: Option<SpotId>,
    /// The spot from which the pen is dragging a piece.
    pub dragged: Option<SpotId>,
    /// The line of advice that is marked.
    pub advice: Option<&'a AdviceLine>,
    /// If that is the line of `WHY`: how many of its moves the picture has made.
    pub demonstrated: Option<usize>,
    pub threat: Option<&'a str>,
}

impl Scope<'_> {
    pub fn place_of(&self, spot: &Spot) -> GridPlace {
        GridPlace::of(spot, self.picture.shape, self.flipped)
    }

    /// The lines that pass through the spot where the pen rests.
    pub fn lit_lines(&self) -> impl Iterator<Item = &[SpotId; 4]> {
        self.picture
            .lines
            .iter()
            .filter(|line| self.pen.is_some_and(|pen| line.contains(&pen)))
    }

    pub fn is_lit(&self, spot: &Spot) -> bool {
        self.lit_lines().any(|line| line.contains(&spot.id))
    }

    /// The spots that the advised move touches, in order.
    pub fn advised_path(&self) -> &[SpotId] {
        self.advice
            .and_then(|line| line.moves.get(self.demonstrated.unwrap_or(0)))
            .map_or(&[], |(_, path)| path)
    }

    /// If the advice is a forced win that passes through a spot: at which of its plies, from 1, and whose.
    pub fn ply_of_win(&self, spot: &Spot) -> Option<(usize, Seat)> {
        let line = self.advice.filter(|line| line.winner.is_some())?;
        let before = line
            .moves
            .iter()
            .position(|(_, path)| path.contains(&spot.id))?;
        Some((
            before + 1,
            if before % 2 == 0 {
                line.mover
            } else {
                !line.mover
            },
        ))
    }

    /// The number of the next move of `WHY`'s line that ends on a spot.
    pub fn number_of_landing(&self, spot: &Spot) -> Option<usize> {
        let made = self.demonstrated?;
        let mut to_come = self.advice?.moves[made..].iter();
        let before = to_come.position(|(_, path)| path.last() == Some(&spot.id))?;
        Some(made + before + 1)
    }

    /// Whether the kibitzer's warning names a spot.
    pub fn is_threatened(&self, spot: &Spot) -> bool {
        self.threat
            .is_some_and(|threat| threat.split_whitespace().any(|word| word == spot.label))
    }

    /// A dragged piece is shown under the pen, wherever that is empty.
    pub fn mark_shown(&self, spot: &Spot) -> Option<Mark> {
        let under_pen = self
            .pen
            .filter(|&pen| self.dragged.is_some() && self.picture.spot(pen).mark.is_none());
        let mut held = self
            .picture
            .spots
            .iter()
            .filter(|spot| spot.emphasis == Emphasis::Held);
        match under_pen {
            Some(pen) if pen == spot.id => held.find_map(|spot| spot.mark),
            Some(_) if spot.emphasis == Emphasis::Held => None,
            _ => spot.mark,
        }
    }
}
