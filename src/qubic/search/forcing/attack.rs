//! One step of a run of forcing moves, and the record of a run that wins. Both searches are built on these.

use arrayvec::ArrayVec;

use crate::qubic::rules::{Cell, CellSet, LINES};
use crate::qubic::search::board::{Board, OpenLines};
use crate::search::Cpu;

/// A board on which the attacker is to move and has no three, with the threats on it. They are kept up to date move
/// by move, which is far quicker than counting the lines again.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Attack {
    pub board: Board,
    forcing: CellSet,
    doubles: CellSet,
    /// The cells that complete a three of the defender's.
    must_block: CellSet,
}

impl Attack {
    pub fn new(board: Board) -> Self {
        Self::counted(board, &OpenLines::of(board))
    }

    pub fn counted(board: Board, [attacker, defender]: &[OpenLines; 2]) -> Self {
        Self {
            board,
            forcing: attacker.forcing(),
            doubles: attacker.doubles(),
            must_block: defender.wins(),
        }
    }

    /// The empty cells of the attacker's twos.
    #[inline(always)]
    pub fn forcing(&self) -> CellSet {
        self.forcing
    }

    /// Whether the defender has a three.
    #[inline(always)]
    pub fn is_forced(&self) -> bool {
        !self.must_block.is_empty()
    }

    #[inline(always)]
    pub fn has_doubles(&self) -> bool {
        !self.doubles.is_empty()
    }

    /// The forcing moves that do not lose at once.
    #[inline(always)]
    pub fn moves(&self) -> CellSet {
        self.forcing & self.permitted()
    }

    /// A move that makes two threes, and so wins.
    #[inline(always)]
    pub fn double_threat(&self) -> Option<Cell> {
        (self.doubles & self.permitted()).first()
    }

    /// Where the attacker may move: anywhere, on the one block that is needed, or nowhere if several are.
    #[inline(always)]
    fn permitted(&self) -> CellSet {
        let all_or_none = |all: bool| if all { !CellSet::EMPTY } else { CellSet::EMPTY };
        (self.must_block | all_or_none(self.must_block.is_empty()))
            & all_or_none(!self.must_block.has_several())
    }

    /// Plays one of [`Attack::moves`] that is no double threat, and its block. It also gives the empty cells of the
    /// twos that the block makes for the defender.
    #[inline(always)]
    pub(super) fn after(&self, cell: Cell, cpu: Cpu) -> (Self, CellSet) {
        let in_line = CellsInLine::at(cell, self.board, cpu);
        let block = in_line
            .on_twos
            .first()
            .expect("a forcing move lies on a two");
        let threatened = self.board.attacked_at(cell);
        let board = threatened.defended_at(block);
        let counter_threats = CellsInLine::at(block, threatened.swapped(), cpu);
        if self.has_doubles() {
            // The block may spoil a second two, which the sets cannot show.
            return (Self::new(board), counter_threats.on_ones);
        }
        let forcing = (self.forcing | in_line.on_ones) & board.empty_cells();
        let doubles = self.forcing & in_line.on_ones;
        (
            Self {
                board,
                forcing,
                doubles,
                must_block: counter_threats.on_twos,
            },
            counter_threats.on_ones,
        )
    }

    /// False only if no double threat can follow this move: none is there, and no new two meets an old one.
    #[inline(always)]
    pub(super) fn may_prepare_double(&self, cell: Cell, cpu: Cpu) -> bool {
        !(self.doubles | self.forcing & CellsInLine::at(cell, self.board, cpu).on_ones).is_empty()
    }

    /// The block, then the forcing move, that led to `child`.
    pub(super) fn exchange_reversed(&self, child: &Self) -> impl Iterator<Item = Cell> + use<> {
        (child.board.defender - self.board.defender)
            .into_iter()
            .chain(child.board.attacker - self.board.attacker)
    }

    /// As it would be if the defender, who has no three, had one more marker.
    pub fn defended_at(&self, cell: Cell) -> Self {
        let board = self.board.defended_at(cell);
        if self.has_doubles() {
            return Self::new(board);
        }
        Self {
            board,
            forcing: self.forcing.without(cell)
                - CellsInLine::at(cell, self.board, Cpu::PORTABLE).on_twos,
            doubles: CellSet::EMPTY,
            must_block: CellsInLine::at(cell, self.board.swapped(), Cpu::PORTABLE).on_twos,
        }
    }
}

pub(super) type Moves = ArrayVec<Cell, { Cell::COUNT }>;

/// A run of forcing moves that ends in a double threat: a winning threat sequence.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct ForcingWin {
    moves: Moves,
    length: u32,
}

impl ForcingWin {
    /// The attacker has a three already.
    pub(super) fn at_once(cell: Cell) -> Self {
        Self {
            moves: Moves::from_iter([cell]),
            length: 0,
        }
    }

    /// Takes the moves last first, which is how a search gathers them as it returns.
    pub(super) fn from_reversed(mut moves: Moves) -> Self {
        moves.reverse();
        Self {
            length: moves.len().div_ceil(2) as u32,
            moves,
        }
    }

    /// The number of forcing moves, the double threat included; 0 when a line can be completed at once.
    pub fn length(&self) -> u32 {
        self.length
    }

    /// The winner's moves, the one that completes the line included.
    pub fn moves_to_win(&self) -> u32 {
        self.length + 1
    }

    /// Both sides' moves in turn, up to the double threat; at length 0, the cell that completes the line.
    pub fn moves(&self) -> &[Cell] {
        &self.moves
    }

    /// [`ForcingWin::moves`] on this board, then a block of one of the threes and the completion of another.
    pub fn moves_to_the_end(&self, board: Board) -> Vec<Cell> {
        let mut moves = self.moves.to_vec();
        if self.length > 0 {
            let last = self.moves.chunks(2).fold(board, |board, exchange| {
                exchange[1..]
                    .iter()
                    .fold(board.attacked_at(exchange[0]), |board, &block| {
                        board.defended_at(block)
                    })
            });
            moves.extend(OpenLines::of(last)[0].wins().into_iter().take(2));
        }
        moves
    }

    pub fn first_move(&self) -> Cell {
        self.moves[0]
    }

    /// The cells where one more of the defender's markers could stop this win, leaving aside those on the
    /// defender's twos. Any other marker neither takes a cell that the run needs nor ever makes a three.
    pub fn relevance_zone(&self, mut board: Board) -> CellSet {
        let mut relevance_zone: CellSet = self.moves.iter().copied().collect();
        for exchange in self.moves.chunks(2) {
            if let &[threat, block] = exchange {
                board = board.attacked_at(threat);
                relevance_zone |= CellsInLine::at(block, board.swapped(), Cpu::PORTABLE).on_ones;
                board = board.defended_at(block);
            } else {
                relevance_zone |= CellsInLine::at(exchange[0], board, Cpu::PORTABLE).on_twos;
            }
        }
        relevance_zone
    }
}

/// A cell lies on four lines or on seven. Padding with empty lines fills two vector registers.
type Slots = [u64; 8];

static LINES_THROUGH: [Slots; Cell::COUNT] = {
    let mut through = [[0; _]; Cell::COUNT];
    let mut cell = 0;
    while cell < Cell::COUNT {
        let mut line = 0;
        let mut found = 0;
        while line < LINES.len() {
            if LINES[line].contains(Cell::from_index(cell)) {
                through[cell][found] = LINES[line].bits();
                found += 1;
            }
            line += 1;
        }
        cell += 1;
    }
    through
};

/// The empty cells that share a one or a two of the attacker's with a given empty cell, which completes no three.
/// The forcing searches spend most of their time in finding these.
#[derive(Clone, Copy, Debug)]
pub struct CellsInLine {
    pub on_ones: CellSet,
    pub on_twos: CellSet,
}

impl CellsInLine {
    #[inline(always)]
    pub fn at(cell: Cell, board: Board, cpu: Cpu) -> Self {
        let lines = &LINES_THROUGH[cell.index()];
        let [begun, twos] = match cpu.is_tuned() {
            // SAFETY: a tuned processor has AVX2. The gain is in man/measurements.md.
            #[cfg(target_arch = "x86_64")]
            true => unsafe { begun_and_twos_avx2(lines, board) },
            _ => begun_and_twos(lines, board),
        };
        let begun = CellSet::from_bits(begun);
        let twos = CellSet::from_bits(twos);
        let others = board.empty_cells().without(cell);
        Self {
            on_ones: (begun - twos) & others,
            on_twos: twos & others,
        }
    }
}

/// The cells of the unblocked lines with at least one of the attacker's markers, and with at least two.
#[inline(always)]
fn begun_and_twos(lines: &Slots, board: Board) -> [u64; 2] {
    let mut begun = 0;
    let mut twos = 0;
    for &line in lines {
        let markers = CellSet::from_bits(line) & board.attacker;
        let unblocked = if line & board.defender.bits() == 0 {
            line
        } else {
            0
        };
        begun |= if markers.is_empty() { 0 } else { unblocked };
        twos |= if markers.has_several() { unblocked } else { 0 };
    }
    [begun, twos]
}

/// # Safety
///
/// The processor must have AVX2. A `target_feature` attribute would say so, but rules out `inline(always)`.
#[cfg(target_arch = "x86_64")]
#[inline(always)]
unsafe fn begun_and_twos_avx2(lines: &Slots, board: Board) -> [u64; 2] {
    use std::arch::x86_64::*;

    // SAFETY: these instructions touch no memory, and the caller vouches that they exist.
    unsafe {
        let attacker = _mm256_set1_epi64x(board.attacker.bits().cast_signed());
        let defender = _mm256_set1_epi64x(board.defender.bits().cast_signed());
        let zero = _mm256_setzero_si256();
        let mut begun = zero;
        let mut twos = zero;
        for lines in bytemuck::cast::<Slots, [__m256i; 2]>(*lines) {
            let markers = _mm256_and_si256(lines, attacker);
            let all_but_one =
                _mm256_and_si256(markers, _mm256_add_epi64(markers, _mm256_set1_epi64x(-1)));
            let unblocked = _mm256_and_si256(
                lines,
                _mm256_cmpeq_epi64(_mm256_and_si256(lines, defender), zero),
            );
            begun = _mm256_or_si256(
                begun,
                _mm256_andnot_si256(_mm256_cmpeq_epi64(markers, zero), unblocked),
            );
            twos = _mm256_or_si256(
                twos,
                _mm256_andnot_si256(_mm256_cmpeq_epi64(all_but_one, zero), unblocked),
            );
        }
        let pairs = _mm256_or_si256(
            _mm256_unpacklo_epi64(begun, twos),
            _mm256_unpackhi_epi64(begun, twos),
        );
        bytemuck::cast(_mm_or_si128(
            _mm256_castsi256_si128(pairs),
            _mm256_extracti128_si256::<1>(pairs),
        ))
    }
}
