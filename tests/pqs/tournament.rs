//! Tournament checkers as people reach it: `TO`, the book, `--ballot` and `pqs bench`.

use std::collections::HashSet;

use crate::support::pqs;

/// The start, but for a king.
pub const OUT_OF_BOOK: &str = "B:W21-32:BK1,2-12";

#[test]
fn the_bench_searches_the_same_nodes_as_ever() {
    let run = pqs(&["bench"], "");
    let counts: Vec<Vec<&str>> = run
        .stdout
        .lines()
        .map(|line| line.split_whitespace().take(2).collect())
        .collect();
    assert_eq!(counts, [["checkers", "2784384"], ["qubic", "5658129"]]);
}

#[test]
fn tournament_play_wins_first_position_in_57_plies() {
    let run = pqs(
        &[
            "checkers",
            "--position",
            "W:WK27,K23:BK28,12",
            "--threads",
            "2",
        ],
        "TO 5\nPY\n",
    );
    assert_eq!(
        run.stdout.lines().filter(|line| line.contains('-')).count(),
        57
    );
    assert!(run.stdout.contains("RED WINS"));
}

#[test]
fn a_ballot_is_chosen_by_number_or_by_seed() {
    let opening = |arguments: &[&str]| {
        pqs(
            &[
                &["checkers", "--computer", "neither", "--ballot"],
                arguments,
            ]
            .concat(),
            "LI\n",
        )
    };
    assert!(opening(&["1"]).stdout.contains("1. 9-13 21-17 2. 5-9\n"));
    let random = |seed| opening(&["random", "--seed", seed]).stdout;
    assert_eq!(random("1"), random("1"));
    assert_ne!(random("1"), random("2"));
    let refused = opening(&["175"]);
    assert!(refused.code == Some(2) && refused.stderr.contains("from 1 to 174"));
}

/// A search of ten minutes would outlast the test.
#[test]
fn tournament_play_varies_by_the_seed_among_the_moves_that_advice_marks_as_book() {
    let first_move = |seed: u32| {
        let paper = pqs(
            &[
                "checkers",
                "--computer=black",
                "--time=600",
                &format!("--seed={seed}"),
            ],
            "",
        )
        .stdout;
        paper
            .lines()
            .nth(1)
            .unwrap()
            .strip_prefix("1 BLACK: ")
            .unwrap()
            .to_owned()
    };
    let played: HashSet<String> = (0..30).map(first_move).collect();
    let advice = pqs(&["checkers"], "TO 0.01\nBE 7\n").stdout;
    let marked = advice
        .lines()
        .filter(|line| line.contains(") BOOK "))
        .map(|line| line.split(' ').next().unwrap().to_owned());
    assert!(played.is_subset(&marked.collect()), "{advice}");
    assert!((3..7).contains(&played.len()), "{played:?}");
}
