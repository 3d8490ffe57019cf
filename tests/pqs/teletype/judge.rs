//! One judge: `WH`, `BE`, `PM`, `AG`, `PZ` and `pqs analyse` agree, and state as fact only what is proved.

use std::fs;

use tempfile::{TempDir, tempdir};

use super::{assert_ends, paper};
use crate::support::pqs_in;

/// Each side errs. Black leads until 12. 8-11, which it never makes good.
const LOST_GAME: &str = "1. 10-14 23-19 2. 11-15 19x10 3. 6x15 24-19 4. 15x24 28x19 5. 7-11 27-24 6. 2-7 26-23 \
                         7. 11-16 21-17 8. 14x21 22-18 9. 1-6 25-22 10. 7-10 18-15 11. 21-25 30x21 12. 8-11 15x8 \
                         13. 4x11 24-20 14. 11-15 20x11 15. 15x24 29-25 16. 9-13 23-19 17. 10-14 11-8 18. 14-18 22x15 *";
/// X wins by force until its fourth move. The positions after that are too hard to solve, until 1-4-1 loses.
const CUBE_GAME: &str = "111;222;444;233;114;232;112;113;141;211;144;244";

struct Desk(TempDir);

impl Desk {
    /// With this text in the file `g.pdn`.
    fn with(record: &str) -> Self {
        let folder = tempdir().unwrap();
        fs::write(folder.path().join("g.pdn"), record).unwrap();
        Self(folder)
    }

    fn run(&self, command: &str, typed: &str) -> Vec<String> {
        let arguments: Vec<&str> = command.split(' ').collect();
        let run = pqs_in(self.0.path(), &arguments, typed.replace(';', "\n"));
        assert_eq!(run.code, Some(0), "{}", run.stderr);
        run.stdout.lines().map(str::to_owned).collect()
    }

    /// A file's moves and notes, on one line.
    fn moves_in(&self, name: &str) -> String {
        let text = fs::read_to_string(self.0.path().join(name)).unwrap();
        let moves: Vec<&str> = text.lines().filter(|line| !line.starts_with('[')).collect();
        moves.join(" ")
    }
}

/// The first `words` words after `start`, of each line that begins with it.
fn after(paper: &[String], start: &str, words: usize) -> Vec<String> {
    let rests = paper.iter().filter_map(|line| line.strip_prefix(start));
    rests
        .map(|rest| rest.split(' ').take(words).collect::<Vec<_>>().join(" "))
        .collect()
}

#[test]
fn a_hint_is_sound_whatever_the_depth() {
    let command = "checkers --position B:W19,20,22,30,31:B4,5,7,10,12";
    let paper = paper(command, "WH;SM1;WH;LE 1;WH;TO 600;WH;BE 99");
    let hints = after(&paper, "TRY ", 1);
    assert_eq!(hints, [hints[0].as_str(); 4]);
    let score = |chosen: &str| -> i32 {
        let value = &after(&paper, &format!("{chosen} ("), 1)[0];
        value.trim_end_matches(')').parse().unwrap()
    };
    assert!(score(&hints[0]) > -25 && score("7-11") < -50, "{paper:#?}");
}

#[test]
fn the_best_move_is_never_refused() {
    let desk = Desk::with("");
    desk.run(
        "checkers --level 5 --seed 3 --computer both --save l5.pdn",
        "",
    );
    // The rest of the game is a long ending.
    let moves = desk.moves_in("l5.pdn");
    let desk = Desk::with(moves.split_once(" 29. ").unwrap().0);
    let sixth = "LO g.pdn;AG;AG;AG;AG;AG;AG";
    let advised = desk.run("checkers", &format!("{sixth};BE 1"));
    let (best, _) = advised[advised.len() - 2].split_once(' ').unwrap();
    let tried = desk.run("checkers", &format!("{sixth};{best}"));
    assert_eq!(after(&tried, "FIND A BETTER MOVE THAN ", 1).len(), 6);
    assert!(tried.contains(&"GOOD".to_owned()), "{tried:#?}");
}

#[test]
fn in_the_cube_nothing_is_blamed_without_proof_and_the_losing_move_is_named() {
    let paper = paper("qubic", &format!("PN;{CUBE_GAME};PM"));
    let told = after(&paper, "TURN ", 5);
    assert_eq!(told, ["11 X 1-4-1 (O WINS)"], "{paper:#?}");
    assert_eq!(after(&paper, "  BETTER ", 1), [""; 0]);
    assert!(after(&paper, "  INSTEAD ", 2)[0].ends_with(" (UNSOLVED)"));
    assert_eq!(
        paper[paper.len() - 2],
        "NO MISTAKE IS PROVED. X WAS LOST AFTER TURN 11"
    );
}

#[test]
fn a_try_that_leads_to_an_unsolved_position_is_neither_good_nor_refused() {
    let cube = |cells: &str| format!("[GameType \"3D Tic-Tac-Toe\"] [FEN \"{cells:.<64}\"] *\n");
    let won = cube("X....................O");
    let unsolved = cube("XXOX.................O...OO....................................X");
    let desk = Desk::with(&(won + &unsolved));
    let paper = desk.run("qubic", "PZ g.pdn 1;444").join(";");
    let expected = "PROBLEM 1: X TO PLAY AND WIN;1 X: 444;NOT PROVED;1 X: ";
    assert!(paper.ends_with(expected), "{paper}");
    let paper = desk.run("qubic", "PZ g.pdn 2;141;BE 1").join(";");
    let expected = "PROBLEM 2: X TO PLAY. THE RESULT IS NOT KNOWN;1 X: 141;NO (O WINS) ";
    assert!(paper.contains(expected), "{paper}");
    assert!(paper.contains(" (UNSOLVED) "), "{paper}");
}

#[test]
fn a_problems_aim_is_a_fact_only_if_it_is_proved() {
    let list = [
        "B:WK14,K18:B5,K9,K13",
        "B:W21,22,24-32,19:B1-10,12,15",
        "B:W24-32:B1-12",
        "W:W24-32:B1-12",
    ];
    let desk = Desk::with(&list.map(|fen| format!("[FEN \"{fen}\"] *\n")).concat());
    let paper = desk.run("checkers", "PZ g.pdn 1;PZ g.pdn 2;PZ g.pdn 3;PZ g.pdn 4");
    assert_eq!(
        after(&paper, "PROBLEM ", 9),
        [
            "1: BLACK TO PLAY AND DRAW",
            "2: BLACK TO PLAY AND PERHAPS DRAW",
            "3: BLACK TO PLAY AND PERHAPS WIN",
            "4: RED TO PLAY, BLACK PERHAPS TO WIN"
        ]
    );
}

#[test]
fn the_post_mortem_and_analyse_write_the_same_on_the_move_that_erred() {
    let desk = Desk::with(include_str!("../../records/labels.pdn"));
    desk.run("checkers", "LO g.pdn;PM;SA once.pdn;PM;SA twice.pdn");
    desk.run("analyse g.pdn --out out.pdn", "");
    let saved = desk.moves_in("once.pdn");
    assert_eq!(saved, desk.moves_in("out.pdn"));
    assert_eq!(saved, desk.moves_in("twice.pdn"));
    assert!(saved.contains(" 19-16? {mistake, +"), "{saved}");
    assert!(!saved.contains("punishes"), "{saved}");
}

#[test]
fn a_punishment_that_the_game_missed_is_named_on_the_opponents_move() {
    let desk = Desk::with("1. 11-15 23-19 2. 8-11 19-16 *");
    let saved = desk.run("analyse g.pdn --depth 8 --out -", "").join(" ");
    assert!(saved.contains(" 3. 11x20 {punishes 19-16}"), "{saved}");
}

#[test]
fn a_second_review_replaces_the_first_ones_verdicts() {
    let desk = Desk::with(include_str!("../../records/review-twice.pdn"));
    desk.run("analyse g.pdn --depth 1 --out first.pdn", "");
    desk.run("analyse first.pdn --depth 9 --out second.pdn", "");
    desk.run("analyse g.pdn --depth 9 --out only.pdn", "");
    let verdicts = |name| -> Vec<String> {
        let moves = desk.moves_in(name);
        let ends = moves.split('}').filter_map(|part| part.rsplit_once(" {"));
        ends.map(|(before, comment)| format!("{} {comment}", before.rsplit(' ').next().unwrap()))
            .collect()
    };
    assert_ne!(verdicts("first.pdn"), verdicts("only.pdn"));
    assert_eq!(verdicts("second.pdn"), verdicts("only.pdn"));
}

#[test]
fn a_review_leaves_a_persons_marks_and_comments_alone() {
    let desk = Desk::with(
        "1. 11-15? {mistake, I think; better luck} 23-19?? {blunder, +300; better 22-18} \
         2. 8-11 19-16? {oops} 3. 11x20 *",
    );
    desk.run("analyse g.pdn --depth 8 --out first.pdn", "");
    let first = desk.moves_in("first.pdn");
    let kept = "1. 11-15? {mistake, I think; better luck} 23-19 2. 8-11 19-16? {oops} {pqs: ";
    assert!(first.starts_with(kept), "{first}");
    desk.run("analyse first.pdn --depth 8 --out second.pdn", "");
    assert_eq!(desk.moves_in("second.pdn"), first);
}

#[test]
fn the_post_mortem_tells_of_three_of_the_persons_mistakes_and_ag_goes_on_to_the_rest() {
    let players = "[Black \"Ann\"] [White \"pqs (depth 6)\"]";
    let desk = Desk::with(&format!("{players} {LOST_GAME}"));
    let all = desk.run("checkers", "LO g.pdn;PM ALL");
    let every = after(&all, "TURN ", 3);
    let turn = |told: &String| usize::from_str_radix(told.split(' ').next().unwrap(), 8).unwrap();
    assert!(every.is_sorted_by_key(turn), "{every:?}");
    let own: Vec<&String> = every.iter().filter(|told| told.contains("BLACK")).collect();
    assert!(own.len() > 3 && own.len() < every.len(), "{every:?}");

    let script = format!("LO g.pdn;PM{}", ";AG".repeat(own.len() + 1));
    let paper = desk.run("checkers", &script);
    let told = after(&paper, "TURN ", 3);
    assert!(told.len() == 3 && told.iter().all(|told| own.contains(&told)));
    assert_eq!(told[0], "27 BLACK 8-11");
    let summary = format!(
        "BLACK MADE {} MISTAKES. TURN 27 WAS THE TURNING POINT",
        own.len()
    );
    assert!(paper.contains(&summary), "{paper:#?}");
    let asked = after(&paper, "FIND A BETTER MOVE THAN ", 1);
    assert_eq!(asked.len(), own.len());
    for (told, asked) in told.iter().zip(&asked) {
        assert!(told.ends_with(asked), "{paper:#?}");
    }
    assert_eq!(paper[paper.len() - 2], "NO MORE MISTAKES");
    assert_ends("checkers", "PM SOME", "WHAT?;1 BLACK:");
}

#[test]
fn the_mistake_that_decided_the_game_comes_before_earlier_ones_as_large() {
    // Each side in turn leaves the other's three unblocked, until O takes its four.
    let cells = format!("{:.<64}", "XXX.............OOO");
    let paper = paper(
        &format!("qubic --computer neither --position {cells}"),
        "444;433;421;214;PM",
    );
    let told = after(&paper, "TURN ", 3);
    assert_eq!(told, ["3 X 4-2-1", "1 X 4-4-4", "2 O 4-3-3"]);
    assert_eq!(
        paper[paper.len() - 2],
        "X MADE 2 MISTAKES, O 1. TURN 3 WAS THE TURNING POINT"
    );
}

#[cfg(unix)]
#[test]
fn the_smallest_console_shows_the_board_with_the_post_mortem_and_counts_only_turns() {
    use crate::support::terminal::{Launch, text_of};

    let desk = Desk::with(LOST_GAME);
    let launch = Launch::pqs(&["checkers", "--load", "g.pdn"]);
    let mut terminal = launch.home(desk.0.path()).spawn();
    terminal.wait_for("MOVE 19");
    terminal.send("PM\r");
    terminal.wait_for("WAS THE TURNING POINT");
    terminal.wait_for("32r");
    let screen = text_of(&terminal.screen());
    assert_eq!(screen.matches("  BETTER ").count(), 3, "{screen}");
    assert!(
        screen.contains(" 3b ") && !screen.contains("MOVE 1"),
        "{screen}"
    );
    terminal.send("GO 27\r");
    terminal.wait_for("27: 8-11??");
    let screen = text_of(&terminal.screen());
    assert!(!screen.contains("MOVE 12"), "{screen}");
}
