//! The commands that work the machine itself: its switches, its music, restarting and leaving.

use super::Row;
use crate::dialogue::protocol::Exit;
use crate::dialogue::state::State;
use crate::game::Allowed::{AtEveryPrompt, During};
use crate::game::Name::{Key as Press, Letters, StartOf};
use crate::game::{ANY_ACTIVITY, Game, Group, Obeyed, Refusal, Reply};
use crate::panel::SwitchRegister;
use crate::search::Effort;
use crate::teletype::Key;

const NO_CHANNEL: &str = "--xy has both sound channels, so nothing is heard";

pub fn rows<G: Game>() -> Vec<Row<G>> {
    let row = Row::<G>::new;
    vec![
        row(&[Letters("SR")], "THE SWITCH REGISTER", During(ANY_ACTIVITY), switch_register)
            .explained("Shows or sets the twelve switches. In the console, F1 to F12 flip them.")
            .taking("[OCTAL]"),
        row(&[Letters("MU")], "MUSIC ON OR OFF", During(ANY_ACTIVITY), music)
            .in_group(Group::Newcomer)
            .explained("The music register plays, or falls silent. HE MUSIC tells what it plays.")
            .taking("[ON/OFF]"),
        row(&[Letters("VI")], "VINTAGE SCOPE, SOUND", During(ANY_ACTIVITY), vintage)
            .in_group(Group::Newcomer)
            .explained("The phosphor scope, 110 baud, the sound of the teletype, and the music. VI again leaves it.")
            .taking("[ON/OFF]"),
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

/// Whether something is to be on. With no argument, it changes.
pub fn on_or_off(argument: &str, is_on: bool) -> Result<bool, Refusal> {
    match argument.to_uppercase().as_str() {
        "" => Ok(!is_on),
        "ON" => Ok(true),
        "OFF" => Ok(false),
        _ => Err(Reply::What.because("it takes ON, OFF or nothing")),
    }
}

fn music<G: Game>(state: &mut State<G>, argument: &str) -> Obeyed {
    let is_on = on_or_off(argument, state.panel.has_music())?;
    state.panel.set_music(is_on);
    state.out.remark(match state.opponent.limits.effort {
        _ if !is_on => "the music is off",
        _ if state.settings.has_oscilloscope => NO_CHANNEL,
        Effort::Time(_) => "the music is on, but is not heard in tournament play",
        _ => "the music is on",
    });
    Ok(())
}

fn vintage<G: Game>(state: &mut State<G>, argument: &str) -> Obeyed {
    let is_on = on_or_off(argument, state.panel.is_vintage())?;
    state.panel.set_vintage(is_on);
    state.out.remark(vintage_remark(is_on));
    Ok(())
}

pub fn vintage_remark(is_on: bool) -> &'static str {
    if is_on {
        "vintage is on; VI again leaves it"
    } else {
        "vintage is off"
    }
}

fn start<G: Game>(state: &mut State<G>, _: &str) -> Obeyed {
    match state.panel.switches() {
        SwitchRegister::START_ADDRESS => state.restart(),
        other => Err(Reply::What.because(format!(
            "the switches hold {other}, and the program starts at 0200: SR 200"
        ))),
    }
}
