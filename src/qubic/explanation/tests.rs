//! Each theme is found where it is, and not in a position that only looks like it.

use crate::game::Ruling::{Refused, Sound, Unproved};
use crate::game::Standing::{Drawn, Lost, Unsolved, Won};
use crate::game::{Case, Explain, Rules, Ruling, Standing, Theme, Turn};
use crate::qubic::{Cell, Position, Side};

fn cells(list: &str) -> Vec<Cell> {
    list.split_whitespace()
        .map(|cell| cell.parse().unwrap())
        .collect()
}

/// With X to move.
fn position(xs: &str, os: &str) -> Position {
    let mut position = Position::EMPTY;
    for (side, list) in [(Side::X, xs), (Side::O, os)] {
        for cell in cells(list) {
            position = position.with_mark(cell, Some(side));
        }
    }
    position
}

fn words(
    position: Position,
    (played, after): (&str, Standing),
    (best, before): (&str, Standing),
    ruling: Ruling,
) -> String {
    let played = cells(played);
    let case = Case {
        position,
        played: Turn::Move(played[0]),
        ruling,
        best: cells(best),
        before,
        reply: played[1..].to_vec(),
        after,
    };
    Position::explain(&case).words
}

/// Why O's move loses, where nothing is known of its others.
fn loses(xs: &str, os: &str, line: &str) -> String {
    words(
        position(xs, os).pass(),
        (line, Lost),
        ("333", Unsolved),
        Refused,
    )
}

#[test]
fn a_three_is_ignored_only_if_it_could_be_stopped() {
    assert_eq!(
        loses("111 112 113", "222 243", "444 114"),
        "4-4-4 IGNORES THREE IN A ROW: X MAKES FOUR AT 1-1-4."
    );
    let forked = position("111 112 114 124 134", "222 243 412 431").pass();
    assert_eq!(
        words(forked, ("113 144", Lost), ("113 144", Lost), Sound),
        "1-1-3 BLOCKS ONLY ONE THREE OF A FORK: X MAKES FOUR AT 1-4-4. BUT O WAS LOST ALREADY."
    );
    // The fourth cell is taken, so the three is no reason.
    assert_eq!(
        loses("111 112 113", "114 243", "444"),
        "4-4-4 LOSES, BUT THERE IS NO SHORT REASON. 3-3-3 MAY BE BETTER."
    );
}

#[test]
fn a_missed_four_comes_before_an_ignored_three() {
    let both = position("111 112 113", "221 222 223");
    assert_eq!(
        words(both, ("444 224", Lost), ("114", Won), Refused),
        "4-4-4 MISSES FOUR IN A ROW: X MAKES FOUR AT 1-1-4."
    );
    assert_eq!(
        words(both, ("114", Won), ("114", Won), Sound),
        "1-1-4 IS GOOD, AND MAKES FOUR IN A ROW: X MAKES FOUR AT 1-1-4."
    );
    let bent = position("111 112 123", "221 432");
    assert_ne!(bent.theme_of_win(&cells("114")), Some(Theme::Four));
}

#[test]
fn a_fork_makes_two_open_threes() {
    assert_eq!(
        loses("111 112 124 134", "222 243 412", "431 114"),
        "4-3-1 ALLOWS A FORK: X MAKES TWO THREES AT 1-1-4, O BLOCKS ONE AT 1-1-3, AND X MAKES FOUR AT 1-4-4."
    );
    // One of the two lines is spoiled.
    let spoiled = position("111 112 124 134", "144 243 412 431");
    assert_ne!(spoiled.theme_of_win(&cells("114 113")), Some(Theme::Fork));
    // O would complete its own line first.
    let too_slow = position("111 112 124 134", "221 222 223");
    assert_eq!(too_slow.theme_of_win(&cells("114 224")), None);
}

#[test]
fn a_run_has_its_length_and_its_plane() {
    let in_plane = |xs| loses(xs, "232 343", "423");
    let flat = in_plane("111 114 141");
    assert!(
        flat.starts_with("4-2-3 ALLOWS A FORCING RUN OF 6 MOVES IN PLANE 1: EACH THREE"),
        "{flat}"
    );
    let upright = in_plane("111 114 411");
    assert!(
        upright.contains(" 6 MOVES IN ROW 1 OF EVERY PLANE: "),
        "{upright}"
    );
    let slanting = in_plane("111 114 441");
    assert!(
        slanting.contains(" IN THE SLANTING PLANE WHERE PLANE = ROW: "),
        "{slanting}"
    );
    // Its first three is in plane 1, and the rest are not.
    assert_eq!(
        loses("111 112 213 321 322", "122 124 233 241 431", "442 113 114"),
        "4-4-2 ALLOWS A FORCING RUN OF 8 MOVES: EACH THREE MUST BE BLOCKED. X 1-1-3, O 1-1-4, X 3-1-3, O 4-1-3, \
         X 2-1-2, O 4-1-4, X 3-2-3, O 3-2-4, X 3-3-3, O 3-4-3, X 3-1-1, O 3-4-4, X MAKES TWO THREES AT 2-1-1, \
         O BLOCKS ONE AT 2-1-4, AND X MAKES FOUR AT 4-1-1."
    );
}

#[test]
fn a_long_win_shows_only_its_first_idea() {
    let start = position("111 114", "232 343");
    assert_eq!(
        words(start, ("212", Drawn), ("141 122 411", Won), Refused),
        "2-1-2 MISSES A WIN THAT IS TOO LONG TO SHOW: X PLAYS 1-4-1, WHICH THREATENS A FORCING RUN OF 6 MOVES."
    );
}

#[test]
fn nothing_is_blamed_without_a_proof() {
    let opening = position("111", "222");
    assert_eq!(
        words(opening, ("444", Unsolved), ("114", Won), Unproved),
        "4-4-4 IS NOT PROVED GOOD OR BAD."
    );
    let threatened = position("111 243", "221 222 223");
    assert_eq!(
        words(threatened, ("224", Unsolved), ("224", Unsolved), Sound),
        "2-2-4 LOOKS GOOD, AND BLOCKS THREE IN A ROW. NO WIN IS PROVED FOR EITHER SIDE."
    );
}
