//! The opening book holds the sound moves of the positions that `pqs lab book` has studied. None has a king.
//!
//! Its file is a header and then sorted entries, so a look-up reads it where it lies. The board is turned so that the
//! mover is Black. A set of moves has a bit for each of the first sixteen, in the order of their squares.
//!
//! ```text
//! entry   | mover's squares 32 | opponent's squares 32 | sound moves 16 | moves to play 16 | score 8 |
//! ```

use crate::checkers::{Move, Position, Side};
use crate::game::Rules;
use crate::search::{Analysis, Line, Seed, Value};

const HEADER: &[u8] = b"pqs book 2\n";
const KEY_BYTES: usize = 8;

type BookKey = [u8; KEY_BYTES];
type PackedEntry = [u8; KEY_BYTES + 5];

#[derive(Clone, Copy)]
pub struct Book<'a>(&'a [PackedEntry]);

/// What the book says of one position.
pub struct BookEntry {
    pub sound: Vec<Move>,
    /// The best of those. There are none near the book's edge, where a search knows more.
    pub to_play: Vec<Move>,
    /// For the mover.
    pub score: i32,
}

impl<'a> Book<'a> {
    pub fn embedded() -> Self {
        Self::read(include_bytes!("../../../assets/checkers.book"))
            .expect("a test reads the embedded book")
    }

    pub fn read(file: &'a [u8]) -> Option<Self> {
        let (entries, rest) = file.strip_prefix(HEADER)?.as_chunks();
        rest.is_empty().then_some(Self(entries))
    }

    #[cfg(feature = "lab")]
    pub fn write(entries: &[(Position, BookEntry)]) -> Vec<u8> {
        let mut packed = Vec::new();
        for (position, entry) in entries {
            let Some(key) = key(position) else { continue };
            let bits = |set: &[Move]| {
                let members = moves_with_bits(position).filter(|(legal, _)| set.contains(legal));
                members.map(|(_, bit)| bit).sum::<u16>().to_le_bytes()
            };
            let score = entry.score.clamp(i8::MIN.into(), i8::MAX.into()) as u8;
            packed.push(
                [
                    &key[..],
                    &bits(&entry.sound),
                    &bits(&entry.to_play),
                    &[score],
                ]
                .concat(),
            );
        }
        packed.sort_unstable();
        [HEADER, &packed.concat()].concat()
    }

    fn entry(self, position: &Position) -> Option<BookEntry> {
        let key = key(position)?;
        let found = self
            .0
            .binary_search_by(|entry| entry[..KEY_BYTES].cmp(&key));
        let [.., sound_low, sound_high, play_low, play_high, score] = self.0[found.ok()?];
        let moves = |bytes| {
            let set = u16::from_le_bytes(bytes);
            let members = moves_with_bits(position).filter(|(_, bit)| set & bit != 0);
            members.map(|(legal, _)| legal).collect()
        };
        Some(BookEntry {
            sound: moves([sound_low, sound_high]),
            to_play: moves([play_low, play_high]),
            score: i32::from(score as i8),
        })
    }

    pub fn holds(self, position: &Position, played: Move) -> bool {
        self.entry(position)
            .is_some_and(|entry| entry.sound.contains(&played))
    }

    /// The seed's choice among the moves to play, in the form of a search's answer.
    pub fn choose(self, position: &Position, seed: Seed) -> Option<Analysis<Move>> {
        let entry = self
            .entry(position)
            .filter(|entry| !entry.to_play.is_empty())?;
        let place = seed.pick(position.occupied().bits().into(), entry.to_play.len());
        Some(Analysis {
            depth: 0,
            nodes: 0,
            lines: vec![Line {
                value: Value::estimate(entry.score),
                moves: vec![entry.to_play[place]],
            }],
        })
    }
}

/// In an order that is the same for either colour.
fn moves_with_bits(position: &Position) -> impl Iterator<Item = (Move, u16)> {
    let mut moves = position.legal_moves();
    moves.sort_by_key(|legal| (legal.from(), legal.to()));
    if position.side_to_move() == Side::Red {
        moves.reverse();
    }
    moves
        .into_iter()
        .zip((0..u16::BITS).map(|place| 1 << place))
}

fn key(position: &Position) -> Option<BookKey> {
    let turned = position.with_mover_as_black();
    let squares =
        u64::from(turned.mover().bits()) << u32::BITS | u64::from(turned.opponent().bits());
    position
        .all_kings()
        .is_empty()
        .then_some(squares.to_be_bytes())
}

#[cfg(test)]
mod tests {
    use std::collections::HashSet;

    use super::*;
    use crate::checkers::ballots::Ballot;
    use crate::game::{Outcome, Turn};
    use crate::record::pdn::PdnReader;
    use crate::testing::outside_data;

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
            assert!(
                Book::embedded().choose(&position, Seed(0)).is_some(),
                "{ballot:?}"
            );
        }
    }

    #[test]
    fn the_white_doctor_is_answered_with_24_20() {
        let doctor = "W:W18,21,23-32:B1-9,11,14,16".parse().unwrap();
        let reply = |seed| {
            Book::embedded()
                .choose(&doctor, Seed(seed))
                .unwrap()
                .best_move()
        };
        assert!((0..20).any(|seed| reply(seed).to_string() == "24-20"));
    }

    #[test]
    #[ignore = "reads outside data"]
    fn the_first_ten_plies_of_tinsleys_draws_are_in_the_book() {
        let file = std::fs::read(outside_data("pdn/tinsley.pdn")).unwrap();
        let games = PdnReader::of::<Position>(&file[..]).flatten();
        let mut plies = 0;
        let mut held = 0;
        for replayed in games.filter_map(|game| game.replay::<Position>().ok()) {
            let record = replayed.record;
            if record.stated_outcome() != Some(Outcome::Draw) {
                continue;
            }
            let mut position = record.start();
            for turn in record.turns().take(10) {
                let Turn::Move(played) = turn else { break };
                plies += 1;
                held += usize::from(Book::embedded().holds(&position, played));
                position = position.play(played);
            }
        }
        println!("{held} of {plies} moves are in the book");
        assert!(plies > 3000 && held * 100 >= plies * 95);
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
    fn a_king_makes_another_position_and_the_colour_does_not() {
        let book = Book::embedded();
        let crowned = "B:W21-32:BK1,2-12".parse().unwrap();
        assert_eq!(book.choose(&crowned, Seed(0)), None);
        let entry = book.entry(&"W:W21-32:B1-12".parse().unwrap()).unwrap();
        assert!(
            entry
                .to_play
                .iter()
                .any(|played| played.to_string() == "22-18")
        );
    }
}
