//! A paper as a transcript and as a record.

use std::fs;

use proptest::collection::vec;
use proptest::prelude::*;
use proptest::sample::{Index, select};
use proptest::test_runner::{RngSeed, TestRunner};

use crate::games::objects;
use crate::support::{pqs, pqs_in};

fn arguments(command: &str) -> Vec<&str> {
    command.split_whitespace().collect()
}

/// `;` parts the typed lines.
fn typed(command: &str, script: &str) -> String {
    pqs(&arguments(command), script.replace(';', "\n") + "\n").stdout
}

#[track_caller]
fn replayed(command: &str, paper: impl AsRef<[u8]>) -> String {
    let run = pqs(&arguments(command), paper);
    assert_eq!(run.code, Some(0), "{}{}", run.stdout, run.stderr);
    run.stdout
}

/// A paper is copied as it is checked, so only what is typed after it shows that the game was rebuilt.
#[track_caller]
fn assert_goes_on(original: &str, script: &str, replay: &str, added: &str) {
    let paper = typed(original, script);
    assert_eq!(replayed(replay, &paper), paper);
    assert_eq!(
        replayed(replay, paper + &added.replace(';', "\n")),
        typed(original, &format!("{script};{added}"))
    );
}

#[test]
fn the_computers_moves_and_opinions_come_from_the_paper() {
    let script = "11-15;WH;EV;SR 0002;9-14;10-14;SR 0;TB;DR;AN;1;;30-32;;DR;PA;DR";
    for original in ["checkers --depth 3 --seed 5", "checkers --depth 1 --seed 9"] {
        assert_goes_on(original, script, "checkers", "LI;BD;OL;LI");
    }
    assert_goes_on(
        "qubic --depth 1 --seed 3",
        "111;WH;^X;444;^O;123;SP;F",
        "",
        "LI;BD;OL;LI",
    );
    let paper = typed("checkers --time 0.01 --seed 7", "11-15;WH;PA");
    assert_eq!(replayed("checkers", &paper), paper);
}

#[test]
fn the_sides_and_the_ballot_are_worked_out_and_other_starts_need_their_flag() {
    assert_goes_on(
        "checkers --computer black",
        "24 20",
        "checkers",
        "TB;23-19;LI",
    );
    assert_goes_on(
        "checkers --computer neither",
        "11 15;23 19;TB",
        "checkers",
        "22-17;LI",
    );
    assert_goes_on("checkers --computer both --depth 1", "", "checkers", "LI");
    assert_goes_on("checkers --ballot 57", "BD", "checkers", "LM;BD");
    let from_position = "checkers --position W:WK27,K23:BK28,12";
    assert_goes_on(from_position, "27-32", from_position, "LI;BD");
    let run = pqs(&["checkers"], typed(from_position, "27-32"));
    assert!(
        run.code == Some(1) && run.stderr.contains("line 2: ") && run.stderr.contains("--position"),
        "{}",
        run.stderr
    );
}

#[test]
fn a_paper_from_the_monitor_or_a_teletype_comes_back_the_same() {
    assert_goes_on(
        "--depth 1",
        "NOTHING;TTT;111;MO;11-15;RU;9-13",
        "checkers",
        "LI;MO;QU",
    );
    assert_goes_on("", "CHECKERS;11-15;MO", "", "TTT;PN;F");
    assert_goes_on(
        "checkers --teletype",
        "11-14_5;12-15;BD;HE;^D;3",
        "checkers --teletype",
        "LI",
    );
    assert_goes_on(
        "qubic --teletype --depth 1",
        "111;111;SA x;222",
        "qubic --teletype",
        "LI",
    );
    assert_goes_on(
        "checkers --ascii --board",
        "11-14_5;SR 200;HA;ST;BA;9-13",
        "checkers",
        "LI",
    );
    let paper = typed("checkers --teletype", "11-14_5;12-15;BD");
    assert_eq!(replayed("checkers", &paper), paper.replace('\r', ""));
}

#[test]
fn an_editor_may_strip_wrap_and_recode_a_paper() {
    let slips = "9_".repeat(40);
    let paper = typed(
        "checkers",
        &format!(
            "AN;1 2 3 4 5 6 7 8 9 10 11 12;;21, 22, 23, 24, 25, 26, 27, 28, 29, 30, 31;;{slips}11-15"
        ),
    );
    let board = typed("checkers", "AN;1-12;;21-31;;11-15;BD");
    let board = &board[board.len() - 200..];
    let stripped: String = paper
        .lines()
        .map(|line| format!("{}\r", line.trim_end()))
        .collect();
    let in_utf_16: Vec<u8> = format!("\u{feff}{stripped}")
        .encode_utf16()
        .flat_map(u16::to_le_bytes)
        .collect();
    assert_eq!(replayed("checkers", in_utf_16), paper);
    assert!(replayed("checkers", paper.to_lowercase() + "BD").ends_with(board));
    let wrapped = "P?S CHECKERS\n1 BLACK: AN\nBS: 1-12\nBK:\nRS: 21, 22, 23, 24, 25, 26, 27, 28, 29,\n30, 31\nRK:\n1 BLACK: 11-15\n";
    assert!(replayed("checkers", format!("{wrapped}BD")).ends_with(board));
}

#[test]
fn a_reply_under_a_long_line_is_told_from_the_rest_of_a_wrapped_answer() {
    let start = "B:W21,22,23,24,25,26,27,28,29,30,31,32:B1,2,3,4,5,6,7,8,9,10,11,12";
    let slips = "9_".repeat(29);
    for script in [
        "11-15;DI",
        &format!("11-15;DI {start}"),
        &format!("PA;PN;PA;DI {start}"),
        &format!("{slips}BA 12"),
    ] {
        assert_goes_on("checkers", script, "checkers", "LI;BD");
    }
    assert_goes_on("qubic --depth 1", "111;DI", "qubic", "LI;BD");
}

/// At a terminal, BREAK, CTRL-X, the switches and the list of problems solved leave no mark on the paper.
#[test]
fn a_paper_from_a_terminal_is_followed_through_what_it_does_not_show() {
    let greeting =
        "P?S CHECKERS\nYOU ARE BLACK, I AM RED. TYPE A MOVE LIKE 11-15.\nHE HELPS. QU QUITS.\n";
    for (body, moves) in [
        (
            "1 BLACK: 11-15\n2 RED: 21-17\n3 BLACK: TB\n2 RED: 24-20\n3 BLACK: ",
            "1. 11-15 24-20",
        ),
        (
            "1 BLACK: 11-15\n2 RED: BD\n     1b      2b      3\n2 RED: 24 20\n3 BLACK: QU",
            "1. 11-15 24-20",
        ),
        (
            "1 BLACK: \n1 BLACK: 9^D\nDEPTH 5\n1 BLACK: 9-13\nFROZEN\n1 BLACK: 9-14\n2 RED: 21-17\n3 BLACK: QU",
            "1. 9-14 21-17",
        ),
        (
            "BALLOT 57: 9-14 24-20 11-15\n4 RED: 22-17\n5 BLACK: ",
            "1. 9-14 24-20 2. 11-15 22-17",
        ),
    ] {
        let paper = format!("{greeting}{body}\n");
        assert_eq!(replayed("checkers", &paper), paper);
        let longer = replayed("checkers", paper + "LI\n");
        assert_eq!(longer.lines().rev().nth(1), Some(moves), "{longer}");
    }
}

#[cfg(unix)]
#[test]
fn the_paper_of_plain_mode_and_of_the_console_comes_back_the_same() {
    for (front_end, last_keys) in [("--plain", "qu\r"), ("--ascii", "qu\r"), ("", "9-1\x03")] {
        let command =
            format!("checkers --depth 1 --ballot random --seed 5 --computer black {front_end}");
        let mut terminal = crate::support::terminal::Launch::pqs(&arguments(&command))
            .size(100, 50)
            .spawn();
        for (prompt, keys) in [
            ("4 RED:", "4-9_8\r"),
            ("ILLEGAL", "pa\r"),
            ("6 RED:", "ha\r"),
            ("HALTED:", "\r"),
        ] {
            terminal.wait_for(prompt);
            terminal.send(keys);
        }
        terminal.wait_until("the prompt again", |screen| {
            (screen.contents().matches("6 RED:").count() > 1).then_some(())
        });
        terminal.send(last_keys);
        terminal.wait_for_exit();
        let lines = |paper: &str| {
            paper
                .trim()
                .lines()
                .map(|line| line.trim_end().to_owned())
                .collect::<Vec<_>>()
        };
        let paper = terminal.text();
        assert!(
            paper.contains("HE HELPS") && paper.contains("5 BLACK: "),
            "{paper}"
        );
        assert_eq!(lines(&replayed("checkers", &paper)), lines(&paper));
    }
}

#[test]
fn a_contradiction_is_reported_with_its_line() {
    let paper =
        "P?S CHECKERS\n1 BLACK: 11-15\n2 RED: 22-18\n3 BLACK: 15-22\n4 RED: 25-18\n5 BLACK: \n";
    for (old, new, told) in [
        (
            "22-18",
            "22-19",
            "line 3: 22-19: the paper accepts this, but the piece on 22",
        ),
        (
            "15-22",
            "9-13",
            "line 4: 9-13: the paper accepts this, but 15 must jump",
        ),
        (
            "15-22\n",
            "15-22\nILLEGAL JUMP\n",
            "line 4: 15-22: the paper refuses this",
        ),
        (
            "25-18\n",
            "25-18\nRED WINS\n",
            "line 5: 25-18: line 6 says RED WINS",
        ),
        (
            "25-18\n",
            "25-18\n1b 2b 3r 4b\n",
            "line 5: 25-18: the board on line 6",
        ),
        (
            "5 BLACK",
            "7 BLACK",
            "line 6: the paper has 7 BLACK here, but the game stands at 5 BLACK",
        ),
        (
            "25-18\n5 BLACK: \n",
            "25-17\n",
            "line 5: 25-17: the paper accepts this",
        ),
    ] {
        for command in ["checkers", "games -"] {
            let run = pqs(&arguments(command), paper.replace(old, new));
            assert!(
                run.code == Some(1) && run.stderr.contains(told),
                "{told}: {}",
                run.stderr
            );
        }
    }
}

#[test]
fn replaying_writes_no_file_and_loads_the_game_that_was_loaded() {
    let first = tempfile::tempdir().unwrap();
    let second = tempfile::tempdir().unwrap();
    let paper = pqs_in(
        first.path(),
        &["checkers"],
        "11-15\nSA g.pdn\nNE\nLO g.pdn\n",
    )
    .stdout;
    let run = pqs_in(second.path(), &["checkers"], &paper);
    assert_eq!(
        (
            run.code,
            run.stdout,
            second.path().read_dir().unwrap().count()
        ),
        (Some(0), paper, 0)
    );

    // The file's last game is no longer the one that this paper loaded.
    let paper = pqs_in(first.path(), &["checkers"], "LO g.pdn\nPA\nSA g.pdn\n").stdout;
    let saved = fs::read(first.path().join("g.pdn")).unwrap();
    assert_eq!(pqs_in(first.path(), &["checkers"], &paper).stdout, paper);
    assert_eq!(fs::read(first.path().join("g.pdn")).unwrap(), saved);
    let run = pqs_in(second.path(), &["checkers"], &paper);
    assert!(
        run.code == Some(1)
            && run
                .stderr
                .contains("line 2: LO g.pdn: the paper needs this file"),
        "{}",
        run.stderr
    );
}

#[test]
fn a_paper_is_read_as_a_record_and_never_saved_into() {
    let folder = tempfile::tempdir().unwrap();
    let paper = typed(
        "",
        "PN;11-15;23-19;TB;22-17;LI;RE;NE;9-13;MO;TTT;PN;111;222;333",
    );
    fs::write(folder.path().join("paper"), &paper).unwrap();
    let run = |command: &str, script: &str| pqs_in(folder.path(), &arguments(command), script);
    let games: Vec<_> = objects(&run("games --json paper", ""))
        .iter()
        .map(|game| format!("{} {}", game["plies"], game["result"]))
        .collect();
    assert_eq!(games, ["2 \"red\"", "1 null", "3 null"]);
    assert!(
        run("checkers", "PN\nLO paper 1\nLI\n")
            .stdout
            .contains("\n1. 11-15 22-17\n")
    );
    assert!(
        run("--load paper", "LI\n")
            .stdout
            .contains("\n1. 1-1-1 2-2-2 2. 3-3-3\n")
    );
    assert_eq!(
        objects(&run("analyse paper --game 1 --json --depth 2", ""))[1]["played"],
        "22-17"
    );
    assert!(
        run("checkers", "11-15\nSA paper\n")
            .stdout
            .contains("WHAT?")
    );
    assert_eq!(
        fs::read_to_string(folder.path().join("paper")).unwrap(),
        paper
    );

    fs::write(
        folder.path().join("self"),
        "P?S CHECKERS\n1 BLACK: LO self\nLOADED self\n1 BLACK: \n",
    )
    .unwrap();
    assert_eq!(run("games self", "").code, Some(1));
}

#[test]
fn a_paper_that_comes_late_is_not_typed_twice() {
    use std::io::{Read, Write};
    use std::process::Stdio;

    let folder = tempfile::tempdir().unwrap();
    let paper = typed("checkers --seed 4", "11-15");
    let mut command = crate::support::command_in(folder.path(), &["checkers"]);
    let mut child = command
        .stdin(Stdio::piped())
        .stdout(Stdio::piped())
        .spawn()
        .unwrap();
    let mut stdout = child.stdout.take().unwrap();
    let mut start = [0; "P?S CHECKERS\n1 BLACK: ".len()];
    stdout.read_exact(&mut start).unwrap();
    child
        .stdin
        .take()
        .unwrap()
        .write_all(paper.as_bytes())
        .unwrap();
    assert_eq!(std::io::read_to_string(start.chain(stdout)).unwrap(), paper);
    assert!(child.wait().unwrap().success());
}

#[test]
fn st_restarts_only_from_location_200() {
    super::assert_ends("checkers", "11-15;ST", "3 BLACK: ST;WHAT?;3 BLACK:");
    super::assert_ends(
        "checkers",
        "SR 200;11-15;HA;START",
        "HALTED: START;P?S CHECKERS;1 BLACK:",
    );
    super::assert_ends("checkers", "SR 200;STOP", "1 BLACK: STOP;WHAT?;1 BLACK:");
    super::assert_ends(
        "qubic --switches 200 --depth 1",
        "111;STA",
        "3 X: STA;P?S 3D TIC-TAC-TOE;1 X:",
    );
}

/// The coach's long searches are left to a test of their own.
const COMMANDS: &str = "TB|TB|GO|GO 2|GO 1.|NX|VA|VA 1|ML|NE|OL|RE|PA|F|DR|WH|EV|LM|LI|BD|HE|HE RULES|HE AN|PN|PB|PR|PO|SM1|\
                        ^D;1|^D|RU|SR 200;ST;SR 0|SR 2000|SR 0|SR 40|HA;CO|HA|AN;1-3;9;30-32;;|AN R;5;;;14;|^X|^O;222|^E;111|\
                        SP|BA|BA 12|LE 2;SM1|DI|SE g|TG|TG Event a b|SA g|SA g;NE;LO g|LO none|ZZ|11-14_5|1-|FL|MU;SR;MU|VI;SR;VI|HE HISTORY|HE SWITCHES|HE MUSIC|HE MORE|\
                        WHY|EX 11-15|WHY 111|\
                        CM A_b|CM|{x #y}|MK !|11-15?|111!|CUT|CUT;OL|LI ALL|CL 5+3|BA ELEVEN|SA";
const STEPS: &str = "9-13|9-14|10-14|10-15|11-15|11-16|12-16|5-9|6-9|6-10|7-10|7-11|8-11|8-12|21-17|22-17|22-18|23-18|23-19|24 19|\
                     24-20|15-22|14-21|15-24|16-23|14x23|13-22|25-18|26-17|28-19|27-18";
const CELLS: &str = "111|112|113|114|222|333|444|1-2-3|2-3-2|3 2 2|414|141|223|232|411|144";

/// Lines for one game: mostly moves, which may or may not be legal where they fall.
fn script(moves: &'static str) -> impl Strategy<Value = String> {
    let pick = |list: &'static str| {
        any::<Index>().prop_map(move |index| *index.get(&list.split('|').collect::<Vec<_>>()))
    };
    vec(prop_oneof![pick(moves), pick(COMMANDS)], 0..50).prop_map(|lines| lines.join(";"))
}

#[test]
fn the_paper_of_any_dialogue_gives_the_same_paper_and_the_same_game() {
    let config = ProptestConfig {
        cases: 24,
        rng_seed: RngSeed::Fixed(1970),
        failure_persistence: None,
        max_shrink_iters: 50,
        ..Default::default()
    };
    let dialogue = prop_oneof![
        (Just("checkers"), script(STEPS)),
        (Just("qubic"), script(CELLS))
    ];
    let front_end = select(&["", "--ascii", "--teletype", "--board"][..]);
    let outcome = TestRunner::new(config).run(
        &(dialogue, front_end, 1..99u8),
        |((game, script), front_end, seed)| {
            let original = format!("{game} {front_end} --depth 1 --seed {seed}");
            // The replay has another depth and seed, so a move that it searched for would show.
            let replay = format!("{game} {front_end} --depth 2");
            let paper = typed(&original, &script);
            let again = pqs(&arguments(&replay), &paper);
            prop_assert_eq!(
                (&again.stdout, again.code),
                (&paper, Some(0)),
                "{}",
                again.stderr
            );
            // A teletype's reasons give the number of the line, which a script and its paper count differently.
            if front_end == "--teletype" {
                return Ok(());
            }
            let longer = pqs(&arguments(&replay), paper + "LI\nBD\n");
            prop_assert_eq!(
                longer.stdout,
                typed(&original, &format!("{script};LI;BD")),
                "{}",
                longer.stderr
            );
            Ok(())
        },
    );
    outcome.unwrap();
}

#[test]
fn the_coachs_work_is_done_again_where_it_changes_the_game() {
    let start = "checkers --position B:WK29:BK18,K23";
    assert_goes_on(
        start,
        "KI;BE 1;KI;PN;18-22;29-25;23-18;25-21;PM;AG;9-13",
        start,
        "VA;LI;BD",
    );
}
