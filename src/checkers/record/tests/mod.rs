//! PDN as it is read and written, the shared syntax included.

mod faults;
mod grammar;
mod hand_typed;
mod prose;
mod reading;
mod two_rules;

use proptest::prelude::*;

use crate::checkers::Position;
use crate::game::Ending;
use crate::record::pdn::testing::{any_record, check_reading_back, outline, read_all, read_one};
use crate::record::pdn::write_result;
use crate::record::{Record, tags};
use crate::testing::seeded;

/// Black's single on 2 can jump to 18 by way of 9 or of 11.
const FORK: &str = "[FEN \"B:W6,7,14,15,32:B2\"]\n";

#[track_caller]
fn game(text: &str) -> Record<Position> {
    read_one(text).unwrap_or_else(|fault| panic!("{fault} in {text}"))
}

fn turns(record: &Record<Position>) -> String {
    record
        .turns()
        .map(|turn| turn.to_string())
        .collect::<Vec<_>>()
        .join(" ")
}

/// Each game's turns, or its fault.
fn listing(text: &str) -> Vec<String> {
    let games = read_all(text.as_bytes()).into_iter();
    games
        .map(|game| game.map_or_else(|fault| fault.to_string(), |record| turns(&record)))
        .collect()
}

#[test]
fn loose_input_is_written_as_standard_pdn() {
    let record = game("[event \"a\"] 11x15 {c} ! 22–18(?) 15-22 (9-13) 25:18 -- 29-25 0-1");
    let expected = "[Event \"a\"]\n[Result \"0-1\"]\n[GameType \"21\"]\n\
                    1. 11-15! {c} 22-18? 2. 15x22 {Unplayable variation: 9-13} 25x18\n\
                    /FEN \"W:W18,21,23,24,26,27,28,29,30,31,32:B1,2,3,4,5,6,7,8,9,10,12\"/ 3... 29-25\n*\n";
    assert_eq!(record.to_text(), expected);
}

#[test]
fn a_jump_is_written_in_full() {
    assert!(
        game(&format!("{FORK}2x9x18"))
            .to_text()
            .ends_with("1. 2x9x18 *\n")
    );
    assert!(
        game("[FEN \"B:W6,14,32:B2\"] 2x18")
            .to_text()
            .ends_with("1. 2x9x18 *\n")
    );
}

#[test]
fn a_huge_game_is_written_with_null_moves_and_no_numbers() {
    let text = game(&("-- ".repeat(100_001) + "22-18 9-13 *")).to_text();
    assert!(text.replace('\n', " ").ends_with("50001... 22-18 9-13 * "));
    assert!(text.len() < 12 * 100_020);
    assert_eq!(grammar::fault_in(&text), None);
    assert_eq!(game(&text).turns().count(), 100_003);
}

#[test]
fn side_lines_keep_their_places_among_the_comments() {
    for moves in [
        "1. 11-15 {Or} ({first} 1. 9-13 22-18 (1... 21-17)) {and} (1. 9-14) 23-19 *",
        "[Event \"A problem\"]\n{Try} (1. 9-13 22-18) *",
        "1. 11-15 (1. 11-15 23-19 2. 8-11) *",
    ] {
        assert_eq!(game(moves).to_text().lines().last(), moves.lines().last());
    }
}

#[test]
fn an_ending_decides_the_result() {
    let resigned = Record {
        ending: Some(Ending::Resignation),
        ..game("[Result \"0-1\"] 11-15")
    };
    assert_eq!(
        resigned.to_text(),
        "[Result \"1-0\"]\n[GameType \"21\"]\n[PqsTermination \"resignation\"]\n1. 11-15 *\n"
    );
}

#[test]
#[ignore = "reads outside data"]
fn real_collections_read_back_the_same() {
    let mut sound = 0;
    for file in crate::testing::outside_data("pdn").read_dir().unwrap() {
        let bytes = std::fs::read(file.unwrap().path()).unwrap();
        let records: Vec<Record<Position>> = read_all(&bytes).into_iter().flatten().collect();
        let written: Vec<String> = records.iter().map(Record::to_text).collect();
        let again: Vec<Record<Position>> = read_all(written.join("\n").as_bytes())
            .into_iter()
            .flatten()
            .collect();
        assert_eq!(again.len(), records.len());
        for (again, mut record) in again.iter().zip(records) {
            // The board is believed before the tag, and some problems have an empty board.
            if let Some(outcome) = record.outcome() {
                record.tags.set(tags::RESULT, write_result(outcome));
            }
            assert_eq!(outline(again), outline(&record));
        }
        sound += written.len();
    }
    assert_eq!(sound, 1303);
}

proptest! {
    #![proptest_config(seeded(300))]

    #[test]
    fn what_is_written_reads_back_the_same(record in any_record::<Position>()) {
        check_reading_back(&record);
    }
}
