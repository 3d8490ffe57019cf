//! `pqs games`.

use std::fs;

use serde_json::{Value, json};

use crate::support::{Run, outside_data, pqs, pqs_in};

const TWO_GAMES: &str = "[Event \"Club night\"]\n[Black \"A\"]\n[White \"B\"]\n[Result \"0-1\"]\n1. 11-15 23-19 0-1\n\n\
                         [Event \"Slip\"]\n1. 11-15\n22-19 *\n";

pub fn objects(run: &Run) -> Vec<Value> {
    run.stdout
        .lines()
        .map(|line| serde_json::from_str(line).unwrap())
        .collect()
}

#[test]
fn each_game_is_listed_and_a_bad_one_fails_the_run() {
    let run = pqs(&["games", "-"], TWO_GAMES);
    assert_eq!(
        run.stdout,
        "   1    2 plies  red (second player)   Club night: A v B\n   2             error                 Slip\n"
    );
    assert!(
        run.stderr
            .starts_with("pqs: standard input: game 2, line 9: 22-19: illegal move"),
        "{}",
        run.stderr
    );
    assert_eq!((run.code, run.stderr.lines().count()), (Some(1), 1));
}

#[test]
fn json_has_one_object_a_game() {
    let games = objects(&pqs(&["games", "--json", "-"], TWO_GAMES));
    let first = json!({
        "game": 1,
        "tags": {"Event": "Club night", "Black": "A", "White": "B", "Result": "0-1"},
        "plies": 2,
        "result": "red",
        "position": "B:W19,21,22,24,25,26,27,28,29,30,31,32:B1,2,3,4,5,6,7,8,9,10,12,15",
        "error": null,
        "warnings": [],
    });
    assert_eq!(games[0], first);
    assert_eq!(
        (&games[1]["error"]["line"], &games[1]["error"]["move"]),
        (&json!(9), &json!("22-19"))
    );
}

#[test]
fn a_bad_file_costs_no_other_file() {
    let folder = tempfile::tempdir().unwrap();
    fs::write(folder.path().join("letter"), "Dear Sir,\n").unwrap();
    fs::write(folder.path().join("binary"), [0; 100]).unwrap();
    fs::write(
        folder.path().join("cube"),
        "1-1-1 2-1-1 1-1-2 2-1-2 1-1-3 2-1-3 1-1-4",
    )
    .unwrap();
    let run = pqs_in(
        folder.path(),
        &["games", "--json", "missing", "letter", "binary", "cube"],
        "",
    );
    let games = objects(&run);
    assert_eq!(
        (games.len(), &games[0]["file"], &games[0]["result"]),
        (1, &json!("cube"), &json!("x"))
    );
    let told: Vec<&str> = run.stderr.lines().collect();
    assert!(told[0].starts_with("pqs: cannot read missing: "));
    assert_eq!(
        told[1..],
        [
            "pqs: letter holds no game",
            "pqs: cannot read binary: it is not text, or is UTF-16 with no byte-order mark: save it as UTF-8"
        ]
    );
}

#[test]
fn a_file_cannot_steer_the_terminal() {
    let text = "[Event \"\x1b[2J\u{9b}\x7f\"] 11-15 \x1b]0;9\x07";
    for arguments in [&["games", "-"][..], &["games", "--json", "-"]] {
        let run = pqs(arguments, text);
        assert!(
            (run.stdout + &run.stderr)
                .chars()
                .all(|character| character == '\n' || !character.is_control())
        );
    }
    assert_eq!(
        objects(&pqs(&["games", "--json", "-"], text))[0]["tags"]["Event"],
        "\x1b[2J\u{9b}\x7f"
    );
}

fn sample(name: &str) -> String {
    fs::read_to_string(format!(
        "{}/tests/records/{name}",
        env!("CARGO_MANIFEST_DIR")
    ))
    .unwrap()
}

#[test]
fn records_as_sites_books_and_forums_give_them_are_read_rightly() {
    for (name, clean, warned_lines) in [
        (
            "bare-fen.txt",
            "[FEN \"B:W22,28:B10,12,K5\"] 12-16 22-17 10-15 *",
            &[][..],
        ),
        (
            "results-in-words.txt",
            "10-14 24-20 1/2-1/2 9-13 22-18 0-1",
            &[4],
        ),
        ("spaced-moves.txt", "10-14 24-20 9-13 *", &[]),
        (
            "result-against-board.pdn",
            "[FEN \"B:W15:B10\"] 10x19 1-0",
            &[1],
        ),
        ("note-letter.txt", "9-14 22-17 11-15 25-22 *", &[]),
        ("prose-in-brackets.pdn", "10-14 24-20 *", &[]),
        ("site-export.pdn", "10-14 24-20 *", &[]),
        ("lettered-squares.pdn", "10-14 24-20 *", &[]),
        (
            "jump-in-parts.pdn",
            "[FEN \"B:W7,15,30:B2\"] 2x11x18 30-26 *",
            &[],
        ),
        ("game-type.pdn", "11-15 * 11-15 *", &[]),
        ("semicolon.pdn", "9-14 22-18 5-9 *", &[5]),
        ("cut-in-two.txt", "9-14 22-17 11-16 24-19 8-11 *", &[]),
        ("star-before.txt", "9-14 22-17 11-16 24-19 8-11 *", &[]),
        ("white-starts.pdn", "11-15 24-20 8-11 1-0", &[3]),
        (
            "red-against-white.pdn",
            "9-14 22-18 5-9 24-19 1-0 10-14 *",
            &[],
        ),
        (
            "one-a-line.txt",
            "11-15 23-19 8-11 * 9-14 22-17 11-15 * 10-14 24-20 6-10 *",
            &[2, 3],
        ),
        ("square-brackets.txt", "9-14 22-18 5-9 24-19 1/2-1/2", &[1]),
        (
            "columns.txt",
            "9-14 22-18 5-9 24-19 11-15 18-11 8-24 28-19 4-8 25-22 *",
            &[1],
        ),
        (
            "letters.pdn",
            "11-15 23-19 * [FEN \"B:W24,K29:BK4,11\"] 11-15 24-20 *",
            &[2],
        ),
    ] {
        let play = |game: &Value| {
            ["plies", "result", "position", "error"].map(|field| game[field].clone())
        };
        let expected: Vec<_> = objects(&pqs(&["games", "--json", "-"], clean))
            .iter()
            .map(play)
            .collect();
        let text = sample(name);
        let in_utf_16 = format!("\u{feff}{text}")
            .to_uppercase()
            .replace('\n', "\r\n")
            .encode_utf16()
            .flat_map(u16::to_le_bytes)
            .collect();
        for bytes in [
            text.clone().into_bytes(),
            text.to_lowercase().replace('\n', "\r").into_bytes(),
            in_utf_16,
        ] {
            let run = pqs(&["games", "--json", "-"], bytes);
            let games = objects(&run);
            assert_eq!(
                games.iter().map(play).collect::<Vec<_>>(),
                expected,
                "{name}"
            );
            let warnings = games
                .iter()
                .flat_map(|game| game["warnings"].as_array().unwrap());
            assert_eq!(
                warnings
                    .map(|warning| warning["line"].as_u64().unwrap())
                    .collect::<Vec<_>>(),
                warned_lines
            );
            assert_eq!(
                (run.code, run.stderr.lines().count()),
                (Some(0), warned_lines.len()),
                "{name}"
            );
        }
    }
}

/// The paper of these commands after `LO` of a sample, and what `SA` then writes, on one line.
fn loaded_and_saved(name: &str, number: usize, commands: &str) -> (String, String) {
    let folder = tempfile::tempdir().unwrap();
    fs::write(folder.path().join("old"), sample(name)).unwrap();
    let script = format!("PN\nLO old {number}\n{commands}SA new\n");
    let run = pqs_in(folder.path(), &["checkers"], script);
    let text = fs::read_to_string(folder.path().join("new")).unwrap();
    (run.stdout, text.replace('\n', " "))
}

#[test]
fn notes_and_players_are_saved_with_their_game() {
    for (name, number, saved) in [
        ("note-letter.txt", 1, "22-17 {A} "),
        (
            "prose-in-brackets.pdn",
            1,
            "10-14 {Quiet, solid, and old.} ",
        ),
        (
            "sentence-in-brackets.pdn",
            1,
            "24-19 {Risky, since 22-17 is sounder.} 2. 6-10 *",
        ),
        ("semicolon.pdn", 1, "5-9 {24-19 was expected} *"),
        (
            "comment-after-result.pdn",
            1,
            "22-18 {White lost on time} *",
        ),
        ("comment-after-result.pdn", 2, "] 1. 10-14 24-20 *"),
        ("notes-after-result.txt", 1, "5-9 {A} 24-19"),
        (
            "notes-after-result.txt",
            1,
            "{A---The quiet way, and the best for a learner.} *",
        ),
        (
            "square-brackets.txt",
            1,
            "22-18 (1... 22-17 2. 11-15) 2. 5-9",
        ),
        (
            "white-starts.pdn",
            1,
            "[Black \"Ann\"] [White \"Bob\"] [Result \"1-0\"]",
        ),
        (
            "red-against-white.pdn",
            1,
            "[Black \"Ann\"] [White \"Bob\"] [Result \"1-0\"]",
        ),
    ] {
        let (_, text) = loaded_and_saved(name, number, "");
        assert!(text.contains(saved), "{name}: {text}");
    }
}

#[test]
fn the_first_player_is_listed_first_whatever_the_colours() {
    let text = sample("white-starts.pdn") + &sample("red-against-white.pdn");
    assert_eq!(
        pqs(&["games", "-"], text).stdout,
        "   1    3 plies  black (first player)  Ann v Bob\n   \
            2    4 plies  black (first player)  Ann v Bob\n   \
            3    1 ply    -                     Gil v Hal\n"
    );
}

#[test]
fn a_game_from_a_position_is_listed_saved_and_entered_by_its_own_numbers() {
    let (paper, saved) = loaded_and_saved("move-numbers.pdn", 1, "LI\nGO 24.\nLM\n");
    assert!(
        paper.contains("23... 21-17 24. 9-13 30-26 25. 12-16"),
        "{paper}"
    );
    assert!(paper.contains("GO 24.\n2 BLACK: LM\n"), "{paper}");
    assert!(saved.contains("23... 21-17 24. 9-13 30-26 25. 12-16 {Compare move 24.} *"));
}

#[test]
fn a_refusal_names_the_true_cause() {
    for (name, cause) in [
        ("puzzle.sgf", "it is in Smart Game Format (SGF), not PDN"),
        ("side-twice.pdn", "the side to move is given twice"),
    ] {
        let run = pqs(&["games", "-"], sample(name));
        assert!(
            run.code == Some(1) && run.stderr.contains(cause),
            "{}",
            run.stderr
        );
    }
}

#[test]
fn names_in_a_code_page_are_read_and_utf_16_with_no_mark_is_named() {
    let text = "[Black \"Иванов\"]\n[White \"Петров\"]\n11-15 *\n";
    let run = pqs(&["games", "-"], encoding_rs::WINDOWS_1251.encode(text).0);
    assert!(run.stdout.ends_with("Иванов v Петров\n"), "{}", run.stdout);
    for order in [u16::to_le_bytes, u16::to_be_bytes] {
        let bytes: Vec<u8> = text.encode_utf16().flat_map(order).collect();
        let run = pqs(&["games", "-"], bytes);
        assert!(run.code == Some(1) && run.stderr.contains("UTF-16 with no byte-order mark"));
    }
}

#[test]
fn thousands_of_bad_games_give_a_screenful_and_a_count() {
    let folder = tempfile::tempdir().unwrap();
    fs::write(
        folder.path().join("bad"),
        "[Event \"a\"] 11-19 *\n".repeat(20_000),
    )
    .unwrap();
    for tool in [
        &["games", "--json", "bad"][..],
        &["games", "bad", "--position", "B:W32:B1"],
        &["analyse", "bad"],
        &["export", "bad", "--to", "plain"],
    ] {
        let run = pqs_in(folder.path(), tool, "");
        let told: Vec<&str> = run.stderr.lines().collect();
        assert_eq!((run.code, told.len()), (Some(1), 11), "{tool:?}");
        assert!(
            told[10].starts_with("pqs: 20000 games are refused"),
            "{}",
            told[10]
        );
        if tool.contains(&"--json") {
            assert_eq!(run.stdout.matches("illegal move").count(), 20_000);
        }
    }
}

#[test]
fn many_warnings_give_a_screenful_and_a_count() {
    let folder = tempfile::tempdir().unwrap();
    let notes = "Better is 9-14.\n".repeat(500);
    fs::write(folder.path().join("notes"), format!("11-15\n{notes}")).unwrap();
    for tool in [&["games", "notes"][..], &["checkers", "--load", "notes"]] {
        let run = pqs_in(folder.path(), tool, "");
        assert_eq!(
            (run.code, run.stderr.matches("looks like").count()),
            (Some(0), 10)
        );
        assert!(run.stderr.contains("500 warnings"), "{}", run.stderr);
    }
}

#[test]
fn a_move_in_a_file_with_no_game_is_reported() {
    let run = pqs(&["games", "-"], "Dear Sir,\ntry 11-15.\n");
    assert!(
        run.code == Some(1) && run.stderr.contains("holds no game; line 2: 11-15: "),
        "{}",
        run.stderr
    );
}

#[test]
fn cells_on_a_line_of_their_own_begin_a_game() {
    let games = objects(&pqs(
        &["games", "--json", "-"],
        format!("X{}:O\n4-4-4\nO wins", ".".repeat(63)),
    ));
    assert_eq!(
        (&games[0]["position"], &games[0]["result"]),
        (&json!(format!("X{}O", ".".repeat(62))), &json!("o"))
    );
}

#[test]
fn a_file_of_another_format_is_named() {
    for (start, kind) in [
        (
            &b"<description>\n11-15 is best.\n<setup>\nblack_first\n<moves>\n11-15;\n"[..],
            "Raven",
        ),
        (b"\n<!DOCTYPE html>\n<p>11-15 23-19</p>", "a web page"),
        (b"{\"moves\": [\"11-15\"]}", "JSON"),
        (b"{\\rtf1\\ansi 11-15 23-19}", "RTF"),
        (b"%PDF-1.7\n1 0 obj", "PDF"),
        (b"PK\x03\x04\x14\0", "zip"),
        (b"\x1f\x8b\x08\0", "gzip"),
        (b"\x89PNG\r\n", "PNG"),
        (b"\xff\xd8\xff\xe0", "JPEG"),
        (b"\xd0\xcf\x11\xe0\xa1\xb1", "office document"),
    ] {
        let run = pqs(&["games", "-"], start);
        assert!(
            run.stderr
                .starts_with("pqs: cannot read standard input: it is ")
                && run.stderr.contains(kind),
            "{kind}"
        );
        assert_eq!((run.code, &*run.stdout), (Some(1), ""));
    }
}

fn outside_games(name: &str) -> Vec<Value> {
    objects(&pqs(
        &["games", "--json", outside_data(name).to_str().unwrap()],
        "",
    ))
}

#[test]
#[ignore = "reads outside data"]
fn real_collections_are_read_and_only_their_true_faults_refused() {
    for (name, count, refused, cause) in [
        ("tinsley", 724, &[541][..], "illegal move"),
        ("beginner", 58, &[10], "crowning row"),
        ("lpc", 100, &[36, 63, 65, 73], "crowning row"),
        ("bridges", 267, &[], ""),
        ("inferno", 68, &[], ""),
        ("tricks-traps-and-shots", 91, &[], ""),
        ("sample", 1, &[], ""),
    ] {
        let games = outside_games(&format!("pdn/{name}.pdn"));
        let bad: Vec<&Value> = games
            .iter()
            .filter(|game| !game["error"].is_null())
            .collect();
        assert_eq!(games.len(), count, "{name}");
        assert_eq!(
            bad.iter()
                .map(|game| game["game"].as_u64().unwrap())
                .collect::<Vec<_>>(),
            refused
        );
        assert!(
            bad.iter()
                .all(|game| game["error"]["cause"].as_str().unwrap().contains(cause)),
            "{name}"
        );
    }
    let petal = &outside_games("pdn/tinsley.pdn")[540];
    assert_eq!(
        (&petal["tags"]["Event"], &petal["error"]["move"]),
        (&json!("Petal 1981, game 18"), &json!("32-28"))
    );
}

#[test]
#[ignore = "reads outside data"]
fn the_standards_samples_parse_and_are_refused_as_other_games() {
    for name in [
        "alphanumeric",
        "fen",
        "gameterminator",
        "linecomment",
        "movestrength",
        "string",
        "unicode",
        "variation",
    ] {
        let games = outside_games(&format!("pdn-syntax/{name}.pdn"));
        assert_eq!(games.len(), if name == "fen" { 3 } else { 1 });
        assert!(
            games.last().unwrap()["error"]["cause"]
                .as_str()
                .unwrap()
                .starts_with("not American checkers"),
            "{name}"
        );
    }
    assert_eq!(
        outside_games("pdn-syntax/unicode.pdn")[0]["tags"]["Black"],
        "高文龙"
    );
}
