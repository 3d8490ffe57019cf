//! `pqs solve`.

use std::collections::HashSet;
use std::fs;

use crate::support::{pqs, pqs_in};

const DRAWN: &str = "XOOOXOXXOXOXOXOOXOOOXOXOXOXOOXXXOXOXXOXXOXXXOXXOOOXOOXOXOXXXXOOO";
/// X's two twos meet at 1-1-1.
const DOUBLE_THREAT: &str = ".XX.X...X.......";
/// X wins, but not by forcing moves alone.
pub const QUIET_WIN: &str = "..........X.........O.....................O..X..O........X..X..O";
/// Both are drawn, with 32 and 36 cells still empty.
pub const CROWDED: [&str; 2] = [
    "O..X...O....XO.XXX...XO..OOX..X...O..X...OX....OO.XO.O.XXXXOOXOO",
    "O..XO..XX..OO..X.X...XO..O.XX..O.O.O.OX..XO..O.X.X.O........XO.X",
];

/// CELLS with these first cells, and the rest empty.
pub fn cells(start: &str) -> String {
    format!("{start:.<64}")
}

fn answer(arguments: &[&str], input: &str) -> String {
    let run = pqs(&[&["solve"], arguments].concat(), input);
    assert_eq!((run.code, run.stderr.as_str()), (Some(0), ""));
    run.stdout
}

fn refusal(arguments: &[&str], input: &str) -> String {
    let run = pqs(&[&["solve"], arguments].concat(), input);
    assert_eq!(run.code, Some(1));
    run.stderr
}

#[test]
fn the_empty_board_is_a_win() {
    assert_eq!(answer(&["--time", "600"], ""), "WIN 1-1-1\n");
}

#[test]
fn each_verdict_is_for_the_side_to_move() {
    assert_eq!(answer(&[&cells(DOUBLE_THREAT)], ""), "WIN 1-1-1\n");
    assert_eq!(answer(&[&(cells("XXX.X...X") + ":O")], ""), "LOSS\n");
    assert_eq!(answer(&[&(cells("XXXX") + ":O")], ""), "LOSS\n");
    assert_eq!(
        answer(&[DRAWN, &DRAWN.replacen("XO", "..", 1)], ""),
        "DRAW\nDRAW\n"
    );
}

#[test]
fn the_verdict_is_unknown_when_time_runs_out() {
    assert_eq!(answer(&["--time", "0.001"], ""), "UNKNOWN\n");
}

#[test]
fn forcing_gives_the_length_and_both_sides_moves() {
    let positions = [
        cells(DOUBLE_THREAT),
        cells("XXX"),
        cells("X"),
        cells("XXXX"),
    ];
    let expected = "WIN 1 1-1-1\nWIN 0 1-1-4\nNONE\nNONE\n";
    assert_eq!(
        answer(
            &[
                "--forcing",
                &positions[0],
                &positions[1],
                &positions[2],
                &positions[3]
            ],
            ""
        ),
        expected
    );
    assert_eq!(
        answer(
            &["--forcing"],
            &format!("\u{feff}# four positions\r\n{}", positions.join("\r\n\r\n"))
        ),
        expected
    );
    let longest = answer(
        &[
            "--forcing",
            &cells("O..X........X..X.X................O......O.........O"),
        ],
        "",
    );
    assert!(longest.starts_with("WIN 19 "), "{longest}");
    assert_eq!(longest.split(' ').count(), 2 + 37);
}

#[test]
fn a_bad_position_is_refused_with_its_place_and_cause() {
    assert_eq!(
        refusal(&["XO"], ""),
        "pqs: position 1: a board has 64 cells, not 2\n"
    );
    assert_eq!(
        refusal(&["--forcing"], &format!("{DRAWN}\nX0\n")),
        "pqs: standard input, line 2: '0' is not X, O or a dot\n"
    );
    assert!(refusal(&["--forcing"], &".".repeat(100_000)).contains("longer than 4096 characters"));
    assert!(
        refusal(&[&cells("XXXX")], "").contains("X, who is to move, already has four in a row")
    );
}

#[test]
fn the_first_300_problems_differ_and_rise_from_two_forcing_moves() {
    let list = include_str!("../../assets/qubic-problems.txt");
    assert!(list.len() + include_str!("../../assets/checkers-problems.txt").len() < 100_000);
    let positions: Vec<&str> = list
        .lines()
        .filter_map(|line| line.strip_prefix("WIN ")?.split(' ').next())
        .take(300)
        .collect();
    assert_eq!(positions.iter().collect::<HashSet<_>>().len(), 300);
    let runs = answer(&["--forcing"], &positions.join("\n"));
    let lengths: Vec<u32> = runs
        .lines()
        .map(|run| run.split(' ').nth(1).unwrap().parse().unwrap())
        .collect();
    assert!(
        lengths.is_sorted() && lengths[0] == 2 && lengths[299] >= 8,
        "{lengths:?}"
    );
}

#[test]
fn a_crowded_draw_is_proved_without_playing_it_out() {
    assert_eq!(answer(&CROWDED, ""), "DRAW\nDRAW\n");
}

#[test]
fn threads_reach_each_verdict() {
    let positions = [
        &cells(QUIET_WIN),
        &(cells("XXX.X...X") + ":O"),
        CROWDED[0],
        DRAWN,
        &cells(DOUBLE_THREAT),
    ];
    let verdicts = answer(&[&["--threads", "3"], &positions[..]].concat(), "");
    let verdicts: Vec<&str> = verdicts
        .lines()
        .map(|verdict| verdict.split(' ').next().unwrap())
        .collect();
    assert_eq!(verdicts, ["WIN", "LOSS", "DRAW", "DRAW", "WIN"]);
}

#[test]
fn too_little_memory_is_refused_or_takes_fewer_threads() {
    let run = pqs(&["solve", "--threads", "64", "--memory", "256", DRAWN], "");
    assert!(
        run.stdout == "DRAW\n" && run.stderr.contains("room for only 3 of the 64 threads"),
        "{}",
        run.stderr
    );
    for flags in [
        ["--memory", "127"],
        ["--threads", "0"],
        ["--threads", "65"],
        ["--forcing", "--threads=2"],
    ] {
        assert_eq!(
            pqs(&["solve", flags[0], flags[1]], "").code,
            Some(2),
            "{flags:?}"
        );
    }
}

#[test]
fn a_ledger_keeps_its_work_and_any_other_file_is_left_alone() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("ledger");
    let solve = |position: &str| {
        pqs_in(
            folder.path(),
            &["solve", "--ledger=ledger", "--time=0.05", position],
            "",
        )
    };
    let lines = || {
        fs::read_to_string(&path)
            .unwrap()
            .lines()
            .map(str::to_owned)
            .collect::<HashSet<_>>()
    };
    assert_eq!(solve(&cells("OX")).stdout, "UNKNOWN\n");
    let unfinished = lines();
    assert!(unfinished.contains("PQS QUBIC LEDGER 1"));
    assert_eq!(solve(CROWDED[0]).stdout.lines().count(), 1);
    assert!(
        unfinished
            .difference(&lines())
            .all(|line| !line.contains(' ')),
        "only the checksum may change"
    );

    let whole = fs::read_to_string(&path).unwrap();
    for (text, cause) in [
        ("my notes\n".to_owned(), "its first line is not"),
        (
            whole.replace("LEDGER 1", "LEDGER 12"),
            "its first line is not",
        ),
        (
            whole.replacen('\n', "\nA 1 2 5000 HELD\n", 1),
            "it is damaged",
        ),
        (whole[..whole.len() - 9].to_owned(), "it is damaged"),
        (whole.clone() + "my notes\n", "it is damaged"),
    ] {
        fs::write(&path, &text).unwrap();
        let run = solve(DRAWN);
        assert!(
            run.code == Some(1) && run.stderr.contains(cause) && run.stdout.is_empty(),
            "{}",
            run.stderr
        );
        assert_eq!(fs::read_to_string(&path).unwrap(), text);
    }
}

#[cfg(unix)]
#[test]
fn a_signal_ends_a_long_proof_once_its_work_is_in_the_ledger() {
    use crate::support::terminal::{Launch, text_of};

    let hard = cells(".X") + ":O";
    for signal in ["INT", "TERM"] {
        let folder = tempfile::tempdir().unwrap();
        let arguments = [
            "solve",
            "--threads=1",
            "--time=600",
            "--ledger=ledger",
            &hard,
        ];
        let mut terminal = Launch::pqs(&arguments).home(folder.path()).spawn();
        terminal.wait_until("some 100,000 nodes", |screen| {
            let text = text_of(screen);
            let (before, _) = text.split_once(" nodes")?;
            let count = before.rsplit(' ').next()?;
            (count.len() >= "100,000".len()).then_some(())
        });
        terminal.signal(signal);
        assert!(terminal.wait_for_exit().signal().is_some());
        assert!(!terminal.text().contains("UNKNOWN"));

        let ledger = fs::read_to_string(folder.path().join("ledger")).unwrap();
        assert!(ledger.contains(" OPEN "), "{ledger}");
        let again = pqs_in(folder.path(), &["solve", "--ledger=ledger", DRAWN], "");
        assert_eq!(again.stdout, "DRAW\n", "{}", again.stderr);
    }
}

#[cfg(unix)]
#[test]
fn a_signal_ends_the_wait_for_the_next_position() {
    use crate::support::terminal::Launch;

    let mut terminal = Launch::pqs(&["solve", "--ledger=ledger", "-"]).spawn();
    terminal.send(format!("{DRAWN}\r"));
    terminal.wait_for("DRAW");
    terminal.signal("INT");
    assert!(terminal.wait_for_exit().signal().is_some());
}
