//! `SA` and `LO`, and what is typed when the file has answered.

use super::{Row, argument};
use crate::dialogue::effects::Effect;
use crate::dialogue::state::State;
use crate::dialogue::thinking::Purpose;
use crate::game::Allowed::During;
use crate::game::Name::{Letters, StartOf};
use crate::game::{ALL_BUT_SET_UP, ANY_ACTIVITY, Game, Group, Obeyed, Reply};
use crate::record::Record;

/// What the paper shows in place of a file's name for a record that was pasted.
pub const PASTED: &str = "(PASTED)";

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
        .explained("Adds the game to the file. Other games in it are never lost. SA alone saves it where it was loaded from or last saved.")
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
    let game = state.with_players(state.games.current_to_save());
    if name.is_empty() {
        state.out.push(Effect::SaveAgain(game));
    } else {
        let name = argument::file_name(name)?;
        state.out.push(Effect::Save { name, game });
    }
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
    if number.is_none() {
        state.study.of_position.was_searched_for = false;
    }
    state.out.push(Effect::Load { name, number });
    Ok(())
}

pub fn loaded<G: Game>(
    state: &mut State<G>,
    name: &str,
    outcome: Result<Record<G::Position>, String>,
) -> Obeyed {
    let record = outcome.map_err(|cause| Reply::What.because(cause))?;
    let searched_for = state.shown_position();
    let turns = record
        .positions()
        .position(|reached| reached == searched_for);
    let turns = turns.filter(|_| state.study.of_position.was_searched_for);
    state.begin_loaded(record);
    state.out.type_line(format!("LOADED {name}"));
    let Some(turns) = turns else {
        state.tell_comments();
        return Ok(());
    };
    // This is a search only so that a paper's next prompt can say where the game was opened.
    state.think(Purpose::Study, move |_, _| Some(turns), open_at);
    state.on_paper(|state, shown| {
        if let Some(turns) = shown.turns_played {
            open_at(state, turns);
        }
    });
    Ok(())
}

/// Stands at the position that was searched for, where the next game that was found will open too.
fn open_at<G: Game>(state: &mut State<G>, turns: usize) {
    if turns < state.cursor().turns_in_line() {
        state.games.current_mut().go_to(turns);
        state.take_up_game();
    }
    state.study.of_position.was_searched_for = true;
    state.tell_comments();
}

/// The record's `text` goes on the paper, which could not be read back without it.
pub fn pasted<G: Game>(
    state: &mut State<G>,
    outcome: Result<(Record<G::Position>, String), String>,
) -> Obeyed {
    let (record, text) = outcome.map_err(|cause| Reply::What.because(cause))?;
    state.study.of_position.was_searched_for = false;
    loaded(state, PASTED, Ok(record))?;
    for line in text.lines() {
        state.out.type_line(line);
    }
    Ok(())
}
