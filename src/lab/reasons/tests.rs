//! The checkers accept true words, and refuse each of them with one thing changed.

use super::{checkers, qubic};
use crate::game::Rules;

fn holds_only_unchanged<P: Rules + std::str::FromStr>(
    check: fn(&P, P::Move, &str) -> anyhow::Result<()>,
    position: &str,
    words: &str,
    changes: &[(&str, &str)],
) {
    let position: P = position.parse().ok().unwrap();
    let is_named = |legal: &P::Move| words.starts_with(&format!("{legal} "));
    let chosen = position.legal_moves().into_iter().find(is_named).unwrap();
    check(&position, chosen, words).unwrap();
    for (old, new) in changes {
        let changed = words.replace(old, new);
        assert!(check(&position, chosen, &changed).is_err(), "{changed}");
    }
}

#[test]
fn false_words_about_checkers_are_caught() {
    holds_only_unchanged(
        checkers::check,
        "W:W17,22,24,27,31:B1,8,11,13,15,16",
        "27-23 ALLOWS A TWO FOR ONE: BLACK GIVES 15-19, RED MUST JUMP 24-15, AND BLACK JUMPS 11-18-25.",
        &[
            ("TWO FOR", "THREE FOR"),
            ("ALLOWS A TWO FOR ONE", "LOSES A KING"),
            ("ALLOWS A TWO FOR ONE", "LOSES A SINGLE TO A FORK"),
            ("ALLOWS", "MISSES"),
            ("11-18-25", "11-18"),
            (", AND BLACK JUMPS 11-18-25", ""),
            ("BLACK GIVES", "RED GIVES"),
            ("BLACK JUMPS", "BLACK MUST JUMP"),
        ],
    );
    holds_only_unchanged(
        checkers::check,
        "B:WK3,K6,K15:BK16,K26,27",
        "26-23 LOSES A KING TO THE BREECHES: RED PLAYS 15-19 BETWEEN 16 AND 23, BLACK TRIES 16-11, AND RED JUMPS 19-26.",
        &[
            ("16 AND 23", "16 AND 24"),
            ("A KING", "A SINGLE"),
            ("THE BREECHES", "A SQUEEZE"),
        ],
    );
    holds_only_unchanged(
        checkers::check,
        "B:WK17:BK6",
        "6-2 MISSES A WIN BY THE MOVE (THE OPPOSITION): BLACK PLAYS 6-10. NOW RED LOSES ONLY BECAUSE IT MUST MOVE.",
        &[("6-10", "6-1")],
    );
}

#[test]
fn false_words_about_the_cube_are_caught() {
    holds_only_unchanged(
        qubic::check,
        &format!("XX../...X/...X/..../{}O..O:O", ".".repeat(44)),
        "3-2-1 ALLOWS A FORK: X MAKES TWO THREES AT 1-1-4, O BLOCKS ONE AT 1-1-3, AND X MAKES FOUR AT 1-4-4.",
        &[
            ("1-4-4", "1-4-3"),
            ("AT 1-1-4", "AT 1-4-1"),
            ("A FORK", "A FORCING RUN OF 3 MOVES IN PLANE 1"),
            ("A FORK", "A FORCING RUN OF 2 MOVES IN PLANE 2"),
            ("ALLOWS A FORK", "IGNORES THREE IN A ROW"),
            ("ALLOWS", "MISSES"),
        ],
    );
}
