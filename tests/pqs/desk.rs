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

/// Three games as another program wrote them.
const COLLECTION: &str = "[Event \"A\"]\r\n1. 9-14 22-18 0-1\r\n\r\n\
    [Event \"B\"]\r\n[Black \"Ann\"]\r\n1. 11-15 {Old}\r\n22-18 2. 15x22 25x18 1-0\r\n\r\n\
    [Event \"C\"]\r\n1. 11-15 23-19\r\n% thought for an hour\r\n2. 8-11 *";

fn collection_after(script: &str) -> (String, Run) {
    let folder = tempdir().unwrap();
    let path = folder.path().join("club.pdn");
    fs::write(&path, COLLECTION).unwrap();
    let run = pqs_in(
        folder.path(),
        &["checkers", "--computer", "neither"],
        script.replace(';', "\n"),
    );
    (fs::read_to_string(path).unwrap(), run)
}

#[test]
fn sa_alone_replaces_the_entry_that_was_loaded_and_no_other_byte() {
    let (text, run) = collection_after("LO club.pdn 2;CM New;SA;TG BLACK Anne;GO 2;23-19;SA");
    assert_eq!(
        run.stdout.matches("SA\nSAVED club.pdn\n").count(),
        2,
        "{}",
        run.stdout
    );
    let (before, _) = COLLECTION.split_once("[Event \"B\"]").unwrap();
    let (_, after) = COLLECTION.split_once("1-0").unwrap();
    let entry = text
        .strip_prefix(before)
        .and_then(|rest| rest.strip_suffix(after));
    let entry = entry.unwrap_or_else(|| panic!("{text}"));
    assert_eq!(entry.matches("[Event").count(), 1);
    assert!(
        entry.contains("[Black \"Anne\"]") && entry.contains("[Result \"1-0\"]"),
        "{entry}"
    );
    assert!(
        entry.contains("(1... 23-19)") && entry.ends_with("25x18 {New} *"),
        "{entry}"
    );
}

#[test]
fn sa_alone_adds_an_entry_once_where_something_would_be_lost() {
    for (script, cause) in [
        ("LO club.pdn 2;CUT", "no longer has"),
        ("LO club.pdn 2;GO 2;CM -", "no longer has"),
        ("LO club.pdn 2;TG BLACK ?", "no longer has"),
        ("LO club.pdn 2;GO 2;23-19;UP", "no longer has"),
    ] {
        let (text, run) = collection_after(&format!("{script};SA;CM More;SA"));
        assert!(text.starts_with(COLLECTION), "{script}: {text}");
        assert_eq!(text.matches("[Event").count(), 4, "{script}: {text}");
        assert_eq!(
            run.stderr.matches(cause).count(),
            1,
            "{script}: {}",
            run.stderr
        );
    }
    let (text, _) = collection_after("LO club.pdn 3;CM More;SA");
    assert!(
        text.contains("thought for an hour") && text.contains("{More}"),
        "{text}"
    );
    // Another copy of the game is saved over the entry first.
    let (text, run) = collection_after("LO club.pdn 1;CM One;LO club.pdn 1;CM Two;SA;OL;SA");
    assert!(text.contains("{One}") && text.contains("{Two}"), "{text}");
    assert!(run.stderr.contains("has been changed"), "{}", run.stderr);
    let (text, run) = collection_after("LO club.pdn;NE;11-15;SA");
    assert_eq!(text, COLLECTION);
    assert!(run.stderr.contains("no file yet"), "{}", run.stderr);
}

#[test]
fn a_game_that_se_found_in_a_folder_opens_at_the_position() {
    let folder = tempdir().unwrap();
    fs::create_dir(folder.path().join("club")).unwrap();
    for name in ["club/a.pdn", "club/B.pdn"] {
        fs::write(folder.path().join(name), COLLECTION).unwrap();
    }
    fs::write(folder.path().join("club/empty.pdn"), "").unwrap();
    let script = "PN\n11-15\nSE club\nLO club/a.pdn 2\nLO club/a.pdn 3\nNX\nLO club/a.pdn 2\n";
    let run = pqs_in(folder.path(), &["checkers"], script);
    let expected = "2 RED: SE club
22-18 2 GAMES +2 =0 -0 SEE
  club/B.pdn 2
  club/a.pdn 2
23-19 2 GAMES +0 =0 -0 SEE
  club/B.pdn 3
  club/a.pdn 3
2 RED: LO club/a.pdn 2
LOADED club/a.pdn
2 RED: LO club/a.pdn 3
LOADED club/a.pdn
2 RED: NX
";
    let paper = run.stdout.replace('\\', "/");
    assert!(
        paper.contains(expected) && paper.ends_with("\n5 BLACK: \n"),
        "{paper}"
    );
    assert!(
        run.stderr.contains("left out 1 of 3 files"),
        "{}",
        run.stderr
    );
    // A paper from before this rule has each game at its end.
    let earlier =
        "P?S CHECKERS\n1 BLACK: SE club\n1 BLACK: LO club/a.pdn 2\nLOADED club/a.pdn\n5 BLACK: \n";
    for paper in [&run.stdout, earlier] {
        let again = pqs_in(folder.path(), &["checkers"], paper);
        assert_eq!((&*again.stdout, again.code), (paper, Some(0)));
    }
}
