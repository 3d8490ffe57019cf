//! This is the one move generator, and perft, which tests and times it. The generator allocates nothing and is
//! inlined into each search, so that it is compiled with whatever instructions that search may use.

use std::hint::select_unpredictable;

use arrayvec::ArrayVec;

use super::{Delta, Direction, Position, Side, Square, Squares};
use crate::search::Cpu;

/// Twelve kings have 48 steps, and the ways to jump are fewer than this.
pub const MOST_MOVES: usize = 128;
/// A fork is a branch of a multiple jump that is still to be followed. A jumper can reach nine pieces, each two ways.
const MOST_OPEN_FORKS: usize = 9 * 2;
/// Each jump takes a single two rows on.
const MOST_JUMPS_BY_A_SINGLE: usize = 3;

pub type Deltas = ArrayVec<Delta, MOST_MOVES>;

/// The directions that a multiple jump has taken, two bits each: `| ... | first | second | latest |`.
#[derive(Clone, Copy, Default)]
pub(super) struct Route(u32);

impl Route {
    #[inline(always)]
    fn then(self, direction: Direction) -> Self {
        Self(self.0 << 2 | direction as u32)
    }

    /// The first `length` directions, in order.
    pub(super) fn directions(self, length: u32) -> impl Iterator<Item = Direction> {
        (0..length).rev().map(move |later| {
            Direction::ALL[(self.0 >> (2 * later)) as usize % Direction::ALL.len()]
        })
    }
}

/// Repeats a block for each direction, so that every rotation and mask in it is a constant.
macro_rules! each_direction {
    ($direction:ident => $body:block) => {
        each_direction!($direction => $body DownRight DownLeft UpRight UpLeft)
    };
    ($direction:ident => $body:block $($name:ident)+) => {
        $({
            let $direction = Direction::$name;
            $body
        })+
    };
}

/// Each square moved `steps` steps, with no care for the edges: the caller masks out what crosses one.
#[inline(always)]
fn rotated(squares: Squares, direction: Direction, steps: u32) -> Squares {
    Squares::from_bits(squares.bits().rotate_left(steps * direction.rotation()))
}

/// The squares from which a piece could jump one of `enemies` and land on one of `empty`.
#[inline(always)]
fn jump_origins(direction: Direction, enemies: Squares, empty: Squares) -> Squares {
    let back = direction.opposite();
    (empty.step(back) & enemies).step(back)
}

impl Position {
    /// The mover's pieces that may go this way.
    #[inline(always)]
    fn facing(&self, direction: Direction) -> Squares {
        let forward = direction.is_down() == (self.side_to_move() == Side::Black);
        self.mover() & (self.all_kings() | Squares::ALL.when(forward))
    }

    #[inline(always)]
    fn steppers(&self, direction: Direction) -> Squares {
        self.facing(direction) & (!self.occupied()).step(direction.opposite())
    }

    #[inline(always)]
    fn jumpers_towards(&self, direction: Direction) -> Squares {
        self.facing(direction) & jump_origins(direction, self.opponent(), !self.occupied())
    }

    /// The mover's pieces that can jump.
    #[inline(always)]
    pub fn jumpers(&self) -> Squares {
        let mut jumpers = Squares::NONE;
        each_direction!(direction => { jumpers |= self.jumpers_towards(direction) });
        jumpers
    }

    #[inline(always)]
    pub fn has_jump(&self) -> bool {
        !self.jumpers().is_empty()
    }

    /// Whether the mover has a plain step, whether or not a jump forbids it.
    #[inline(always)]
    pub fn has_step(&self) -> bool {
        let mut steppers = Squares::NONE;
        each_direction!(direction => { steppers |= self.steppers(direction) });
        !steppers.is_empty()
    }

    /// How many plain steps the mover has, whether or not a jump forbids them.
    #[inline(always)]
    pub fn count_steps(&self) -> u32 {
        let mut count = 0;
        each_direction!(direction => { count += self.steppers(direction).len() });
        count
    }

    /// Visits each plain step. They are legal only if there is no jump.
    #[inline(always)]
    pub fn for_each_step(&self, mut visit: impl FnMut(Delta)) {
        self.for_each_step_in(Side::Black.forward(), &mut visit);
        self.for_each_step_in(Side::Red.forward(), &mut visit);
    }

    #[inline(always)]
    fn for_each_step_in(&self, [right, left]: [Direction; 2], visit: &mut impl FnMut(Delta)) {
        // Both directions share one word, and so one loop, because the end of a loop is usually mispredicted:
        // | 32 bits: pieces that step left | 32 bits: pieces that step right |
        let mut steppers = u64::from(self.steppers(left).bits()) << u32::BITS
            | u64::from(self.steppers(right).bits());
        while steppers != 0 {
            let bit = steppers.trailing_zeros();
            steppers &= steppers - 1;
            let from = Square::from_index(bit as usize);
            let to =
                select_unpredictable(bit < u32::BITS, from.along(right, 1), from.along(left, 1));
            visit(Delta {
                from,
                to,
                captured: Squares::NONE,
            });
        }
    }

    /// Visits each whole jump.
    #[inline(always)]
    pub fn for_each_jump(&self, mut visit: impl FnMut(Delta)) {
        self.for_each_routed_jump(
            #[inline(always)]
            |delta, _| visit(delta),
        );
    }

    /// Visits each legal move. The order is fixed, and the searches' node counts and traces depend on it.
    #[inline(always)]
    pub fn for_each_delta(&self, visit: impl FnMut(Delta)) {
        if self.has_jump() {
            self.for_each_jump(visit)
        } else {
            self.for_each_step(visit)
        }
    }

    /// Replaces the list's contents with the legal moves.
    #[inline(always)]
    pub fn list_deltas(&self, deltas: &mut Deltas) {
        deltas.clear();
        self.for_each_delta(
            #[inline(always)]
            |delta| deltas.push(delta),
        );
    }

    /// Visits each whole jump, with its route.
    #[inline(always)]
    pub(super) fn for_each_routed_jump(&self, mut visit: impl FnMut(Delta, Route)) {
        // One copy for each side, so that every rotation and mask in it is a constant.
        let visited = match self.side_to_move() {
            Side::Black => self.visit_simple_jumps(Side::Black.forward(), &mut visit),
            Side::Red => self.visit_simple_jumps(Side::Red.forward(), &mut visit),
        };
        if !visited {
            self.visit_any_jumps(visit);
        }
    }

    /// The usual case, in which only singles can jump and each has just one route. Otherwise it visits nothing, and
    /// returns false.
    #[inline(always)]
    fn visit_simple_jumps(
        &self,
        [right, left]: [Direction; 2],
        visit: &mut impl FnMut(Delta, Route),
    ) -> bool {
        let right_origins = jump_origins(right, self.opponent(), !self.occupied());
        let left_origins = jump_origins(left, self.opponent(), !self.occupied());
        let leading_to = |landings: Squares| {
            right_origins & rotated(landings, right.opposite(), 2)
                | left_origins & rotated(landings, left.opposite(), 2)
        };
        // A single may have a choice of ways at its first jump, its second or its third.
        let forks = right_origins & left_origins;
        let not_simple =
            self.mover() & (self.all_kings() | forks | leading_to(forks | leading_to(forks)));
        // `jumpers` is costly, so it is asked only when there is some doubt.
        if !not_simple.is_empty() && !(not_simple & self.jumpers()).is_empty() {
            return false;
        }
        let origins = right_origins | left_origins;
        for from in self.mover() & origins {
            let mut jump = Jump::starting_at(from);
            for _ in 0..MOST_JUMPS_BY_A_SINGLE {
                let goes_right = right_origins.contains(jump.delta.to);
                jump = jump.continued(select_unpredictable(goes_right, right, left));
                if !origins.contains(jump.delta.to) {
                    break;
                }
            }
            visit(jump.delta, jump.route);
        }
        true
    }

    /// The general case, which follows the forks depth first.
    #[inline(always)]
    fn visit_any_jumps(&self, mut visit: impl FnMut(Delta, Route)) {
        let first_of =
            |ways: u32| Direction::ALL[ways.trailing_zeros() as usize % Direction::ALL.len()];
        let mut forks = ArrayVec::<Jump, MOST_OPEN_FORKS>::new();
        for from in self.jumpers() {
            // The piece has left its square, so a king may come round to it again.
            let empty = !self.occupied() | Squares::only(from);
            // A single keeps its directions to the end, so being crowned ends its move.
            let mut starts = [Squares::NONE; 4];
            each_direction!(direction => {
                let may_go = self.facing(direction).contains(from);
                starts[direction as usize] = jump_origins(direction, self.opponent(), empty).when(may_go);
            });
            let mut jump = Jump::starting_at(from);
            let mut ways = jump.continuations(&starts);
            loop {
                if ways == 0 {
                    visit(jump.delta, jump.route);
                    let Some(fork) = forks.pop() else { break };
                    jump = fork;
                } else {
                    while !ways.is_power_of_two() {
                        forks.push(jump.continued(first_of(ways)));
                        ways &= ways - 1;
                    }
                    jump = jump.continued(first_of(ways));
                }
                ways = jump.continuations(&starts);
            }
        }
    }
}

/// A multiple jump, as far as it has been followed.
#[derive(Clone, Copy)]
struct Jump {
    delta: Delta,
    route: Route,
}

impl Jump {
    #[inline(always)]
    fn starting_at(from: Square) -> Self {
        Self {
            delta: Delta {
                from,
                to: from,
                captured: Squares::NONE,
            },
            route: Route::default(),
        }
    }

    /// A bit for each direction in which it can go on, given the squares from which a jump that way starts.
    #[inline(always)]
    fn continuations(&self, starts: &[Squares; 4]) -> u32 {
        let mut ways = 0;
        each_direction!(direction => {
            let not_yet_jumped = starts[direction as usize] & !rotated(self.delta.captured, direction.opposite(), 1);
            ways |= u32::from(not_yet_jumped.contains(self.delta.to)) << direction as u32;
        });
        ways
    }

    /// The jump taken one piece further.
    #[inline(always)]
    fn continued(self, direction: Direction) -> Self {
        let Delta { from, to, captured } = self.delta;
        let captured = captured | Squares::only(to.along(direction, 1));
        Self {
            delta: Delta {
                from,
                to: to.along(direction, 2),
                captured,
            },
            route: self.route.then(direction),
        }
    }
}

/// Counts the lines of play that are `depth` plies long. It calls only what the searches call.
pub fn perft(position: &Position, depth: u32, cpu: Cpu) -> u64 {
    if depth == 0 {
        return 1;
    }
    cpu.run(
        #[inline(always)]
        |cpu| {
            let mut lines = 0;
            if depth == 2 {
                position.for_each_delta(
                    #[inline(always)]
                    |delta| lines += count_moves(&position.after(delta)),
                );
            } else {
                position
                    .for_each_delta(|delta| lines += perft(&position.after(delta), depth - 1, cpu));
            }
            lines
        },
    )
}

/// The moves of perft's last ply are counted, not played, as is usual ("bulk counting").
#[inline(always)]
fn count_moves(position: &Position) -> u64 {
    let mut jumps = 0;
    position.for_each_jump(|_| jumps += 1);
    select_unpredictable(jumps > 0, jumps, position.count_steps()).into()
}
