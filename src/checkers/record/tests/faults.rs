use proptest::prelude::*;

use super::{FORK, listing};
use crate::checkers::Position;
use crate::record::pdn::testing::{check_rewriting, read_all};
use crate::testing::{mangled, mangled_text, seeded};

/// Between two sound games, so that the bad one begins on line 3.
#[track_caller]
fn assert_costs_only_itself(bad: &str, fault: &str) {
    let text =
        format!("[Event \"a\"] 9-13 *\n[Event \"b\"]\n{bad}\n\n[Event \"c\"]\n10-14 {{fine}} *");
    let found = listing(&text);
    assert_eq!(found.len(), 3, "{found:?}");
    assert_eq!([&found[0], &found[2]], ["9-13", "10-14"]);
    assert!(found[1].starts_with(fault), "{}", found[1]);
}

#[test]
fn a_bad_game_is_named_and_costs_no_other() {
    for (bad, fault) in [
        ("11-15 23-19\n15-20 *", "line 4: 15-20: illegal move"),
        ("11-15 22-18 9-13", "line 3: 9-13: illegal move"),
        ("11-15 2e-19 *", "line 3: 2e-19: this is not a move"),
        ("11-15 23- *", "line 3: 23-: this is not a move"),
        ("11-15 2319 *", "line 3: 2319: this is not a move"),
        (
            "11-15 {open\n23-19 *",
            "line 3: the comment that opens here is never closed",
        ),
        (
            "11-15 (9-13\n23-19 *",
            "line 3: the variation that opens here is never closed",
        ),
        ("11-15 9-13) *", "line 3: 9-13: illegal move"),
        ("11-15 ) *", "line 3: ): this bracket closes nothing"),
        (
            "[FEN \"W:W:W21,22:B5,9\"] 21-17",
            "line 3: in the FEN, the side to move is given twice",
        ),
        (
            "[GameType \"21\"][FEN \"B:Wb5:Bc3\"] *",
            "line 3: in the FEN, b5 is a light square",
        ),
        ("[FEN \"W:W32:B1\n32-28 *", "line 3: a tag must be written"),
        (
            "[FEN \"W:W32:B29\"] *",
            "line 3: in the FEN, a Black single cannot stand on square 29",
        ),
        (
            "[FEN \"?:W32:B1\"] *",
            "line 3: the FEN does not say who is to move",
        ),
        (
            "[FEN \"B:W15:B10\"] 10x19 24-20",
            "line 3: 24-20: the game is already over",
        ),
        (
            "11-15 /FEN \"W:W32:B1\"/ *",
            "line 3: a set-up within a game may change the side to move, but not",
        ),
        (
            &format!("{FORK}2x18 32-28"),
            "line 4: 2x18: ambiguous: it may be 2-11-18 or 2-9-18",
        ),
    ] {
        assert_costs_only_itself(bad, fault);
    }
}

#[test]
fn other_kinds_of_draughts_are_refused() {
    for (bad, fault) in [
        (
            "[GameType \"20\"] 32-28",
            "line 3: GameType \"20\" is not American checkers",
        ),
        (
            "[GameType \"23\"] 11-15",
            "line 3: GameType \"23\" is not American checkers",
        ),
        (
            "[GameType \"21,W,8,8,N2,1\"] 11-15",
            "line 3: GameType \"21,W,8,8,N2,1\" is not American checkers",
        ),
        (
            "[Variant \"Frisian\"] *",
            "line 3: Variant \"Frisian\" is not American checkers",
        ),
        ("1. 32-28 19-23 2-0", "line 3: 32-28: not American checkers"),
        ("1. c3-d4 f6:e5", "line 3: c3-d4: not American checkers"),
        ("1. e4 e5 2. Nf3 1-0", "line 3: e4: this is a game of chess"),
        (
            "[FEN \"W:W31-50:B1-20\"] *",
            "line 3: not American checkers",
        ),
    ] {
        assert_costs_only_itself(bad, fault);
    }
}

#[test]
fn variations_may_be_256_deep() {
    let nested = |depth| format!("11-15 {}{}", "(9-13 ".repeat(depth), ")".repeat(depth));
    assert_eq!(listing(&nested(256)), ["11-15"]);
    assert_costs_only_itself(&nested(257), "line 3: variations may be 256 deep at most");
    assert_costs_only_itself(
        &"(".repeat(100_000),
        "line 3: variations may be 256 deep at most",
    );
}

#[test]
fn a_game_may_be_16_mebibytes() {
    let of_size = |size: usize| format!("11-15 {{{}}}", "a".repeat(size - "11-15 {}".len()));
    assert_eq!(listing(&of_size(16 << 20)), ["11-15"]);
    assert_eq!(
        listing(&(of_size((16 << 20) + 1) + "\n[Event \"b\"] 9-13")),
        ["line 1: a game may be 16 MiB at most", "9-13"]
    );
}

const RICH: &str = "Title\n[Event \"a \\\"b\\\"\"]\n[FEN \"B:W6,7,14,15,K32:B2.\"]\n{c} 1. 2x18! (1. 2x11x18 $1 (d)) \
                    15-10 /FEN \"W::\"/ 32–27 % e\n1/2-1/2\n\n1. 11-15 23-19* 8-11 *";

proptest! {
    #![proptest_config(seeded(4000))]

    #[test]
    fn a_mangled_game_is_refused_or_can_be_saved(bytes in mangled(RICH)) {
        for record in read_all::<Position>(&bytes).into_iter().flatten() {
            check_rewriting(&record);
        }
    }

    #[test]
    fn a_mangled_game_never_costs_the_next(text in mangled_text(RICH)) {
        // A zero byte at the start would make the whole file binary.
        let games = listing(&format!("9-13 *\n\n{text}\n*\n\n[Event \"last\"]\n10-14 *"));
        prop_assert_eq!(games.last().map(String::as_str), Some("10-14"));
    }

    #[test]
    fn a_mangled_fen_is_refused_or_can_be_written(text in mangled_text("W:W21-24,K30:BK1-3,9,12.")) {
        if let Ok(position) = text.parse::<Position>() {
            prop_assert_eq!(position.to_string().parse(), Ok(position));
        }
    }
}
