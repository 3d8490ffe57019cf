//! This module gives the rules as a game uses them: moves as people name them, the end of the game, and the two
//! draws that can be claimed, by a third repetition and by forty moves each without progress.

use super::generator::Route;
use super::{Delta, Position, Side, Square, Squares};
use crate::game::{Ending, Outcome, Rules, Seat};

/// This many plies with no jump and no single moved are a draw.
pub const QUIET_PLY_LIMIT: usize = 80;
const OCCURRENCES_TO_DRAW: usize = 3;
/// The starting square and nine landings: no piece can jump more than nine others.
const LONGEST_PATH: usize = 10;

/// A move with every square that the piece visits, so a king's two ways round the same pieces are two moves.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, derive_more::Debug, derive_more::Display)]
#[display("{}", self.path().iter().map(Square::to_string).collect::<Vec<_>>().join("-"))]
#[debug("{self}")]
pub struct Move {
    /// The last square is repeated to fill the array.
    path: [Square; LONGEST_PATH],
    captured: Squares,
}

impl Move {
    fn step(delta: Delta) -> Self {
        let mut path = [delta.to; LONGEST_PATH];
        path[0] = delta.from;
        Self {
            path,
            captured: delta.captured,
        }
    }

    fn jump(delta: Delta, route: Route) -> Self {
        let mut jump = Self::step(delta);
        for (index, direction) in route.directions(delta.captured.len()).enumerate() {
            jump.path[index + 1] = jump.path[index].along(direction, 2);
        }
        jump
    }

    pub fn from(&self) -> Square {
        self.path[0]
    }

    pub fn to(&self) -> Square {
        self.path[LONGEST_PATH - 1]
    }

    /// The starting square, then each landing square.
    pub fn path(&self) -> &[Square] {
        &self.path[..=self.captured.len().max(1) as usize]
    }

    pub fn captured(&self) -> Squares {
        self.captured
    }

    pub fn is_jump(&self) -> bool {
        !self.captured.is_empty()
    }

    pub fn delta(&self) -> Delta {
        Delta {
            from: self.from(),
            to: self.to(),
            captured: self.captured,
        }
    }

    /// Whether these numbers name every square of the path.
    pub fn is_named_by(&self, numbers: &[u8]) -> bool {
        self.path()
            .iter()
            .map(|square| square.number())
            .eq(numbers.iter().copied())
    }
}

impl Position {
    /// Visits the legal moves in no set order.
    pub fn for_each_move(&self, mut visit: impl FnMut(Move)) {
        if self.has_jump() {
            self.for_each_routed_jump(|delta, route| visit(Move::jump(delta, route)));
        } else {
            self.for_each_step(|delta| visit(Move::step(delta)));
        }
    }
}

impl Rules for Position {
    type Move = Move;

    fn start() -> Self {
        let black = Squares::row(0) | Squares::row(1) | Squares::row(2);
        Self::from_sets(black, black.flipped(), Squares::NONE, Side::Black)
    }

    fn seat_to_move(&self) -> Seat {
        self.side_to_move().into()
    }

    fn legal_moves(&self) -> Vec<Move> {
        let mut moves = Vec::new();
        self.for_each_move(|legal| moves.push(legal));
        moves.sort_unstable();
        moves
    }

    fn play(&self, chosen: Move) -> Self {
        self.after(chosen.delta())
    }

    #[inline(always)]
    fn pass(&self) -> Self {
        Self::from_sets(
            self.opponent(),
            self.mover(),
            self.all_kings(),
            !self.side_to_move(),
        )
    }

    fn outcome(&self) -> Option<Outcome> {
        let can_move = self.has_jump() || self.count_steps() > 0;
        if can_move {
            None
        } else {
            Some(Outcome::Win(!self.seat_to_move()))
        }
    }
}

/// The draw that can be claimed in the last of a game's positions, if any.
pub fn draw_by_rule(positions: &[Position]) -> Option<Ending> {
    let recent = since_progress(positions);
    let last = recent.last()?;
    if recent.iter().filter(|&earlier| earlier == last).count() >= OCCURRENCES_TO_DRAW {
        Some(Ending::Repetition)
    } else if recent.len() > QUIET_PLY_LIMIT {
        Some(Ending::FortyMoves)
    } else {
        None
    }
}

/// The positions since the last jump or move of a single. No earlier one can come again.
pub fn since_progress(positions: &[Position]) -> &[Position] {
    let singles = |position: &Position| position.occupied() & !position.all_kings();
    let is_progress = |[before, after]: &[Position; 2]| {
        singles(before) != singles(after) || before.occupied().len() != after.occupied().len()
    };
    match positions.array_windows().rposition(is_progress) {
        Some(before) => &positions[before + 1..],
        None => positions,
    }
}
