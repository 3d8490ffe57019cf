//! Opens what release 26ca674 stored, which is in `tests/release/26ca674`.
//!
//! These tests ask only that nothing is lost. They leave out the engines' opinions, and which line of a game is saved
//! as its main line. The stored endgame table is tested beside its reader.

use std::collections::HashSet;
use std::fs;
use std::path::PathBuf;

use serde_json::Value;
use tempfile::TempDir;

use super::copy_of;
use crate::support::{Run, pqs_in};

fn data(name: &str) -> PathBuf {
    super::data("26ca674").join(name)
}

fn home() -> TempDir {
    copy_of(&data("files"))
}

#[track_caller]
fn succeeded(run: Run, name: &str) -> String {
    assert_eq!(run.code, Some(0), "{name}: {}{}", run.stdout, run.stderr);
    run.stdout
}

/// The same input was typed for each of a paper's files: in a pipe, at a dumb terminal and, for some, on hard copy.
struct StoredPaper {
    name: &'static str,
    /// The position at the paper's last prompt.
    ends_at: &'static str,
    /// Where each game that was played on it ends. A try after `AG` is left out, and so is a game that was only read.
    games: &'static [&'static str],
}

const PAPERS: [StoredPaper; 10] = [
    StoredPaper {
        name: "checkers-ballot",
        ends_at: "B:W18,19,21,22,24,26,27,28,29,30,31,32:B1,2,3,4,5,7,8,10,11,12,13,15",
        games: &["B:W18,19,21,22,24,26,27,28,29,30,31,32:B1,2,3,4,5,7,8,10,11,12,13,15"],
    },
    StoredPaper {
        name: "checkers-ballot-command",
        ends_at: "B:W15,21,22,24,25,26,27,28,29,30,31,32:B1,2,3,4,5,6,7,8,11,12,13,14",
        games: &["B:W15,21,22,24,25,26,27,28,29,30,31,32:B1,2,3,4,5,6,7,8,11,12,13,14"],
    },
    StoredPaper {
        name: "checkers-coach",
        ends_at: "W:W21,24,26,27,28,29,30,31,32:B1,2,3,4,7,8,10,12,13",
        games: &["W:W17,21,24,25,28,29,30,31,32:B1,2,3,4,6,7,8,10,12,27"],
    },
    StoredPaper {
        name: "checkers-problem",
        ends_at: "B:W19,21,22,23,25,26,27,28,29,30,31,32:B1,2,3,4,5,6,7,8,9,10,12,15",
        games: &["B:W19,21,22,23,25,26,27,28,29,30,31,32:B1,2,3,4,5,6,7,8,9,10,12,15"],
    },
    StoredPaper {
        name: "checkers-reading",
        ends_at: "B:W17,19,21,24,25,26,27,28,29,30,31,32:B1,2,3,4,5,6,7,9,10,11,12,15",
        games: &[],
    },
    StoredPaper {
        name: "checkers-take-back",
        ends_at: "B:W20,21,22,23,25,26,28,29,30,31,32:B1,2,3,4,5,6,7,8,9,10,12",
        games: &[
            "B:W20,21,22,23,25,26,28,29,30,31,32:B1,2,3,4,5,6,7,8,9,10,12",
            "B:W21,22,K26:B1,2,K14",
        ],
    },
    StoredPaper {
        name: "qubic-coach",
        ends_at: "X..O........X........O..........................................",
        games: &["XXXX.................O...OO.....................................:O"],
    },
    StoredPaper {
        name: "qubic-problem",
        ends_at: "X....................O..........................................",
        games: &["X....................O.........................................."],
    },
    StoredPaper {
        name: "qubic-reading",
        ends_at: "X....................O...................O.....................X",
        games: &[],
    },
    StoredPaper {
        name: "qubic-take-back",
        ends_at: "X...................OO......................................X...",
        games: &[
            "X...................OO......................................X...",
            "XX.O........X..O............................O...................",
        ],
    },
];

/// The release announced `--ballot` off the paper in a pipe, so this paper needs the flag again.
const NEEDS_BALLOT_FLAG: &str = "checkers-ballot.pipe.txt";

/// Each file's name and text, with what is expected of it.
fn papers() -> Vec<(String, String, &'static StoredPaper)> {
    let mut papers = Vec::new();
    for entry in fs::read_dir(data("papers")).unwrap() {
        let entry = entry.unwrap();
        let file = entry.file_name().into_string().unwrap();
        let (name, _) = file.split_once('.').unwrap();
        let expected = PAPERS.iter().find(|paper| paper.name == name).unwrap();
        papers.push((file, fs::read_to_string(entry.path()).unwrap(), expected));
    }
    assert_eq!(papers.len(), 23);
    papers
}

fn piped_in(file: &str, input: &str) -> String {
    let flags: &[&str] = match file {
        NEEDS_BALLOT_FLAG => &["--ballot", "7"],
        _ => &[],
    };
    succeeded(pqs_in(home().path(), flags, input), file)
}

#[test]
fn a_paper_comes_back_the_same() {
    for (file, text, _) in papers() {
        assert_eq!(piped_in(&file, &text), text.replace('\r', ""), "{file}");
    }
}

#[test]
fn lines_added_to_a_paper_go_on_from_its_last_position() {
    for (file, text, expected) in papers() {
        let paper = piped_in(&file, &format!("{text}DI\n"));
        assert_eq!(paper.lines().rev().nth(1), Some(expected.ends_at), "{file}");
    }
}

#[test]
fn the_games_on_a_paper_are_found() {
    for (file, text, expected) in papers() {
        if expected.games.is_empty() || file == NEEDS_BALLOT_FLAG {
            continue;
        }
        let run = pqs_in(home().path(), &["games", "--json", "-"], text);
        let list = succeeded(run, &file);
        let games: Vec<Value> = list
            .lines()
            .map(|line| serde_json::from_str(line).unwrap())
            .collect();
        for end in expected.games {
            let is_found = games.iter().any(|game| game["position"] == *end);
            assert!(is_found, "{file} has no game that ends at {end}:\n{list}");
        }
    }
}

/// Each resume file's folder, and the position at which it stopped.
const RESUMED: [(&str, &str); 11] = [
    (
        "checkers-at-a-level",
        "B:W18,21,23,24,25,26,27,28,29,30,31,32:B1,2,3,4,5,6,7,8,9,10,12,15",
    ),
    (
        "checkers-finished",
        "W:W19,21,22,24,25,26,27,28,29,30,31,32:B1,2,3,4,5,6,7,9,10,11,12,15",
    ),
    (
        "checkers-in-play",
        "B:W19,21,22,23,25,26,27,29,30,31,32:B1,2,3,4,5,6,7,8,9,10,12",
    ),
    (
        "checkers-loaded-and-tagged",
        "B:W13,19,21,24,25,26,27,28,29,30,31,32:B1,2,3,5,6,7,8,9,10,11,12,15",
    ),
    (
        "checkers-side-line",
        "W:W17,19,21,24,25,26,27,28,29,30,31,32:B1,2,3,4,6,7,8,9,10,12,14,15",
    ),
    (
        "checkers-taken-back",
        "B:W19,21,22,24,25,26,27,28,29,30,31,32:B1,2,3,4,5,6,7,8,9,10,12,15",
    ),
    (
        "qubic-finished",
        "XXXX.................O...OO.....................................:O",
    ),
    (
        "qubic-in-play",
        "X....................O.............................O...........X",
    ),
    (
        "qubic-loaded-and-tagged",
        "XO.X.................O...................O.....................X",
    ),
    (
        "qubic-side-line",
        "X...........X..X.....O....O.....................................:O",
    ),
    (
        "qubic-taken-back",
        "X....................O..........................................",
    ),
];

/// The text of the one game in a stored state folder.
fn resume_file(name: &str) -> String {
    let folder = data("resume").join(name).join("games");
    let mut paths = fs::read_dir(folder)
        .unwrap()
        .map(|file| file.unwrap().path());
    let record = paths.find(|path| path.extension().unwrap() != "lock");
    fs::read_to_string(record.unwrap()).unwrap()
}

/// A record's tags, and the words of its moves and comments, in no order. Move numbers, unknown tags and those that only
/// say how the file was stored are left out.
fn contents(record: &str) -> HashSet<&str> {
    let mut contents = HashSet::new();
    for line in record.lines() {
        if !line.starts_with('[') {
            let words = line.split([' ', '(', ')', '{', '}']);
            contents.extend(words.filter(|word| !word.is_empty() && !word.ends_with('.')));
            continue;
        }
        let is_unknown = line.ends_with("\"?\"]");
        let is_bookkeeping = line.starts_with("[Pqs") && !line.starts_with("[PqsTermination");
        if !is_unknown && !is_bookkeeping {
            contents.insert(line);
        }
    }
    contents
}

#[track_caller]
fn assert_nothing_lost(old: &str, new: &str) {
    let kept = contents(new);
    let mut lost = contents(old);
    lost.retain(|item| !kept.contains(item));
    assert!(lost.is_empty(), "{old}\nlost {lost:?} as\n{new}");
}

#[test]
fn a_resume_file_goes_on_where_it_stopped_and_loses_nothing() {
    for (name, position) in RESUMED {
        let home = copy_of(&data("resume").join(name));
        let run = pqs_in(home.path(), &["--resume"], "DI\n");
        let paper = succeeded(run, name);
        assert_eq!(paper.lines().rev().nth(1), Some(position), "{name}");
        assert_eq!(paper.contains("GAME OVER: "), name.ends_with("finished"));

        // Moves that were taken back are saved only once they have been reached again.
        let input = if name.ends_with("taken-back") {
            "GO\nGO\nSA out.txt\n"
        } else {
            "SA out.txt\n"
        };
        succeeded(pqs_in(home.path(), &["--resume"], input), name);
        let saved = fs::read_to_string(home.path().join("out.txt"));
        assert_nothing_lost(&resume_file(name), &saved.unwrap());
    }
}

#[test]
fn a_resume_file_keeps_its_opponent() {
    for (name, typed, opponent) in [
        ("checkers-at-a-level", "15-22", "pqs (level 3)"),
        ("checkers-in-play", "9-13", "pqs (depth 4)"),
        ("qubic-in-play", "141", "pqs (depth 4)"),
    ] {
        let home = copy_of(&data("resume").join(name));
        let flags = ["--resume", "--strict", "--save", "out.txt"];
        succeeded(pqs_in(home.path(), &flags, format!("{typed}\n")), name);
        let list = pqs_in(home.path(), &["games", "--json", "out.txt"], "");
        let game: Value = serde_json::from_str(&list.stdout).unwrap();
        assert_eq!(game["tags"]["White"], opponent, "{name}");
        assert_eq!(game["plies"].as_u64().unwrap() % 2, 0, "it has replied");
    }
}

#[test]
fn a_review_opens_whole_and_is_known_as_ours() {
    for (game, file) in [("checkers", "review.pdn"), ("qubic", "review.ttt")] {
        let home = home();
        let input = format!("LO {file}\nSA saved-{file}\n");
        succeeded(pqs_in(home.path(), &[game, "--strict"], input), file);
        let old = fs::read_to_string(home.path().join(file)).unwrap();
        let saved = fs::read_to_string(home.path().join(format!("saved-{file}"))).unwrap();
        assert_nothing_lost(&old, &saved);

        let other_game = file.replace("review", "club");
        let flags = ["analyse", &other_game, "--depth", "1", "--out", file];
        succeeded(pqs_in(home.path(), &flags, ""), file);
        let replaced = fs::read_to_string(home.path().join(file)).unwrap();
        assert!(replaced.contains("Club night"), "{replaced}");
    }
}

#[test]
fn a_recording_is_known_as_ours() {
    let home = home();
    let flags = ["checkers", "--music", "--wav", "notes.wav"];
    succeeded(pqs_in(home.path(), &flags, ""), "notes.wav");
    let old = fs::read(data("files/notes.wav")).unwrap();
    assert!(fs::read(home.path().join("notes.wav")).unwrap() != old);
}

#[test]
fn a_ledger_gives_its_proof_and_keeps_its_results() {
    let home = home();
    let position = format!("X{}O{}", ".".repeat(20), ".".repeat(42));
    let flags = ["solve", "--threads=1", "--ledger=ledger.txt", &position];
    let value = succeeded(pqs_in(home.path(), &flags, ""), "ledger.txt");
    assert_eq!(value, "WIN 1-1-4\n");

    let old = fs::read_to_string(data("files/ledger.txt")).unwrap();
    let new = fs::read_to_string(home.path().join("ledger.txt")).unwrap();
    let kept: HashSet<&str> = new.lines().collect();
    let proofs: Vec<&str> = old.lines().filter(|line| line.contains("WON")).collect();
    assert!(proofs.len() > 100);
    assert!(proofs.iter().all(|line| kept.contains(line)));
}

#[cfg(unix)]
#[test]
fn a_solved_list_still_says_which_problem_is_next() {
    use crate::support::terminal::Launch;

    for (game, next) in [("checkers", "PROBLEM 3:"), ("qubic", "PROBLEM 2:")] {
        let home = home();
        let mut terminal = Launch::pqs(&[game, "--plain"]).home(home.path()).spawn();
        terminal.wait_for("HE HELPS");
        terminal.send("PZ\r");
        terminal.wait_for(next);
    }
}
