//! `pqs analyse`.

use std::fs;

use serde_json::{Value, json};
use tempfile::tempdir;

use crate::games::objects;
use crate::support::{pqs, pqs_in};

/// Red's second move gives a single away for nothing.
const GIFT: &str = "[Event \"Gift\"]\n1. 11-15 {Old Faithful} 23-19 2. 8-11 19-16 3. 11x20 *\n";
const CUBE: &str = "[GameType \"3D Tic-Tac-Toe\"]\n";

fn review(text: &str, flags: &[&str]) -> Vec<Value> {
    let run = pqs(
        &[&["analyse", "-", "--json", "--depth", "8"], flags].concat(),
        text,
    );
    assert_eq!(run.code, Some(0), "{}", run.stderr);
    objects(&run)
}

fn verdicts(moves: &[Value]) -> Vec<(u64, &str)> {
    moves
        .iter()
        .filter_map(|turn| Some((turn["ply"].as_u64()?, turn["verdict"].as_str()?)))
        .collect()
}

#[test]
fn a_position_gets_its_best_move_score_and_line() {
    // Red gives one single and takes two.
    let shot = "W:W21,25,29,18,15:B13,8,6,5,4";
    let found = &objects(&pqs(
        &["analyse", "--position", shot, "--depth", "10", "--json"],
        "",
    ))[0];
    assert_eq!(
        (&found["move"], &found["line"][0], &found["depth"]),
        (&json!("21-17"), &json!("21-17"), &json!(10))
    );
    assert!(
        found["score"].as_i64().unwrap() < -50 && found["nodes"].as_u64().unwrap() > 0,
        "{found}"
    );

    let text = pqs(&["analyse", "--position", "W:WK27,K23:BK28,12"], "").stdout;
    assert!(text.contains("(red can force a win in 29 moves)"), "{text}");
    let over = &objects(&pqs(&["analyse", "--position", "W:W:B1", "--json"], ""))[0];
    assert_eq!(
        (&over["move"], &over["score"]),
        (&Value::Null, &json!(30_000))
    );
    assert_eq!(
        pqs(&["analyse", "--position", "W:W33:B1"], "").code,
        Some(1)
    );
}

#[test]
fn a_blunder_is_the_largest_loss_and_has_a_better_move() {
    let moves = review(GIFT, &[]);
    let worst = moves
        .iter()
        .max_by_key(|turn| turn["loss"].as_i64())
        .unwrap();
    assert_eq!(
        (moves.len(), &worst["game"], &worst["ply"]),
        (5, &json!(1), &json!(4))
    );
    assert!(
        worst["played"] == "19-16"
            && worst["best"] != "19-16"
            && worst["score"].as_i64().unwrap() > 50
    );
    let forced = &review("11-15 22-18 15x22", &[])[2];
    assert_eq!(
        (&forced["best"], &forced["loss"]),
        (&json!("15-22"), &json!(0))
    );
}

#[test]
fn a_shuffle_in_a_won_ending_is_no_mistake() {
    let moves = review(
        "[FEN \"B:WK29:BK18,K23\"]\n1. 23-27 29-25 2. 27-23 25-21 *\n",
        &[],
    );
    assert_eq!((moves.len(), verdicts(&moves)), (4, vec![]));
    assert!(
        moves
            .iter()
            .all(|turn| turn["score"].as_i64().unwrap() > 29_000)
    );
}

#[test]
fn the_report_has_a_graph_and_names_the_turning_point() {
    let text = pqs(&["analyse", "-", "--depth", "8"], GIFT).stdout;
    assert!(
        text.contains("19-16?")
            && text.contains('█')
            && text.contains("Turning point: red's 2... 19-16"),
        "{text}"
    );
    assert!(
        pqs(&["analyse", "-", "--depth", "8", "--ascii"], GIFT)
            .stdout
            .is_ascii()
    );
}

#[test]
fn a_review_is_the_same_whatever_the_threads_or_the_other_games() {
    let games = [
        "9-13 22-18 10-15 *\n",
        GIFT,
        "[FEN \"W:W31,27,19:B17,12,5\"] *\n",
        "11-15 -- 9-13 *\n",
        GIFT,
    ]
    .concat();
    let alone = review(&games, &["--threads", "1"]);
    assert_eq!(review(&games, &["--threads", "4"]), alone);
    let fifth: Vec<Value> = alone.into_iter().filter(|turn| turn["game"] == 5).collect();
    assert_eq!(
        (review(&games, &["--game", "5"]), 5),
        (fifth.clone(), fifth.len())
    );
}

#[test]
fn annotated_games_keep_their_notes_and_a_bad_game_costs_no_other() {
    let folder = tempdir().unwrap();
    let read = |name| fs::read_to_string(folder.path().join(name)).unwrap();
    let annotate = |from, to| {
        pqs_in(
            folder.path(),
            &["analyse", from, "--depth", "8", "--out", to],
            "",
        )
    };
    let source = format!("9-18 *\n{GIFT}");
    fs::write(folder.path().join("in.pdn"), &source).unwrap();
    let run = annotate("in.pdn", "out.pdn");
    assert!(
        run.code == Some(1)
            && run
                .stderr
                .starts_with("pqs: in.pdn: game 1, line 1: 9-18: "),
        "{}",
        run.stderr
    );
    let annotated = read("out.pdn");
    assert!(
        ["{Old Faithful}", "19-16?", "(2... "]
            .iter()
            .all(|part| annotated.contains(part)),
        "{annotated}"
    );
    assert_eq!(
        (annotate("out.pdn", "again.pdn").code, read("again.pdn")),
        (Some(0), annotated)
    );
    assert_eq!(
        (annotate("in.pdn", "./in.pdn").code, read("in.pdn")),
        (Some(1), source)
    );
    assert!(
        annotate("in.pdn", "missing/out.pdn")
            .stderr
            .starts_with("pqs: cannot write missing/out.pdn")
    );
}

#[test]
fn in_the_cube_it_names_the_move_that_let_a_win_in_or_slip() {
    let both_have_three = format!("{CUBE}[FEN \"{:.<64}\"]\n", "XXX.............OOO");
    let moves = review(&format!("{both_have_three}4-4-4 2-1-4"), &[]);
    assert_eq!(
        verdicts(&moves),
        [(1, "lets a forced win slip, and lets one in")]
    );
    assert_eq!(moves[0]["best"], "1-1-4");

    let drawn = format!(
        "{CUBE}[FEN \"XX.O..X.O..XX..X..X.OOOXOXOOX.O....X..O..O..O...X..X..O.O...XO.X\"]\n"
    );
    let moves = review(&format!("{drawn}3-1-3 4-2-4"), &[]);
    assert_eq!(verdicts(&moves)[0], (1, "lets a forced win in"));
    assert_eq!(moves[0]["best"], "3-3-1");
}

#[test]
fn in_the_cube_no_move_is_blamed_once_the_game_is_lost() {
    let game = "2-2-3 4-4-1 2-2-2 3-3-3 2-3-2 2-2-1 3-2-2 1-2-2 2-3-3 1-1-1 3-3-1 1-4-4 1-3-3 2-4-2 3-2-3 2-4-3 \
        3-4-2 2-4-1 2-4-4 2-1-1 2-3-1 2-3-4 1-4-1 4-1-4 3-2-4 3-2-1 3-3-2 3-1-2 4-3-1 1-3-4 1-3-1";
    let moves = review(&format!("{CUBE}{game}"), &[]);
    assert_eq!(verdicts(&moves), []);
    assert!(
        moves.iter().all(|turn| turn["score"] == 30_000),
        "{moves:?}"
    );
}

#[cfg(unix)]
#[test]
fn a_terminal_is_shown_a_progress_bar() {
    let folder = tempdir().unwrap();
    fs::write(folder.path().join("gift.pdn"), GIFT).unwrap();
    let launch = crate::support::terminal::Launch::pqs(&["analyse", "gift.pdn", "--time", "60"]);
    launch.home(folder.path()).spawn().wait_for("0% in 00:00:");
}
