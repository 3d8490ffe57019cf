//! The commands that both games have. Each file holds some rows of the table, and the functions that obey them.

pub mod advice;
pub mod annotating;
pub mod argument;
mod clock;
pub mod filing;
mod help;
pub mod lessons;
pub mod library;
pub mod machine;
mod play;
mod post_mortem;
pub mod problems;
mod reading;
pub mod score;
pub mod strength;
mod table;
pub mod training;
mod why;

pub use table::CommandTable;

use super::state::State;
use crate::game::{Command, Game, Group};

type Row<G> = Command<State<G>>;

/// The game's rows come first, so they win.
pub fn table<G: Game>() -> CommandTable<State<G>> {
    let mut rows = G::commands();
    // Before WH, which would take any word that begins with its letters.
    rows.extend(why::rows());
    rows.extend(strength::rows());
    rows.extend(play::rows());
    rows.extend(filing::rows());
    rows.extend(annotating::rows());
    rows.extend(clock::rows());
    rows.extend(machine::rows());
    rows.extend(help::rows());

    let mut study = post_mortem::rows();
    study.extend(advice::rows());
    study.extend(lessons::rows());
    study.extend(problems::rows());
    study.extend(training::rows());
    study.extend(score::rows());
    study.extend(reading::rows());
    study.extend(library::rows());
    for mut row in study {
        if row.group == Group::Other {
            row.group = Group::Study;
        }
        rows.push(row);
    }
    CommandTable(rows)
}
