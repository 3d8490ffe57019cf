use std::time::Duration;

use super::notation::{read_move, read_position, score_of, write_move};
use super::*;
use crate::checkers::search::tournament::Budget;
use crate::search::{Length, Value};

/// The budget at a `go` after these lines. `go` among them is an earlier search.
fn budget_after(lines: &str) -> Budget {
    let mut level = HubLevel::new();
    for line in lines.split("; ") {
        match line {
            "go" => _ = level.budget_for_go(),
            _ => level.add(&HubMessage::parse(line)).unwrap(),
        }
    }
    level.budget_for_go()
}

fn time_for(lines: &str) -> Option<Duration> {
    budget_after(lines).time
}

#[test]
fn a_message_has_values_quoted_values_and_flags() {
    let message =
        HubMessage::parse("  pos  a=1 moves=\"9-13 x=y\"\tflag empty=\"\" b = 2 open=\"to the end");
    assert_eq!(message.command, "pos");
    let values =
        ["a", "moves", "flag", "empty", "b", "open"].map(|name| message.get(name).unwrap());
    assert_eq!(values, ["1", "9-13 x=y", "", "", "2", "to the end"]);
    assert_eq!(message.get("x"), None);
}

#[test]
fn stray_signs_and_quotes_do_not_stall_the_parser() {
    for line in ["", "=", "go = = =", "go \"", "go ==\"\"\"", "é =é"] {
        assert_eq!(HubMessage::parse(line).get("pos"), None, "{line}");
    }
}

#[test]
fn reading_goes_on_after_an_overlong_line() {
    let input = format!("{}\r\nping\r\n", "x".repeat(200_000));
    let commands: Vec<_> = message::read_all(input.as_bytes())
        .map(|read| read.ok().map(|read| read.command))
        .collect();
    assert_eq!(commands, [None, Some("ping".to_owned())]);
}

#[test]
fn black_starts_on_the_first_twelve_squares() {
    assert_eq!(
        read_position("Bbbbbbbbbbbbbeeeeeeeewwwwwwwwwwww").unwrap(),
        Position::start()
    );
    assert_eq!(
        read_position("WWeeeeeeeeeeeeeeeeeeeeeeeeeeeeeeB").unwrap(),
        "W:WK1:BK32".parse().unwrap()
    );
}

#[test]
fn a_jump_is_told_by_its_captured_squares_in_any_order() {
    let position: Position = "B:W6,7,14,15:B2".parse().unwrap();
    for legal in position.legal_moves() {
        assert_eq!(read_move(&position, &write_move(legal)).unwrap(), legal);
    }
    assert_eq!(
        write_move(read_move(&position, "2x18x14x6").unwrap()),
        "2x18x6x14"
    );
    assert!(
        read_move(&position, "2x18")
            .unwrap_err()
            .to_string()
            .contains("captured squares")
    );
    assert!(read_move(&position, "2x18x6x15").is_err());
}

#[test]
fn a_clock_is_shared_out_and_never_overdrawn() {
    assert_eq!(
        time_for("level move-time=0.25"),
        Some(Duration::from_millis(250))
    );
    assert_eq!(
        time_for("level moves=10 time=60"),
        Some(Duration::from_secs(6))
    );
    assert_eq!(
        time_for("level time=60 inc=1"),
        Some(Duration::from_secs(4))
    );
    assert!(time_for("level moves=1 time=1").unwrap() < Duration::from_secs(1));
    assert!(time_for("level time=0 inc=0.1").unwrap() < Duration::from_millis(100));
    assert_eq!(time_for("level infinite"), None);
}

#[test]
fn a_level_that_is_not_a_number_is_refused() {
    for level in [
        "move-time=soon",
        "move-time=nan",
        "time=inf",
        "time=1e300",
        "depth=-1",
        "nodes=1.5",
    ] {
        assert!(
            HubLevel::new()
                .add(&HubMessage::parse(&format!("level {level}")))
                .is_err(),
            "{level}"
        );
    }
}

#[test]
fn a_negative_clock_is_no_time_left_beyond_the_increment() {
    for level in [
        "time=-3",
        "time=-3 inc=2",
        "time=-2 inc=2",
        "moves=1 time=-0.001",
        "move-time=-1",
    ] {
        assert_eq!(
            time_for(&format!("level {level}")),
            Some(Duration::ZERO),
            "{level}"
        );
    }
    assert!(time_for("level time=-9.9 inc=10").unwrap() < Duration::from_millis(100));
}

#[test]
fn the_levels_before_one_go_add_up() {
    let both = Budget {
        depth: Some(9),
        ..Budget::time(Duration::from_secs(4))
    };
    for (lines, budget) in [
        ("level depth=9; level move-time=4", both),
        ("level move-time=4; level depth=3; level depth=9", both),
        ("level inc=1; level depth=9; level time=60", both),
        ("level move-time=4; level time=600 depth=9", both),
        (
            "level depth=9; level move-time=4; go; level colour=blue; level inc=1",
            both,
        ),
        ("level move-time=4; go; level depth=9", Budget::depth(9)),
        ("level infinite; level nodes=5", Budget::nodes(5)),
        ("level depth=9; level infinite", Budget::UNLIMITED),
    ] {
        assert_eq!(budget_after(lines), budget, "{lines}");
    }
}

#[test]
fn scores_lie_within_scans_scale() {
    let mate = Value::decided(29_979, Length::Exactly(21));
    let table_win = Value::decided(10_250, Length::Unknown);
    let values = [
        mate,
        -mate,
        table_win,
        -table_win,
        Value::estimate(-125),
        Value::DRAWN,
    ];
    let scores = values.map(|value| format!("{:.2}", score_of(value)));
    assert_eq!(
        scores,
        ["99.79", "-99.79", "89.00", "-89.00", "-1.25", "0.00"]
    );
}
