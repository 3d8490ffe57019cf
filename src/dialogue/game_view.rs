//! Gathers what the scope, the front panel and the status line show of a running game.

use super::activity::Activity;
use super::exercise::{Exercise, Series, Stage};
use super::state::{Mode, State};
use super::study_view::study_view;
use super::thinking::Purpose;
use super::view::{StudyView, View};
use super::wording;
use crate::game::{Game, Rules, Seat, SetUp, Sides};
use crate::panel::{Control, Controls};
use crate::search::Effort;
use crate::teletype::{Key, LineDiscipline};

pub fn game_view<G: Game>(state: &State<G>, line_discipline: LineDiscipline) -> View {
    let computer = if state.is_side_undecided() {
        "WAITS"
    } else {
        G::INFO.sides_name(state.computer())
    };
    let book_move = state
        .game()
        .tree()
        .book_number(state.cursor().turns_played());
    let counts_moves = state.activity.set_up().is_none() && state.study.post_mortem.is_none();
    let picture = match &state.study.of_position.demonstration {
        Some(demonstration) if !state.panel.is_frozen() => demonstration.picture(),
        _ => state.picture(),
    };
    View {
        picture: Some(picture),
        flipped: state.panel.flipped,
        is_vintage: state.panel.is_vintage(),
        is_self_play: state.purpose() == Some(Purpose::Move) && state.computer() == Sides::Both,
        programs: Vec::new(),
        switches: state.panel.switches(),
        controls: controls(state),
        prompt: state.prompt(),
        line_discipline,
        effort: match state.opponent.limits.effort {
            Effort::Time(_) if state.game().clocks.is_some() => "TOURNAMENT".to_owned(),
            effort => wording::strength(effort),
        },
        computer: format!("COMPUTER {computer}"),
        book_move: counts_moves.then_some(book_move),
        clocks: state.clock_views(),
        reminder: has_just_left_a_game(state).then_some("OL brings the old game back"),
        advice: what_to_do(state),
        study: if state.settings.has_scope {
            study_view(state)
        } else {
            StudyView::default()
        },
        stop_key: if is_studying(state) {
            Some(Key::CtrlX)
        } else {
            G::INFO.stop_key
        },
        restart_keys: G::INFO.restart_keys,
        instant_words: G::INFO.instant_words,
    }
}

fn is_studying<G: Game>(state: &State<G>) -> bool {
    state.purpose().is_some_and(Purpose::is_study)
}

/// What the switches have on, less what has no place now.
fn controls<G: Game>(state: &State<G>) -> Controls {
    let mut controls = state.panel.controls();
    if is_studying(state) {
        for trace in [
            Control::TraceRejected,
            Control::TraceValues,
            Control::TraceAll,
        ] {
            controls = controls.without(trace);
        }
    }
    if matches!(state.mode, Mode::Halted) || matches!(state.opponent.limits.effort, Effort::Time(_))
    {
        controls = controls.without(Control::Tune).without(Control::Notes);
    }
    controls
}

/// Whether a game was left for a new one, in which the person is now to make their first move.
fn has_just_left_a_game<G: Game>(state: &State<G>) -> bool {
    let is_playing = matches!(state.activity, Activity::Playing | Activity::Reading { .. });
    let awaits_move = matches!(state.mode, Mode::Prompting)
        && !state.panel.is_frozen()
        && !state.cursor().is_over();
    let computer_opened =
        state.computer() == Sides::Only(Seat::First) && state.cursor().turns_in_line() == 1;
    let is_new = state.game().is_blank() || computer_opened;
    is_playing && awaits_move && is_new && state.games.old().is_some_and(|old| !old.is_blank())
}

/// One short line that tells a newcomer what to do now.
pub fn what_to_do<G: Game>(state: &State<G>) -> String {
    let is_over = state.cursor().is_over();
    let advice = match (&state.mode, &state.activity) {
        (Mode::Halted, _) => "Halted. Return continues",
        (Mode::AskingDepth, _) => "Type a depth, or CTRL-D again to quit",
        _ if state.panel.is_frozen() => "Frozen. Lower switch 1 (F2) to go on",
        (Mode::Thinking(task), _) => match &task.progress {
            Some(progress) => return format!("{progress}. CTRL-X stops"),
            None => "Thinking. CTRL-C stops",
        },
        (_, Activity::SettingUp { set_up, .. }) => set_up.advice(),
        _ if !state.panel.held.is_empty() => "Now point at where it lands",
        (_, Activity::Exercise(exercise)) => advice_in(exercise, is_over),
        _ if is_over => {
            let next = state
                .after_a_loss()
                .unwrap_or_else(|| "NE starts a new game".to_owned());
            return format!("{}. {next}", state.result().unwrap_or_default());
        }
        // Nothing else would tell them that SA still saves another line as the game.
        (_, Activity::Playing) if !state.game().is_on_main_line() => {
            "A side line. ML leaves it; UP makes it the game"
        }
        (_, Activity::Reading { .. }) => "GO steps on, TB back; a move plays on from here",
        (_, Activity::Playing) => G::INFO.how_to_point,
    };
    advice.to_owned()
}

fn advice_in<P: Rules>(exercise: &Exercise<P>, is_over: bool) -> &'static str {
    match (exercise.series, exercise.stage == Stage::Solved) {
        (Series::Lessons, true) => "TU gives the next lesson, and NE a new game",
        (Series::Repertoire, true) => "TR brings each line back when it is due",
        (Series::Training, true) => "Solved. TR goes on, and NE starts a new game",
        (_, true) => "Solved. PZ sets the next problem",
        (Series::Problems, _) if is_over => "Not solved. TB takes back, and PZ sets another",
        _ if is_over => "Not solved. TB takes back",
        (Series::Problems, _) => "Try a move. BE gives the answer, PZ another problem",
        (Series::Mistakes, _) => "Try a move. BE gives the answer, AG the next mistake",
        (Series::Lessons, _) => "Try a move. WH gives it, TU another lesson",
        (Series::Repertoire, _) => "Try a move. WH gives it, and NE stops",
        (Series::Training, _) => "Try a move. WH gives it, TR another exercise",
    }
}
