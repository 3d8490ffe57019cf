//! The line of an explanation, which the scope shows in place of the game until the next input.

use super::view::{AdviceLine, DemonstrationView};
use super::wording;
use crate::game::{Emphasis, Explanation, Game, MoveOf, Picture, Rules, Turn};

pub struct Demonstration<G: Game> {
    line: Vec<Turn<MoveOf<G>>>,
    /// Before each turn of the line, and after the last.
    positions: Vec<G::Position>,
    /// How many of its turns have been made on the scope.
    shown: usize,
}

impl<G: Game> Demonstration<G> {
    pub fn new(start: G::Position, explanation: Explanation<MoveOf<G>>) -> Self {
        let mut positions = vec![start];
        for turn in &explanation.line {
            positions.push(turn.apply(&positions[positions.len() - 1]));
        }
        Self {
            line: explanation.line,
            positions,
            shown: 0,
        }
    }

    pub fn show(&mut self, turns: usize) {
        self.shown = turns.min(self.line.len());
    }

    pub fn position(&self) -> &G::Position {
        &self.positions[self.shown]
    }

    /// The position reached, with a mark wherever the rest of the line takes a piece.
    pub fn picture(&self) -> Picture {
        let made = self.line[..self.shown].iter().copied().rev();
        let mut picture = G::picture(self.position(), made, &[]);
        for [before, after] in self.positions[self.shown..].array_windows() {
            let loser = !before.seat_to_move();
            let [before, after] =
                [before, after].map(|position| G::picture(position, std::iter::empty(), &[]));
            for spot in &before.spots {
                let is_losers = spot.mark.is_some_and(|mark| mark.owner == loser);
                if is_losers && after.spot(spot.id).mark.is_none() {
                    picture.emphasise(spot.id, Emphasis::Taken);
                }
            }
        }
        picture
    }

    pub fn view(&self) -> DemonstrationView {
        let turns = self.line.len();
        let caption = match self.line.get(self.shown) {
            Some(&next) => {
                let side = G::INFO.side_name(self.position().seat_to_move());
                format!(
                    "WHY, {} of {turns}: {side} {}",
                    self.shown + 1,
                    wording::moves([next])
                )
            }
            None => "WHY: the end of the line".to_owned(),
        };
        let with_spots = |turn: &Turn<MoveOf<G>>| match *turn {
            Turn::Move(chosen) => (chosen.to_string(), G::spots(chosen)),
            Turn::Pass => (turn.to_string(), Vec::new()),
        };
        let last_mover = !self.positions[turns].seat_to_move();
        DemonstrationView {
            line: AdviceLine {
                moves: self.line.iter().map(with_spots).collect(),
                mover: self.positions[0].seat_to_move(),
                value: String::new(),
                winner: (turns > 1).then_some(last_mover),
            },
            shown: self.shown,
            caption,
        }
    }
}
