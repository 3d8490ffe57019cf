//! The commands that work the machine itself: its switches, restarting and leaving.

use super::Row;
use crate::dialogue::protocol::Exit;
use crate::dialogue::state::State;
use crate::game::Allowed::{AtEveryPrompt, During};
use crate::game::Name::{Key as Press, Letters, StartOf};
use crate::game::{ANY_ACTIVITY, Game, Group, Obeyed, Reply};
use crate::panel::SwitchRegister;
use crate::teletype::Key;

pub fn rows<G: Game>() -> Vec<Row<G>> {
    let row = Row::<G>::new;
    vec![
        row(&[Letters("SR")], "THE SWITCH REGISTER", During(ANY_ACTIVITY), switch_register)
            .explained("Shows or sets the twelve switches. In the console, F1 to F12 flip them.")
            .taking("[OCTAL]"),
        row(&[StartOf("RUBOUT"), Press(Key::Rubout)], "RESTART (DELETE KEY)", AtEveryPrompt, |state, _| state.restart())
        .explained("A new game, with the sides and the depth as at start-up."),
        row(&[StartOf("START")], "START AT ADDRESS 0200", AtEveryPrompt, start)
            .explained("The panel's LOAD ADD and START. With 0200 in the switch register, it restarts as RUBOUT does."),
        row(&[StartOf("MONITOR")], "TO THE MONITOR", During(ANY_ACTIVITY), |state, _| state.leave(Exit::Monitor))
            .explained("Leaves the game for whatever started it."),
        row(&[StartOf("QUIT")], "QUIT", AtEveryPrompt, |state, _| state.leave(Exit::Quit))
            .in_group(Group::Newcomer)
            .explained("A game played at a terminal is kept: pqs --resume goes on with it."),
    ]
}

fn switch_register<G: Game>(state: &mut State<G>, octal: &str) -> Obeyed {
    if !octal.is_empty() {
        let switches = octal.parse().map_err(|cause| Reply::What.because(cause))?;
        state.set_switches(switches);
    }
    state
        .out
        .type_line(format!("SWITCHES {}", state.panel.switches()));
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
