//! What PDN means in American checkers: its game type, its FEN and its shortened jumps.
//!
//! The syntax is read and written by [`crate::record::pdn`].

#[cfg(test)]
mod tests;
mod view;

use super::rules::why_illegal;
use super::{FenError, Move, Position, Side, Square, SquareListError};
use crate::game::{Rules, Seat};
use crate::record::pdn::{Fault, Orientation, PdnGame, WrittenMove};
use crate::record::{Recorded, tags};

const GAME_TYPE: &str = "21";
/// What may follow the game type: eight by eight, with squares numbered from the bottom right or named by letters.
const BOARDS: [&str; 3] = ["8,8,N1,0", "8,8,A0,0", "8,8,A1,0"];
/// Sites name the game with these words, in any order: "American/English", "English draughts", "Straight checkers".
const NAME_WORDS: [&str; 7] = [
    "american", "english", "british", "straight", "checkers", "draughts", "8x8",
];
/// These name no game in particular.
const UNSTATED: [&str; 6] = ["?", "*", "-", "standard", "from position", "draughts"];
const LAST_SQUARE_OF_TEN_BY_TEN: u8 = 50;

impl Recorded for Position {
    const RECORD_KIND: &'static str = "checkers";
    const EXTENSION: &'static str = "pdn";
    const HEADER: &'static [(&'static str, &'static str)] = &[(tags::GAME_TYPE, GAME_TYPE)];
    const PASS: Option<&'static str> = None;
    const SEAT_ROLES: Option<[&'static str; 2]> = Some(["first player", "second player"]);

    fn seat_name(seat: Seat) -> &'static str {
        match Side::from(seat) {
            Side::Black => "black",
            Side::Red => "red",
        }
    }

    fn check_kind(pdn: &PdnGame) -> Result<(), Fault> {
        let stated = |name| {
            pdn.tag(name)
                .filter(|tag| !UNSTATED.contains(&tag.value.to_lowercase().as_str()))
        };
        if let Some(tag) = stated(tags::GAME_TYPE) {
            let cause = || {
                format!(
                    "GameType \"{}\" is not American checkers, which is {GAME_TYPE}",
                    tag.value
                )
            };
            let is_ours = is_our_game_type(&tag.value) || names_our_game(&tag.value);
            return if is_ours {
                Ok(())
            } else {
                Err(Fault::foreign(tag.line, cause()))
            };
        }
        if let Some(tag) = stated("Variant") {
            let cause = || format!("Variant \"{}\" is not American checkers", tag.value);
            return if names_our_game(&tag.value) {
                Ok(())
            } else {
                Err(Fault::foreign(tag.line, cause()))
            };
        }
        // Most other kinds of draughts name squares by letters, or start with the side on the high squares.
        let untagged =
            || format!("not American checkers, unless a tag [GameType \"{GAME_TYPE}\"] says so");
        if let Some(tag) = pdn
            .tag(tags::FEN)
            .filter(|tag| view::has_letters(&tag.value))
        {
            return Err(Fault::foreign(tag.line, untagged()));
        }
        match pdn.first_move() {
            Some((line, written)) if written.lettered => {
                Err(Fault::foreign(line, untagged()).at(written))
            }
            Some((line, written)) if written.numbers[0] > 20 && !pdn.has_set_up() => {
                Err(Fault::foreign(
                    line,
                    "not American checkers, where Black starts, from 1 to 12",
                )
                .at(written))
            }
            _ => Ok(()),
        }
    }

    /// Letters do not say which side is at the bottom, and neither do numbers if White starts.
    fn views(pdn: &PdnGame) -> Vec<Orientation> {
        let usual = Orientation {
            is_turned: false,
            white_starts: pdn.white_starts(),
        };
        let turned = Orientation {
            is_turned: true,
            ..usual
        };
        let has_letters = pdn.first_move().is_some_and(|(_, first)| first.lettered)
            || pdn
                .tag(tags::FEN)
                .is_some_and(|tag| view::has_letters(&tag.value));
        if has_letters || usual.white_starts {
            vec![usual, turned]
        } else {
            vec![usual]
        }
    }

    fn read_start(
        pdn: &PdnGame,
        text: &str,
        line: usize,
        view: Orientation,
    ) -> Result<Self, Fault> {
        let text = view::our_fen(text, view)
            .map_err(|cause| Fault::new(line, format!("in the FEN, {cause}")))?;
        let position = match text.strip_prefix('?') {
            Some(pieces) => with_side_of_first_move(pdn, pieces, view),
            None => text.parse().map(Some),
        };
        match position {
            Ok(Some(position)) => Ok(position),
            Ok(None) => Err(Fault::new(
                line,
                "the FEN does not say who is to move, and no move shows it",
            )),
            Err(FenError::Square(SquareListError::NoSuchSquare(number)))
                if number
                    .parse()
                    .is_ok_and(|number: u8| (1..=LAST_SQUARE_OF_TEN_BY_TEN).contains(&number)) =>
            {
                Err(Fault::foreign(
                    line,
                    format!("not American checkers, which has no square {number}"),
                ))
            }
            Err(error) => Err(Fault::new(line, format!("in the FEN, {error}"))),
        }
    }

    fn read_setup(&self, text: &str, view: Orientation) -> Result<Self, String> {
        let position: Self = view::our_fen(text, view)
            .map_err(|cause| format!("in the set-up, {cause}"))?
            .parse()
            .map_err(|error| format!("in the set-up, {error}"))?;
        // An empty board, `B::`, is the standard's null move: it only names the side to move.
        if !position.occupied().is_empty() {
            Ok(position)
        } else if position.side_to_move() == self.side_to_move() {
            Ok(*self)
        } else {
            Ok(self.pass())
        }
    }

    fn read_move(&self, written: &WrittenMove, view: Orientation) -> Result<Vec<Move>, String> {
        let written =
            view::our_move(written, view).ok_or("illegal move: play is on the dark squares")?;
        // Most moves are written in full, and for those no list need be made and sorted.
        let mut named = None;
        self.for_each_move(|legal| {
            if legal.is_named_by(&written.numbers) {
                named = Some(legal);
            }
        });
        if let Some(named) = named {
            return Ok(vec![named]);
        }
        let mut moves = self.legal_moves();
        moves.retain(|legal| is_shortened_to(legal, &written.numbers));
        // A king's two ways round the same pieces need no telling apart.
        moves.sort_by_key(|legal| legal.captured().bits());
        moves.dedup_by_key(|legal| legal.captured());
        if moves.is_empty() {
            Err(format!(
                "illegal move: {}",
                why_illegal(self, &written.numbers)
            ))
        } else {
            Ok(moves)
        }
    }

    /// With every square that a jump lands on. The standard prefers its ends alone, but Raven cannot read that.
    fn write_move(&self, chosen: Move) -> String {
        let squares = chosen.path();
        squares
            .iter()
            .map(Square::to_string)
            .collect::<Vec<_>>()
            .join(if chosen.is_jump() { "x" } else { "-" })
    }
}

/// Such as `21` or `21,B,8,8,N1,0`. Some sites colour the first player White.
fn is_our_game_type(value: &str) -> bool {
    let value = value.replace(' ', "").to_ascii_uppercase();
    let mut fields = value.splitn(3, ',');
    fields.next() == Some(GAME_TYPE)
        && fields
            .next()
            .is_none_or(|colour| ["B", "W", ""].contains(&colour))
        && fields
            .next()
            .is_none_or(|board| BOARDS.iter().any(|known| known.starts_with(board)))
}

fn names_our_game(value: &str) -> bool {
    let value = value.to_lowercase();
    let mut words = value
        .split(|character: char| !character.is_alphanumeric())
        .filter(|word| !word.is_empty());
    value.contains(char::is_alphabetic) && words.all(|word| NAME_WORDS.contains(&word))
}

/// For a FEN that begins with `?`.
fn with_side_of_first_move(
    pdn: &PdnGame,
    pieces: &str,
    view: Orientation,
) -> Result<Option<Position>, FenError> {
    let position: Position = format!("B{pieces}").parse()?;
    let mover = pdn.first_move().and_then(|(_, written)| {
        position.piece_at(Square::new(view::our_move(written, view)?.numbers[0])?)
    });
    Ok(match mover {
        Some(piece) if piece.side == Side::Black => Some(position),
        Some(_) => Some(position.pass()),
        None => None,
    })
}

/// Whether the numbers are the move's two ends, with perhaps some of the squares between.
fn is_shortened_to(legal: &Move, numbers: &[u8]) -> bool {
    let ([from, path @ .., to], [first, between @ .., last]) = (legal.path(), numbers) else {
        return false;
    };
    let mut path = path.iter();
    (from.number(), to.number()) == (*first, *last)
        && between
            .iter()
            .all(|&number| path.any(|square| square.number() == number))
}
