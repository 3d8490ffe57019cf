//! Who has made the turns of a game, by which it is told whether and at what strength the game counts in the score.

use crate::game::Seat;
use crate::search::Effort;

#[derive(Default, Clone)]
pub struct Contest {
    persons_seats: Vec<Seat>,
    /// How many turns the computer has made for each side at each strength.
    computers_turns: Vec<(Seat, Effort, usize)>,
}

impl Contest {
    pub fn count_persons_turn(&mut self, seat: Seat) {
        if !self.persons_seats.contains(&seat) {
            self.persons_seats.push(seat);
        }
    }

    pub fn count_computers_turn(&mut self, seat: Seat, effort: Effort) {
        let mut counts = self.computers_turns.iter_mut();
        match counts.find(|counted| (counted.0, counted.1) == (seat, effort)) {
            Some((_, _, turns)) => *turns += 1,
            None => self.computers_turns.push((seat, effort, 1)),
        }
    }

    /// The strength at which the computer made most of its turns, or `now` if it made none.
    /// None if either player has moved for the other's side.
    pub fn strength(&self, computer: Seat, now: Effort) -> Option<Effort> {
        let turns = &self.computers_turns;
        if self.persons_seats.contains(&computer) || turns.iter().any(|made| made.0 != computer) {
            return None;
        }
        let usual = turns.iter().max_by_key(|(_, _, turns)| *turns);
        Some(usual.map_or(now, |(_, effort, _)| *effort))
    }
}
