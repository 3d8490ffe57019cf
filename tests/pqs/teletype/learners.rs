//! What checkers has for a learner: the levels of `LE`, the ballots and openings of `BA`, and the tables in `EV`.

use std::collections::HashSet;

use super::{asides, assert_ends, paper};
use crate::support::pqs;

/// The first twelve plies of a game in which the computer plays both sides.
fn self_play(flags: &str, typed: &str) -> Vec<String> {
    let typed = format!("{typed};{}PN;LI", "PB;PR;".repeat(6));
    let moves = paper(&format!("checkers --computer neither {flags}"), &typed).into_iter();
    moves
        .filter(|line| line.contains(": ") && line.contains('-'))
        .collect()
}

#[test]
fn a_level_plays_by_the_seed_alone_and_varies_with_it() {
    assert_eq!(self_play("--seed 5", "LE 3").len(), 12);
    assert_eq!(
        self_play("--seed 5", "LEVEL 3"),
        self_play("--seed 5 --level 3", "SR")
    );
    let openings: HashSet<_> = (0..20)
        .map(|seed| self_play(&format!("--seed {seed}"), "LE 6")[..4].to_vec())
        .collect();
    assert!(openings.len() >= 10, "{openings:?}");
}

#[test]
fn a_depth_leaves_the_level() {
    assert_ne!(self_play("", "LE 1"), self_play("", "SR"));
    assert_eq!(self_play("", "LE 1;SM2"), self_play("", "SR"));
}

#[test]
fn a_level_that_does_not_exist_is_refused() {
    for typed in ["LE 0", "LE 11", "LE 1.5", "LE -1", "LE 99999999999"] {
        assert_ends("checkers", typed, "WHAT?;1 BLACK:");
        assert!(
            asides("checkers", typed).contains("from 1 to 10"),
            "{typed}"
        );
    }
    assert_ends("qubic", "LE 1", "WHAT?;1 X:");
    for (command, cause) in [
        ("qubic --level 1", "--level is for checkers only"),
        ("checkers --level 11", "--level is from 1 to 10"),
        ("--level 0", "--level is from 1 to 10"),
        ("checkers --level 1 --depth 2", "cannot be used with"),
    ] {
        let run = pqs(&command.split(' ').collect::<Vec<_>>(), "");
        assert!(
            run.code == Some(2) && run.stderr.contains(cause),
            "{command}: {}",
            run.stderr
        );
    }
}

#[test]
fn the_weakest_level_finishes_a_won_game() {
    for (fen, seed) in [
        ("B:WK32:BK1,K2", 1),
        ("B:WK28,K32:BK1,K2,K3", 2),
        ("B:WK5,K32:B2,3,4,K18", 3),
    ] {
        let paper = paper(
            &format!("checkers --level 1 --seed {seed} --position {fen}"),
            "PY",
        );
        assert!(paper.contains(&"BLACK WINS".to_owned()), "{paper:?}");
    }
}

#[test]
fn the_hint_at_the_weakest_level_is_sound_whatever_the_seed() {
    // Only 32-28 wins.
    for seed in 0..8 {
        assert_ends(
            &format!("checkers --level 1 --seed {seed} --position B:WK26:B18,K32"),
            "WH",
            "TRY 32-28;1 BLACK:",
        );
    }
}

#[test]
fn a_ballot_is_chosen_by_number_or_name_and_announced() {
    for (typed, expected) in [
        ("BA 57", "BALLOT 57: 9-14 24-20 11-15;4 RED:"),
        ("ballot57", "BALLOT 57: 9-14 24-20 11-15;4 RED:"),
        (
            "BA 120",
            "BALLOT 120: 11-15 22-18 15-22, SINGLE CORNER;4 RED:",
        ),
        (
            "BAL the white doctor",
            "BALLOT 68: 10-14 22-18 12-16, WHITE DOCTOR;4 RED:",
        ),
        (
            "BA Will-o'-the-Wisp",
            "BALLOT 127: 11-15 23-19 9-13, WILL O' THE WISP;4 RED:",
        ),
        ("BA CROSS", "CROSS: 11-15 23-18;3 BLACK:"),
        (
            "BA FOURTEENTH",
            "OLD FOURTEENTH: 11-15 23-19 8-11 22-17 4-8;6 RED:",
        ),
        ("11-15;BA 1;OL;LI", "OLD GAME;2 RED: LI;1. 11-15;2 RED:"),
    ] {
        assert_ends("checkers --computer neither", typed, expected);
    }
    assert_ends(
        "checkers",
        "BA 57",
        "BALLOT 57: 9-14 24-20 11-15;4 RED: *;5 BLACK:",
    );
}

#[test]
fn a_wrong_ballot_keeps_the_game_and_says_why() {
    for (typed, cause) in [
        ("BACK", "no command BACK"),
        ("BA CK", "no opening is called CK"),
        ("BA 175", "from 1 to 174"),
        ("BA DOCTOR", "WHITE DOCTOR or BLACK DOCTOR"),
    ] {
        assert_ends(
            "checkers --computer neither",
            &format!("11-15;{typed}"),
            "WHAT?;2 RED:",
        );
        assert!(asides("checkers", typed).contains(cause), "{typed}");
    }
}

#[test]
fn each_plain_ba_draws_another_ballot_until_the_deck_is_used_up() {
    let paper = paper("checkers --computer neither", &"BA;".repeat(157));
    let drawn: Vec<_> = paper
        .iter()
        .filter(|line| line.starts_with("BALLOT"))
        .collect();
    assert_eq!(
        (
            drawn.len(),
            drawn[..156].iter().collect::<HashSet<_>>().len()
        ),
        (157, 156)
    );
}

#[test]
fn the_ballot_flag_takes_a_name_and_announces_its_moves() {
    let [by_name, by_number] =
        ["skull-cracker", "96"].map(|choice| pqs(&["checkers", "--ballot", choice], "LI\n").stdout);
    assert_eq!(by_name, by_number);
    assert!(
        by_name.starts_with("P?S CHECKERS\nBALLOT 96: 10-15 22-17 15-19, SKULLCRACKER\n4 RED: "),
        "{by_name}"
    );
}

#[test]
fn ev_says_off_the_paper_what_the_tables_know() {
    let told = |fen: &str| {
        asides(
            &format!("checkers --computer neither --switches 1 --position {fen}"),
            "EV",
        )
    };
    assert!(told("W:WK27,K23:BK28,12").contains("RED can force a win in 29 moves"));
    assert_eq!(told("B:WK32:BK1") + &told("B:W21-32:B1-12"), "");
    assert_ends(
        "checkers --switches 1 --position W:WK27,K23:BK28,12",
        "EV",
        "1 RED: EV;EVALUATION *;1 RED:",
    );
}

#[test]
fn the_problems_differ_and_have_both_aims_and_colours_and_none_is_forced() {
    let list = include_str!("../../../assets/checkers-problems.txt");
    let count = list.lines().count() - 1;
    let typed: String = (1..=count)
        .map(|number| format!("PZ {number};LM;"))
        .collect();
    let paper = paper("checkers", &typed);
    let tasks: HashSet<_> = paper
        .iter()
        .filter_map(|line| line.strip_prefix("PROBLEM")?.split(": ").nth(1))
        .collect();
    let choices: Vec<_> = paper
        .windows(2)
        .filter(|pair| pair[0].ends_with(": LM"))
        .map(|pair| &pair[1])
        .collect();
    assert_eq!((tasks.len(), choices.len()), (4, count));
    assert!(choices.iter().all(|moves| moves.split(' ').count() >= 3));
    let positions = list.lines().skip(1).map(|line| line.split(' ').nth(1));
    assert_eq!(positions.collect::<HashSet<_>>().len(), count);
}
