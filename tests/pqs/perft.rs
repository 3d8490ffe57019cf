//! `pqs perft`.

use crate::support::pqs;

/// From the start, at depths 0 to 11: OEIS A133046.
const PUBLISHED: [u64; 12] = [
    1, 7, 49, 302, 1469, 7361, 36768, 179_740, 845_931, 3_963_680, 18_391_564, 85_242_128,
];

#[test]
fn the_counts_from_the_start_are_the_published_ones() {
    for (depth, count) in PUBLISHED.into_iter().enumerate() {
        assert_eq!(
            pqs(&["perft", &depth.to_string()], "").stdout,
            format!("{count}\n")
        );
    }
}

#[test]
fn a_position_with_kings_counts_as_in_cake_and_guinn() {
    assert_eq!(
        pqs(
            &[
                "perft",
                "9",
                "--position",
                "W:WK10,K1,K2:B14,15,22,23,K31,K32"
            ],
            ""
        )
        .stdout,
        "3203758\n"
    );
}

#[test]
fn a_finished_game_has_no_lines() {
    assert_eq!(
        pqs(&["perft", "28", "--position", "B:W32:B28"], "").stdout,
        "0\n"
    );
}

#[test]
fn bad_input_is_refused_by_cause() {
    let run = pqs(&["perft", "3", "--position", "B:W21:B21"], "");
    assert_eq!(
        (run.code, run.stderr.as_str()),
        (Some(1), "pqs: --position: square 21 is used twice\n")
    );
    assert_eq!(pqs(&["perft", "29"], "").code, Some(2));
}
