//! Replays a line that gains something, to count what each side takes and to find its theme.

use super::tactics::{capturable, lead};
use crate::checkers::endgame::{TableValue, Tables};
use crate::checkers::{Direction, Move, Position, Side, Square, Squares};
use crate::game::{Rules, Theme};

#[derive(Clone, Copy)]
pub struct Ply {
    pub before: Position,
    pub chosen: Move,
}

impl Ply {
    pub fn mover(&self) -> Side {
        self.before.side_to_move()
    }

    pub fn after(&self) -> Position {
        self.before.play(self.chosen)
    }

    pub fn crowns(&self) -> bool {
        let side = self.mover();
        self.after().kings(side).len() > self.before.kings(side).len()
    }

    pub fn taken(&self) -> Pieces {
        Pieces::on(self.chosen.captured(), &self.before)
    }

    /// The pieces next to the one that moved which it could now jump, were it to move again.
    pub fn attacked(&self) -> Squares {
        let mut pieces = Squares::NONE;
        for jump in self.after().pass().legal_moves() {
            if jump.from() == self.chosen.to() {
                pieces |= jump.captured() & neighbours(jump.from()) & neighbours(jump.path()[1]);
            }
        }
        pieces
    }
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, derive_more::AddAssign)]
pub struct Pieces {
    pub singles: u32,
    pub kings: u32,
}

impl Pieces {
    pub fn on(squares: Squares, position: &Position) -> Self {
        Self {
            singles: (squares & !position.all_kings()).len(),
            kings: (squares & position.all_kings()).len(),
        }
    }

    pub fn count(self) -> u32 {
        self.singles + self.kings
    }

    /// What is left when like is set against like.
    pub fn beyond(self, other: Self) -> Self {
        Self {
            singles: self.singles.saturating_sub(other.singles),
            kings: self.kings.saturating_sub(other.kings),
        }
    }
}

/// The idea of a line, with the places in it that the words point to.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Idea {
    Capture,
    Shot,
    /// The defender's single jumps into the king row at this ply.
    InAndOut(usize),
    /// Each of these three holds the ply of the attacker's step.
    Breeches(usize),
    Fork(usize),
    Squeeze(usize),
    /// The piece on this square has no safe move.
    Trap(Square),
    Crown,
    Opposition,
    Block,
}

pub struct ReplayedLine {
    pub attacker: Side,
    /// Never empty. The first is the attacker's.
    pub plies: Vec<Ply>,
}

impl ReplayedLine {
    pub fn new(position: &Position, line: &[Move]) -> Self {
        let attacker = position.side_to_move();
        let mut plies = Vec::new();
        let mut before = *position;
        for &chosen in line {
            plies.push(Ply { before, chosen });
            before = before.play(chosen);
        }
        Self { attacker, plies }
    }

    pub fn moves(&self) -> Vec<Move> {
        self.plies.iter().map(|ply| ply.chosen).collect()
    }

    pub fn end(&self) -> Position {
        self.plies[self.plies.len() - 1].after()
    }

    pub fn taken_by(&self, side: Side) -> Pieces {
        let mut pieces = Pieces::default();
        for ply in &self.plies {
            if ply.mover() == side {
                pieces += ply.taken();
            }
        }
        pieces
    }

    /// None if the line gains nothing.
    pub fn idea(&self) -> Option<Idea> {
        let end = self.end();
        let taken = self.taken_by(self.attacker).count();
        let given = self.taken_by(!self.attacker).count();
        if end.outcome().is_some() && !end.mover().is_empty() {
            return Some(Idea::Block);
        }
        if taken > given {
            let idea = self.in_and_out().or(self.shot()).or(self.attack());
            return Some(idea.unwrap_or(Idea::Capture));
        }
        let crowns = |ply: &Ply| ply.mover() == self.attacker && ply.crowns();
        (taken == given && self.plies.iter().any(crowns)).then_some(Idea::Crown)
    }

    pub fn theme(&self, idea: Idea) -> Theme {
        let taken = self.taken_by(self.attacker).count();
        let given = self.taken_by(!self.attacker).count();
        match idea {
            Idea::Capture => Theme::Piece,
            Idea::Shot if (taken, given) == (2, 1) => Theme::TwoForOne,
            Idea::Shot if (taken, given) == (3, 2) => Theme::ThreeForTwo,
            Idea::Shot => Theme::Shot,
            Idea::InAndOut(_) => Theme::InAndOut,
            Idea::Breeches(_) => Theme::Breeches,
            Idea::Fork(_) => Theme::Fork,
            Idea::Squeeze(_) => Theme::Squeeze,
            Idea::Trap(_) => Theme::Trap,
            Idea::Crown => Theme::Crown,
            Idea::Opposition => Theme::Opposition,
            Idea::Block => Theme::Block,
        }
    }

    /// The attacker gives something, and from the first jump on the defender does nothing but jump.
    fn shot(&self) -> Option<Idea> {
        let first_jump = self.plies.iter().position(|ply| ply.chosen.is_jump())?;
        let is_forced = self.plies[first_jump..]
            .iter()
            .all(|ply| ply.mover() == self.attacker || ply.chosen.is_jump());
        (is_forced && self.taken_by(!self.attacker).count() > 0).then_some(Idea::Shot)
    }

    fn in_and_out(&self) -> Option<Idea> {
        self.shot()?;
        let goes_in_and_out = |[into, _, out]: &[Ply; 3]| {
            into.mover() != self.attacker
                && into.chosen.is_jump()
                && into.crowns()
                && out.chosen.from() == into.chosen.to()
        };
        let place = self.plies.array_windows().position(goes_in_and_out)?;
        Some(Idea::InAndOut(place))
    }

    /// The idea behind the attacker's last jump, if a move prepared it and nothing was gained before.
    fn attack(&self) -> Option<Idea> {
        let is_capture = |ply: &Ply| ply.mover() == self.attacker && ply.chosen.is_jump();
        let last_jump = self.plies.iter().rposition(is_capture)?;
        let place = last_jump.checked_sub(2)?;
        let [step, answer, jump] = [0, 1, 2].map(|offset| self.plies[place + offset]);
        let had_gained =
            lead(&answer.before, self.attacker) > lead(&self.plies[0].before, self.attacker);
        if answer.chosen.is_jump() || had_gained {
            return None;
        }
        // The pieces that were taken, where they stood before the defender's answer.
        let mut victims = jump.chosen.captured();
        if victims.contains(answer.chosen.to()) {
            victims ^= Squares::only(answer.chosen.to()) | Squares::only(answer.chosen.from());
        }
        let attacked = step.attacked();
        let is_carried_out = jump.chosen.from() == step.chosen.to();
        if attacked.len() > 1 && is_carried_out && !(attacked & victims).is_empty() {
            return Some(if is_between_two(step.chosen.to(), attacked) {
                Idea::Breeches(place)
            } else {
                Idea::Fork(place)
            });
        }
        let victim = victims.into_iter().next().filter(|_| victims.len() == 1)?;
        let is_king = answer.before.all_kings().contains(victim);
        let was_stuck_before = place
            .checked_sub(1)
            .is_some_and(|earlier| has_no_safe_move(&self.plies[earlier].before, victim));
        let is_squeezed = !is_king && !step.chosen.is_jump() && attacked == victims;
        if is_squeezed && !was_stuck_before {
            return Some(Idea::Squeeze(place));
        }
        // A piece that is lost only because its neighbour moves away was not trapped.
        let is_hunted =
            answer.chosen.from() == victim || capturable(&answer.before.pass()).contains(victim);
        (is_hunted && has_no_safe_move(&answer.before, victim)).then_some(Idea::Trap(victim))
    }

    /// Whether the line ends with equal forces, and the defender loses only because it is to move.
    pub fn ends_in_opposition(&self) -> bool {
        let end = self.end();
        let is_level = end.mover().len() == end.opponent().len();
        let is_quiet = !end.has_jump() && !end.pass().has_jump();
        if end.side_to_move() == self.attacker || !is_level || !is_quiet || has_the_move(&end) {
            return false;
        }
        let tables = Tables::built_in();
        matches!(tables.probe(&end), Some(TableValue::Loss(_)))
            && matches!(
                tables.probe(&end.pass()),
                Some(TableValue::Draw | TableValue::Loss(_))
            )
    }
}

fn neighbours(square: Square) -> Squares {
    let mut squares = Squares::NONE;
    for direction in Direction::ALL {
        squares |= Squares::only(square).step(direction);
    }
    squares
}

fn is_between_two(square: Square, pieces: Squares) -> bool {
    let has_piece = |direction| !(Squares::only(square).step(direction) & pieces).is_empty();
    pieces.len() == 2
        && Direction::ALL
            .into_iter()
            .any(|direction| has_piece(direction) && has_piece(direction.opposite()))
}

/// Whether the mover has a piece on the square, which could be jumped wherever it stepped.
fn has_no_safe_move(position: &Position, square: Square) -> bool {
    let mut has_safe_move = false;
    position.for_each_step(|step| {
        if step.from == square && !capturable(&position.after(step)).contains(step.to) {
            has_safe_move = true;
        }
    });
    position.mover().contains(square) && !has_safe_move
}

/// With equal forces, the side to move has "the move" if an odd number of pieces stand on every other row.
fn has_the_move(position: &Position) -> bool {
    let rows = Squares::row(0) | Squares::row(2) | Squares::row(4) | Squares::row(6);
    !(position.occupied() & rows).len().is_multiple_of(2)
}
