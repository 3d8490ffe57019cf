//! The cube has 192 symmetries: ways of rearranging the cells that turn every line into a line. Of the boards that
//! they make from one another, its *images*, one is canonical, and the searches study only that one.

use std::hash::BuildHasher;

use rustc_hash::FxBuildHasher;

use super::board::Board;
use crate::qubic::rules::cell::EDGE;
use crate::qubic::{Cell, CellSet};
use crate::search::Cpu;

/// Which coordinate becomes the plane, the row and the column.
const AXIS_ORDERS: [[usize; 3]; 6] = [
    [0, 1, 2],
    [0, 2, 1],
    [1, 0, 2],
    [1, 2, 0],
    [2, 0, 1],
    [2, 1, 0],
];
/// Each axis is mirrored or not.
const MIRRORINGS: usize = 8;
/// Applied to all three coordinates: nothing, the middle layers exchanged, the cube turned inside out, and both.
const LAYER_ORDERS: [[u8; 4]; 4] = [[0, 1, 2, 3], [0, 2, 1, 3], [1, 0, 3, 2], [1, 3, 0, 2]];

const SYMMETRY_COUNT: usize = AXIS_ORDERS.len() * MIRRORINGS * LAYER_ORDERS.len();

/// Where each symmetry takes each cell.
static IMAGES: [[CellSet; SYMMETRY_COUNT]; Cell::COUNT] = {
    let mut images = [[CellSet::EMPTY; SYMMETRY_COUNT]; Cell::COUNT];
    let mut entry = 0;
    while entry < Cell::COUNT * SYMMETRY_COUNT {
        let cell = entry / SYMMETRY_COUNT;
        let symmetry = entry % SYMMETRY_COUNT;
        images[cell][symmetry] = CellSet::of(moved(Cell::from_index(cell), symmetry));
        entry += 1;
    }
    images
};

const fn moved(cell: Cell, symmetry: usize) -> Cell {
    let mirroring = symmetry % MIRRORINGS;
    let axes = AXIS_ORDERS[symmetry / MIRRORINGS % AXIS_ORDERS.len()];
    let layers = LAYER_ORDERS[symmetry / MIRRORINGS / AXIS_ORDERS.len()];
    let from = [cell.plane(), cell.row(), cell.column()];
    let mut to = [0; 3];
    let mut axis = 0;
    while axis < to.len() {
        let layer = layers[from[axes[axis]] as usize];
        to[axis] = if mirroring >> axis & 1 == 0 {
            layer
        } else {
            EDGE - 1 - layer
        };
        axis += 1;
    }
    Cell::at(to[0], to[1], to[2])
}

fn image(cells: CellSet, symmetry: usize) -> CellSet {
    cells.into_iter().fold(CellSet::EMPTY, |image, cell| {
        image | IMAGES[cell.index()][symmetry]
    })
}

#[inline(always)]
fn all_images(cells: CellSet) -> [CellSet; SYMMETRY_COUNT] {
    let mut images = [CellSet::EMPTY; SYMMETRY_COUNT];
    for cell in cells {
        for (image, &part) in images.iter_mut().zip(&IMAGES[cell.index()]) {
            *image |= part;
        }
    }
    images
}

/// The least image of one set of the attacker's markers, and the symmetries that give it.
#[derive(Clone, Copy)]
struct LeastImage {
    markers: CellSet,
    image: CellSet,
    /// One bit for each symmetry.
    symmetries: [u64; SYMMETRY_COUNT / 64],
}

impl LeastImage {
    fn of(markers: CellSet) -> Self {
        Cpu::detect().run(
            #[inline(always)]
            |_| {
                let images = all_images(markers);
                let image = CellSet::from_bits(
                    images
                        .iter()
                        .fold(u64::MAX, |least, image| least.min(image.bits())),
                );
                let matches = |word: usize| {
                    (0..64).map(move |bit| u64::from(images[64 * word + bit] == image) << bit)
                };
                Self {
                    markers,
                    image,
                    symmetries: std::array::from_fn(|word| matches(word).sum()),
                }
            },
        )
    }

    fn apply(&self, defender: CellSet) -> Board {
        let mut least = !CellSet::EMPTY;
        for (word, mut bits) in self.symmetries.into_iter().enumerate() {
            while bits != 0 {
                least = least.min(image(defender, 64 * word + bits.trailing_zeros() as usize));
                bits &= bits - 1;
            }
        }
        Board {
            attacker: self.image,
            defender: least,
        }
    }
}

/// Speeds up [`Board::canonical`] in a search, where many boards differ only in the defender's markers.
pub struct CanonicalCache(Vec<LeastImage>);

impl Default for CanonicalCache {
    fn default() -> Self {
        Self(vec![LeastImage::of(CellSet::EMPTY); Self::SLOTS])
    }
}

impl CanonicalCache {
    /// Few enough to stay in the processor's cache.
    const SLOTS: usize = 1 << 12;

    pub fn canonical(&mut self, board: Board) -> Board {
        let slot = &mut self.0[FxBuildHasher.hash_one(board.attacker) as usize % Self::SLOTS];
        if slot.markers != board.attacker {
            *slot = LeastImage::of(board.attacker);
        }
        slot.apply(board.defender)
    }
}

impl Board {
    /// The least of the board's images, which is the same for all of them.
    pub fn canonical(self) -> Self {
        LeastImage::of(self.attacker).apply(self.defender)
    }

    /// Every cell that is to `other` what `cell` is to this board. None, unless the boards are images of each other.
    pub fn counterparts(self, cell: Cell, other: Self) -> CellSet {
        let attackers = all_images(self.attacker);
        (0..SYMMETRY_COUNT)
            .filter(|&symmetry| {
                attackers[symmetry] == other.attacker
                    && image(self.defender, symmetry) == other.defender
            })
            .fold(CellSet::EMPTY, |cells, symmetry| {
                cells | IMAGES[cell.index()][symmetry]
            })
    }
}
