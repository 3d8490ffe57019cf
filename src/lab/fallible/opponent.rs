//! The scripted opponents of 3D Tic-Tac-Toe, which err as people do.
//!
//! An opponent has a *sight*, the longest run of forcing moves that it sees for either side, and a style, which is
//! its taste in other moves. It plays a win that it sees, and avoids a move that it sees to lose unless it slips.
//! The opponents share nothing with the engine's model of them but the search for forcing runs.

use std::cmp::Reverse;

use crate::game::Rules;
use crate::lab::rng::Rng;
use crate::qubic::{Cell, LINES, Position, shortest_forcing_win};

pub struct PlayingStyle {
    pub name: &'static str,
    /// What a line through a cell is worth if it holds 0, 1 or 2 of the player's own markers, and no others.
    building: [usize; 3],
    /// The same if it holds 1 or 2 of the computer's.
    blocking: [usize; 2],
    /// The worth of a quiet move that threatens a run within the player's sight.
    threatening: usize,
    /// Up to this much is added to each move's worth at random.
    noise: usize,
    /// How many moves in a hundred are made with no look at the computer's runs. A three is still blocked.
    slips: usize,
}

/// The engine's defence was tuned against these.
pub const TUNING: [PlayingStyle; 4] = [
    PlayingStyle {
        name: "counter",
        building: [10, 30, 50],
        blocking: [10, 40],
        threatening: 0,
        noise: 10,
        slips: 0,
    },
    PlayingStyle {
        name: "builder",
        building: [10, 35, 0],
        blocking: [5, 15],
        threatening: 0,
        noise: 25,
        slips: 0,
    },
    PlayingStyle {
        name: "blocker",
        building: [10, 15, 5],
        blocking: [20, 60],
        threatening: 0,
        noise: 25,
        slips: 2,
    },
    PlayingStyle {
        name: "hunter",
        building: [10, 25, 0],
        blocking: [10, 30],
        threatening: 60,
        noise: 30,
        slips: 0,
    },
];

/// These are kept for the figures, so never tune against them.
pub const HELD_OUT: [PlayingStyle; 6] = [
    PlayingStyle {
        name: "doubler",
        building: [10, 20, 40],
        blocking: [20, 40],
        threatening: 0,
        noise: 15,
        slips: 0,
    },
    PlayingStyle {
        name: "hoarder",
        building: [12, 30, 0],
        blocking: [12, 45],
        threatening: 0,
        noise: 12,
        slips: 0,
    },
    PlayingStyle {
        name: "spreader",
        building: [25, 20, 10],
        blocking: [15, 20],
        threatening: 15,
        noise: 20,
        slips: 1,
    },
    PlayingStyle {
        name: "rusher",
        building: [8, 40, 30],
        blocking: [0, 10],
        threatening: 25,
        noise: 30,
        slips: 3,
    },
    PlayingStyle {
        name: "schemer",
        building: [12, 20, 5],
        blocking: [8, 35],
        threatening: 100,
        noise: 20,
        slips: 0,
    },
    PlayingStyle {
        name: "dreamer",
        building: [10, 25, 15],
        blocking: [10, 25],
        threatening: 30,
        noise: 90,
        slips: 5,
    },
];

pub const BEGINNER: [PlayingStyle; 1] = [PlayingStyle {
    name: "beginner",
    building: [5, 25, 30],
    blocking: [5, 25],
    threatening: 0,
    noise: 60,
    slips: 20,
}];

pub struct FallibleOpponent {
    pub style: &'static PlayingStyle,
    pub sight: u32,
    pub rng: Rng,
}

impl FallibleOpponent {
    pub fn choose(&mut self, position: &Position) -> Cell {
        if let Some(win) = shortest_forcing_win(position).filter(|win| win.length() <= self.sight) {
            return win.first_move();
        }
        let mut moves = position.legal_moves();
        moves.sort_by_cached_key(|&cell| {
            Reverse(self.worth(cell, position) + self.rng.below(self.style.noise + 1))
        });
        let sight = if self.rng.below(100) < self.style.slips {
            0
        } else {
            self.sight
        };
        let is_threatened = run_within(sight, &position.pass()).is_some();
        // A three of its own may only put a run off, so it falls back on one when no other move is safe.
        let danger = |cell: Cell| {
            let moved = position.play(cell);
            match run_within(sight, &moved) {
                Some(length) => u32::MAX - length,
                None => (is_threatened && run_within(0, &moved.pass()).is_some()).into(),
            }
        };
        let safe = moves.iter().copied().find(|&cell| danger(cell) == 0);
        safe.or_else(|| moves.iter().copied().min_by_key(|&cell| danger(cell)))
            .expect("the game is not over")
    }

    fn worth(&self, cell: Cell, position: &Position) -> usize {
        let side = position.side_to_move();
        let style = self.style;
        let through = LINES.iter().filter(|line| line.contains(cell));
        let lines = through.map(|&line| {
            match [side, !side].map(|side| (line & position.markers(side)).len() as usize) {
                [own @ 0..=2, 0] => style.building[own],
                [0, other @ 1..=2] => style.blocking[other - 1],
                _ => 0,
            }
        });
        let threatens =
            style.threatening > 0 && run_within(self.sight, &position.play(cell).pass()) > Some(0);
        lines.sum::<usize>() + if threatens { style.threatening } else { 0 }
    }
}

/// The length of the shortest winning run for the side to move, unless it is longer than `sight`.
fn run_within(sight: u32, position: &Position) -> Option<u32> {
    shortest_forcing_win(position)
        .map(|win| win.length())
        .filter(|&length| length <= sight)
}

#[cfg(test)]
mod tests {
    use super::*;

    /// X wins by two forcing moves, and by no fewer.
    fn run_of_two() -> Position {
        let mut rng = Rng::new(1, 0);
        let random = |_| {
            let mut cells = Vec::from_iter(Cell::all());
            rng.shuffle(&mut cells);
            cells[..10]
                .iter()
                .fold(Position::EMPTY, |position, &cell| position.play(cell))
        };
        let is_wanted = |position: &Position| {
            run_within(2, position) == Some(2) && run_within(9, &position.pass()).is_none()
        };
        (0..).map(random).find(is_wanted).unwrap()
    }

    /// How many of twenty dreamers, who choose much at random, leave a position that passes the test.
    fn count(sight: u32, position: Position, test: impl Fn(&Position) -> bool) -> usize {
        let chosen = |seed| {
            FallibleOpponent {
                style: &HELD_OUT[5],
                sight,
                rng: Rng::new(seed, 0),
            }
            .choose(&position)
        };
        (0..20)
            .filter(|&seed| test(&position.play(chosen(seed))))
            .count()
    }

    #[test]
    fn an_opponent_plays_and_stops_a_run_within_its_sight_but_no_longer_one() {
        let position = run_of_two();
        let begun = position.play(shortest_forcing_win(&position).unwrap().first_move());
        let played = |sight| count(sight, position, |moved| *moved == begun);
        assert!(played(2) == 20 && played(1) < 20);
        let let_in = |sight| {
            count(sight, position.pass(), |moved| {
                run_within(2, moved).is_some()
            })
        };
        assert!(let_in(2) < let_in(1), "{} against {}", let_in(2), let_in(1));
    }
}
