//! Gathers what the scope, the front panel and the status line show of a running game.

use super::state::{Mode, Purpose, State};
use super::study_view::study_view;
use super::view::View;
use crate::game::{Game, SetUp};
use crate::panel::{Control, Controls};
use crate::search::Effort;
use crate::teletype::{Key, LineDiscipline};

pub fn game_view<G: Game>(state: &State<G>, line_discipline: LineDiscipline) -> View {
    let cursor = state.games.cursor();
    let effort = state.opponent.limits.effort;
    let is_silent = matches!(state.mode, Mode::Halted) || matches!(effort, Effort::Time(_));
    let is_a_turn = matches!(state.mode, Mode::Playing)
        && state.games.set_up().is_none()
        && !state.panel.is_frozen();
    let is_studying = state.purpose() == Some(Purpose::Study);
    let traces = [
        Control::TraceRejected,
        Control::TraceValues,
        Control::TraceAll,
    ];
    let controls = traces
        .into_iter()
        .filter(|_| is_studying)
        .fold(state.panel.controls(), Controls::without);
    View {
        picture: Some(state.picture()),
        flipped: state.panel.flipped,
        switches: state.panel.switches(),
        controls: if is_silent {
            controls.without(Control::Tune).without(Control::Notes)
        } else {
            controls
        },
        prompt: state.prompt(),
        line_discipline,
        effort: match effort {
            Effort::Depth(depth) => format!("DEPTH {depth}"),
            Effort::Level(level) => format!("LEVEL {level}"),
            Effort::Time(time) => format!("TOURNAMENT {} S", time.as_secs_f64()),
        },
        computer: format!(
            "COMPUTER {}",
            if state.is_reading() {
                "WAITS"
            } else {
                G::INFO.sides_name(state.computer())
            }
        ),
        book_move: state
            .games
            .set_up()
            .is_none()
            .then(|| cursor.tree().book_number(cursor.turns_played())),
        reminder: (is_a_turn
            && !cursor.is_over()
            && !state.study.is_exercise()
            && state.games.has_just_abandoned(state.computer()))
        .then_some("OL brings the old game back"),
        advice: what_to_do(state),
        study: if state.settings.has_scope {
            study_view(state)
        } else {
            Default::default()
        },
        kibitzer: state.study.of_position.kibitzer.clone(),
        stop_key: if is_studying {
            Some(Key::CtrlX)
        } else {
            G::INFO.stop_key
        },
        restart_keys: G::INFO.restart_keys,
    }
}

/// One short line that tells a newcomer what to do now.
pub fn what_to_do<G: Game>(state: &State<G>) -> String {
    let advice = match (&state.mode, state.games.set_up()) {
        (Mode::Halted, _) => "Halted. Return continues",
        (Mode::AskingDepth, _) => "Type a depth, or CTRL-D again to quit",
        _ if state.panel.is_frozen() => "Frozen. Lower switch 1 (F2) to go on",
        (Mode::Thinking(_), _) if let Some(progress) = &state.study.progress => {
            return format!("{progress}. CTRL-X stops");
        }
        (Mode::Thinking(_), _) => "Thinking. CTRL-C stops",
        (_, Some(set_up)) => set_up.advice(),
        _ if state.games.cursor().is_over() => {
            return match &state.study.of_game.problem {
                Some(problem) if problem.is_solved => "Solved. PZ sets the next problem".to_owned(),
                Some(_) => "Not solved. TB takes back, and PZ sets another".to_owned(),
                None => {
                    let next = state
                        .after_a_loss()
                        .unwrap_or_else(|| "NE starts a new game".to_owned());
                    format!("{}. {next}", state.result().unwrap_or_default())
                }
            };
        }
        _ if !state.panel.held.is_empty() => "Now point at where it lands",
        _ if state.study.of_position.retry.is_some() => {
            "Try a move. BE gives the answer, AG the next mistake"
        }
        _ if state.study.open_problem().is_some() => {
            "Try a move. BE gives the answer, PZ another problem"
        }
        _ if state.opponent.is_waiting => "GO steps on, TB back; a move plays on from here",
        _ => G::INFO.how_to_point,
    };
    advice.to_owned()
}
