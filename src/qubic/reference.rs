//! Plain rules and searches that the tests hold the real ones to. They share no code with them.

use std::collections::{BTreeSet, HashMap};
use std::sync::LazyLock;

use proptest::prelude::*;
use proptest::strategy::ValueTree;
use proptest::test_runner::TestRunner;

use super::{Cell, Position, Side};
use crate::testing::seeded;

fn cell_at([plane, row, column]: [i32; 3]) -> Option<usize> {
    [plane, row, column]
        .iter()
        .all(|at| (0..4).contains(at))
        .then(|| (16 * plane + 4 * row + column) as usize)
}

fn coordinates(cell: usize) -> [i32; 3] {
    [cell / 16, cell / 4 % 4, cell % 4].map(|at| at as i32)
}

/// Every run of four cells in any of the 26 directions.
pub static LINES: LazyLock<Vec<u64>> = LazyLock::new(|| {
    let steps = (0..27)
        .map(|step| [step / 9 - 1, step / 3 % 3 - 1, step % 3 - 1])
        .filter(|&step| step != [0; 3]);
    let runs = steps.flat_map(|step| {
        (0..64).map(coordinates).filter_map(move |from| {
            (0..4)
                .map(|count| {
                    Some(1 << cell_at([0, 1, 2].map(|axis| from[axis] + count * step[axis]))?)
                })
                .sum()
        })
    });
    runs.collect::<BTreeSet<u64>>().into_iter().collect()
});

/// Everything that five rearrangements generate. A test checks that each keeps the lines.
pub static SYMMETRIES: LazyLock<Vec<Vec<usize>>> = LazyLock::new(|| {
    let generators: [fn([i32; 3]) -> [i32; 3]; 5] = [
        |[plane, row, column]| [row, column, plane],
        |[plane, row, column]| [row, plane, column],
        |[plane, row, column]| [3 - plane, row, column],
        |cell| cell.map(|at| [1, 0, 3, 2][at as usize]),
        |cell| cell.map(|at| [0, 2, 1, 3][at as usize]),
    ];
    let mut found = BTreeSet::new();
    let mut waiting = vec![Vec::from_iter(0..64)];
    while let Some(symmetry) = waiting.pop() {
        if found.insert(symmetry.clone()) {
            let then = |generator: fn(_) -> _| {
                symmetry
                    .iter()
                    .flat_map(|&cell| cell_at(generator(coordinates(cell))))
                    .collect()
            };
            waiting.extend(generators.map(then));
        }
    }
    found.into_iter().collect()
});

pub fn cells(mut set: u64) -> impl Iterator<Item = usize> {
    std::iter::from_fn(move || {
        let cell = set.trailing_zeros() as usize;
        set &= set.checked_sub(1)?;
        Some(cell)
    })
}

pub fn image(set: u64, symmetry: &[usize]) -> u64 {
    cells(set).map(|cell| 1 << symmetry[cell]).sum()
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Cube {
    pub mover: u64,
    pub other: u64,
}

impl Cube {
    pub fn of(position: &Position) -> Self {
        let markers = |side| {
            Cell::all()
                .filter(|&cell| position.mark_at(cell) == Some(side))
                .map(|cell| 1 << cell.index())
                .sum()
        };
        Self {
            mover: markers(position.side_to_move()),
            other: markers(!position.side_to_move()),
        }
    }

    /// With X to move.
    pub fn position(self) -> Position {
        let marks = cells(self.mover)
            .map(|cell| (cell, Side::X))
            .chain(cells(self.other).map(|cell| (cell, Side::O)));
        marks.fold(Position::EMPTY, |position, (cell, side)| {
            position.with_mark(Cell::from_index(cell), Some(side))
        })
    }

    /// From Patashnik's notation: `x`, `o` and counts of empty cells.
    pub fn from_run_lengths(text: &str) -> Self {
        let mut cube = Self::default();
        let mut cell = 0;
        for piece in text.split_inclusive(['x', 'o']) {
            cell += piece.trim_end_matches(['x', 'o']).parse().unwrap_or(0);
            *(if piece.ends_with('x') {
                &mut cube.mover
            } else {
                &mut cube.other
            }) |= 1_u64 << cell;
            cell += 1;
        }
        cube
    }

    pub fn empty(self) -> u64 {
        !(self.mover | self.other)
    }

    pub fn pass(self) -> Self {
        Self {
            mover: self.other,
            other: self.mover,
        }
    }

    pub fn play(self, cell: usize) -> Self {
        assert!(
            self.empty() >> cell & 1 == 1,
            "cell {cell} is taken in {self:?}"
        );
        Self {
            mover: self.other,
            other: self.mover | 1 << cell,
        }
    }

    /// Whether the side that has just moved has four in a row.
    pub fn is_lost(self) -> bool {
        LINES.iter().any(|&line| line & !self.other == 0)
    }

    /// Where the side to move would complete a line.
    pub fn wins(self) -> u64 {
        let gaps = LINES.iter().map(|&line| line & !self.mover);
        gaps.filter(|&gap| gap & gap.wrapping_sub(1) == 0)
            .fold(0, |wins, gap| wins | gap)
            & self.empty()
    }

    /// Where the side to move must block.
    pub fn blocks(self) -> u64 {
        self.pass().wins()
    }

    pub fn canonical(self) -> Self {
        let images = SYMMETRIES.iter().map(|to| Self {
            mover: image(self.mover, to),
            other: image(self.other, to),
        });
        images.min().unwrap()
    }

    /// Whether the side to move wins by at most `length` forcing moves.
    pub fn forces_win(self, length: u32) -> bool {
        self.wins() != 0
            || length > 0
                && cells(self.empty())
                    .map(|cell| self.play(cell))
                    .any(|after| {
                        after.blocks() != 0
                            && after.wins() == 0
                            && cells(after.blocks())
                                .all(|block| after.play(block).forces_win(length - 1))
                    })
    }

    /// Whether these moves, by both sides in turn, are threats and their only answers up to a double threat.
    pub fn is_won_by(self, moves: &[Cell]) -> bool {
        let after = self.play(moves[0].index());
        match moves[1..] {
            [] => after.is_lost() || after.wins() == 0 && after.blocks().count_ones() > 1,
            [block, ref rest @ ..] => {
                after.wins() == 0
                    && after.blocks() == 1 << block.index()
                    && after.play(block.index()).is_won_by(rest)
            }
        }
    }

    /// 1, 0 or -1 as the side to move wins, draws or loses, by trying every move.
    pub fn minimax(self, known: &mut HashMap<Self, i32>) -> i32 {
        if let Some(&value) = known.get(&self) {
            return value;
        }
        let value = match self.is_lost() {
            true => -1,
            false => cells(self.empty())
                .map(|cell| -self.play(cell).minimax(known))
                .max()
                .unwrap_or(0),
        };
        known.insert(self, value);
        value
    }

    /// The same as `minimax`, for positions with more empty cells.
    pub fn value(self, known: &mut HashMap<(Self, i32), bool>) -> i32 {
        (0..=1).filter(|&aim| self.achieves(aim, known)).count() as i32 - 1
    }

    /// Whether the side to move gets at least `aim`. It tries every move unless there is a win or a block.
    fn achieves(self, aim: i32, known: &mut HashMap<(Self, i32), bool>) -> bool {
        let is_open = |markers: u64| LINES.iter().any(|line| line & markers == 0);
        if self.is_lost() || self.wins() != 0 {
            return !self.is_lost();
        }
        if self.empty() == 0 || !is_open(if aim == 1 { self.other } else { self.mover }) {
            return aim == 0;
        }
        if !known.contains_key(&(self, aim)) {
            let moves = if self.blocks() == 0 {
                self.empty()
            } else {
                self.blocks()
            };
            let achieved = cells(moves).any(|cell| !self.play(cell).achieves(1 - aim, known));
            known.insert((self, aim), achieved);
        }
        known[&(self, aim)]
    }

    /// Alternate moves, each to the first cell in `order` that makes no four, and if possible no three.
    fn filled(order: &[usize], markers: usize) -> Self {
        (0..markers).fold(Self::default(), |cube, _| {
            let free = order.iter().filter(|&&cell| cube.empty() >> cell & 1 == 1);
            let mut moves = free
                .map(|&cell| cube.play(cell))
                .filter(|after| !after.is_lost());
            moves
                .clone()
                .find(|after| after.blocks() == 0)
                .or(moves.next())
                .unwrap_or(cube)
        })
    }
}

/// Positions with no complete line, and mostly with no three.
pub fn cubes(markers: std::ops::Range<usize>) -> impl Strategy<Value = Cube> {
    (Just(Vec::from_iter(0..64)).prop_shuffle(), markers)
        .prop_map(|(order, markers)| Cube::filled(&order, markers))
}

/// An endless seeded stream of them, for tests that look at many together.
pub fn samples(markers: std::ops::Range<usize>) -> impl Iterator<Item = Cube> {
    let cubes = cubes(markers);
    let mut runner = TestRunner::new(seeded(0));
    std::iter::repeat_with(move || cubes.new_tree(&mut runner).unwrap().current())
}

/// Positions with one more marker for the side that has just moved, which may make threes.
pub fn sharp_cubes(markers: std::ops::Range<usize>) -> impl Strategy<Value = Cube> {
    (cubes(markers), 0..u64::BITS).prop_map(|(cube, cell): (Cube, u32)| Cube {
        other: cube.other | 1 << cell & cube.empty() & !cube.blocks(),
        ..cube
    })
}
