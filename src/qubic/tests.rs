//! The rules, the notation and the symmetries.

use proptest::prelude::*;

use crate::game::{Outcome, Rules, Seat};
use crate::qubic::reference::{self, Cube, cubes};
use crate::qubic::rules::position::CellsError;
use crate::qubic::rules::{CellError, LINES};
use crate::qubic::search::board::Board;
use crate::qubic::{Cell, CellSet, Position, Side, evaluate};
use crate::testing::{mangled_text, seeded};

const DRAWN: &str = "XOOOXOXXOXOXOXOOXOOOXOXOXOXOOXXXOXOXXOXXOXXXOXXOOOXOOXOXOXXXXOOO";

fn marked(side: Side, cells: &str, start: Position) -> Position {
    cells.split(' ').fold(start, |position, cell| {
        position.with_mark(cell.parse().unwrap(), Some(side))
    })
}

#[test]
fn a_cell_is_read_in_every_form() {
    for text in ["243", "2 4 3", "2-4-3", "2,4,3", " 2, 4,\t3 ", "2 – 4 − 3"] {
        assert_eq!(text.parse(), Ok(Cell::at(1, 3, 2)), "{text}");
    }
    assert!(Cell::all().all(|cell| cell.to_string().parse() == Ok(cell)));
}

#[test]
fn a_digit_out_of_range_is_told_from_bad_form() {
    assert_eq!("253".parse::<Cell>(), Err(CellError::OutOfRange(5)));
    assert_eq!("0-1-1".parse::<Cell>(), Err(CellError::OutOfRange(0)));
    for text in [
        "", "24", "2431", "24 3", "11-15", "2-4-3-", "2x4", "1 1 10", "２",
    ] {
        assert_eq!(
            text.parse::<Cell>(),
            Err(CellError::NotWellFormed),
            "{text}"
        );
    }
}

#[test]
fn there_are_76_lines_and_16_cells_lie_on_seven() {
    let mut lines = LINES.map(CellSet::bits);
    lines.sort_unstable();
    assert_eq!(lines[..], reference::LINES[..]);
    let lines_through = |cell| LINES.iter().filter(|line| line.contains(cell)).count();
    assert_eq!(
        Cell::all().filter(|&cell| lines_through(cell) == 7).count(),
        16
    );
    assert_eq!(
        Cell::all().filter(|&cell| lines_through(cell) == 4).count(),
        48
    );
}

#[test]
fn of_two_winning_lines_the_first_in_order_is_given() {
    let position = marked(Side::O, "111 222 333 444 121 131 141", Position::EMPTY);
    let (winner, cells) = position.winning_line().unwrap();
    assert_eq!(
        (winner, format!("{cells:?}").as_str()),
        (Side::O, "[1-1-1, 1-2-1, 1-3-1, 1-4-1]")
    );
    assert_eq!(position.outcome(), Some(Outcome::Win(Seat::Second)));
    assert_eq!(position.legal_moves(), []);
}

#[test]
fn a_full_board_with_no_line_is_drawn() {
    assert_eq!(
        DRAWN.parse::<Position>().unwrap().outcome(),
        Some(Outcome::Draw)
    );
}

#[test]
fn cells_may_be_spaced_slashed_and_in_either_case() {
    let text = format!("x... {}/ ...o : o\r", "....".repeat(14));
    let expected =
        marked(Side::O, "444", marked(Side::X, "111", Position::EMPTY)).with_side_to_move(Side::O);
    assert_eq!(text.parse(), Ok(expected));
}

#[test]
fn bad_cells_are_refused_by_cause() {
    assert_eq!("X.0".parse::<Position>(), Err(CellsError::Marker('0')));
    assert_eq!(DRAWN[1..].parse::<Position>(), Err(CellsError::Count(63)));
    assert_eq!(
        format!("{DRAWN}:B").parse::<Position>(),
        Err(CellsError::SideToMove)
    );
}

#[test]
fn the_evaluation_is_positive_for_x_and_likes_cells_on_seven_lines() {
    let worth = |side, cell| evaluate(&marked(side, cell, Position::EMPTY));
    assert_eq!(
        [
            worth(Side::X, "111"),
            worth(Side::X, "112"),
            worth(Side::O, "222")
        ],
        [7, 4, -7]
    );
}

#[test]
fn the_reference_has_192_symmetries_that_keep_the_lines() {
    assert_eq!(reference::SYMMETRIES.len(), 192);
    for symmetry in reference::SYMMETRIES.iter() {
        assert!(
            reference::LINES
                .iter()
                .all(|&line| reference::LINES.contains(&reference::image(line, symmetry)))
        );
    }
}

#[test]
fn the_first_plies_have_the_known_numbers_of_distinct_positions() {
    let mut boards = vec![Board::default()];
    for expected in [2, 35, 757, 20_851] {
        let children = |&board: &Board| {
            board
                .empty_cells()
                .into_iter()
                .map(move |cell| board.attacked_at(cell).swapped().canonical())
        };
        boards = boards.iter().flat_map(children).collect();
        boards.sort_unstable();
        boards.dedup();
        assert_eq!(boards.len(), expected);
    }
}

proptest! {
    #![proptest_config(seeded(200))]

    #[test]
    fn cells_read_back_as_written(cube in cubes(0..64)) {
        for position in [cube.position(), cube.position().pass()] {
            prop_assert_eq!(position.to_string().parse(), Ok(position));
        }
    }

    #[test]
    fn mangled_text_is_refused_or_read_consistently(cells in mangled_text(DRAWN), cell in mangled_text("2-4-3")) {
        if let Ok(position) = cells.parse::<Position>() {
            prop_assert_eq!(position.to_string().parse(), Ok(position));
        }
        if let Ok(read) = cell.parse::<Cell>() {
            prop_assert_eq!(read.to_string().replace('-', ""), cell.replace(|letter: char| !letter.is_ascii_digit(), ""));
        }
    }

    #[test]
    fn the_canonical_board_is_the_least_image(cube in cubes(0..20)) {
        let Cube { mover, other } = cube.canonical();
        let canonical = Board::of(&cube.position()).canonical();
        prop_assert_eq!((canonical.attacker.bits(), canonical.defender.bits()), (mover, other));
    }
}
