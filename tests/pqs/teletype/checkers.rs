//! Sections 3 to 8 of the 1970 manual, and the commands added to them.

use super::{asides, assert_ends, paper};

const TWO_PEOPLE: &str = "checkers --computer neither";
const SHUFFLE: &str = "1-5;32-28;5-1;28-32";

#[test]
fn black_starts_and_the_computer_answers_for_red() {
    assert_ends("checkers", "11-15", "1 BLACK: 11-15;2 RED: 2*;3 BLACK:");
}

#[test]
fn singles_go_only_forwards() {
    assert_ends(
        TWO_PEOPLE,
        "AN;14;;9 32;;14-10;14-5;LM",
        "1 BLACK: 14-10;ILLEGAL MOVE;1 BLACK: 14-5;ILLEGAL MOVE;1 BLACK: LM;14-17 14-18;1 BLACK:",
    );
}

#[test]
fn kings_go_one_square_and_jump_in_any_direction() {
    assert_ends(
        TWO_PEOPLE,
        "AN;;14;32;;14-23;LM",
        "ILLEGAL MOVE;1 BLACK: LM;14-9 14-10 14-17 14-18;1 BLACK:",
    );
    assert_ends(TWO_PEOPLE, "AN;;14;9 18;;LM", "14-5 14-23;1 BLACK:");
}

#[test]
fn the_shorter_of_two_jumps_may_be_chosen() {
    assert_ends(
        TWO_PEOPLE,
        "AN;10;;14 15 23;;10-19;10-17",
        "ILLEGAL JUMP;1 BLACK: 10-17;2 RED:",
    );
}

#[test]
fn the_reason_for_a_refusal_goes_off_the_paper() {
    let said = asides(
        TWO_PEOPLE,
        "11-15;22-18;;9-14;15x22;25-18;12-17;18-14;13-17;1-5;12-33;12;red",
    );
    let expected = "\
        pqs: line 4: 15 must jump 18: 15-22\n\
        pqs: line 7: the piece on 12 can only go 12-16\n\
        pqs: line 8: the piece on 18 is Red's, and Black is to move\n\
        pqs: line 9: there is no piece on 13\n\
        pqs: line 10: the piece on 1 is blocked\n\
        pqs: line 11: there is no square 33: the squares are 1 to 32\n\
        pqs: line 12: a move is two or more squares of one or two digits, like 11-15\n\
        pqs: line 13: there is no command RED; the nearest is RE (resign)\n";
    assert_eq!(said, expected);
}

#[test]
fn the_sides_are_given_by_letters_or_by_the_manuals_names() {
    for command in ["PB", "play black"] {
        assert_ends(
            "checkers",
            &format!("{command};PA"),
            "2 RED: PA;3 BLACK: *;4 RED:",
        );
    }
    assert_ends(TWO_PEOPLE, "Play Red;11-15", "2 RED: *;3 BLACK:");
    assert_ends("checkers", "PLAY NEITHER;11-15", "2 RED:");
    assert_ends("checkers", "PLAY YOURSELF", "GAME OVER:");
    assert_ends("checkers", "^X;11-15", "1 BLACK: ^X;1 BLACK: 11-15;2 RED:");
}

#[test]
fn commands_are_known_by_two_letters_or_by_name() {
    let reply = |typed: &str| paper(TWO_PEOPLE, &format!("11-15;{typed};LM"))[2..].to_vec();
    let same = [
        ("BD", "BOARD DISPLAY;board;bdx"),
        ("TB", "TAKE BACK;UNDO"),
        ("WH", "WHAT?;HINT"),
        ("RE", "RES;RE SIGN"),
        ("SM6", "SET MAXPLY TO 6;sm 6"),
        ("HA", "EA;HALT"),
        ("HE", "?;HELP"),
        (
            "XX",
            "RED;MOVE;RULES;NEXT;QUEEN;PLAY;TB 2;SM 2 3;SR 8;SR 10000;AN X;TO 0;TO NOW;GO 9;SA;SAgame.pdn;CO",
        ),
    ];
    for (letters, names) in same {
        for name in names.split(';') {
            assert_eq!(reply(name), reply(letters), "{name}");
        }
    }
}

#[test]
fn a_pass_is_allowed_with_a_jump_on_the_board_and_has_a_number() {
    assert_ends(
        TWO_PEOPLE,
        "11-15;22-18;PA;LI",
        "3 BLACK: PA;4 RED: LI;1. 11-15 22-18 2. PASS;4 RED:",
    );
}

#[test]
fn a_new_game_keeps_sides_and_depth_but_rubout_does_not() {
    // The computer takes Red for a move, which shows its depth.
    let replies = |typed: &str| {
        let paper = paper("checkers", typed);
        paper[paper.len() - 8..].to_vec()
    };
    let played = "11-15;22-17;8-11;PR;PA;PA;PA";
    assert_ne!(
        replies(&format!("PN;SM7;{played}")),
        replies(&format!("PN;{played}"))
    );
    assert_eq!(
        replies(&format!("PN;SM7;9-13;NE;{played}")),
        replies(&format!("PN;SM7;{played}"))
    );
    assert_eq!(
        replies(&format!("SM7;RU;PN;{played}")),
        replies(&format!("PN;{played}"))
    );
    assert_ends(
        "checkers",
        "PN;9-13;22\x7f11-15",
        "2 RED: 22RUBOUT;P?S CHECKERS;1 BLACK: 11-15;2 RED: *;3 BLACK:",
    );
}

#[test]
fn quit_and_rubout_work_at_every_prompt() {
    for (typed, prompt) in [
        ("HA", "HALTED:"),
        ("^D", "DEPTH:"),
        ("AN;1", "BK:"),
        ("RE", "GAME OVER:"),
    ] {
        assert_ends(
            "checkers",
            &format!("{typed};QU;BD"),
            &format!("{prompt} QU"),
        );
        assert_ends(
            "checkers",
            &format!("{typed};RU"),
            &format!("{prompt} RU;P?S CHECKERS;1 BLACK:"),
        );
        assert_ends(
            "checkers",
            &format!("{typed};\x7f"),
            &format!("{prompt} RUBOUT;P?S CHECKERS;1 BLACK:"),
        );
    }
}

#[test]
fn a_halt_refuses_all_but_continue() {
    assert_ends(
        "checkers",
        "HA;BD;^D;11;;CONTINUE",
        "HALTED: BD;WHAT?;HALTED: ^D;WHAT?;HALTED: 11;WHAT?;HALTED: CONTINUE;1 BLACK:",
    );
}

#[test]
fn the_evaluation_is_positive_for_black_and_knows_more_than_material() {
    let evaluation = |fen: &str| -> i32 {
        paper(&format!("{TWO_PEOPLE} --position {fen}"), "EV")[1]
            .strip_prefix("EVALUATION ")
            .unwrap()
            .parse()
            .unwrap()
    };
    assert_ends("checkers", "EV", "EVALUATION +0;1 BLACK:");
    assert!((90..=130).contains(&evaluation("B:W21-31:B1-12")));
    assert_eq!(evaluation("W:W21-31:B1-12"), -evaluation("B:W21-32:B2-12"));
    assert!(evaluation("B:W21-32:B1-3,14,15") > evaluation("B:W21-32:B4,5,12,13,20"));
}

#[test]
fn taking_back_returns_to_the_persons_turn() {
    assert_ends(
        "checkers",
        "11-15;TB;TB",
        "3 BLACK: TB;1 BLACK: TB;WHAT?;1 BLACK:",
    );
    assert_ends("checkers --computer black", "TB", "2 RED: TB;WHAT?;2 RED:");
    let paper = paper("checkers", "PY;TB;TB");
    let last_move = paper.iter().rev().nth(4).unwrap();
    assert!(
        last_move.starts_with(paper[paper.len() - 2].strip_suffix("TB").unwrap()),
        "{paper:?}"
    );
}

#[test]
fn going_forward_makes_the_computer_wait() {
    assert_ends(
        "checkers",
        "11-15;TB;GO;GO;GO",
        "1 BLACK: GO;2 RED: GO;3 BLACK: GO;WHAT?;3 BLACK:",
    );
    assert_ends(
        "checkers",
        "11-15;GO 2;PR",
        "3 BLACK: GO 2;2 RED: PR;2 RED: *;3 BLACK:",
    );
    assert_ends(
        TWO_PEOPLE,
        "11-15;RE;TB;GO;TB;TB;9-13;GO",
        "2 RED: GO;GAME OVER: TB;2 RED: TB;1 BLACK: 9-13;2 RED: GO;WHAT?;2 RED:",
    );
}

#[test]
fn the_old_game_outlasts_an_empty_one() {
    assert_ends(TWO_PEOPLE, "OL;11-15;NE;NE;RU;OL", "OLD GAME;2 RED:");
    assert_ends(
        TWO_PEOPLE,
        "11-15;AN R;1;;32;;OL;OL",
        "1 RED: OL;OLD GAME;2 RED: OL;OLD GAME;1 RED:",
    );
}

#[test]
fn the_person_gets_the_side_to_move_until_sides_are_chosen() {
    assert_ends(
        "checkers",
        "AN R;1;;32;;32-28",
        "1 RED: 32-28;2 BLACK: 1-*;3 RED:",
    );
    assert_ends(
        "checkers --position W:W32:B1",
        "NE",
        "1 RED: NE;NEW GAME;1 BLACK:",
    );
    assert_ends("checkers", "PR;AN R;1;;32;", "1 RED: 32-*;2 BLACK:");
}

#[test]
fn a_set_up_with_no_move_is_over_at_once() {
    assert_ends(
        "checkers",
        "AN;;;32;;WH;PA;RE;DR",
        "RED WINS;GAME OVER: WH;WHAT?;GAME OVER: PA;WHAT?;GAME OVER: RE;WHAT?;GAME OVER: DR;WHAT?;GAME OVER:",
    );
}

#[test]
fn only_the_computer_claims_draws() {
    let kings = format!("{TWO_PEOPLE} --position B:WK32:BK1");
    assert_ends(
        &kings,
        &format!("{SHUFFLE};{SHUFFLE}"),
        "10 RED: 28-32;11 BLACK:",
    );
    assert_ends(
        &kings,
        &format!("{SHUFFLE};{SHUFFLE};PB"),
        "11 BLACK: PB;DRAW BY REPETITION;GAME OVER:",
    );
    let black = [1, 5, 9, 6];
    let red = [32, 27, 23, 19, 16, 20, 24, 28];
    let step = |tour: &[u8], turn: usize| {
        format!(
            "{}-{}",
            tour[turn % tour.len()],
            tour[(turn + 1) % tour.len()]
        )
    };
    let tours: Vec<String> = (0..39)
        .flat_map(|turn| [step(&black, turn), step(&red, turn)])
        .collect();
    // The last two plies reach positions not seen before, so the draw is not by repetition.
    let typed = format!("{};6-2;PR", tours.join(";"));
    assert_ends(
        &kings,
        &typed,
        "120 RED: 28-*;DRAW BY 40-MOVE RULE;GAME OVER:",
    );
}

#[test]
fn the_computer_declines_a_draw_only_when_ahead() {
    assert_ends(
        "checkers --position B:W21-32:B1-10",
        "DR",
        "DRAW DECLINED;1 BLACK:",
    );
    assert_ends(
        "checkers --position B:W23-32:B1-12",
        "DR",
        "DRAW AGREED;GAME OVER:",
    );
}

#[test]
fn control_d_reads_the_switches_or_asks() {
    assert_ends("checkers", "SR 30;^D", "DEPTH 24;1 BLACK:");
    assert_ends(
        "checkers",
        "SR 31;11-\x0412",
        "1 BLACK: 11-^D;DEPTH: 12;DEPTH 12;1 BLACK:",
    );
    assert_ends(
        "checkers",
        "^D;^D;^O",
        "DEPTH: ^D;WHAT?;1 BLACK: ^O;WHAT?;1 BLACK:",
    );
}

#[test]
fn frozen_the_computer_prompts_instead_of_moving() {
    let expected =
        "1 BLACK: PA;FROZEN;1 BLACK: WH;TRY *;1 BLACK: SR 0;SWITCHES 0000;1 BLACK: *;2 RED:";
    assert_ends(
        "checkers --switches 2000 --computer black",
        "PA;WH;SR 0",
        expected,
    );
}

#[test]
fn each_trace_types_its_own_lines_and_leaves_the_move_alone() {
    let traced = |switches: &str| {
        paper(
            &format!("checkers --depth 3 --switches {switches}"),
            "11-15",
        )
    };
    let untraced = traced("0");
    let kinds = [
        ("0040", "REJECT"),
        ("0002", "VALUE"),
        ("0001", "STATIC,VALUE,move"),
        ("0043", "REJECT,STATIC,VALUE,move"),
    ];
    for (switches, expected) in kinds {
        let mut paper = traced(switches);
        let trace: Vec<String> = paper.drain(1..paper.len() - 2).collect();
        assert_eq!(paper, untraced);
        let first_words = trace
            .iter()
            .map(|line| line.split_whitespace().next().unwrap());
        let kinds: std::collections::BTreeSet<&str> = first_words
            .map(|word| if word.contains('-') { "move" } else { word })
            .collect();
        assert_eq!(Vec::from_iter(kinds).join(","), expected);
        for level in 0..3 {
            assert!(
                trace
                    .iter()
                    .any(|line| line.len() - line.trim_start().len() == level),
                "{switches} at level {level}"
            );
        }
    }
}

#[test]
fn the_search_looks_the_set_depth_ahead_and_on_through_jumps() {
    let levels = |command: &str, typed: &str| {
        let evaluated = paper(command, typed)
            .into_iter()
            .filter_map(|line| line.find("STATIC"))
            .collect::<Vec<_>>();
        (
            *evaluated.iter().min().unwrap(),
            *evaluated.iter().max().unwrap(),
        )
    };
    assert_eq!(levels("checkers", "SR 1;SM1;PB"), (1, 1));
    assert_eq!(levels("checkers", "SR 1;PB").0, 2);
    let (least, most) = levels("checkers", "SR 1;SM4;PB");
    assert!(least == 4 && most > 4);
}

#[test]
fn long_lists_wrap() {
    let moves = paper(
        &format!("{TWO_PEOPLE} --position B:W32:BK1,K3,K9,K10,K11,K17,K18,K19"),
        "LM",
    );
    assert!(
        moves.len() > 3
            && moves
                .iter()
                .all(|line| line.len() <= 72 && !line.ends_with('-')),
        "{moves:#?}"
    );
}
