//! The coach's advice on the position stood on: `WH`, `BE` and the kibitzer.

use super::{Row, argument};
use crate::dialogue::state::{Mode, State};
use crate::dialogue::study::PositionStudy;
use crate::dialogue::thinking::Purpose;
use crate::dialogue::wording;
use crate::game::Allowed::During;
use crate::game::Name::Letters;
use crate::game::{ALL_BUT_SET_UP, Game, MoveOf, Obeyed, Reply, Rules};
use crate::record::judge::{Advice, Form, Judge, worded};
use crate::search::{Engine, Probe, Value};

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
            "The kibitzer shows the best play at each of your turns. It keeps quiet during an exercise.",
        ),
    ]
}

pub fn hint<G: Game>(state: &mut State<G>, _: &str) -> Obeyed {
    state.count_miss();
    if let Some(scripted) = state
        .scripted_moves()
        .and_then(|moves| moves.first().copied())
    {
        state.out.type_line(format!("TRY {scripted}"));
        return Ok(());
    }
    state.ask_judge(
        |judge, game| judge.advice(game),
        |state, advice| {
            let best = wording::moves(advice.first_move());
            state.out.type_line(format!("TRY {best}"));
            if let Some(value) = advice.value {
                tell_proof(state, value);
            }
        },
    );
    Ok(())
}

/// Says who can force a win in the position shown, if `value` proves it.
pub fn tell_proof<G: Game>(state: &mut State<G>, value: Value) {
    if value.is_decided() {
        let seat = state.shown_position().seat_to_move();
        let words = worded(Some(value), seat, G::INFO.side_names, Form::Sentence);
        state.out.remark(words);
    }
}

/// The value of a line from the position stood on, and `BOOK` if its first move is in the opening book.
pub fn value_of_advice<G: Game>(state: &State<G>, advice: &Advice<MoveOf<G>>) -> String {
    let mut value = wording::value(G::INFO, advice.value, state.seat_to_move());
    let engine = &state.opponent.engine;
    if let Some(first) = advice.first_move()
        && engine.is_book_move(state.cursor().position(), first)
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
    state.count_miss();
    advise(state, count);
    Ok(())
}

/// Types a line for each of the best moves.
fn advise<G: Game>(state: &mut State<G>, count: usize) {
    let game = state.cursor().positions().to_vec();
    state.think(
        Purpose::Advice,
        move |engine, probe| best_moves(engine, &game, count, probe),
        |state, ranked| {
            for advice in &ranked {
                let typed = wording::line_with_value("", advice, &value_of_advice(state, advice));
                state.out.type_line(typed);
            }
            if let Some(best) = ranked.first() {
                tell_rest_of_win(state, best);
            }
            state.study.of_position.advice = ranked;
            state.study.of_position.kibitzer_has_spoken = true;
        },
    );
}

/// The moves are sent through the probe as they are judged, for the console to show.
fn best_moves<P: Rules>(
    engine: &dyn Engine<P>,
    game: &[P],
    count: usize,
    probe: &Probe,
) -> Option<Vec<Advice<P::Move>>> {
    let root = game.last()?;
    Judge::new(engine, probe).best_moves(game, count, |so_far| probe.advice(root, so_far))
}

/// A win may be too long for its line. Where there is a scope, that shows the rest.
fn tell_rest_of_win<G: Game>(state: &mut State<G>, best: &Advice<MoveOf<G>>) {
    let typed = wording::line_with_value("", best, &value_of_advice(state, best));
    let is_cut_short = !typed.ends_with(&wording::moves(&best.moves[1..]));
    if best.value.is_some_and(Value::is_won) && is_cut_short && !state.settings.has_scope {
        let whole = wording::moves(&best.moves);
        state.out.remark(format!("the win goes {whole}"));
    }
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

/// To be called before each prompt. The kibitzer speaks once in a position, on the scope if there is one.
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
        advise(state, 1);
    }
}

/// Its search is heard only through its progress.
fn start_kibitzer<G: Game>(state: &mut State<G>) {
    let game = state.cursor().positions().to_vec();
    let search = state.new_search(
        move |engine, probe| best_moves(engine, &game, LINES, probe),
        |_, _| {},
    );
    state.study.of_position.kibitzer = Some(search);
}
