//! The commands that both games have: a row for each, and the functions that obey them.

pub mod advice;
pub mod argument;
pub mod library;
pub mod problems;
mod reading;
mod table;

pub use table::Table;

use super::book;
use super::protocol::{Effect, Exit};
use super::state::{Mode, Purpose, State};
use crate::game::Allowed::{AtEveryPrompt, InGame, InGameOrSetUp, OnATurn};
use crate::game::Group::Newcomer;
use crate::game::Name::{Key as Press, Letters, StartOf, Words};
use crate::game::{Actions, Command, Game, Group, Obeyed, Reply, Rules, Seat, Sides};
use crate::panel::SwitchRegister;
use crate::search::Effort;
use crate::teletype::Key;

/// `SMn` takes one octal digit.
const DEEPEST_MAXPLY: u32 = 7;

/// The game's rows come first, so they win.
pub fn table<G: Game>() -> Table<State<G>> {
    let row = Command::<State<G>>::new;
    let common = [
        row(&[Letters("PY"), Words("PLAY YOURSELF")], "COMPUTER PLAYS ITSELF", InGameOrSetUp, |state, _| {
            state.give_computer(Sides::Both)
        })
        .explained("It plays both sides, until BREAK (Esc) or the end."),
        row(&[Letters("PN"), Words("PLAY NEITHER")], "COMPUTER PLAYS NEITHER", InGameOrSetUp, |state, _| {
            state.give_computer(Sides::Neither)
        })
        .explained("You make the moves for both sides."),
        row(
            &[Letters("SM"), Words("SET MAXPLY TO"), Words("SET MAXPLY")],
            "SET THE DEPTH, 1 TO 7",
            InGameOrSetUp,
            set_maxply,
        )
        .in_group(Newcomer)
        .explained("The computer looks this far ahead. SM1 is the easiest.")
        .taking("N"),
        row(&[Press(Key::CtrlD)], "SET ANY DEPTH", InGameOrSetUp, read_depth)
            .explained("Reads the switch register as the depth, or else asks for one."),
        row(&[Letters("TO")], "TOURNAMENT STRENGTH", InGameOrSetUp, tournament)
            .explained("The computer plays its best, for 1 second a move or as many as you say.")
            .taking("[SECS]"),
        row(&[Letters("WH"), Words("HINT")], "WHAT SHOULD I PLAY?", OnATurn, hint)
            .in_group(Newcomer)
            .explained("A hint, as good as the computer's own play. BE is stronger."),
        row(&[Letters("EV")], "EVALUATION", InGameOrSetUp, evaluate)
            .explained("The worth of the position without looking ahead, positive for the first side."),
        row(&[Letters("LM")], "LIST THE LEGAL MOVES", InGame, list_moves)
            .in_group(Newcomer)
            .explained("Every move that the side to move may make."),
        row(&[Letters("BD"), Words("BOARD")], "PRINT THE BOARD", InGameOrSetUp, |state, _| state.print_board())
            .in_group(Newcomer)
            .explained("Any key stops the print-out."),
        row(&[Letters("TB"), Words("TAKE BACK"), Words("UNDO")], "TAKE BACK", InGame, take_back)
            .in_group(Newcomer)
            .explained("Goes back to your last turn. GO steps on again."),
        row(&[Letters("GO")], "STEP ON, OR TO TURN N", InGame, go)
            .explained("GO 12 goes to turn 12, in octal. GO 12. goes to move 12, as a book counts.")
            .taking("[N]"),
        row(&[Letters("LI")], "LIST THE GAME", InGame, list_game)
            .explained("The moves as a book prints them, with any comments."),
        row(&[StartOf("NEW GAME")], "NEW GAME", InGameOrSetUp, |state, _| state.new_game())
            .in_group(Newcomer)
            .explained("The sides and the depth stay. OL brings the old game back."),
        row(&[Letters("OL")], "BRING THE OLD GAME BACK", InGame, old_game)
            .explained("Swaps this game with the last one that was abandoned."),
        row(&[Letters("SA")], "SAVE THE GAME", InGame, save)
            .in_group(Newcomer)
            .explained("Adds the game to the file. Other games in it are never lost.")
            .taking_verbatim("FILE"),
        row(&[Letters("LO")], "LOAD A GAME", InGameOrSetUp, load)
            .explained("The last game of the file, or the Nth. GO 1 and NX then step through it.")
            .taking_verbatim("FILE [N]"),
        row(&[Letters("SR")], "THE SWITCH REGISTER", InGameOrSetUp, switch_register)
            .explained("Shows or sets the twelve switches. In the console, F1 to F12 flip them.")
            .taking("[OCTAL]"),
        row(&[StartOf("RUBOUT"), Press(Key::Rubout)], "RESTART (DELETE KEY)", AtEveryPrompt, |state, _| {
            state.restart()
        })
        .explained("A new game, with the sides and the depth as at start-up."),
        row(&[StartOf("START")], "START AT ADDRESS 0200", AtEveryPrompt, start)
            .explained("The panel's LOAD ADD and START. With 0200 in the switch register, it restarts as RUBOUT does."),
        row(&[StartOf("MONITOR")], "TO THE MONITOR", InGameOrSetUp, |state, _| state.leave(Exit::Monitor))
            .explained("Leaves the game for whatever started it."),
        row(&[Letters("HE"), Words("?")], "THIS HELP", InGameOrSetUp, help)
            .explained("HE RULES gives the rules, HE STUDY the coach's commands, and HE BE one command.")
            .taking("[WORD]"),
        row(&[StartOf("QUIT")], "QUIT", AtEveryPrompt, |state, _| state.leave(Exit::Quit))
            .in_group(Newcomer)
            .explained("A game played at a terminal is kept: pqs --resume goes on with it."),
    ];
    let study = advice::rows()
        .into_iter()
        .chain(problems::rows())
        .chain(reading::rows())
        .chain(library::rows());
    let study = study.map(|row| {
        if row.group == Group::Other {
            row.in_group(Group::Study)
        } else {
            row
        }
    });
    Table(
        G::commands()
            .into_iter()
            .chain(common)
            .chain(study)
            .collect(),
    )
}

fn help<G: Game>(state: &mut State<G>, topic: &str) -> Obeyed {
    let mut table = table::<G>();
    for row in &mut table.0 {
        match row.names[0] {
            StartOf("MONITOR") if !state.settings.has_monitor => row.help = "BACK TO THE SHELL",
            StartOf("RUBOUT") if state.settings.upper_case => row.help = "RESTART (RUBOUT KEY)",
            // R acts at once in the console, so RU cannot be typed there.
            StartOf("RUBOUT") if !G::INFO.restart_keys.is_empty() => {
                row.names = &[Words("DELETE"), Press(Key::Rubout), StartOf("RUBOUT")];
                row.help = "RESTART (THE RUBOUT KEY)";
            }
            _ => {}
        }
    }
    let erasers = if state.settings.upper_case {
        "_"
    } else {
        "_ OR BACKSPACE"
    };
    let lines = match topic.to_uppercase().as_str() {
        "" | "ME" => {
            let first = format!("{}. {erasers} ERASES.", G::INFO.how_to_move);
            let last = "MORE: HE RULES, HE STUDY, OR HE AND A COMMAND.";
            [
                vec![first],
                table.help(|group| group < Group::Study),
                vec![last.to_owned()],
            ]
            .concat()
        }
        "STUDY" => {
            let first = "PLAY, SEE WHAT WENT WRONG (PM), TRY AGAIN (AG), DRILL (PZ).";
            [
                vec![first.to_owned()],
                table.help(|group| matches!(group, Group::FirstStudy | Group::Study)),
            ]
            .concat()
        }
        "RULES" => G::INFO
            .rules
            .lines()
            .chain(["TURNS COUNT IN OCTAL, AS ON THE PDP-8, SO 7 IS FOLLOWED BY 10."])
            .map(str::to_owned)
            .collect(),
        command => table.explain(command)?,
    };
    for line in lines {
        state.out.type_line(line);
    }
    Ok(())
}

fn set_maxply<G: Game>(state: &mut State<G>, digit: &str) -> Obeyed {
    let depth = argument::depth(digit, DEEPEST_MAXPLY).ok_or_else(|| {
        Reply::What.because("SM takes a digit from 1 to 7, as in SM3; CTRL-D sets greater depths")
    })?;
    state.opponent.limits.effort = Effort::Depth(depth);
    Ok(())
}

fn tournament<G: Game>(state: &mut State<G>, seconds: &str) -> Obeyed {
    state.opponent.limits.effort = Effort::Time(argument::move_time(seconds)?);
    Ok(())
}

/// CTRL-D reads the switch register, and asks only if that holds no depth.
fn read_depth<G: Game>(state: &mut State<G>, _: &str) -> Obeyed {
    if answer_depth(state, &state.panel.switches().value().to_string()).is_err() {
        state.mode = Mode::AskingDepth;
        if state.settings.at_terminal {
            state.out.remark(format!(
                "type a depth from 1 to {}, or CTRL-D again to quit",
                G::INFO.deepest
            ));
        }
    }
    Ok(())
}

/// Takes the answer to `DEPTH: `. An empty one keeps the depth.
pub fn answer_depth<G: Game>(state: &mut State<G>, text: &str) -> Obeyed {
    let deepest = G::INFO.deepest;
    match argument::depth(text, deepest) {
        Some(depth) => {
            state.opponent.limits.effort = Effort::Depth(depth);
            state.out.type_line(format!("DEPTH {depth}"));
        }
        None if text.is_empty() => {}
        None => {
            return Err(
                Reply::What.because(format!("the depth is a decimal number from 1 to {deepest}"))
            );
        }
    }
    Ok(())
}

fn hint<G: Game>(state: &mut State<G>, _: &str) -> Obeyed {
    state.search(Purpose::Opinion, |state, analysis| {
        state.out.type_line(format!("TRY {}", analysis.best_move()));
        state.tell_proof(analysis.value());
    });
    Ok(())
}

fn evaluate<G: Game>(state: &mut State<G>, _: &str) -> Obeyed {
    let position = state.games.shown_position();
    state.out.type_line(format!(
        "EVALUATION {:+}",
        state.opponent.engine.evaluate(&position)
    ));
    state.think(
        move |engine, probe| Some(engine.quick_proof(&position, probe)),
        |state, proof| {
            proof
                .into_iter()
                .for_each(|analysis| state.tell_proof(analysis.value()))
        },
    );
    state.set_purpose(Purpose::Opinion);
    Ok(())
}

fn list_moves<G: Game>(state: &mut State<G>, _: &str) -> Obeyed {
    let cursor = state.games.cursor();
    if !cursor.is_over() {
        let moves: Vec<String> = cursor
            .position()
            .legal_moves()
            .iter()
            .map(ToString::to_string)
            .collect();
        state.out.type_line(moves.join(" "));
    }
    Ok(())
}

fn list_game<G: Game>(state: &mut State<G>, _: &str) -> Obeyed {
    for line in book::list(state.games.cursor()) {
        state.out.type_line(line);
    }
    Ok(())
}

fn take_back<G: Game>(state: &mut State<G>, _: &str) -> Obeyed {
    let computer = state.computer();
    // While a loaded game is stepped through, every turn is the reader's.
    let is_reading = state.opponent.is_waiting && state.is_reading();
    if !state
        .games
        .cursor_mut()
        .take_back(|seat| is_reading || computer != Sides::Only(seat))
    {
        return Err(Reply::What.because("there is no turn of yours to take back"));
    }
    if computer == Sides::Both {
        state.give(Sides::Neither);
    }
    state.tell_comments();
    Ok(())
}

fn go<G: Game>(state: &mut State<G>, turn: &str) -> Obeyed {
    let cursor = state.games.cursor_mut();
    let last = cursor.turns_in_line() + 1;
    match argument::whole_number(turn, 8) {
        Some(turn) if (1..=last).contains(&turn) => cursor.go_to(turn - 1),
        _ if let Some((number, dots)) = turn.split_once('.') => {
            // One dot is the first player's half of the move, and three the second's.
            let is_wanted = |turns: &usize| {
                let is_second = cursor.tree()[cursor.line()[*turns]]
                    .position()
                    .seat_to_move()
                    == Seat::Second;
                Some(cursor.tree().book_number(*turns)) == argument::whole_number(number, 10)
                    && (dots.is_empty() || (dots == ".." && is_second))
            };
            let beyond = || {
                Reply::What.because(format!(
                    "a book's moves are 1. to {}. in this game",
                    cursor.tree().book_number(last - 1)
                ))
            };
            cursor.go_to((0..last).find(is_wanted).ok_or_else(beyond)?);
        }
        _ if !turn.is_empty() => {
            return Err(Reply::What.because(format!(
                "turns are numbered in octal, from 1 to {last:o} in this game"
            )));
        }
        _ if cursor.step() => {}
        _ => return Err(Reply::What.because("there is no later turn")),
    }
    state.opponent.is_waiting = true;
    state.tell_comments();
    Ok(())
}

fn old_game<G: Game>(state: &mut State<G>, _: &str) -> Obeyed {
    state.games.swap_with_abandoned()?;
    state.wait_if_stepped_back();
    state.out.type_line("OLD GAME");
    Ok(())
}

fn save<G: Game>(state: &mut State<G>, name: &str) -> Obeyed {
    let name = argument::file_name(name)?.to_owned();
    state.out.push(Effect::Save {
        name,
        game: state.games.id(),
        record: state.games.cursor().to_record(),
    });
    Ok(())
}

fn load<G: Game>(state: &mut State<G>, name_and_number: &str) -> Obeyed {
    let (name, number) = argument::file_name_and_number(name_and_number)?;
    state.out.push(Effect::Load {
        name: name.to_owned(),
        number,
    });
    Ok(())
}

fn start<G: Game>(state: &mut State<G>, _: &str) -> Obeyed {
    match state.panel.switches() {
        SwitchRegister::START_ADDRESS => state.restart(),
        other => Err(Reply::What.because(format!(
            "the switches hold {other}, and the program starts at 0200: SR 200"
        ))),
    }
}

fn switch_register<G: Game>(state: &mut State<G>, octal: &str) -> Obeyed {
    if !octal.is_empty() {
        state.set_switches(octal.parse().map_err(|cause| Reply::What.because(cause))?);
    }
    state
        .out
        .type_line(format!("SWITCHES {}", state.panel.switches()));
    Ok(())
}
