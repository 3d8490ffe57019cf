//! The opening book holds the sound moves of the positions that `pqs lab book` has studied. None has a king.
//!
//! Its file is a header and then sorted entries, so a look-up reads it where it lies.
//!
//! ```text
//! entry   | mover's squares 32 | opponent's squares 32 | side to move 8 | from 8 | to 8 | score 8 |
//! ```

use crate::checkers::{Move, Position};
use crate::game::Rules;
use crate::search::{Analysis, Line, Seed, Value};

const HEADER: &[u8] = b"pqs book 1\n";
const KEY_BYTES: usize = 9;

type BookKey = [u8; KEY_BYTES];
type BookEntry = [u8; KEY_BYTES + 3];

#[derive(Clone, Copy)]
pub struct Book<'a>(&'a [BookEntry]);

impl<'a> Book<'a> {
    pub fn embedded() -> Self {
        Self::read(include_bytes!("../../../assets/checkers.book"))
            .expect("a test reads the embedded book")
    }

    pub fn read(file: &'a [u8]) -> Option<Self> {
        let (entries, rest) = file.strip_prefix(HEADER)?.as_chunks();
        rest.is_empty().then_some(Self(entries))
    }

    /// The file for these moves, each with its position and its score for the mover.
    #[cfg(feature = "lab")]
    pub fn write(moves: impl Iterator<Item = (Position, Move, i32)>) -> Vec<u8> {
        let entry = |(position, sound, score): (Position, Move, i32)| {
            let score = score.clamp(i8::MIN.into(), i8::MAX.into()) as u8;
            Some(
                [
                    &key(&position)?[..],
                    &[sound.from().number(), sound.to().number(), score],
                ]
                .concat(),
            )
        };
        let mut entries: Vec<Vec<u8>> = moves.filter_map(entry).collect();
        entries.sort_unstable();
        [HEADER, &entries.concat()].concat()
    }

    /// The book's moves, each with its score for the mover.
    pub fn moves(self, position: &Position) -> Vec<(Move, i32)> {
        let Some(key) = key(position) else {
            return Vec::new();
        };
        let first = self.0.partition_point(|entry| entry[..KEY_BYTES] < key[..]);
        let legal = position.legal_moves();
        let read = |&[.., from, to, score]: &BookEntry| {
            let named = legal
                .iter()
                .find(|legal| (legal.from().number(), legal.to().number()) == (from, to))?;
            Some((*named, i32::from(score as i8)))
        };
        self.0[first..]
            .iter()
            .take_while(|entry| entry.starts_with(&key))
            .filter_map(read)
            .collect()
    }

    /// The seed's choice among the book's moves, in the form of a search's answer.
    pub fn choose(self, position: &Position, seed: Seed) -> Option<Analysis<Move>> {
        let moves = Some(self.moves(position)).filter(|moves| !moves.is_empty())?;
        let (chosen, score) = moves[seed.pick(position.occupied().bits().into(), moves.len())];
        Some(Analysis {
            depth: 0,
            nodes: 0,
            lines: vec![Line {
                value: Value::estimate(score),
                moves: vec![chosen],
            }],
        })
    }
}

fn key(position: &Position) -> Option<BookKey> {
    let [[a, b, c, d], [e, f, g, h]] =
        [position.mover(), position.opponent()].map(|side| side.bits().to_le_bytes());
    position.all_kings().is_empty().then_some([
        a,
        b,
        c,
        d,
        e,
        f,
        g,
        h,
        position.side_to_move() as u8,
    ])
}

#[cfg(test)]
mod tests {
    use std::collections::HashSet;

    use super::*;
    use crate::checkers::ballots::Ballot;

    #[test]
    fn the_book_is_sorted_and_within_a_megabyte() {
        let Book(entries) = Book::embedded();
        assert!(entries.is_sorted() && size_of_val(entries) < 1_000_000);
    }

    #[test]
    fn the_first_choice_of_each_ballot_is_in_the_book() {
        for ballot in Ballot::in_play() {
            let mut position = ballot.position();
            while let [only] = position.legal_moves()[..] {
                position = position.play(only);
            }
            assert!(!Book::embedded().moves(&position).is_empty(), "{ballot:?}");
        }
    }

    #[test]
    fn the_seed_varies_the_opening() {
        let first_move = |seed| {
            Book::embedded()
                .choose(&Position::start(), Seed(seed))
                .unwrap()
                .best_move()
        };
        let played: HashSet<String> = (0..40).map(|seed| first_move(seed).to_string()).collect();
        assert!(played.len() >= 3 && played.contains("11-15"), "{played:?}");
    }

    #[test]
    fn a_king_or_the_other_side_to_move_makes_another_position() {
        for fen in ["B:W21-32:BK1,2-12", "W:W21-32:B1-12"] {
            assert_eq!(
                Book::embedded().choose(&fen.parse().unwrap(), Seed(0)),
                None
            );
        }
    }
}
