//! The 3D Tic-Tac-Toe record. It has PDN's syntax, with cells for moves and CELLS in the FEN tag:
//!
//! ```text
//! [Result "*"]
//! [GameType "3D Tic-Tac-Toe"]
//! [Version "1"]
//! 1. 1-1-1 2-2-2 2. pass 3-3-3 *
//! ```

use super::{Cell, Position};
use crate::game::{Rules, Seat};
use crate::record::pdn::{Fault, Orientation, PdnGame, WrittenMove};
use crate::record::{Recorded, tags};

const VERSION: &str = "1";

impl Recorded for Position {
    const RECORD_KIND: &'static str = "3D Tic-Tac-Toe";
    const EXTENSION: &'static str = "ttt";
    const HEADER: &'static [(&'static str, &'static str)] = &[
        (tags::GAME_TYPE, Self::RECORD_KIND),
        (tags::VERSION, VERSION),
    ];
    const PASS: Option<&'static str> = Some("pass");

    fn seat_name(seat: Seat) -> &'static str {
        match seat {
            Seat::First => "x",
            Seat::Second => "o",
        }
    }

    fn check_kind(pdn: &PdnGame) -> Result<(), Fault> {
        // Editors change the case, the spaces and the hyphens of a name.
        let letters = |name: &str| {
            name.to_lowercase()
                .replace(|character: char| !character.is_alphanumeric(), "")
        };
        let is_ours = match pdn.tag(tags::GAME_TYPE).filter(|tag| tag.value != "?") {
            Some(tag) => letters(&tag.value) == letters(Self::RECORD_KIND),
            None if pdn
                .tag(tags::FEN)
                .is_some_and(|tag| tag.value.parse::<Self>().is_ok()) =>
            {
                true
            }
            None => pdn
                .first_move()
                .is_some_and(|(_, written)| cell(written).is_ok()),
        };
        if !is_ours {
            return Err(Fault::foreign(
                pdn.line,
                format!("not a game of {}", Self::RECORD_KIND),
            ));
        }
        match pdn.tag(tags::VERSION).filter(|tag| tag.value != VERSION) {
            Some(tag) => Err(Fault::new(
                tag.line,
                format!("this pqs reads version {VERSION}, not {}", tag.value),
            )),
            None => Ok(()),
        }
    }

    fn read_start(_: &PdnGame, text: &str, line: usize, view: Orientation) -> Result<Self, Fault> {
        Self::EMPTY
            .read_setup(text, view)
            .map_err(|cause| Fault::new(line, cause))
    }

    fn read_setup(&self, text: &str, _: Orientation) -> Result<Self, String> {
        text.parse()
            .map_err(|error| format!("in the set-up, {error}"))
    }

    fn read_move(&self, written: &WrittenMove, _: Orientation) -> Result<Vec<Cell>, String> {
        let cell = cell(written)?;
        if self.legal_moves().contains(&cell) {
            Ok(vec![cell])
        } else {
            Err("illegal move: the cell is taken".to_owned())
        }
    }

    fn write_move(&self, chosen: Cell) -> String {
        chosen.to_string()
    }
}

fn cell(written: &WrittenMove) -> Result<Cell, String> {
    let [plane, row, column] = written.numbers[..] else {
        return Err("a cell is three numbers".to_owned());
    };
    format!("{plane}-{row}-{column}")
        .parse()
        .map_err(|error| format!("illegal move: {error}"))
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::*;
    use crate::game::Turn;
    use crate::record::pdn::testing::{
        any_record, check_reading_back, check_rewriting, read_all, read_one,
    };
    use crate::testing::{mangled, mangled_text, seeded};

    const RECORD: &str = "[Result \"*\"]\n[GameType \"3D Tic-Tac-Toe\"]\n[Version \"1\"]\n1. 1-1-1 2-2-2 {a centre} 2. pass 3-3-3 *\n";

    fn refusal(text: &str) -> String {
        read_one::<Position>(text).unwrap_err().to_string()
    }

    #[test]
    fn the_record_has_its_documented_form() {
        let record = read_one::<Position>(RECORD).unwrap();
        let turns: Vec<_> = record.turns().collect();
        let diagonal = |step| Turn::Move(Cell::at(step, step, step));
        assert_eq!(turns, [diagonal(0), diagonal(1), Turn::Pass, diagonal(2)]);
        assert_eq!(record.to_text(), RECORD);
    }

    #[test]
    fn a_bad_record_is_refused_with_its_cause() {
        assert_eq!(
            refusal(&RECORD.replace("\"1\"", "\"2\"")),
            "line 3: this pqs reads version 1, not 2"
        );
        assert_eq!(
            refusal(&RECORD.replace("3-3-3", "1-1-1")),
            "line 4: 1-1-1: illegal move: the cell is taken"
        );
        assert_eq!(
            refusal("1. 11-15 23-19"),
            "line 1: not a game of 3D Tic-Tac-Toe"
        );
        let won = "1-1-1 2-1-1 1-1-2 2-1-2 1-1-3 2-1-3 1-1-4 2-1-4";
        assert_eq!(refusal(won), "line 1: 2-1-4: the game is already over");
    }

    proptest! {
        #![proptest_config(seeded(300))]

        #[test]
        fn what_is_written_reads_back_the_same(record in any_record::<Position>()) {
            check_reading_back(&record);
        }

        #[test]
        fn a_mangled_record_is_refused_or_can_be_saved(bytes in mangled(RECORD)) {
            for record in read_all::<Position>(&bytes).into_iter().flatten() {
                check_rewriting(&record);
            }
        }

        #[test]
        fn mangled_cells_are_refused_or_can_be_written(text in mangled_text(&format!("XO{}/ x:O", ".".repeat(61)))) {
            if let Ok(position) = text.parse::<Position>() {
                prop_assert_eq!(position.to_string().parse(), Ok(position));
            }
        }
    }
}
