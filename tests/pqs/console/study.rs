//! The study pane: advice, a game that is being read, and the course of a game.

use super::*;

const GAME: &str = r#"[Event "Club evening"]
[Black "Alpha"]
[White "Beta"]
[Result "1/2-1/2"]
1. 11-15 {A sound start.} 23-19 (1... 22-18 {An exchange.} 2. 15x22 25x18) 2. 8-11 {LONG} 22-17 (2... 27-23) 1/2-1/2"#;

/// Opens [`GAME`] at its start. Its long comment is the words W0 to W199.
fn read_game(folder: &tempfile::TempDir) -> Terminal {
    let words: Vec<String> = (0..200).map(|number| format!("W{number}")).collect();
    let game = GAME.replace("LONG", &words.join(" "));
    std::fs::write(folder.path().join("game.pdn"), game).unwrap();
    let mut terminal = Launch::pqs(&["checkers", "--load", "game.pdn"])
        .home(folder.path())
        .spawn();
    terminal.wait_for("← → step");
    terminal.send("<");
    wait_at(&terminal, "1 BLACK: ");
    terminal
}

/// Waits for text in the study pane of checkers at 80x24, and gives its place.
#[track_caller]
fn in_study(terminal: &Terminal, text: &str) -> (u16, u16) {
    terminal.wait_until(&format!("{text:?} in the study pane"), |screen| {
        let (left, _) = find(screen, " STUDY ")?;
        let (_, bottom) = find(screen, " TELETYPE ")?;
        let mut places = (1..bottom).flat_map(|row| (left..80).map(move |column| (column, row)));
        places.find(|&place| read(screen, place, text.chars().count() as u16) == text)
    })
}

/// A 3D Tic-Tac-Toe position with X and O in these cells, counted from 0.
fn cube(crosses: &[usize], noughts: &[usize]) -> String {
    (0..64)
        .map(|cell| {
            if crosses.contains(&cell) {
                'X'
            } else if noughts.contains(&cell) {
                'O'
            } else {
                '.'
            }
        })
        .collect()
}

#[test]
fn an_ordinary_game_has_no_study_pane_and_its_arrows_move_the_pen() {
    let mut terminal = start(&["checkers"], "1 BLACK: ");
    terminal.send("11-15\r");
    wait_at(&terminal, "3 BLACK: ");
    terminal.send(LEFT);
    terminal.wait_for("pen on");
    assert!(!terminal.text().contains("STUDY"));
}

#[test]
fn single_keys_step_through_a_loaded_game_and_its_side_lines() {
    let folder = tempfile::tempdir().unwrap();
    let mut terminal = read_game(&folder);
    for shown in [
        "BLACK: Alpha",
        "RED: Beta",
        "Club evening",
        "DRAWN",
        "1. 11-15",
        "(22-18 15-22 25-18)",
    ] {
        in_study(&terminal, shown);
    }
    terminal.send(RIGHT);
    in_study(&terminal, "A sound start.");
    terminal.wait_for("( side line");
    terminal.wait_for("COMPUTER WAITS");
    terminal.send("(");
    in_study(&terminal, "An exchange.");
    // It is no side line of itself.
    wait_for_no(&terminal, "(22-18 15-22");
    for (key, prompt) in [
        (RIGHT, "4 RED: "),
        (")", "2 RED: "),
        (">", "5 BLACK: "),
        (LEFT, "4 RED: "),
    ] {
        terminal.send(key);
        wait_at(&terminal, prompt);
    }
}

#[test]
fn the_stepping_keys_give_way_to_typing_and_to_the_pen() {
    let folder = tempfile::tempdir().unwrap();
    let mut terminal = read_game(&folder);
    terminal.send([DOWN, RIGHT].concat());
    terminal.wait_for("pen on 11");
    terminal.send(ESC);
    terminal.wait_for("← → step");
    terminal.send([RIGHT, "X>("].concat());
    wait_at(&terminal, "2 RED: X>(");
}

#[test]
fn moves_and_side_lines_can_be_clicked_and_a_long_comment_is_read_to_its_end() {
    let folder = tempfile::tempdir().unwrap();
    let mut terminal = read_game(&folder);
    terminal.click(in_study(&terminal, "(22-18"));
    in_study(&terminal, "An exchange.");
    wait_for_mark(&terminal, |screen| square(screen, 18), "r");
    terminal.send(")");
    terminal.click(in_study(&terminal, "8-11"));
    wait_at(&terminal, "4 RED: ");
    let mut words = Vec::new();
    for page in 1.. {
        terminal.wait_for(&format!("comment {page}/"));
        let text = terminal.text();
        words.extend(
            text.split_whitespace()
                .filter_map(|word| word.strip_prefix('W')?.parse::<usize>().ok()),
        );
        if text.contains(&format!("comment {page}/{page}:")) {
            break;
        }
        terminal.send(" ");
    }
    assert_eq!(words, (0..200).collect::<Vec<_>>());
}

#[test]
fn the_kibitzers_best_move_is_marked_and_a_click_plays_it() {
    let mut terminal = start(
        &[
            "checkers",
            "--computer",
            "neither",
            "--position",
            "B:W15,32:B1,11",
        ],
        "1 BLACK: ",
    );
    terminal.send("KI\r");
    wait_for_mark(&terminal, |screen| square(screen, 18), "↙");
    terminal.click(in_study(&terminal, "11-18 ("));
    assert_eq!(
        wait_at(&terminal, "2 RED: ").last().unwrap(),
        "1 BLACK: 11-18"
    );
    terminal.send("KI\r");
    wait_for_no(&terminal, "STUDY");
}

#[test]
fn a_forced_win_is_numbered_on_the_planes() {
    // 1-1-1 makes two threats at once.
    let mut terminal = start(
        &[
            "qubic",
            "--position",
            &cube(&[1, 2, 4, 8], &[21, 38, 47, 56]),
        ],
        "1 X: ",
    );
    terminal.send("BE 1\r");
    terminal.wait_for("1-1-1 (X WINS IN 3)");
    wait_for_mark(&terminal, |screen| cell(screen, "1-1-1"), " 1 ");
    let screen = terminal.screen();
    let mut ends = ["1-1-4", "1-4-1"].map(|name| read(&screen, cell(&screen, name).unwrap(), 1));
    ends.sort();
    assert_eq!(ends, ["2", "3"]);
}

#[test]
fn the_kibitzer_marks_the_cell_that_is_threatened() {
    let mut terminal = start(
        &["qubic", "--position", &cube(&[21, 47], &[0, 1, 2])],
        "1 X: ",
    );
    terminal.send("KI\r");
    terminal.wait_for("O THREATENS 1-1-4");
    wait_for_mark(&terminal, |screen| cell(screen, "1-1-4"), " ! ");
}

#[test]
fn the_graph_marks_a_mistake_and_a_click_goes_to_it() {
    let position = cube(&[1, 2, 3], &[16, 17, 18]);
    let mut terminal = start(
        &["qubic", "--computer", "neither", "--position", &position],
        "1 X: ",
    );
    terminal.send("444\r214\rPM\r");
    terminal.wait_for("BETTER 1-1-1");
    terminal.send("<");
    wait_at(&terminal, "1 X: ");
    let (column, row) = terminal.wait_for("??");
    assert_eq!(
        read(&terminal.screen(), (column, row - 1), 1),
        "█",
        "O's bar hangs under the axis"
    );
    terminal.click((column, row - 1));
    wait_at(&terminal, "2 O: ");
    terminal.send("AG\r");
    terminal.wait_for("│ FIND A BETTER MOVE THAN 4-4-4");
}

#[test]
fn the_opening_is_named_on_the_scope() {
    let mut terminal = start(&["checkers", "--computer", "neither"], "1 BLACK: ");
    terminal.send("11-15\r22-18\r");
    terminal.wait_until("the name", |screen| {
        text_of(screen)
            .lines()
            .next()?
            .to_uppercase()
            .find("SINGLE CORNER")
    });
}

#[test]
fn the_problem_in_hand_stays_in_sight_and_the_kibitzer_does_not_give_it_away() {
    let mut terminal = start(&["checkers"], "1 BLACK: ");
    terminal.send("KI\rPZ 2\r");
    in_study(&terminal, "PROBLEM 2: ");
    assert!(
        terminal.wait_for(" TELETYPE ").1 <= 4,
        "the pane has rows for the heading, and none for advice"
    );
}

#[test]
fn the_planes_make_room_for_a_game_that_is_read_and_close_mistakes_do_not_read_as_one() {
    // Each side in turn overlooks the line that it could complete.
    let position = cube(&[1, 2, 3], &[16, 17, 18]);
    let mut terminal = start(
        &["qubic", "--computer", "neither", "--position", &position],
        "1 X: ",
    );
    let (_, top) = terminal.wait_for(" TELETYPE ");
    terminal.send(
        "444\r433\r421\r342\r313\r324\r431\r412\r141\r243\r132\r234\r124\r223\r341\r442\rPM\r",
    );
    terminal.wait_for("BETTER");
    terminal.send("<");
    wait_at(&terminal, "1 X: ");
    assert_eq!(terminal.wait_for(" STUDY ").1, top - 3);
    terminal.wait_for(" x x ");
}

#[test]
fn a_problem_that_red_solves_in_one_move_points_to_the_next() {
    let folder = tempfile::tempdir().unwrap();
    std::fs::write(
        folder.path().join("one.pdn"),
        "[FEN \"W:WK26:B25,K29\"] [Result \"0-1\"] *",
    )
    .unwrap();
    let mut terminal = Launch::pqs(&["checkers"]).home(folder.path()).spawn();
    terminal.wait_for("HE HELPS");
    terminal.send("11-15\rPZ one.pdn\r26-30\r");
    terminal.wait_for("Solved. PZ sets the next problem");
}
