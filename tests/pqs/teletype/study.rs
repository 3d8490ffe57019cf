//! The coach on the paper: advice, the post-mortem, side lines and problems.

use std::fs;

use serde_json::Value;
use tempfile::{TempDir, tempdir};

use super::{asides, assert_ends, paper};
use crate::support::pqs_in;
#[cfg(unix)]
use crate::support::terminal::Launch;

/// The tables know that Red wins in 57 plies, by 27-32, and that 27-24 loses at once.
const FIRST_POSITION: &str = "W:WK27,K23:BK28,12";
/// X has two in each of two lines that meet at 1-1-1.
const FORK: &str = ".XX.X...X......./................/.O...........O../......O.O.......";
const BOOK: &str = "[Event \"Club\"]\n[Result \"1/2-1/2\"]\n1. 11-15! {Old Faithful} 23-19 \
                    (1... 22-18 {Single Corner} 2. 15x22 25x18 (2... 26x17)) (1... 24-20) 2. 8-11 $5 22-17 *\n";

fn folder_with(name: &str, text: &str) -> TempDir {
    let folder = tempdir().unwrap();
    fs::write(folder.path().join(name), text).unwrap();
    folder
}

/// The paper after the title, with its lines parted by `;` as the typed ones are.
fn paper_in(folder: &TempDir, command: &str, typed: &str) -> String {
    let run = pqs_in(
        folder.path(),
        &command.split(' ').collect::<Vec<_>>(),
        typed.replace(';', "\n"),
    );
    assert_eq!(run.code, Some(0), "{}", run.stderr);
    run.stdout
        .lines()
        .skip(1)
        .map(str::trim_end)
        .collect::<Vec<_>>()
        .join(";")
}

fn at(position: &str) -> String {
    format!(
        "{} --position {position}",
        if position == FORK {
            "qubic"
        } else {
            "checkers"
        }
    )
}

#[test]
fn the_best_moves_come_a_line_each_with_their_values() {
    let lines = paper(&at(FIRST_POSITION), "SM1;BE;BE 1;BE 99");
    let moves = paper(&at(FIRST_POSITION), "LM")[1].split(' ').count();
    let replies: Vec<&[String]> = lines
        .split(|line| line.starts_with("1 RED:"))
        .filter(|reply| !reply.is_empty())
        .collect();
    assert_eq!(
        replies.iter().map(|reply| reply.len()).collect::<Vec<_>>(),
        [3, 1, moves]
    );
    assert!(
        replies
            .iter()
            .all(|reply| reply[0].starts_with("27-32 (RED WINS IN 57) ")),
        "{lines:#?}"
    );
    assert!(
        replies[2][moves - 1].starts_with("27-24 (BLACK WINS IN 2) 28-19-26"),
        "{lines:#?}"
    );
    assert_ends(
        &at(FIRST_POSITION),
        "BE 0;BE X",
        "WHAT?;1 RED: BE X;WHAT?;1 RED:",
    );
    assert_ends(&at(FORK), "TO 0.05;BE 1", "1-1-1 (X WINS IN 3) *;1 X:");
}

#[test]
fn advice_is_the_same_each_time_and_is_not_traced() {
    let traced = paper("checkers --computer neither", "SR 1;KI;KI;KI");
    assert_eq!(traced.len(), 11, "{traced:#?}");
    assert_eq!(traced[4], traced[9]);
    assert!(traced[4].contains(" (+") || traced[4].contains(" (-"));
}

#[test]
fn the_kibitzer_speaks_once_at_each_turn_of_the_persons() {
    let expected = "1 RED: KI;KIBITZ ON;27-32 (RED WINS IN 57) *;1 RED: ZZ;WHAT?;1 RED: 27-32;2 BLACK: *;*;3 RED: KI;KIBITZ OFF;3 RED:";
    assert_ends(&at(FIRST_POSITION), "KI;ZZ;27-32;KI", expected);
    let warned = paper(
        "qubic --computer neither --time 0.01",
        "111;211;112;232;113;KI",
    );
    assert!(
        warned
            .iter()
            .any(|line| line.contains("THREATENS") && line.contains("1-1-4")),
        "{warned:#?}"
    );
}

#[test]
fn ev_says_off_the_paper_what_is_proved() {
    assert_eq!(
        asides(&at(FIRST_POSITION), "EV"),
        "pqs: RED can force a win in 29 moves\n"
    );
    assert_eq!(
        asides(&at(FORK), "EV"),
        "pqs: X can force a win in 2 moves\n"
    );
    assert_eq!(asides("checkers", "EV"), "");
}

#[test]
fn the_post_mortem_finds_what_analyse_finds_and_adds_its_lines() {
    let folder = tempdir().unwrap();
    let typed = "PN;11-15;23-19;9-14;19-16;12-19;SA before.pdn;PM;LI;SA after.pdn";
    let paper = paper_in(&folder, "checkers", typed);
    let review = pqs_in(folder.path(), &["analyse", "--json", "before.pdn"], "").stdout;
    let mistakes: Vec<Value> = review
        .lines()
        .map(|line| serde_json::from_str(line).unwrap())
        .filter(|turn: &Value| !turn["verdict"].is_null())
        .collect();
    assert!(
        !mistakes.is_empty() && paper.matches(";TURN ").count() == mistakes.len(),
        "{paper}"
    );
    let saved = fs::read_to_string(folder.path().join("after.pdn")).unwrap();
    for mistake in &mistakes {
        let turn = mistake["ply"].as_u64().unwrap();
        let played = &mistake["played"];
        let best = &mistake["best"];
        let side = if turn % 2 == 1 { "BLACK" } else { "RED" };
        let line = format!(
            ";TURN {turn:o} {side} {} ({:+})",
            played.as_str().unwrap(),
            mistake["score"].as_i64().unwrap()
        );
        assert!(
            paper
                .split_once(&line)
                .unwrap()
                .1
                .split(';')
                .nth(1)
                .unwrap()
                .starts_with(&format!("  BETTER {} (", best.as_str().unwrap()))
        );
    }
    assert_eq!(saved.matches("; better").count(), mistakes.len());
    assert!(
        paper.contains("LI;1. 11-15 23-19 2. 9-14 19-16? {MISTAKE, "),
        "{paper}"
    );
    assert_ends(
        "checkers",
        "PM;AG",
        "NO MISTAKES FOUND;1 BLACK: AG;NO MORE MISTAKES;1 BLACK:",
    );
}

#[test]
fn the_post_mortem_does_not_take_a_wins_length_from_a_poor_defence() {
    // X fails to block at its last turn, so the game is no measure of how soon O could win before that.
    let paper = paper(
        "qubic --computer neither",
        "111;134;222;333;114;332;141;233;212;431;PM",
    )
    .join("\n");
    assert!(
        paper.contains("O WINS: ") && paper.contains("TURN "),
        "{paper}"
    );
    assert!(!paper.contains("(O WINS IN 3) 2-3-3 2-1-2"), "{paper}");
}

#[test]
fn a_mistake_is_tried_again_until_a_move_keeps_the_value() {
    let expected = "GAME OVER: AG;FIND A BETTER MOVE THAN 27-24;1 RED: 27-24;NO (BLACK WINS IN 2) 28-19-26;\
                    27-24 LOSES TWO KINGS*;1 RED: 27-32;GOOD;2 BLACK: *;3 RED: AG;NO MORE MISTAKES;\
                    3 RED: GO 2;2 BLACK: ML;1 RED: NX;27-24?? {*;27-32};2 BLACK:";
    assert_ends(
        &at(FIRST_POSITION),
        "27-24;AG;27-24;27-32;AG;GO 2;ML;NX",
        expected,
    );
    // Another win is as good as the engine's.
    assert_ends(
        &at(FIRST_POSITION),
        "27-24;AG;23-19",
        "1 RED: 23-19;GOOD;2 BLACK: *;3 RED:",
    );
}

#[test]
fn only_the_persons_mistakes_are_tried_again_unless_the_game_was_loaded() {
    let folder = tempdir().unwrap();
    let own = paper_in(
        &folder,
        &at(FIRST_POSITION),
        "PN;27-24;28-19-26;SA g.pdn;PR;AG",
    );
    assert!(own.contains("AG;NO MORE MISTAKES"), "{own}");
    assert!(
        paper_in(&folder, "checkers", "PR;LO g.pdn;AG")
            .ends_with("FIND A BETTER MOVE THAN 27-24;1 RED:")
    );
}

#[test]
fn a_game_is_read_with_its_comments_and_side_lines() {
    let read = |typed: &str| {
        paper_in(
            &folder_with("book.pdn", BOOK),
            "checkers --load book.pdn",
            typed,
        )
    };
    let opening = "5 BLACK: GO 1.;1 BLACK: NX;11-15! {OLD FAITHFUL};2 SIDE LINES;2 RED: ";
    assert_eq!(
        read("GO 1.;NX;VA;NX;NX"),
        format!(
            "{opening}VA;1) 22-18 15-22 25-18;2) 24-20;2 RED: NX;23-19;3 BLACK: NX;8-11!?;4 RED:"
        )
    );
    for (typed, end) in [
        (
            "VA 1;NX;VA 1;NX",
            "NX;15-22;1 SIDE LINE;4 RED: VA 1;5 BLACK: NX;WHAT?;5 BLACK:",
        ),
        (
            "VA 1;NX;VA 1;ML;ML;ML;NX",
            "ML;4 RED: ML;2 RED: ML;WHAT?;2 RED: NX;23-19;3 BLACK:",
        ),
        ("VA 2;TB;NX", "2 RED: NX;23-19;3 BLACK:"),
        (
            "VA 3;NX;VA",
            "VA 3;WHAT?;2 RED: NX;23-19;3 BLACK: VA;WHAT?;3 BLACK:",
        ),
        (
            "PN;21-17;9-13;ML;VA",
            "2 RED: VA;1) 22-18 15-22 25-18;2) 24-20;3) 21-17 9-13;2 RED:",
        ),
        ("GO 2...;GO 4.", "4 RED: GO 4.;WHAT?;4 RED:"),
    ] {
        let paper = read(&format!("GO 1.;NX;{typed}"));
        assert!(paper.ends_with(end), "{paper}");
    }
}

#[test]
fn a_side_line_is_saved_as_the_game_only_after_up() {
    let folder = folder_with("book.pdn", BOOK);
    paper_in(
        &folder,
        "checkers --load book.pdn",
        "GO 2;VA 2;SA main.pdn;UP;SA side.pdn",
    );
    let saved = |name| {
        fs::read_to_string(folder.path().join(name))
            .unwrap()
            .replace('\n', " ")
    };
    assert!(
        saved("side.pdn")
            .contains("{Old Faithful} 24-20 (1... 23-19 2. 8-11 $5 22-17) (1... 22-18")
    );
    assert!(!saved("side.pdn").contains("1/2-1/2") && saved("main.pdn").contains("1/2-1/2"));
}

#[test]
fn a_collections_problems_take_their_aims_from_the_result_or_the_engine() {
    let list = format!(
        "[FEN \"{FIRST_POSITION}\"]\n[Result \"0-1\"]\n*\n[FEN \"B:WK32:BK1\"]\n*\n[FEN \"B:WK10,K11:BK1\"]\n*\n11-15 *\n"
    );
    let folder = folder_with("my_list.pdn", &list);
    for (typed, end) in [
        (
            "PZ my_list.pdn;27-24",
            "PROBLEM 1: RED TO PLAY AND WIN;1 RED: 27-24;NO (BLACK WINS IN 2) 28-19-26;\
             27-24 LOSES TWO KINGS: BLACK JUMPS 28-19-26. RED HAS NO PIECE LEFT.;1 RED:",
        ),
        (
            "PZ my_list.pdn;PZ my_list.pdn",
            "PROBLEM 2: BLACK TO PLAY AND DRAW;1 BLACK:",
        ),
        (
            "PZ my_list.pdn 3",
            "PROBLEM 3: BLACK TO PLAY, RED TO WIN;1 BLACK: 1-5;2 RED:",
        ),
        (
            "PZ my_list.pdn 4;PZ my_list.pdn 5;PZ none.pdn",
            "WHAT?;1 BLACK: PZ my_list.pdn 5;WHAT?;1 BLACK: PZ none.pdn;WHAT?;1 BLACK:",
        ),
        ("PY;OL", "WHAT?;GAME OVER:"),
        (
            "11-15;PZ my_list.pdn;PZ my_list.pdn;PA;OL",
            "PA;WHAT?;1 BLACK: OL;OLD GAME;3 BLACK:",
        ),
    ] {
        let paper = paper_in(&folder, "checkers", typed);
        assert!(paper.ends_with(end), "{paper}");
    }
    let held = paper_in(&folder, "checkers", "PN;PZ my_list.pdn 2;1-5;5-9;9-6");
    assert!(
        held.ends_with("5 BLACK: 9-6;GOOD;SOLVED;GAME OVER:"),
        "{held}"
    );
}

#[cfg(unix)]
#[test]
fn a_loss_at_a_terminal_points_to_the_coach_and_ctrl_x_stops_it_without_changing_sides() {
    let mut terminal = Launch::pqs(&["checkers", "--position", FIRST_POSITION]).spawn();
    terminal.send("27-24\r");
    terminal.wait_for("BLACK WINS. PM shows why. LE 1 is easier");
    terminal.send("NE\rTO 600\rBE\r");
    terminal.wait_for("Thinking");
    terminal.send("\x18");
    terminal.wait_for("stopped");
    terminal.send("SM1\r11-15\r");
    terminal.wait_for("3 BLACK: ");
}

#[test]
fn the_help_explains_the_rules_and_the_octal() {
    for (game, example) in [("checkers", "2-11-18"), ("qubic", "111 222 333 444")] {
        let rules = paper(game, "HE RULES").join("\n");
        assert!(
            rules.contains(example)
                && rules.contains("7 IS FOLLOWED BY 10")
                && rules.lines().count() < 20
        );
        assert_ends(game, "HE ZZ", "WHAT?;*");
    }
}
