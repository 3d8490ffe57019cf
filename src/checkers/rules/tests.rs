//! These tests hold the generator to a plain second version of the rules, and check the draws and the notation.

use proptest::prelude::*;

use super::*;
use crate::game::{Ending, Outcome, Rules, Seat};
use crate::search::Cpu;
use crate::testing::{mangled_text, seeded};

fn position(fen: &str) -> Position {
    fen.parse().unwrap()
}

fn square(number: u8) -> Square {
    Square::new(number).unwrap()
}

/// Boards from empty to crowded, with no kings, a few or nothing else.
fn any_position() -> impl Strategy<Value = Position> {
    let pieces = |kings| {
        prop::collection::vec(
            (1..=32_u8, any::<bool>(), prop::bool::weighted(kings)),
            0..40,
        )
    };
    let side = |black| if black { Side::Black } else { Side::Red };
    (
        prop_oneof![pieces(0.0), pieces(0.2), pieces(1.0)],
        any::<bool>(),
    )
        .prop_map(move |(pieces, black_moves)| {
            let mut set_up = SetUp::default();
            for (number, black, king) in pieces {
                // A refused piece is left off.
                set_up
                    .place(
                        square(number),
                        Piece {
                            side: side(black),
                            king,
                        },
                    )
                    .ok();
            }
            set_up.finish(side(black_moves))
        })
}

type Place = (i32, i32);

/// The rules written plainly, on rows and columns, sharing nothing with the generator.
#[derive(Clone, Debug, PartialEq)]
struct Board {
    cells: [[Option<Piece>; 8]; 8],
    turn: Side,
}

fn number((row, column): Place) -> u8 {
    (row * 4 + column / 2 + 1) as u8
}

fn places() -> impl Iterator<Item = Place> {
    (0..8)
        .flat_map(|row| (0..8).map(move |column| (row, column)))
        .filter(|(row, column)| (row + column) % 2 == 1)
}

fn directions(piece: Piece) -> Vec<Place> {
    let forward = if piece.side == Side::Black { 1 } else { -1 };
    let all = [(forward, -1), (forward, 1), (-forward, -1), (-forward, 1)];
    all[..if piece.king { 4 } else { 2 }].to_vec()
}

impl Board {
    fn of(position: &Position) -> Self {
        let mut board = Self {
            cells: [[None; 8]; 8],
            turn: position.side_to_move(),
        };
        for place in places() {
            board.put(
                place,
                position.piece_at(Square::new(number(place)).unwrap()),
            );
        }
        board
    }

    /// Each legal move's squares and the board after it, in ascending order.
    fn moves(&self) -> Vec<(Vec<u8>, Self)> {
        let mut jumps = Vec::new();
        let mut steps = Vec::new();
        for from in places() {
            let Some(Some(piece)) = self.at(from) else {
                continue;
            };
            if piece.side != self.turn {
                continue;
            }
            let mut lifted = self.clone();
            lifted.put(from, None);
            lifted.jump_on(piece, from, &[number(from)], &mut jumps);
            for (down, right) in directions(piece) {
                let to = (from.0 + down, from.1 + right);
                if self.at(to) == Some(None) {
                    steps.push((vec![number(from), number(to)], lifted.landed(piece, to)));
                }
            }
        }
        let mut moves = if jumps.is_empty() { steps } else { jumps };
        moves.sort_by(|one, other| one.0.cmp(&other.0));
        moves
    }

    fn perft(&self, depth: u32) -> u64 {
        if depth == 0 {
            1
        } else {
            self.moves()
                .iter()
                .map(|(_, next)| next.perft(depth - 1))
                .sum()
        }
    }

    fn jump_on(&self, piece: Piece, at: Place, path: &[u8], jumps: &mut Vec<(Vec<u8>, Self)>) {
        let before = jumps.len();
        for (down, right) in directions(piece) {
            let over = (at.0 + down, at.1 + right);
            let to = (at.0 + 2 * down, at.1 + 2 * right);
            if self.at(to) == Some(None)
                && self
                    .at(over)
                    .flatten()
                    .is_some_and(|prey| prey.side != piece.side)
            {
                let mut next = self.clone();
                next.put(over, None);
                next.jump_on(piece, to, &[path, &[number(to)]].concat(), jumps);
            }
        }
        if jumps.len() == before && path.len() > 1 {
            jumps.push((path.to_vec(), self.landed(piece, at)));
        }
    }

    fn landed(&self, piece: Piece, place: Place) -> Self {
        let crowned = place.0 == if piece.side == Side::Black { 7 } else { 0 };
        let mut next = Self {
            turn: !self.turn,
            ..self.clone()
        };
        next.put(
            place,
            Some(Piece {
                king: piece.king || crowned,
                ..piece
            }),
        );
        next
    }

    /// The outer `None` means that the place is off the board.
    fn at(&self, (row, column): Place) -> Option<Option<Piece>> {
        self.cells
            .get(usize::try_from(row).ok()?)?
            .get(usize::try_from(column).ok()?)
            .copied()
    }

    fn put(&mut self, (row, column): Place, piece: Option<Piece>) {
        self.cells[row as usize][column as usize] = piece;
    }
}

fn listed(fen: &str) -> String {
    position(fen)
        .legal_moves()
        .iter()
        .map(Move::to_string)
        .collect::<Vec<_>>()
        .join(" ")
}

fn play(game: &mut Vec<Position>, moves: &str) {
    for text in moves.split(' ') {
        let last = game[game.len() - 1];
        game.push(
            last.play(
                last.legal_moves()
                    .into_iter()
                    .find(|legal| legal.to_string() == text)
                    .unwrap(),
            ),
        );
    }
}

proptest! {
    #![proptest_config(seeded(4000))]

    #[test]
    fn the_generator_agrees_with_the_plain_rules(position in any_position()) {
        let moves = position.legal_moves();
        let numbers = |legal: &Move| legal.path().iter().map(|square| square.number()).collect();
        let found: Vec<_> = moves.iter().map(|legal| (numbers(legal), Board::of(&position.play(*legal)))).collect();
        prop_assert_eq!(found, Board::of(&position).moves());
        prop_assert_eq!(position.has_jump(), moves.iter().any(Move::is_jump));
        prop_assert_eq!(position.outcome().is_some(), moves.is_empty());

        let mut deltas = Deltas::new();
        position.list_deltas(&mut deltas);
        prop_assert_eq!(deltas.len(), moves.len());
        prop_assert!(moves.iter().all(|legal| deltas.contains(&legal.delta())));
    }
}

proptest! {
    #![proptest_config(seeded(600))]

    #[test]
    fn perft_agrees_with_the_plain_rules_on_either_path_and_flipped(position in any_position(), depth in 0..=4_u32) {
        let expected = Board::of(&position).perft(depth);
        prop_assert_eq!(perft(&position, depth, Cpu::detect()), expected);
        prop_assert_eq!(perft(&position, depth, Cpu::PORTABLE), expected);
        prop_assert_eq!(perft(&position.flipped(), depth, Cpu::detect()), expected);
    }
}

#[test]
fn the_portable_path_gives_the_published_count() {
    assert_eq!(perft(&Position::start(), 10, Cpu::PORTABLE), 18_391_564);
}

#[test]
fn squares_lie_where_the_books_print_them() {
    let place = |number| (square(number).row(), square(number).column());
    assert_eq!(
        [1, 4, 5, 18, 29, 32].map(place),
        [(0, 1), (0, 7), (1, 0), (4, 3), (7, 0), (7, 6)]
    );
    assert_eq!(Square::all().collect::<Squares>(), Squares::ALL);
    assert_eq!([0, 33].map(Square::new), [None, None]);
    for each in Square::all() {
        assert_eq!(
            Squares::only(each).flipped(),
            Squares::only(square(33 - each.number()))
        );
    }
}

#[test]
fn a_kings_two_ways_round_are_two_moves() {
    assert_eq!(listed("B:W6,7,14,15:BK2"), "2-9-18-11-2 2-11-18-9-2");
}

#[test]
fn being_crowned_ends_a_jump() {
    assert_eq!(listed("B:W26,27:B22"), "22-31");
    assert_eq!(listed("B:W26,27:BK22"), "22-31-24");
}

#[test]
fn a_king_can_take_nine_pieces() {
    let crowded = position("B:W6,7,8,14,15,16,22,23,24:BK4");
    assert_eq!(
        crowded
            .legal_moves()
            .iter()
            .map(|legal| legal.captured().len())
            .max(),
        Some(9)
    );
    assert_eq!(
        crowded.legal_moves().len(),
        Board::of(&crowded).moves().len()
    );
}

#[test]
fn a_side_that_cannot_move_has_lost() {
    assert_eq!(
        position("B:W32:B28").outcome(),
        Some(Outcome::Win(Seat::Second))
    );
    assert_eq!(
        position("W:W:B28").outcome(),
        Some(Outcome::Win(Seat::First))
    );
    assert_eq!(position("W:W32:B28").outcome(), None);
}

#[test]
fn a_third_occurrence_is_a_draw() {
    let mut game = vec![position("B:WK32:BK1")];
    play(&mut game, "1-5 32-28 5-1 28-32 1-5 32-28 5-1");
    assert_eq!(draw_by_rule(&game), None);
    play(&mut game, "28-32");
    assert_eq!(draw_by_rule(&game), Some(Ending::Repetition));
    assert_eq!(draw_by_rule(&[]), None);
}

#[test]
fn forty_moves_are_counted_from_the_last_single_moved() {
    let mut game = vec![position("B:WK32:BK5,4")];
    play(&mut game, "5-1 32-28 4-8");
    // Circuits of six and eight squares come round together only every 48 plies.
    let circuits: [&[u8]; 2] = [&[28, 24, 19, 23, 27, 32], &[1, 6, 2, 7, 10, 14, 9, 5]];
    for ply in 0..QUIET_PLY_LIMIT {
        assert_eq!(draw_by_rule(&game), None);
        let circuit = circuits[ply % 2];
        let [from, to] = [ply / 2, ply / 2 + 1].map(|step| circuit[step % circuit.len()]);
        play(&mut game, &format!("{from}-{to}"));
    }
    assert_eq!(draw_by_rule(&game), Some(Ending::FortyMoves));
}

const CLEAN: &str = "B:W21,22,K30,K31:B1,2,3,K9";

proptest! {
    #![proptest_config(seeded(2000))]

    #[test]
    fn a_written_fen_reads_back(position in any_position()) {
        prop_assert_eq!(position.to_string().parse(), Ok(position));
    }

    #[test]
    fn a_mangled_fen_is_refused_or_gives_a_sound_position(text in mangled_text("[FEN \"B:W21,22,K30–K31:B1-12.\"]")) {
        if let Ok(read) = text.parse::<Position>() {
            prop_assert_eq!(read.to_string().parse(), Ok(read));
        }
    }

    #[test]
    fn mangled_moves_and_lists_never_panic(text in mangled_text("2-11x18 – 9, 2")) {
        prop_assert!(parse_move(&text).is_none_or(|numbers| numbers.len() >= 2));
        prop_assert!(parse_squares(&text).map_or(true, |squares| squares.is_empty() != text.contains(char::is_numeric)));
    }
}

#[test]
fn a_fen_is_written_sorted_with_red_first() {
    assert_eq!(position("B:BK9,1-3:WK31,22,K30,21").to_string(), CLEAN);
    assert_eq!(position("B:W21-32:B1-12"), Position::start());
    assert_eq!(position("W::.").to_string(), "W:W:B");
}

#[test]
fn a_fen_reads_as_people_write_it() {
    for written in [
        "b:w21,22,k30,k31:b1-3,k9.",
        " B : W 21, 22, K 30, K 31 : B 1 - 3, K9 . \r\n",
        "B:W21 22 K30 K31:B1 2 3 K9",
        "B:R21,22,K30-31,:B01,02,03,K09:",
        "\u{feff}“B:W21–22,K30-K31:B1-3,K9”",
        "[FEN \"B:W21,22,K30,K31:B1,2,3,K9:H0:F12\"]",
    ] {
        assert_eq!(written.parse(), Ok(position(CLEAN)), "{written}");
    }
}

#[test]
fn a_bad_fen_is_refused_by_cause() {
    for (written, cause) in [
        ("", "both sides' pieces"),
        ("B:W21,22", "both sides' pieces"),
        ("?:W21:B1", "must be B or W, not \"?\""),
        ("B:21:B1", "\"21\" does not"),
        ("B:W21:W22", "Red's pieces are listed twice"),
        ("B:W33:B1", "no square 33"),
        ("B:W99999999999:B1", "no square 99999999999"),
        ("B:W2O:B1", "\"2O\" is not"),
        ("B:W21,K:B1", "\"K\" is not"),
        ("B:W24-21:B1", "24-21 runs backwards"),
        ("B:W21:B1,21", "square 21 is used twice"),
        ("B:W3:B1", "Red single cannot stand on square 3"),
        (
            "B:W21:B1-13",
            "square 13 would hold a thirteenth Black piece",
        ),
    ] {
        let message = written.parse::<Position>().unwrap_err().to_string();
        assert!(message.contains(cause), "{written}: {message}");
    }
}

#[test]
fn a_typed_move_is_two_or_more_short_numbers() {
    for typed in [
        "11-15", "11 15", " 11\t15 ", "11x15", "11 X 15", "11–15", "11 - 15",
    ] {
        assert_eq!(parse_move(typed), Some(vec![11, 15]), "{typed}");
    }
    assert_eq!(parse_move("02 11 18-9x99"), Some(vec![2, 11, 18, 9, 99]));
    for typed in [
        "",
        "11",
        "1115",
        "11-",
        "11-15-",
        "-11-15",
        "11-150",
        "11,15",
        "11-+5",
        "11-15!",
        "１１-15",
    ] {
        assert_eq!(parse_move(typed), None, "{typed}");
    }
}

#[test]
fn a_list_of_squares_takes_spaces_commas_and_ranges() {
    assert_eq!(
        parse_squares(" 9, 1 - 3 32,"),
        Ok([9, 1, 2, 3, 32].map(square).to_vec())
    );
    assert_eq!(parse_squares(""), Ok(Vec::new()));
    for bad in ["0", "1-", "-1", "1-2-3", "K1", "30-33"] {
        assert!(parse_squares(bad).is_err(), "{bad}");
    }
}
