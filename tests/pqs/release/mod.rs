//! Holds the executable to what release 9b94227 did and stored, using the data in `tests/release`.
//!
//! Each `.txt` file there is a list of runs: `$` and the command, `<` and each line of input, what the release wrote
//! on standard output, and its exit code. A run's folder starts as a copy of `files`.

mod second;

use std::fs;
use std::mem::discriminant;
use std::path::{Path, PathBuf};

use serde_json::Value;
use tempfile::TempDir;

use crate::music::ear::{RATE, Sound, pitch};
use crate::support::{pqs, pqs_in};

struct StoredRun {
    command: String,
    input: String,
    output: String,
    code: i32,
}

fn data(name: &str) -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR"))
        .join("tests/release")
        .join(name)
}

fn copy_of(folder: &Path) -> TempDir {
    fn copy(from: &Path, to: &Path) {
        fs::create_dir_all(to).unwrap();
        for entry in fs::read_dir(from).unwrap().map(Result::unwrap) {
            let from = entry.path();
            let to = to.join(entry.file_name());
            if from.is_dir() {
                copy(&from, &to);
            } else {
                fs::copy(from, to).unwrap();
            }
        }
    }
    let home = tempfile::tempdir().unwrap();
    copy(folder, home.path());
    // The changelog's step for UTF-16 with no byte-order mark.
    for (name, encoding) in [
        ("utf-16le.pdn", encoding_rs::UTF_16LE),
        ("utf-16be.pdn", encoding_rs::UTF_16BE),
    ] {
        let path = home.path().join(name);
        if let Ok(bytes) = fs::read(&path) {
            fs::write(path, encoding.decode(&bytes).0.as_bytes()).unwrap();
        }
    }
    home
}

fn stored_runs(list: &Path) -> Vec<StoredRun> {
    let text = format!("\n{}", fs::read_to_string(list).unwrap());
    let runs = text.split("\n$ pqs").skip(1).map(|run| {
        let (command, rest) = run.split_once('\n').unwrap();
        let (body, code) = rest.rsplit_once("[exit ").unwrap();
        let input = body
            .split_inclusive('\n')
            .filter_map(|line| line.strip_prefix("< "))
            .collect();
        let output = body
            .split_inclusive('\n')
            .filter(|line| !line.starts_with("< "))
            .collect();
        StoredRun {
            command: command.into(),
            input,
            output,
            code: code[..1].parse().unwrap(),
        }
    });
    let runs: Vec<_> = runs.collect();
    assert!(!runs.is_empty(), "{} holds no run", list.display());
    runs
}

/// Repeats each run of a list in a copy of `folder`, and asks `agrees` about each old line and today's.
fn repeat_in(folder: &Path, list: &Path, agrees: impl Fn(&str, &str) -> bool) {
    for StoredRun {
        command,
        input,
        output,
        code,
    } in stored_runs(list)
    {
        // The changelog tells of these two: CTRL-D no longer leaves a trace on, and a ballot is announced on the paper.
        if command.contains("--switches 5") {
            continue;
        }
        let mut run = pqs_in(
            copy_of(folder).path(),
            &command.split_whitespace().collect::<Vec<_>>(),
            &input,
        );
        if command.contains("--ballot") {
            run.stdout = run
                .stdout
                .split_inclusive('\n')
                .filter(|line| !line.starts_with("BALLOT "))
                .collect();
        }
        let output = without_hints(&output);
        run.stdout = without_hints(&run.stdout);
        let context = || {
            format!(
                "pqs{command}\nwith the input\n{input}now writes\n{}{}",
                run.stdout, run.stderr
            )
        };
        for (old, new) in output.split('\n').zip(run.stdout.split('\n')) {
            assert!(
                old == new || agrees(old, new),
                "{}\nrelease: {old:?}\n  today: {new:?}",
                context()
            );
        }
        assert_eq!(
            (run.stdout.lines().count(), run.code),
            (output.lines().count(), Some(code)),
            "{}",
            context()
        );
    }
}

/// The release's hint came from the set depth, and was traced. Only the fact of a hint is compared.
fn without_hints(paper: &str) -> String {
    let mut kept: Vec<&str> = Vec::new();
    for line in paper.split_inclusive('\n') {
        if line.starts_with("TRY ") {
            let prompt = kept.iter().rposition(|line| line.contains(": "));
            kept.truncate(prompt.map_or(0, |prompt| prompt + 1));
            kept.push("TRY\n");
        } else {
            kept.push(line);
        }
    }
    kept.concat()
}

fn repeat_exactly(list: &str) {
    repeat_in(&data("files"), &data(list), |_, _| false);
}

/// Each old JSON field must still be there, and satisfy `agrees`. New fields may be added.
fn repeat_json(list: &str, agrees: fn(&str, &Value, &Value) -> bool) {
    repeat_in(&data("files"), &data(list), |old, new| {
        json_agrees(old, new, agrees)
    });
}

fn json_agrees(old: &str, new: &str, agrees: fn(&str, &Value, &Value) -> bool) -> bool {
    match (serde_json::from_str(old), serde_json::from_str(new)) {
        (Ok(Value::Object(old)), Ok(Value::Object(new))) => old
            .iter()
            .all(|(field, old)| new.get(field).is_some_and(|new| agrees(field, old, new))),
        _ => false,
    }
}

/// The engine may get stronger, so its opinions keep only their types.
fn analysis_agrees(field: &str, old: &Value, new: &Value) -> bool {
    match field {
        "game" | "ply" | "played" => old == new,
        "verdict" => new.is_null() || new.is_string(),
        // The release gave 0 for a position of 3D Tic-Tac-Toe that it had not solved.
        "score" if *old == 0 && new.is_null() => true,
        "line" => new
            .as_array()
            .is_some_and(|line| line.iter().all(Value::is_string)),
        _ => discriminant(old) == discriminant(new) && old.is_i64() == new.is_i64(),
    }
}

#[test]
fn the_monitor_types_the_same_paper() {
    repeat_exactly("monitor.txt");
}

#[test]
fn checkers_types_the_same_paper() {
    // The changelog tells of SA with no name.
    repeat_in(&data("files"), &data("checkers.txt"), |old, new| {
        (old, new) == ("WHAT?", "SAVED bad.pdn")
    });
}

#[test]
fn qubic_types_the_same_paper() {
    repeat_exactly("qubic.txt");
}

/// The computer's replies in the cube may change, so these papers are piped in and not played again.
#[test]
fn a_paper_of_the_cube_replays_whatever_the_computer_would_reply_today() {
    for stored in stored_runs(&data("qubic-replies.txt")) {
        let words = stored.command.split_whitespace();
        let mut arguments: Vec<&str> = words.collect();
        // At another seed and depth the computer would choose other moves.
        for flag in ["--seed", "--depth"] {
            if let Some(place) = arguments.iter().position(|word| *word == flag) {
                arguments.drain(place..place + 2);
            }
        }
        arguments.extend(["--seed", "99", "--depth", "1"]);
        let run = pqs(&arguments, &stored.output);
        assert_eq!(run.code, Some(0), "pqs{}: {}", stored.command, run.stderr);
        assert_eq!(run.stdout, stored.output);
    }
}

#[test]
fn the_tools_give_the_same_values() {
    // The release had no table of five pieces built in.
    repeat_in(&data("files"), &data("tools.txt"), |old, new| {
        (old, new) == ("UNKNOWN", "WIN") || json_agrees(old, new, |_, old, new| old == new)
    });
}

#[test]
fn analysis_keeps_its_fields_and_what_the_tables_prove() {
    repeat_json("analyse-fields.txt", analysis_agrees);
    repeat_json("analyse-proved.txt", |field, old, new| match field {
        // The release gave this win in 60 plies the score of the win in 59 that follows it.
        "score" => old == new || (*old == -29_941 && *new == -29_940),
        "loss" => old == new,
        _ => analysis_agrees(field, old, new),
    });
}

#[test]
fn saved_games_open_in_every_encoding() {
    // The changelog tells that LI shows $7 as a star.
    repeat_in(&data("files"), &data("saved-games.txt"), |old, new| {
        new.strip_suffix('*') == Some(old)
    });
}

/// A record's tag lines, and the words of its moves however they are wrapped, with each jump cut to its ends.
fn tags_and_moves(record: &str) -> (Vec<&str>, Vec<String>) {
    let shortened = |word: &str| match (word.find('x'), word.rfind('x')) {
        (Some(first), Some(last)) if word.starts_with(char::is_numeric) => {
            [&word[..first], &word[last..]].concat()
        }
        _ => word.to_owned(),
    };
    let (tags, moves): (Vec<_>, Vec<_>) = record.lines().partition(|line| line.starts_with('['));
    (
        tags,
        moves
            .into_iter()
            .flat_map(str::split_whitespace)
            .map(shortened)
            .collect(),
    )
}

#[test]
fn a_saved_game_that_is_loaded_and_saved_loses_nothing() {
    let home = copy_of(&data("files"));
    for file in ["checkers.pdn", "qubic.ttt", "review.pdn", "review.ttt"] {
        let game = if file.ends_with("pdn") {
            "checkers"
        } else {
            "qubic"
        };
        for (record, number) in fs::read_to_string(home.path().join(file))
            .unwrap()
            .split("\n\n")
            .zip(1..)
        {
            let run = pqs_in(
                home.path(),
                &[game],
                format!("LO {file} {number}\nSA {number}-{file}\n"),
            );
            let saved = fs::read_to_string(home.path().join(format!("{number}-{file}")))
                .expect(&run.stderr);
            // A variation that cannot be played keeps its words, as a comment.
            let record = &record.replace(
                "(1. 9-18 {no such move} 22-17)",
                "{Unplayable variation: 1. 9-18 (no such move) 22-17}",
            );
            let (old_tags, old_moves) = tags_and_moves(record);
            let (tags, moves) = tags_and_moves(&saved);
            // PqsReview marks a file that may be overwritten, and is no part of the game.
            let kept = old_tags
                .iter()
                .all(|tag| tags.contains(tag) || tag.starts_with("[PqsReview "));
            assert!(
                kept && moves == old_moves,
                "{record}\nwas saved as\n{saved}"
            );
        }
    }
}

#[test]
fn resume_files_go_on_where_they_stopped() {
    let homes: Vec<_> = fs::read_dir(data("resume"))
        .unwrap()
        .map(|entry| entry.unwrap().path())
        .collect();
    assert_eq!(homes.len(), 7);
    for home in homes {
        repeat_in(&home, &home.join("paper.txt"), |_, _| false);
    }
}

#[test]
fn a_table_file_and_the_built_in_tables_give_the_same_values() {
    repeat_exactly("table.txt");
    let stored = &stored_runs(&data("table.txt"))[0];
    let run = pqs(&["endgames", "probe"], &stored.input);
    assert_eq!(run.stdout, stored.output);
}

#[test]
fn a_score_plays_the_same_notes_in_every_encoding() {
    let home = copy_of(&data("files"));
    for score in ["tune.score", "tune-utf-16.score", "tune-windows-1252.score"] {
        let wav = format!("{score}.wav");
        assert_eq!(
            pqs_in(
                home.path(),
                &["checkers", "--tune", score, "--wav", &wav],
                ""
            )
            .code,
            Some(0)
        );
        let sound = Sound::from_wav(&home.path().join(wav));
        let quarter_second =
            |voice: &[i16], number: usize| pitch(&voice[number * RATE / 4..][..RATE / 4]);
        assert_eq!(
            [0, 2, 4].map(|number| quarter_second(&sound.left, number)),
            [440, 554, 466],
            "{score}"
        );
        assert_eq!(
            [0, 4].map(|number| quarter_second(&sound.right, number)),
            [110, 165],
            "{score}"
        );
    }
}
