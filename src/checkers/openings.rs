//! Many openings have traditional names. A name belongs to a position, so any order of moves that reaches it counts.
//! pqs-checkers(6) says where the names are from.

use std::sync::LazyLock;

use super::{Move, Position, parse_move};
use crate::game::Rules;

const NAMES: &[(&str, &str)] = &[
    ("EDINBURGH", "9-13"),
    ("DREADED EDINBURGH", "9-13 22-18 6-9"),
    ("INFERNO", "9-13 22-18 10-14"),
    ("EDINBURGH SINGLE", "9-13 22-18 11-15"),
    ("WILDERNESS I", "9-13 22-18 11-16"),
    ("WILDERNESS II", "9-13 23-18 11-16"),
    ("TWILIGHT ZONE", "9-13 24-20 11-16"),
    ("DOUBLE CORNER", "9-14"),
    ("DOUBLE CORNER DYKE", "9-14 22-17 11-15 25-22 15-19"),
    ("DOUBLE CROSS", "9-14 23-18 14x23"),
    ("RATTLESNAKE", "9-14 23-19 10-15"),
    ("DENNY", "10-14"),
    ("BLACK HOLE", "10-14 22-17 9-13"),
    ("GEMINI I", "10-14 22-17 11-16"),
    ("FRASER'S INFERNO", "10-14 22-18 7-10"),
    ("WHITE DOCTOR", "10-14 22-18 12-16"),
    ("DIABOLICAL DENNY", "10-14 23-19 7-10"),
    ("NEMESIS", "10-14 24-19 6-10"),
    ("KELSO", "10-15"),
    ("OCTOPUS", "10-15 21-17 7-10"),
    ("TYNE", "10-15 21-17 9-13"),
    ("NUTCRACKER", "10-15 22-17 9-14"),
    ("SKULLCRACKER", "10-15 22-17 15-19"),
    ("KELSO CROSS", "10-15 23-18"),
    ("GEMINI II", "10-15 23-19 11-16"),
    ("OLD FAITHFUL", "11-15"),
    ("SWITCHER", "11-15 21-17"),
    ("MAID OF THE MILL", "11-15 22-17 8-11 17-13 15-18"),
    ("DOUGLAS", "11-15 22-17 8-11 17-13 4-8 25-22"),
    ("BOSTON", "11-15 22-17 9-13 17-14"),
    ("DYKE", "11-15 22-17 15-19"),
    ("SINGLE CORNER", "11-15 22-18"),
    ("CROSS", "11-15 23-18"),
    ("WATERLOO", "11-15 23-18 8-11 18-14"),
    ("SLIP CROSS", "11-15 23-18 8-11 27-23 11-16"),
    ("ALMA", "11-15 23-19 8-11 22-17 3-8"),
    ("OLD FOURTEENTH", "11-15 23-19 8-11 22-17 4-8"),
    ("LAIRD AND LADY", "11-15 23-19 8-11 22-17 9-13"),
    (
        "BLACK DOCTOR",
        "11-15 23-19 8-11 22-17 9-13 17-14 10x17 19x10 7x14",
    ),
    (
        "LAIRD AND LADY REFUSED",
        "11-15 23-19 8-11 22-17 9-13 25-22",
    ),
    ("GLASGOW", "11-15 23-19 8-11 22-17 11-16"),
    ("CENTRE", "11-15 23-19 8-11 22-17 15-18"),
    ("NAILOR", "11-15 23-19 8-11 26-23"),
    ("WILL O' THE WISP", "11-15 23-19 9-13"),
    ("FIFE", "11-15 23-19 9-14 22-17 5-9"),
    ("SOUTER", "11-15 23-19 9-14 22-17 6-9"),
    ("WHILTER", "11-15 23-19 9-14 22-17 7-11"),
    ("DEFIANCE", "11-15 23-19 9-14 27-23"),
    ("SECOND DOUBLE CORNER", "11-15 24-19"),
    ("AYRSHIRE LASSIE", "11-15 24-20"),
    ("BRISTOL", "11-16"),
    ("LEEDS", "11-16 21-17"),
    ("OLIVER'S TWISTER", "11-16 21-17 8-11 17-14"),
    ("SHARK", "11-16 21-17 10-14"),
    ("CHEETAH", "11-16 22-18 10-15"),
    ("BRISTOL CROSS", "11-16 23-18"),
    ("BLACK WIDOW", "11-16 23-19 16x23"),
    ("PAISLEY", "11-16 24-19"),
    ("DUNDEE", "12-16"),
    ("MINOTAUR", "12-16 21-17 9-14"),
    ("BONNIE DUNDEE", "12-16 24-20 8-12"),
    ("SKUNK", "12-16 24-20 10-15"),
];

pub struct Opening {
    pub name: &'static str,
    pub moves: Vec<Move>,
    position: Position,
}

static OPENINGS: LazyLock<Vec<Opening>> = LazyLock::new(|| {
    let opening = |&(name, text): &(&'static str, &str)| {
        let moves = read_moves(text.split(' '));
        Opening {
            name,
            position: positions(&moves)[moves.len()],
            moves,
        }
    };
    NAMES.iter().map(opening).collect()
});

#[derive(Debug, PartialEq, Eq, thiserror::Error)]
pub enum NameError {
    #[error("no opening is called {0}; pqs man pqs-checkers.6 lists them")]
    Unknown(String),
    #[error("{0} could be {names}", names = .1.join(" or "))]
    Ambiguous(String, Vec<&'static str>),
}

impl Opening {
    /// By its name, or by a part that is in no other. Case, spaces, punctuation and a leading "the" are ignored.
    pub fn named(text: &str) -> Result<&'static Self, NameError> {
        let text = text.to_uppercase();
        let wanted = letters(text.strip_prefix("THE ").unwrap_or(&text));
        if let Some(opening) = OPENINGS
            .iter()
            .find(|opening| letters(opening.name) == wanted)
        {
            return Ok(opening);
        }
        let holds_it = |opening: &&Self| {
            wanted.len() >= SHORTEST_PART && letters(opening.name).contains(&wanted)
        };
        let fitting: Vec<&Self> = OPENINGS.iter().filter(holds_it).collect();
        match fitting[..] {
            [] => Err(NameError::Unknown(text)),
            [only] => Ok(only),
            ref several => Err(NameError::Ambiguous(
                text,
                several.iter().map(|opening| opening.name).collect(),
            )),
        }
    }

    /// The one that a game reached last.
    pub fn followed_by(game: &[Position]) -> Option<&'static Self> {
        game.iter().rev().find_map(|position| {
            OPENINGS
                .iter()
                .find(|opening| opening.position == *position)
        })
    }
}

/// Fewer letters than this are more likely a slip than part of a name.
const SHORTEST_PART: usize = 4;

fn letters(name: &str) -> String {
    name.chars()
        .filter(|character| character.is_alphanumeric())
        .collect()
}

/// Reads moves from the start of a game, as far as they are legal.
pub fn read_moves<'a>(texts: impl Iterator<Item = &'a str>) -> Vec<Move> {
    let mut position = Position::start();
    let mut moves = Vec::new();
    for text in texts {
        let Some(numbers) = parse_move(text) else {
            break;
        };
        let mut legal = position.legal_moves().into_iter();
        let Some(named) = legal.find(|legal| legal.is_named_by(&numbers)) else {
            break;
        };
        position = position.play(named);
        moves.push(named);
    }
    moves
}

/// The start, and the position after each move.
pub fn positions(moves: &[Move]) -> Vec<Position> {
    let mut game = vec![Position::start()];
    for &chosen in moves {
        game.push(game[game.len() - 1].play(chosen));
    }
    game
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_opening_is_legal_and_has_a_name_and_a_position_of_its_own() {
        for (name, text) in NAMES {
            let moves = &Opening::named(name).unwrap().moves;
            assert_eq!(*moves, read_moves(text.split(' ')), "{name}");
            assert_eq!(moves.len(), text.split(' ').count(), "{name}");
            assert_eq!(Opening::followed_by(&positions(moves)).unwrap().name, *name);
        }
    }

    #[test]
    fn a_game_keeps_the_last_name_that_it_reached_by_any_order_of_moves() {
        let name = |text: &str| {
            Opening::followed_by(&positions(&read_moves(text.split(' ')))).map(|found| found.name)
        };
        assert_eq!(name("11-15 22-17 8-11"), Some("OLD FAITHFUL"));
        assert_eq!(
            name("11-15 22-17 8-11 23-19 4-8 25-22"),
            Some("OLD FOURTEENTH")
        );
        assert_eq!(name("9-14 23-19 11-15 27-23"), Some("DEFIANCE"));
        assert_eq!(name(""), None);
    }

    #[test]
    fn the_manual_lists_every_name() {
        let manual = include_str!("../../man/pqs-checkers.6")
            .to_uppercase()
            .replace('\n', " ");
        for (name, _) in NAMES.iter() {
            assert!(manual.contains(name), "{name}");
        }
    }
}
