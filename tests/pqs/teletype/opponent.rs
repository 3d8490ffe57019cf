//! The computer playing itself.

use super::paper;

fn assert_reaches_a_result(game: &str, depth: &str) {
    let paper = paper(game, &format!("{depth};PY"));
    let [.., result, prompt] = &paper[..] else {
        panic!("{paper:?}")
    };
    assert!(
        result.contains(" WINS") || result.starts_with("DRAW"),
        "{game} {depth}: {result}"
    );
    assert_eq!(prompt, "GAME OVER:");
}

#[test]
fn checkers_reaches_a_result_at_every_rung() {
    for depth in 1..=7 {
        assert_reaches_a_result("checkers", &format!("SM{depth}"));
    }
}

#[test]
fn qubic_reaches_a_result_at_every_rung_and_at_sixteen() {
    for depth in 1..=7 {
        assert_reaches_a_result("qubic", &format!("SM{depth}"));
    }
    assert_reaches_a_result("qubic", "^D 16");
}

#[test]
fn tournament_play_reaches_a_result() {
    for game in ["checkers", "qubic"] {
        assert_reaches_a_result(game, "TO 0.002");
    }
}

#[test]
fn the_seed_decides_the_game() {
    for game in ["checkers", "qubic --depth 2"] {
        let played = |seed: &str| paper(&format!("{game} {seed}"), "PY");
        assert_eq!(played(""), played("--seed 0"));
        assert!((1..4).any(|seed| played(&format!("--seed {seed}")) != played("")));
    }
}

#[test]
fn a_reply_depends_on_nothing_that_was_asked_before() {
    for (game, opening) in [("checkers", "11-15"), ("qubic", "111")] {
        let last_lines = |typed: String| {
            paper(game, &typed)
                .into_iter()
                .rev()
                .take(2)
                .collect::<Vec<_>>()
        };
        assert_eq!(
            last_lines(format!("SM5;{opening}")),
            last_lines(format!("TO 0.002;WH;SM6;{opening};TB;SM5;WH;{opening}"))
        );
    }
}
