//! The single keys that step through a game that is being read, or through the line of `WHY`.
//!
//! They act only on an empty line, where no move or command begins with them, and while the arrows do not hold the pen.

use super::keyboard::Action;
use super::pen::Arrow;
use crate::dialogue::{DemonstrationView, StudyView};
use crate::frontend::driver::Stroke;

/// What a key types, if it is a stepping key. That is nothing where there is no such step.
pub fn typed_by(action: &Action, study: &StudyView) -> Option<String> {
    let line = |command: &Option<String>| {
        command
            .as_ref()
            .map_or(String::new(), |command| format!("{command}\n"))
    };
    Some(match action {
        Action::Arrow(Arrow::Right) => line(&study.step_on),
        Action::Arrow(Arrow::Left) => line(&study.step_back),
        Action::Strike(Stroke::Typed('<')) => line(&study.to_start),
        Action::Strike(Stroke::Typed('>')) => line(&study.to_end),
        Action::Strike(Stroke::Typed(')')) => line(&study.leave_side_line),
        Action::Strike(Stroke::Typed('(')) => match study.side_lines.as_slice() {
            [] => String::new(),
            [only] => only.types.join("\n") + "\n",
            // The person adds the number.
            _ => "VA ".to_owned(),
        },
        _ => return None,
    })
}

/// How many moves of the line a key asks to see, if it is a stepping key.
pub fn moves_to_show(action: &Action, demonstration: &DemonstrationView) -> Option<usize> {
    match action {
        Action::Arrow(Arrow::Right) => Some(demonstration.shown + 1),
        Action::Arrow(Arrow::Left) => Some(demonstration.shown.saturating_sub(1)),
        Action::Strike(Stroke::Typed('<')) => Some(0),
        Action::Strike(Stroke::Typed('>')) => Some(demonstration.line.moves.len()),
        _ => None,
    }
}
