//! `pqs hub`, driven as a GUI or a script would.

use std::io::{BufRead, BufReader, Lines, Write};
use std::process::{Child, ChildStdout, Stdio};

use crate::support::{command_in, pqs};

const START: &str = "pos pos=Bbbbbbbbbbbbbeeeeeeeewwwwwwwwwwww";
const FIRST_POSITION: &str = "pos pos=WeeeeeeeeeeebeeeeeeeeeeWeeeWBeeee";

fn script(lines: &[&str]) -> Vec<String> {
    let run = pqs(&["hub"], lines.join("\n"));
    assert_eq!((run.code, run.stderr.as_str()), (Some(0), ""));
    run.stdout.lines().map(str::to_owned).collect()
}

struct Gui {
    engine: Child,
    lines: Lines<BufReader<ChildStdout>>,
    _home: tempfile::TempDir,
}

impl Gui {
    fn start() -> Self {
        let home = tempfile::tempdir().unwrap();
        let mut engine = command_in(home.path(), &["hub"])
            .stdin(Stdio::piped())
            .stdout(Stdio::piped())
            .spawn()
            .unwrap();
        let lines = BufReader::new(engine.stdout.take().unwrap()).lines();
        Self {
            engine,
            lines,
            _home: home,
        }
    }

    /// The next line that is not `info`.
    fn ask(&mut self, lines: &str) -> String {
        writeln!(self.engine.stdin.as_ref().unwrap(), "{lines}").unwrap();
        self.lines
            .by_ref()
            .map(Result::unwrap)
            .find(|line| !line.starts_with("info"))
            .unwrap()
    }
}

impl Drop for Gui {
    fn drop(&mut self) {
        self.engine.wait().unwrap();
    }
}

#[test]
fn the_handshake_names_the_parameters_and_ignores_what_is_unknown() {
    let lines = script(&[
        "hub",
        "set-param name=variant value=normal",
        "dance",
        "",
        "init",
        "ping",
        "quit",
        "ping",
    ]);
    assert!(lines[0].starts_with("id name=pqs version="));
    let parameters = [
        "param name=threads value=1 type=int min=1 max=64",
        "param name=tables value=true type=bool",
    ];
    assert_eq!(
        lines[1..],
        [
            parameters[0],
            parameters[1],
            "param name=book value=false type=bool",
            "wait",
            "ready",
            "pong"
        ]
    );
}

#[test]
fn a_script_gets_each_answer_in_turn() {
    let jump = format!("{START} moves=\"11-15 22-18\"");
    let lines = script(&[START, "level depth=6", "go think", &jump, "go think"]);
    let done: Vec<_> = lines
        .iter()
        .filter(|line| line.starts_with("done move="))
        .collect();
    assert!(
        lines
            .iter()
            .any(|line| line.starts_with("info depth=6 score=")),
        "{lines:?}"
    );
    assert!(
        done.len() == 2 && done[1] == "done move=15x22x18",
        "{lines:?}"
    );
}

#[test]
fn the_tables_can_be_switched_off() {
    let knows_the_distance = |tables: &str| {
        let lines = script(&[
            &format!("set-param name=tables value={tables}"),
            FIRST_POSITION,
            "level depth=4",
            "go think",
        ]);
        lines.iter().any(|line| line.contains("score=99.43"))
    };
    assert!(knows_the_distance("true") && !knows_the_distance("false"));
}

#[test]
fn the_book_is_used_only_when_asked_for_and_never_at_a_set_depth_or_in_analysis() {
    let uses_book = |parameter: &str, level: &str, go: &str| {
        let lines = script(&[parameter, START, level, go]);
        assert!(lines.last().unwrap().starts_with("done move="), "{lines:?}");
        lines[0].starts_with("info depth=0 ")
    };
    let on = "set-param name=book value=true";
    assert!(uses_book(on, "level nodes=500", "go think"));
    assert!(!uses_book("", "level nodes=500", "go think"));
    assert!(!uses_book(on, "level depth=4", "go think"));
    assert!(!uses_book(on, "level nodes=500", "go analyze"));
}

#[test]
fn a_search_answers_ping_and_ends_at_stop_or_after_a_ponder_hit() {
    let mut gui = Gui::start();
    assert_eq!(
        gui.ask(&format!(
            "set-param name=threads value=2\n{START}\nlevel infinite\ngo analyze\nping"
        )),
        "pong"
    );
    assert!(gui.ask("stop").starts_with("done move="));
    assert_eq!(gui.ask("level move-time=0\ngo ponder\nping"), "pong");
    assert!(gui.ask("ponder-hit").starts_with("done move="));
    assert!(
        gui.ask("level time=1 inc=0.01\ngo think")
            .starts_with("done move=")
    );
}

#[test]
fn ping_and_stop_are_answered_whatever_else_came_during_the_search() {
    let mut gui = Gui::start();
    for line in [
        "new-game",
        START,
        "level depth=99",
        "set-param name=threads value=1",
        "dance",
    ] {
        assert_eq!(
            gui.ask(&format!("level move-time=3600\ngo think\n{line}\nping")),
            "pong"
        );
        assert!(gui.ask("stop").starts_with("done move="), "{line}");
    }
    assert_eq!(
        gui.ask("level move-time=3600\ngo think\nnew-game\ngo think\nping"),
        "pong"
    );
    assert!(gui.ask("stop").starts_with("done move=") && gui.ask("").starts_with("done move="));
}

#[test]
fn stop_and_ponder_hit_do_not_reach_a_later_search() {
    let lines = script(&[
        "level move-time=3600",
        "go think",
        "go ponder",
        "ponder-hit",
        "stop",
        "level depth=7",
        "go think",
    ]);
    assert_eq!(
        lines
            .iter()
            .filter(|line| line.starts_with("done move="))
            .count(),
        3
    );
    assert!(
        lines[lines.len() - 2].starts_with("info depth=7 "),
        "{lines:?}"
    );
}

#[test]
fn each_of_many_queued_searches_gets_its_answer() {
    let lines = script(&["level depth=1", &"go think\nping\n".repeat(500)]);
    let count = |start| lines.iter().filter(|line| line.starts_with(start)).count();
    assert_eq!(
        [count("info depth=1 "), count("done move="), count("pong")],
        [500; 3]
    );
}

#[test]
fn a_depth_holds_beside_a_time_on_another_line() {
    let lines = script(&["level depth=3", "level move-time=3600", "go think"]);
    assert!(
        lines[lines.len() - 2].starts_with("info depth=3 "),
        "{lines:?}"
    );
}

#[test]
fn an_endless_search_ends_with_the_input() {
    assert!(
        script(&["level infinite", "go analyze"])
            .last()
            .unwrap()
            .starts_with("done move=")
    );
}

#[test]
fn bad_input_is_named_and_no_move_is_given_for_it() {
    for (line, cause) in [
        ("pos", "needs pos="),
        (
            "pos pos=Wbbbbbbbbbbbbbbbbbbbbeeeeeeeeeewwwwwwwwwwwwwwwwwwww",
            "32 squares, not 50",
        ),
        ("pos pos=Bweeeeeeeeeeeeeeeeeeeeeeeeeeeeeee", "crowning row"),
        (&format!("{START} moves=11-18"), "11-18 is not legal"),
        ("pos pos=BWeeeeeeeeeeeeeeeeeeeeeeeeeeeeeee", "no legal move"),
    ] {
        let lines = script(&[line, "go think"]);
        assert!(
            lines[0].contains(cause) && lines.iter().all(|line| line.starts_with("error message=")),
            "{lines:?}"
        );
    }
    assert!(script(&["set-param name=threads value=0"])[0].contains("from 1 to 64"));
}
