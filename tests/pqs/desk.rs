//! Annotating a game, saving it back, and the ballots, through a pipe.

use std::fs;
use std::path::Path;

use tempfile::tempdir;

use crate::support::{Run, pqs, pqs_in};

fn two_people(folder: &Path, game: &str, script: &str) -> Run {
    let arguments = [game, "--computer", "neither", "--save", "kept"];
    pqs_in(folder, &arguments, script.replace(';', "\n"))
}

/// The moves of each game in a file, without its tags and line breaks.
fn movetexts(path: &Path) -> Vec<String> {
    let text = fs::read_to_string(path).unwrap();
    let movetext = |game: &str| {
        let lines = game.lines().filter(|line| !line.starts_with('['));
        lines.collect::<Vec<_>>().join(" ")
    };
    text.split("\n\n").map(movetext).collect()
}

fn kept_after(game: &str, script: &str) -> Vec<String> {
    let folder = tempdir().unwrap();
    let run = two_people(folder.path(), game, script);
    assert!(!run.stdout.contains("WHAT?"), "{}", run.stderr);
    movetexts(&folder.path().join("kept"))
}

#[test]
fn comments_and_marks_are_saved_as_they_were_typed() {
    let script = "CM Before;11-15!;{a_b #1 \"Old\" {高 é};note ^D too;22-18;MK ??;MK *;15-22?;MK -;CM x;CM -";
    assert_eq!(
        kept_after("checkers", script),
        ["{Before} 1. 11-15! {a_b #1 \"Old\" {高 é} {^D too} 22-18 $7 2. 15x22 *"]
    );
    assert_eq!(kept_after("qubic", "243!?;CM Why"), ["1. 2-4-3!? {Why} *"]);
    let paper = pqs(&["checkers"], "PN\n11-15\nCM Old Faithful\nCM\n").stdout;
    assert!(paper.contains("CM\n{Old Faithful}\n"), "{paper}");
}

#[test]
fn what_cannot_be_kept_is_refused_with_the_cause() {
    let refused = [
        ("CM a } b", "cannot hold }"),
        ("{open", "ends its line with }"),
        ("CM", "no comment here"),
        ("MK !", "no move has been made"),
        ("MK !!!", "a mark is one of"),
        ("CUT", "no move has been made"),
        ("CL 5+3", "only at a terminal"),
        ("BA ELEVEN 2410", "from 1 to 2409"),
    ];
    for (line, cause) in refused {
        let run = pqs(&["checkers"], line);
        assert!(run.stdout.contains("WHAT?"), "{line}");
        assert!(run.stderr.contains(cause), "{line}: {}", run.stderr);
    }
}

#[test]
fn cut_deletes_a_line_and_ol_brings_it_back_as_the_same_game() {
    let game = "11-15;22-18;15-22;GO 2;23-19!;8-11;SA kept;";
    let whole = "1. 11-15 22-18 (1... 23-19! 2. 8-11) 2. 15x22 *";
    for (script, expected) in [
        ("GO 3;CUT", "1. 11-15 22-18 2. 15x22 *"),
        ("GO 3;CUT;OL", whole),
        (
            "GO 3;CUT;NE;OL;OL;OL;GO;CUT;OL",
            "1. 11-15 22-18 2. 15x22 *",
        ),
        (
            "ML;GO 3;CUT;24-20",
            "1. 11-15 24-20 (1... 23-19! 2. 8-11) *",
        ),
        ("GO 2;CUT;SA kept;OL", whole),
    ] {
        assert_eq!(
            kept_after("checkers", &format!("{game}{script}")),
            [expected]
        );
    }
}

#[test]
fn li_all_lists_each_side_line_under_the_turn_that_it_replaces() {
    let script = "PN;11-15;22-18;15-22;GO 2;23-19?;8-11;22-17;GO 3;9-14;CM Why;LI ALL";
    let paper = pqs(&["checkers"], script.replace(';', "\n")).stdout;
    let expected = "LI ALL
1. 11-15 22-18
 (1... 23-19? 2. 8-11
   (2. 9-14 {WHY})
  2... 22-17)
2. 15-22
";
    assert!(paper.contains(expected), "{paper}");
}

#[test]
fn an_eleven_man_ballot_is_saved_with_its_start_and_replays_with_another_seed() {
    for (flags, script) in [("", "BA ELEVEN\nLI\n"), ("--ballot=eleven", "LI\n")] {
        let folder = tempdir().unwrap();
        let mut arguments = vec!["checkers", "--seed", "1", "--save", "first", flags];
        arguments.retain(|argument| !argument.is_empty());
        let paper = pqs_in(folder.path(), &arguments, script).stdout;
        let arguments = ["checkers", "--seed", "2", "--save", "again"];
        assert_eq!(pqs_in(folder.path(), &arguments, &paper).stdout, paper);
        let read = |name| fs::read_to_string(folder.path().join(name)).unwrap();
        assert_eq!(read("first"), read("again"));
        let saved = read("first");
        let fen = saved.lines().find(|line| line.starts_with("[FEN")).unwrap();
        assert_eq!(fen.matches(',').count(), 2 * 10);
    }
    let paper = pqs(&["checkers"], "BA ELEVEN 1\n").stdout;
    assert!(
        paper.contains("BALLOT ELEVEN 1: WITHOUT 7 AND 25, 9-13 21-17\n3 BLACK"),
        "{paper}"
    );
}
