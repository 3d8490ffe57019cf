//! The letters and signs that the beam can draw, each within one square.
//!
//! The phosphor scope's smallest square is eight dots high and eight or ten wide. The points are placed so that they
//! round to a clean letter of five dots by five there, with a dark dot between it and the grid.

/// Strokes, whose points count rightwards and downwards from the square's corner.
pub type ScopeSymbol = &'static [&'static [(u8, u8)]];

/// The length of a square's side.
pub const UNITS: f32 = 80.0;

/// The symbol for a piece's letter.
pub fn letter(letter: char) -> ScopeSymbol {
    match letter {
        'b' => SMALL_B,
        'r' => SMALL_R,
        'B' => CAPITAL_B,
        'R' => CAPITAL_R,
        'X' => CAPITAL_X,
        'O' => CAPITAL_O,
        _ => QUESTION_MARK,
    }
}

pub const INITIALS: [ScopeSymbol; 3] = [CAPITAL_P, QUESTION_MARK, CAPITAL_S];

pub const DOT: ScopeSymbol = &[&[(40, 40)]];

pub const DIAMOND: ScopeSymbol = &[&[(40, 22), (58, 40), (40, 58), (22, 40), (40, 22)]];

pub const SHADING: ScopeSymbol = &[
    &[(24, 40), (40, 20)],
    &[(56, 20), (24, 60)],
    &[(40, 60), (56, 40)],
];

pub const PLUS: ScopeSymbol = &[&[(32, 40), (48, 40)], &[(40, 32), (40, 48)]];

pub const OUTLINE: ScopeSymbol = &[&[(0, 0), (80, 0), (80, 80), (0, 80), (0, 0)]];

#[rustfmt::skip]
const SMALL_B: ScopeSymbol = &[
    &[(27, 17), (27, 63), (46, 63), (53, 54), (53, 46), (46, 37), (27, 37)],
];

#[rustfmt::skip]
const SMALL_R: ScopeSymbol = &[
    &[(27, 63), (27, 32), (27, 44), (39, 32), (47, 32), (55, 41)],
];

#[rustfmt::skip]
const CAPITAL_B: ScopeSymbol = &[
    &[(23, 40), (48, 40), (56, 33), (56, 26), (48, 17), (23, 17),
      (23, 63), (50, 63), (59, 54), (59, 47), (48, 40)],
];

#[rustfmt::skip]
const CAPITAL_R: ScopeSymbol = &[
    &[(23, 63), (23, 17), (49, 17), (58, 26), (58, 33), (49, 40), (23, 40), (41, 40), (59, 63)],
];

const CAPITAL_X: ScopeSymbol = &[&[(18, 18), (62, 62)], &[(62, 18), (18, 62)]];

#[rustfmt::skip]
const CAPITAL_O: ScopeSymbol = &[
    &[(31, 18), (49, 18), (62, 31), (62, 49), (49, 62), (31, 62), (18, 49), (18, 31), (31, 18)],
];

#[rustfmt::skip]
const CAPITAL_P: ScopeSymbol = &[
    &[(18, 72), (18, 8), (48, 8), (57, 12), (62, 20), (62, 30), (57, 38), (48, 42), (18, 42)],
];

#[rustfmt::skip]
const QUESTION_MARK: ScopeSymbol = &[
    &[(18, 22), (23, 12), (32, 8), (48, 8), (57, 12), (62, 20), (62, 27), (57, 35), (44, 42), (40, 47), (40, 56)],
    &[(38, 68), (42, 68), (42, 72), (38, 72), (38, 68)],
];

#[rustfmt::skip]
const CAPITAL_S: ScopeSymbol = &[
    &[(62, 18), (57, 11), (48, 8), (32, 8), (23, 12), (18, 20), (18, 27), (23, 35), (32, 39), (48, 41),
      (57, 45), (62, 53), (62, 60), (57, 68), (48, 72), (32, 72), (23, 69), (18, 62)],
];
