//! Papers that were edited or quoted, that name files which have changed, or whose coach thought otherwise.

use std::fs;
use std::path::Path;

use crate::support::{Run, pqs, pqs_in};

fn checkers_in(folder: &Path, script: &str) -> Run {
    pqs_in(folder, &["checkers"], script.replace(';', "\n") + "\n")
}

/// What `LI` types once the paper has been read, on one line.
#[track_caller]
fn listed_after(folder: &Path, arguments: &[&str], paper: &str) -> String {
    let run = pqs_in(folder, arguments, format!("{}\nLI\n", paper.trim_end()));
    assert_eq!(run.code, Some(0), "{}{}", run.stdout, run.stderr);
    let (_, list) = run.stdout.rsplit_once(": LI\n").unwrap();
    let lines: Vec<&str> = list.lines().collect();
    lines[..lines.len() - 1].join(" ")
}

#[test]
fn a_comment_after_a_move_and_a_line_above_the_title_change_nothing() {
    let folder = tempfile::tempdir().unwrap();
    let commented = include_str!("../../records/paper-with-comment.txt");
    let quoted = include_str!("../../records/paper-below-a-line.txt");
    for (paper, moves) in [(commented, "1. 11-15 22-18"), (quoted, "1. 11-15 24-19")] {
        assert_eq!(listed_after(folder.path(), &["checkers"], paper), moves);
    }
}

#[test]
fn the_coachs_lines_are_copied_whatever_the_coach_thinks_now() {
    let script = format!("PY\nPN\n{}", "AG\n".repeat(14));
    let paper = pqs(&["checkers", "--depth=2", "--seed=2"], script).stdout;
    assert!(paper.matches("FIND A BETTER").count() >= 2, "{paper}");
    let other_opinions = paper.replace("THAN 1", "THAN 2");
    for paper in [paper, other_opinions] {
        let run = pqs(&["checkers"], &paper);
        assert_eq!((run.code, run.stdout), (Some(0), paper), "{}", run.stderr);
    }
}

#[test]
fn lo_says_which_game_it_took_from_a_file_that_has_grown() {
    let folder = tempfile::tempdir().unwrap();
    checkers_in(folder.path(), "PN;9-13;SA g.pdn");
    let paper = checkers_in(folder.path(), "PN;LO g.pdn").stdout;
    checkers_in(folder.path(), "PN;11-15;23-19;SA g.pdn");
    let run = pqs_in(folder.path(), &["checkers"], &paper);
    assert!(run.stderr.contains("game 1 of the 2"), "{}", run.stderr);
    assert_eq!(
        listed_after(folder.path(), &["checkers"], &paper),
        "1. 9-13"
    );
}

#[test]
fn a_numbered_game_that_the_paper_saved_needs_no_file() {
    let folder = tempfile::tempdir().unwrap();
    let paper = checkers_in(folder.path(), "PN;9-13;SA h;NE;10-14;SA h;LO h 1;22-18").stdout;
    fs::remove_file(folder.path().join("h")).unwrap();
    let moves = listed_after(folder.path(), &["checkers"], &paper);
    assert_eq!(moves, "1. 9-13 22-18");
}

#[test]
fn a_position_that_was_typed_again_and_a_tag_in_wide_letters_replay() {
    let folder = tempfile::tempdir().unwrap();
    let wide = "将棋 ".repeat(20);
    for script in [
        "PN;9-13;NE;DI B:W21,22,23,24,25,26,27,28,29,30,31,32:B1,2,3,4,5,6,7,8,9,10,11,12;OL;10-14"
            .to_owned(),
        "PN;9-13;NE;DI;OL;22-18".to_owned(),
        format!("PN;TG EVENT {wide};9-13"),
    ] {
        let paper = checkers_in(folder.path(), &script).stdout;
        let longer = checkers_in(folder.path(), &format!("{script};LI;TG")).stdout;
        let run = pqs_in(folder.path(), &["checkers"], paper + "LI\nTG\n");
        assert_eq!(run.stdout, longer, "{}", run.stderr);
    }
}

#[test]
fn words_that_an_earlier_release_obeyed_still_replay() {
    let folder = tempfile::tempdir().unwrap();
    let paper = "P?S CHECKERS\n1 BLACK: PAUSE\n2 RED: 24-19\n3 BLACK: ";
    assert!(listed_after(folder.path(), &["checkers"], paper).ends_with("24-19"));
}

#[test]
fn a_resumed_games_paper_names_the_flag_that_it_needs() {
    let paper = "P?S CHECKERS\n5 BLACK: 9-14\n6 RED: 22-17\n7 BLACK: \n";
    let run = pqs(&["checkers"], paper);
    assert_eq!(run.code, Some(1));
    assert!(run.stderr.contains("--resume"), "{}", run.stderr);
}

/// Each `RE` once kept a copy of the whole tree, which took 1.5 GB.
#[cfg(target_os = "linux")]
#[test]
fn a_paper_of_a_thousand_finished_lines_is_read_in_little_memory() {
    let line = "11-15;23-19;8-11;22-17;4-8;17-13;15-18;24-20;11-15;28-24;RE;GO 1;";
    let paper = super::paper("checkers", &format!("PN;{}", line.repeat(1000))).join("\n");
    let folder = tempfile::tempdir().unwrap();
    let mut shell = std::process::Command::new("sh");
    shell.args(["-c", "ulimit -d 200000; exec \"$0\" checkers"]);
    shell.arg(env!("CARGO_BIN_EXE_pqs"));
    shell.env("PQS_HOME", folder.path());
    let run = crate::support::feed(shell, format!("P?S CHECKERS\n{paper}"));
    assert_eq!(run.code, Some(0), "{}", run.stderr);
}
