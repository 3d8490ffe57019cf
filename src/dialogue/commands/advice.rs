//! The coach's advice on the position stood on: `WH`, `BE` and the kibitzer.

use super::{Row, argument};
use crate::dialogue::state::{Mode, State};
use crate::dialogue::study::PositionStudy;
use crate::dialogue::thinking::Purpose;
use crate::dialogue::wording;
use crate::game::Allowed::During;
use crate::game::Name::Letters;
use crate::game::{ALL_BUT_SET_UP, Game, MoveOf, Obeyed, Reply, Rules};
use crate::search::{AdviceBudget, Effort, Length, Line, Proved, Value};

/// Unless `BE` is asked for another number.
const LINES: usize = 3;

pub fn rows<G: Game>() -> Vec<Row<G>> {
    let row = Row::<G>::new;
    vec![
        row(&[Letters("BE")], "THE BEST N MOVES", During(ALL_BUT_SET_UP), best).taking("[N]").explained(
            "Types the best 3 moves, or N, at full strength. Each has its value and the play that follows. A value is in \
             hundredths, as EV counts them, unless the result is proved. BOOK marks a move of the opening book.",
        ),
        row(&[Letters("KI")], "KIBITZER ON OR OFF", During(ALL_BUT_SET_UP), switch_kibitzer).explained(
            "The kibitzer shows the best play at each of your turns. It keeps quiet during a problem and after AG.",
        ),
    ]
}

pub fn hint<G: Game>(state: &mut State<G>, _: &str) -> Obeyed {
    state.search(Purpose::Opinion, |state, analysis| {
        state.out.type_line(format!("TRY {}", analysis.best_move()));
        tell_proof(state, analysis.value());
    });
    Ok(())
}

/// Says who can force a win in the position shown, if `value` proves it.
pub fn tell_proof<G: Game>(state: &mut State<G>, value: Value) {
    let Some(winner) = value.winner(state.shown_position().seat_to_move()) else {
        return;
    };
    let moves = |plies: u32| wording::counted(plies.div_ceil(2) as usize, "MOVE").to_lowercase();
    let length = match value.proved {
        Some(Proved::Decided(Length::Exactly(plies))) => format!(" in {}", moves(plies)),
        Some(Proved::Decided(Length::AtMost(plies))) => format!(" in at most {}", moves(plies)),
        _ => String::new(),
    };
    state.out.remark(format!(
        "{} can force a win{length}",
        G::INFO.side_name(winner)
    ));
}

/// The value of a line from the position stood on, and `BOOK` if its first move is in the opening book.
pub fn value_of_advice<G: Game>(state: &State<G>, line: &Line<MoveOf<G>>) -> String {
    let mut value = wording::value(G::INFO, line.value, state.seat_to_move());
    if let Some(&first) = line.moves.first()
        && state
            .opponent
            .engine
            .is_book_move(state.cursor().position(), first)
    {
        value += " BOOK";
    }
    value
}

fn best<G: Game>(state: &mut State<G>, count: &str) -> Obeyed {
    let count = match argument::whole_number(count, 10) {
        None if count.is_empty() => LINES,
        Some(count @ 1..) => count,
        _ => return Err(Reply::What.because("BE takes a number of moves, as in BE 5")),
    };
    if state.cursor().position().outcome().is_some() {
        return Err(Reply::What.because("there is no move to make; PM looks back over the game"));
    }
    advise(state, count, AdviceBudget::Standard);
    Ok(())
}

/// Types a line for each of the best moves.
fn advise<G: Game>(state: &mut State<G>, count: usize, unless_timed: AdviceBudget) {
    let budget = match state.opponent.limits.effort {
        Effort::Time(time) => AdviceBudget::Time(time),
        _ => unless_timed,
    };
    let game = state.cursor().positions().to_vec();
    state.think(
        Purpose::Advice,
        move |engine, probe| engine.advise(&game, count, budget, probe),
        |state, analysis| {
            for line in &analysis.lines {
                let typed = wording::line_with_value("", line, &value_of_advice(state, line));
                state.out.type_line(typed);
            }
            let Line { value, moves } = analysis.best_line();
            let whole = wording::moves(moves);
            let is_cut_short = wording::one_line(" ".repeat(20), moves).trim() != whole;
            // The scope shows the rest of a win that is too long for its line.
            if value.is_won() && is_cut_short && !state.settings.has_scope {
                state.out.remark(format!("the win goes {whole}"));
            }
            state.study.of_position.advice = Some(analysis);
            state.study.of_position.kibitzer_has_spoken = true;
        },
    );
}

fn switch_kibitzer<G: Game>(state: &mut State<G>, wanted: &str) -> Obeyed {
    let study = &mut state.study;
    study.kibitzer_is_on = match wanted.to_uppercase().as_str() {
        "ON" => true,
        "OFF" => false,
        _ => !study.kibitzer_is_on,
    };
    study.of_position = PositionStudy::new();
    state.out.type_line(if study.kibitzer_is_on {
        "KIBITZ ON"
    } else {
        "KIBITZ OFF"
    });
    Ok(())
}

/// To be called before each prompt. The kibitzer speaks once in a position, or on the scope for as long as it lasts.
pub fn kibitz<G: Game>(state: &mut State<G>) {
    let awaits_move = matches!(state.mode, Mode::Prompting)
        && state.activity.set_up().is_none()
        && !state.cursor().is_over();
    if !state.study.kibitzer_is_on || state.activity.open_exercise().is_some() || !awaits_move {
        state.study.of_position.kibitzer = None;
    } else if state.settings.has_scope {
        if state.study.of_position.kibitzer.is_none() {
            start_kibitzer(state);
        }
    } else if !state.study.of_position.kibitzer_has_spoken {
        state.study.of_position.kibitzer_has_spoken = true;
        if let Some(threat) = G::threat(state.cursor().position()) {
            state.out.type_line(threat);
        }
        advise(state, 1, AdviceBudget::Brief);
    }
}

/// Its search is heard only through its progress.
fn start_kibitzer<G: Game>(state: &mut State<G>) {
    let game = state.cursor().positions().to_vec();
    let position = *state.cursor().position();
    let search = state.new_search(
        move |engine, probe| {
            let analysis = engine.advise(&game, LINES, AdviceBudget::Long, probe)?;
            probe.progress(&position, || analysis);
            Some(())
        },
        |_, ()| {},
    );
    state.study.of_position.kibitzer = Some(search);
}
