//! `SA` and `LO`, and what is typed when the file has answered.

use super::{Row, argument};
use crate::dialogue::effects::Effect;
use crate::dialogue::state::State;
use crate::game::Allowed::During;
use crate::game::Name::{Letters, StartOf};
use crate::game::{ALL_BUT_SET_UP, ANY_ACTIVITY, Game, Group, Obeyed, Reply};
use crate::record::Record;

pub fn rows<G: Game>() -> Vec<Row<G>> {
    let row = Row::<G>::new;
    vec![
        row(
            &[Letters("SA")],
            "SAVE THE GAME",
            During(ALL_BUT_SET_UP),
            save,
        )
        .in_group(Group::Newcomer)
        .explained("Adds the game to the file. Other games in it are never lost.")
        .taking_verbatim("FILE"),
        row(
            &[StartOf("LOAD")],
            "LOAD A GAME",
            During(ANY_ACTIVITY),
            load,
        )
        .explained("The last game of the file, or the Nth. GO 1 and NX then step through it.")
        .taking_verbatim("FILE [N]"),
    ]
}

fn save<G: Game>(state: &mut State<G>, name: &str) -> Obeyed {
    let name = argument::file_name(name)?;
    let game = state.with_players(state.games.current_to_save());
    state.out.push(Effect::Save { name, game });
    Ok(())
}

pub fn saved<G: Game>(state: &mut State<G>, name: &str, outcome: Result<usize, String>) -> Obeyed {
    let number = outcome.map_err(|cause| Reply::What.because(cause))?;
    state.out.type_line(format!("SAVED {name}"));
    if number > 1 {
        state.out.remark(format!("this is game {number} of {name}"));
    }
    Ok(())
}

fn load<G: Game>(state: &mut State<G>, name_and_number: &str) -> Obeyed {
    let (name, number) = argument::file_name_and_number(name_and_number)?;
    state.out.push(Effect::Load { name, number });
    Ok(())
}

pub fn loaded<G: Game>(
    state: &mut State<G>,
    name: &str,
    outcome: Result<Record<G::Position>, String>,
) -> Obeyed {
    let record = outcome.map_err(|cause| Reply::What.because(cause))?;
    state.begin_loaded(record);
    state.out.type_line(format!("LOADED {name}"));
    state.tell_comments();
    Ok(())
}
