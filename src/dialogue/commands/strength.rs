//! The commands that choose the computer's sides, and how hard it thinks.

use super::{Row, argument};
use crate::dialogue::state::{Mode, State};
use crate::game::Allowed::During;
use crate::game::Name::{Key as Press, Letters, StartOf, Words};
use crate::game::{ANY_ACTIVITY, Actions, Game, Group, Obeyed, Reply, Sides};
use crate::panel::SwitchRegister;
use crate::search::Effort;
use crate::teletype::Key;

/// `SMn` takes one octal digit.
const DEEPEST_MAXPLY: u32 = 7;

pub fn rows<G: Game>() -> Vec<Row<G>> {
    let row = Row::<G>::new;
    vec![
        row(
            &[StartOf("PY"), StartOf("PLAY YOURSELF")],
            "COMPUTER PLAYS ITSELF",
            During(ANY_ACTIVITY),
            |state, _| state.give_computer(Sides::Both),
        )
        .explained("It plays both sides, until BREAK (Esc) or the end."),
        row(
            &[StartOf("PN"), StartOf("PLAY NEITHER")],
            "COMPUTER PLAYS NEITHER",
            During(ANY_ACTIVITY),
            |state, _| state.give_computer(Sides::Neither),
        )
        .explained("You make the moves for both sides."),
        row(
            &[Letters("SM"), Words("SET MAXPLY TO"), Words("SET MAXPLY")],
            "SET THE DEPTH, 1 TO 7",
            During(ANY_ACTIVITY),
            set_maxply,
        )
        .in_group(Group::Newcomer)
        .explained("The computer looks this far ahead. SM1 is the easiest.")
        .taking("N"),
        row(
            &[Press(Key::CtrlD)],
            "SET ANY DEPTH",
            During(ANY_ACTIVITY),
            read_depth,
        )
        .explained("Reads the switch register as the depth, or else asks for one."),
        row(
            &[Letters("TO")],
            "TOURNAMENT STRENGTH",
            During(ANY_ACTIVITY),
            tournament,
        )
        .explained("The computer plays its best, for 1 second a move or as many as you say.")
        .taking("[SECS]"),
    ]
}

fn set_maxply<G: Game>(state: &mut State<G>, digit: &str) -> Obeyed {
    let Some(depth) = argument::depth(digit, DEEPEST_MAXPLY) else {
        return Err(Reply::What
            .because("SM takes a digit from 1 to 7, as in SM3; CTRL-D sets greater depths"));
    };
    state.opponent.limits.effort = Effort::Depth(depth);
    Ok(())
}

fn tournament<G: Game>(state: &mut State<G>, seconds: &str) -> Obeyed {
    state.opponent.limits.effort = Effort::Time(argument::move_time(seconds)?);
    Ok(())
}

/// CTRL-D reads the switch register, and asks only if that holds no depth.
fn read_depth<G: Game>(state: &mut State<G>, _: &str) -> Obeyed {
    let Some(depth) = state.panel.depth() else {
        state.mode = Mode::AskingDepth;
        if state.settings.at_terminal {
            let deepest = G::INFO.deepest;
            state.out.remark(format!(
                "type a depth from 1 to {deepest}, or CTRL-D again to quit"
            ));
        }
        return Ok(());
    };
    set_depth(state, depth);
    // Where the switches also do other things, such as tracing, most depths would leave one of those on.
    if !G::INFO.wiring.is_empty() {
        state.set_switches(SwitchRegister::default());
        state
            .out
            .remark("the switches have been read, and are now down");
    }
    Ok(())
}

/// Takes the answer to `DEPTH: `. An empty one keeps the depth.
pub fn answer_depth<G: Game>(state: &mut State<G>, text: &str) -> Obeyed {
    let deepest = G::INFO.deepest;
    match argument::depth(text, deepest) {
        Some(depth) => set_depth(state, depth),
        None if text.is_empty() => {}
        None => {
            return Err(
                Reply::What.because(format!("the depth is a decimal number from 1 to {deepest}"))
            );
        }
    }
    Ok(())
}

fn set_depth<G: Game>(state: &mut State<G>, depth: u32) {
    state.opponent.limits.effort = Effort::Depth(depth);
    state.out.type_line(format!("DEPTH {depth}"));
}
