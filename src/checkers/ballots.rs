//! A ballot is a three-move opening drawn by lot. They are numbered as in the American Checker Federation's deck.

use std::str::FromStr;

use super::eleven_man::ElevenManBallot;
use super::openings::{NameError, Opening, positions, read_moves};
use super::{Move, Position};
use crate::game::{FirstMoves, Rules};

const COUNT: u8 = 174;

/// In the deck's order: the first two moves, and each third move that follows them.
const DECK: &[(&str, &str)] = &[
    ("9-13 21-17", "5-9 6-9 10-14"),
    ("9-13 22-17", "13x22"),
    ("9-13 22-18", "6-9 10-14 10-15 11-15 11-16 12-16"),
    ("9-13 23-18", "5-9 6-9 10-14 10-15 11-15 11-16 12-16"),
    ("9-13 23-19", "5-9 6-9 10-14 10-15 11-16"),
    ("9-13 24-19", "5-9 6-9 10-14 10-15 11-15 11-16"),
    ("9-13 24-20", "5-9 6-9 10-14 10-15 11-15 11-16 12-16"),
    ("9-14 22-17", "5-9 6-9 11-15 11-16"),
    ("9-14 22-18", "5-9 10-15 11-15 11-16 12-16 14-17"),
    ("9-14 23-18", "14x23"),
    ("9-14 23-19", "5-9 10-15 11-16 14-18"),
    ("9-14 24-19", "5-9 10-15 11-15 11-16"),
    ("9-14 24-20", "5-9 10-15 11-15 11-16"),
    ("10-14 22-17", "7-10 9-13 11-15 11-16 14-18"),
    ("10-14 22-18", "6-10 7-10 11-15 11-16 12-16"),
    ("10-14 23-18", "14x23"),
    ("10-14 23-19", "6-10 7-10 11-15 11-16 14-18"),
    ("10-14 24-19", "6-10 7-10 11-15 11-16 14-18"),
    ("10-14 24-20", "6-10 7-10 11-15 11-16 14-18"),
    ("10-15 21-17", "6-10 7-10 9-13 9-14 11-16 15-18"),
    ("10-15 22-17", "6-10 7-10 9-13 9-14 11-16 15-19"),
    ("10-15 22-18", "15x22"),
    ("10-15 23-18", "6-10 7-10 9-14 11-16 12-16"),
    ("10-15 23-19", "6-10 7-10 11-16"),
    ("10-15 24-19", "15x24"),
    ("10-15 24-20", "6-10 7-10 11-16 15-19"),
    ("11-15 21-17", "8-11 9-13 9-14 10-14 15-19"),
    ("11-15 22-17", "8-11 9-13 15-18 15-19"),
    ("11-15 22-18", "15x22"),
    ("11-15 23-18", "8-11 9-14 10-14 12-16 15-19"),
    ("11-15 23-19", "8-11 9-13 9-14"),
    ("11-15 24-19", "15x24"),
    ("11-15 24-20", "8-11 12-16 15-18"),
    ("11-16 21-17", "7-11 8-11 9-13 9-14 10-14 16-20"),
    ("11-16 22-17", "7-11 8-11 9-13 16-20"),
    ("11-16 22-18", "7-11 8-11 10-15 16-19 16-20"),
    ("11-16 23-18", "7-11 8-11 9-14 10-14 16-20"),
    ("11-16 23-19", "16x23"),
    ("11-16 24-19", "7-11 8-11 10-15 16-20"),
    ("11-16 24-20", "7-11 16-19"),
    ("12-16 21-17", "9-13 9-14 16-19 16-20"),
    ("12-16 22-17", "16-19 16-20"),
    ("12-16 22-18", "16-19 16-20"),
    ("12-16 23-18", "9-14 16-19 16-20"),
    ("12-16 23-19", "16x23"),
    ("12-16 24-19", "16-20"),
    ("12-16 24-20", "8-12 10-15"),
];

/// Not drawn in tournaments, as they are held to lose by force.
const BARRED: &[u8] = &[
    3, 13, 26, 35, 44, 45, 48, 52, 77, 88, 94, 109, 114, 137, 145, 156, 168, 171,
];

#[derive(Clone, Copy, Debug, PartialEq, Eq, derive_more::Display)]
pub struct Ballot(u8);

#[derive(Debug, PartialEq, Eq, thiserror::Error)]
#[error("a ballot's number is from 1 to {COUNT}")]
pub struct NoSuchBallot;

#[derive(Debug, thiserror::Error)]
pub enum ChoiceError {
    #[error(transparent)]
    Number(#[from] NoSuchBallot),
    #[error(transparent)]
    Name(#[from] NameError),
    #[error("an eleven-man ballot's number is from 1 to {0}")]
    ElevenMan(usize),
}

impl Ballot {
    pub fn all() -> impl Iterator<Item = Self> {
        (1..=COUNT).map(Self)
    }

    /// The 156 that are not barred.
    pub fn in_play() -> Vec<Self> {
        Self::all().filter(|ballot| !ballot.is_barred()).collect()
    }

    pub fn is_barred(self) -> bool {
        BARRED.contains(&self.0)
    }

    #[cfg(any(test, feature = "lab"))]
    pub fn position(self) -> Position {
        positions(&self.moves())[3]
    }

    /// The three moves, from the start.
    pub fn moves(self) -> Vec<Move> {
        let mut cards = DECK
            .iter()
            .flat_map(|&(opening, thirds)| thirds.split(' ').map(move |third| (opening, third)));
        let (opening, third) = cards
            .nth(usize::from(self.0 - 1))
            .expect("a test counts the deck");
        read_moves(opening.split(' ').chain([third]))
    }

    fn first_moves(self) -> FirstMoves<Position> {
        let moves = self.moves();
        // Every first move has a name, which would say nothing of the ballot.
        let opening = Opening::followed_by(&positions(&moves)[2..]);
        let name = opening
            .map(|opening| format!(", {}", opening.name))
            .unwrap_or_default();
        let announcement = format!("BALLOT {}: {}{name}", self.0, in_a_row(&moves));
        FirstMoves {
            start: Position::start(),
            moves,
            tag: ("Ballot", self.0.to_string()),
            announcement,
        }
    }
}

/// What `BA` and `--ballot` begin with: a ballot by its number, an opening by its name, an eleven-man ballot, or else
/// one of the ballots in play, for which `draw_lot` gives a number below their count.
pub fn first_moves(
    choice: &str,
    draw_lot: impl FnOnce(usize) -> usize,
) -> Result<FirstMoves<Position>, ChoiceError> {
    let choice = choice.trim();
    if choice.is_empty() || choice.eq_ignore_ascii_case("random") {
        let deck = Ballot::in_play();
        return Ok(deck[draw_lot(deck.len())].first_moves());
    }
    let name = choice.trim_end_matches(|last: char| last.is_ascii_digit());
    let is_name = |known: &&str| name.trim_end().eq_ignore_ascii_case(known);
    if ["eleven", "eleven-man", "eleven man"].iter().any(is_name) {
        return eleven_man(&choice[name.len()..], draw_lot);
    }
    if !choice.contains(char::is_alphabetic) {
        return Ok(choice.parse::<Ballot>()?.first_moves());
    }
    let Opening { name, moves, .. } = Opening::named(choice)?;
    if let Some(ballot) = Ballot::all().find(|ballot| ballot.moves() == *moves) {
        return Ok(ballot.first_moves());
    }
    Ok(FirstMoves {
        start: Position::start(),
        moves: moves.clone(),
        tag: ("Opening", (*name).to_owned()),
        announcement: format!("{name}: {}", in_a_row(moves)),
    })
}

/// By its place in our deck, from 1, or by lot if no number is given.
fn eleven_man(
    number: &str,
    draw_lot: impl FnOnce(usize) -> usize,
) -> Result<FirstMoves<Position>, ChoiceError> {
    let deck = ElevenManBallot::all();
    let number = match number.parse() {
        _ if number.is_empty() => draw_lot(deck.len()) + 1,
        Ok(number) if (1..=deck.len()).contains(&number) => number,
        _ => return Err(ChoiceError::ElevenMan(deck.len())),
    };
    let ballot = deck[number - 1];
    let [black, red] = ballot.removed;
    let moves = in_a_row(&ballot.moves);
    Ok(FirstMoves {
        start: ballot.start(),
        moves: ballot.moves.to_vec(),
        tag: ("Ballot", format!("eleven {number}")),
        announcement: format!("BALLOT ELEVEN {number}: WITHOUT {black} AND {red}, {moves}"),
    })
}

fn in_a_row(moves: &[Move]) -> String {
    moves
        .iter()
        .map(Move::to_string)
        .collect::<Vec<_>>()
        .join(" ")
}

/// By its number. A barred ballot may be asked for.
impl FromStr for Ballot {
    type Err = NoSuchBallot;

    fn from_str(text: &str) -> Result<Self, NoSuchBallot> {
        match text.trim().parse() {
            Ok(number @ 1..=COUNT) => Ok(Self(number)),
            _ => Err(NoSuchBallot),
        }
    }
}

#[cfg(test)]
mod tests {
    use std::collections::HashSet;

    use super::*;

    #[test]
    fn the_deck_holds_174_different_openings_of_three_legal_moves() {
        assert_eq!(
            DECK.iter()
                .map(|(_, thirds)| thirds.split(' ').count())
                .sum::<usize>(),
            174
        );
        assert!((1..=COUNT).all(|number| Ballot(number).moves().len() == 3));
        assert_eq!(
            Ballot::all()
                .map(Ballot::position)
                .collect::<HashSet<_>>()
                .len(),
            174
        );
    }

    #[test]
    fn random_ballots_are_all_those_in_play_and_no_others() {
        let drawn: HashSet<u8> = (0..156)
            .map(|lot| {
                first_moves("", |count| lot % count)
                    .unwrap()
                    .tag
                    .1
                    .parse()
                    .unwrap()
            })
            .collect();
        assert_eq!(drawn.len(), 156);
        assert!(BARRED.iter().all(|barred| !drawn.contains(barred)));
    }

    #[test]
    fn only_the_decks_numbers_name_a_ballot() {
        assert_eq!("174".parse(), Ok(Ballot(174)));
        for text in ["0", "175", "-1", "1000", "", "one"] {
            assert_eq!(text.parse::<Ballot>(), Err(NoSuchBallot), "{text}");
        }
    }

    #[test]
    #[ignore = "reads outside data"]
    fn every_ballot_matches_the_published_deck() {
        let path = crate::testing::outside_data("three-move-ballots.tsv");
        let table = std::fs::read_to_string(path).unwrap();
        assert_eq!(table.lines().count(), 175);
        for line in table.lines().skip(1) {
            let [number, _, class, fen] = line.split('\t').collect::<Vec<_>>()[..] else {
                panic!("{line}")
            };
            let ballot: Ballot = number.parse().unwrap();
            assert_eq!(ballot.position(), fen.parse().unwrap(), "{line}");
            assert_eq!(
                Ballot::in_play().contains(&ballot),
                class != "barred",
                "{line}"
            );
        }
    }
}
