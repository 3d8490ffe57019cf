//! `DI`, `TG`, `SE` and `pqs games --position`.

use std::fs;
use std::path::Path;

use serde_json::Value;
use tempfile::tempdir;

use crate::games::objects;
use crate::support::{Run, pqs, pqs_in};

const AFTER_TWO_EACH: &str = "11-15\n23-19\n8-11\n22-17\n";
/// Games 1, 2, 4 and 6 reach the position after those moves, and game 3 does only in a side line.
const COLLECTION: &str = "\
[Result \"0-1\"] 11-15 23-19 8-11 22-17 9-13 *
[Result \"1-0\"] 11-15 22-17 8-11 23-19 4-8 *
[Result \"1-0\"] 11-15 23-19 9-14 (8-11 22-17 4-8) *
[Result \"1/2-1/2\"] 11-15 23-19 8-11 22-17 4-8 17-13 *
[Result \"1-0\"] 11-15 23-19 8-11 22-17 9-18 *
[Result \"*\"] 11-15 23-19 8-11 22-17 *
";

fn two_people(folder: &Path, game: &str, input: &str) -> Run {
    pqs_in(folder, &[game, "--computer", "neither"], input)
}

fn saved_tags(folder: &Path, file: &str) -> Vec<Value> {
    objects(&pqs_in(folder, &["games", "--json", file], ""))
        .iter()
        .map(|game| game["tags"].clone())
        .collect()
}

#[test]
fn a_position_is_copied_out_and_in_and_the_old_game_is_kept() {
    let cube = format!("X{}:O", ".".repeat(63));
    let checkers = "W:W21,22,23,24,25,26,27,28,29,30,31,32:B1,2,3,4,5,6,7,8,9,10,12,15";
    for (game, played, text, side) in [
        ("checkers", "11-15", checkers, "RED"),
        ("qubic", "111", &cube, "O"),
    ] {
        let pasted = format!("[FEN \"{}\"]", text.to_lowercase());
        let run = two_people(
            tempdir().unwrap().path(),
            game,
            &format!("{played}\nDI\nDI {pasted}\nDI\nDI 7\nOL\n"),
        );
        let pasted = pasted.to_uppercase();
        let listed = format!("{side}: DI\n{text}\n");
        let paper = format!(
            "2 {listed}2 {side}: DI {pasted} 1 {listed}1 {side}: DI 7 WHAT? 1 {side}: OL OLD GAME 2 "
        );
        let unbroken = |text: &str| text.replace([' ', '\n'], "");
        assert!(
            unbroken(&run.stdout).contains(&unbroken(&paper)),
            "{}",
            run.stdout
        );
    }
    assert!(
        pqs(&["checkers"], "DI W:W:B1\n")
            .stdout
            .ends_with("BLACK WINS\nGAME OVER: \n")
    );
}

#[test]
fn a_tag_keeps_its_text_as_typed() {
    let folder = tempdir().unwrap();
    let text = "Zoë's \"big_one\" \\ ] [FEN \"W:W1:B2\"] {1-0} 11-15 *";
    let input = format!(
        "tg event {text}\nTG red \"No. #1\"\nTG note x\nTG note ?\n11-15\n23-19\nRE\nTG\nSA game\n"
    );
    let run = two_people(folder.path(), "checkers", &input);
    assert!(run.stdout.contains(&format!(
        "TG\nEVENT {text}\nBLACK Player\nWHITE No. #1\nRESULT 0-1\nGAME OVER: "
    )));
    let tags = &saved_tags(folder.path(), "game")[0];
    assert_eq!(
        (&tags["Event"], &tags["White"], &tags["Note"]),
        (&text.into(), &"No. #1".into(), &Value::Null)
    );
}

#[test]
fn derived_tags_cannot_be_forged() {
    let forged = [
        "FEN W:W1:B2",
        "setup 1",
        "GameType 20",
        "version 2",
        "pqsTermination agreement",
        "PqsReview 1",
    ];
    let refused = forged
        .into_iter()
        .chain(["Result won", "a]b c", "1st x", "missing"]);
    let input: String = refused.map(|line| format!("TG {line}\n")).collect();
    let run = pqs(
        &["checkers"],
        input + "TG Result 1-0\nRE\nTG Result 1-0\nTG\n",
    );
    assert_eq!(run.stdout.matches("WHAT?").count(), 11, "{}", run.stdout);
    assert!(
        run.stdout.ends_with("TG\nRESULT 0-1\nGAME OVER: \n"),
        "{}",
        run.stdout
    );
}

#[test]
fn a_tag_set_in_a_side_line_belongs_to_the_game() {
    let folder = tempdir().unwrap();
    fs::write(
        folder.path().join("old"),
        "[Event \"E\"] [Black \"B\"] 11-15 23-19 *",
    )
    .unwrap();
    two_people(
        folder.path(),
        "checkers",
        "LO old\nGO 2\n24-20\nTG Black Me\nSA new\nML\nSA new\n",
    );
    let players = saved_tags(folder.path(), "new")
        .into_iter()
        .map(|tags| [tags["Black"].clone(), tags["White"].clone()]);
    assert_eq!(players.collect::<Vec<_>>(), [["Me", "?"]]);
}

#[test]
fn a_search_counts_each_next_move_by_any_order_of_moves() {
    let folder = tempdir().unwrap();
    fs::write(folder.path().join("My_games"), COLLECTION).unwrap();
    let run = two_people(
        folder.path(),
        "checkers",
        &format!("{AFTER_TWO_EACH}se My_games\n3-8\nSE My_games\nSE x\n"),
    );
    let found =
        "4-8 2 GAMES +1 =1 -0 SEE 2 4\n9-13 1 GAME +0 =0 -1 SEE 1\nEND 1 GAME +0 =0 -0 SEE 6\n";
    let paper = format!(
        "SE My_games\n{found}5 BLACK: 3-8\n6 RED: SE My_games\nNOT FOUND\n6 RED: SE x\nWHAT?\n"
    );
    assert!(run.stdout.contains(&paper), "{}", run.stdout);
    assert!(
        run.stderr
            .contains("left out 1 of 6 games, such as My_games: game 5")
            && run.stderr.contains("read x")
    );

    let position = two_people(folder.path(), "checkers", &format!("{AFTER_TWO_EACH}DI\n")).stdout;
    let listed = pqs_in(
        folder.path(),
        &[
            "games",
            "My_games",
            "--json",
            "--position",
            position.lines().nth(6).unwrap(),
        ],
        "",
    );
    assert_eq!(
        objects(&listed)
            .iter()
            .map(|game| game["game"].clone())
            .collect::<Vec<_>>(),
        [1, 2, 4, 6]
    );
    assert!(
        listed.code == Some(1) && listed.stderr.contains("game 5"),
        "{}",
        listed.stderr
    );
    assert!(
        pqs(&["games", "-", "--position", "B:W33"], COLLECTION)
            .stderr
            .contains("--position")
    );
}

#[test]
fn games_lists_one_players_games_in_a_folder() {
    let folder = tempdir().unwrap();
    let game =
        |black: &str, white: &str| format!("[Black \"{black}\"]\n[White \"{white}\"]\n1. 9-14 *\n");
    let files = [
        (
            "club/b.PDN",
            game("Ann Lee", "Bob") + &game("Bob", "LEE, ANN"),
        ),
        (
            "club/1970/a.pdn",
            game("Ann", "Lee") + &game("Ann Lee", "Cy"),
        ),
        ("club/.hidden.pdn", game("Ann Lee", "Bob")),
        ("club/notes.txt", "no game".to_owned()),
    ];
    fs::create_dir_all(folder.path().join("club/1970")).unwrap();
    for (name, text) in files {
        fs::write(folder.path().join(name), text).unwrap();
    }
    let run = pqs_in(
        folder.path(),
        &["games", "club", "--player", "ann lee", "--json"],
        "",
    );
    let listed: Vec<String> = objects(&run)
        .iter()
        .map(|game| {
            format!("{} {}", game["file"].as_str().unwrap(), game["game"]).replace('\\', "/")
        })
        .collect();
    assert_eq!(
        listed,
        ["club/1970/a.pdn 2", "club/b.PDN 1", "club/b.PDN 2"]
    );
    assert_eq!(run.code, Some(0));

    fs::create_dir(folder.path().join("empty")).unwrap();
    let run = pqs_in(folder.path(), &["games", "empty"], "");
    assert_eq!(run.stderr, "pqs: empty holds no .pdn or .ttt file\n");
}

#[test]
fn a_search_of_the_cube_gives_only_the_first_few_numbers() {
    let folder = tempdir().unwrap();
    fs::write(
        folder.path().join("games"),
        "1-1-1 2-2-2 4-4-4 3-3-3 1-0\n".repeat(500),
    )
    .unwrap();
    let run = two_people(folder.path(), "qubic", "444\n222\n111\nSE games\n");
    assert!(
        run.stdout
            .contains("SE games\n3-3-3 500 GAMES +500 =0 -0 SEE 1 2 3 4 5 6\n"),
        "{}",
        run.stdout
    );
    let listed = pqs_in(
        folder.path(),
        &[
            "games",
            "games",
            "--position",
            &format!("x{}:o", ".".repeat(63)),
        ],
        "",
    );
    assert_eq!(listed.stdout.lines().count(), 500);
    assert!(
        two_people(folder.path(), "checkers", "SE games\n")
            .stdout
            .contains("WHAT?")
    );
}

#[test]
fn set_maxply_is_still_read_as_before() {
    assert!(
        pqs(&["checkers"], "set maxply to 9_3\n")
            .stdout
            .ends_with("SET MAXPLY TO 9←3\n1 BLACK: \n")
    );
}

#[cfg(unix)]
#[test]
fn a_search_shows_its_progress_and_can_be_stopped() {
    use std::process::Command;

    let folder = tempdir().unwrap();
    assert!(
        Command::new("mkfifo")
            .arg(folder.path().join("endless"))
            .status()
            .unwrap()
            .success()
    );
    let mut terminal = crate::support::terminal::Launch::pqs(&["checkers"])
        .home(folder.path())
        .spawn();
    let mut writer = Command::new("sh");
    let mut writer = writer
        .args(["-c", "exec yes '11-15 *' > endless"])
        .current_dir(&folder)
        .spawn()
        .unwrap();
    terminal.wait_for("1 BLACK:");
    terminal.send("SE endless\r");
    terminal.wait_for("000 games searched");
    terminal.send("\x1811-15\r");
    terminal.wait_for("3 BLACK:");
    // The writer ends when the search closes the pipe.
    writer.wait().unwrap();
}
