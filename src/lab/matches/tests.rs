use std::collections::HashSet;

use super::referee::adjudicated;
use super::*;
use crate::game::Outcome;

fn games(half_points: &[u8]) -> Vec<MatchGame> {
    let played = |(game, &half_points)| MatchGame {
        game,
        half_points,
        choices: [2, 4],
        seconds: [0.1; 2],
        ..MatchGame::default()
    };
    half_points.iter().enumerate().map(played).collect()
}

/// Ten moves in turn, each side giving its own score.
fn scores(black: Option<i32>, red: Option<i32>) -> Vec<(Side, Option<i32>)> {
    [(Side::Black, black), (Side::Red, red)].repeat(5)
}

#[test]
fn the_error_is_that_of_the_mean_of_the_pairs() {
    // The pairs score 1, 0.5 and 0.75: a standard deviation of 0.25.
    let expected = "6 games: 3 won, 3 drawn, 0 lost; 75.0% +/- 28.3; 50.0 ms a move against 25.0";
    assert_eq!(
        MatchSummary(&games(&[2, 2, 1, 1, 2, 1])).to_string(),
        expected
    );
    assert!(
        MatchSummary(&games(&[2, 0, 2, 0]))
            .to_string()
            .contains("50.0% +/- 0.0")
    );
}

#[test]
fn a_game_ends_early_only_when_both_engines_agree() {
    assert_eq!(
        adjudicated(&scores(Some(3), Some(-10)), 50),
        Some(Outcome::Draw)
    );
    assert_eq!(
        adjudicated(&scores(Some(-300), Some(250)), 20),
        Some(Outcome::Win(Side::Red.into()))
    );
    assert_eq!(adjudicated(&scores(Some(0), Some(0)), 49), None);
    for (black, red) in [
        (Some(0), Some(11)),
        (Some(0), None),
        (Some(900), Some(0)),
        (Some(900), Some(900)),
    ] {
        assert_eq!(
            adjudicated(&scores(black, red), 100),
            None,
            "{black:?} {red:?}"
        );
    }
    assert_eq!(adjudicated(&[(Side::Black, Some(900)); 10], 100), None);
}

#[test]
fn the_first_pass_plays_each_ballot_and_later_ones_go_further() {
    let opening = |pair| Deck::ThreeMove.opening(pair).moves;
    let first_pass: HashSet<String> = (0..156)
        .map(|pair| format!("{:?}", opening(pair)))
        .collect();
    assert_eq!(first_pass.len(), 156);
    assert_eq!(
        (&opening(156)[..3], opening(156).len()),
        (&opening(0)[..], 6)
    );
}

#[test]
fn a_log_survives_an_interruption_and_refuses_another_match() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("log");
    let add = |played| Log::open(&path, "terms").unwrap().0.add(played).unwrap();
    let played = games(&[2, 1]);
    add(&played[0]);
    std::fs::write(
        &path,
        std::fs::read_to_string(&path).unwrap() + "{\"game\":1,\"ha",
    )
    .unwrap();
    add(&played[1]);
    assert_eq!(
        MatchSummary(&Log::open(&path, "terms").unwrap().1).to_string(),
        MatchSummary(&played).to_string()
    );
    assert!(Log::open(&path, "other terms").is_err());
}

#[test]
fn a_sequential_test_passes_a_lead_fails_an_equal_and_waits_for_evidence() {
    let test = SequentialTest::new(0.0, 10.0).unwrap();
    let verdict = |pairs: &[u8], times| test.result(&games(&pairs.repeat(times))).to_string();
    // Pairs of 0.75 and 0.5: a variance of 1/64. Ten Elo points are a score of 0.51439.
    assert!(verdict(&[2, 1, 1, 1], 20).contains("passed: log-likelihood ratio 4.34"));
    assert!(verdict(&[2, 1, 1, 1], 10).contains("undecided"));
    assert!(verdict(&[2, 1, 1, 0], 100).contains("undecided"));
    assert!(verdict(&[2, 1, 1, 0], 1000).contains("failed"));
    assert!(SequentialTest::new(10.0, 0.0).is_err());
}
