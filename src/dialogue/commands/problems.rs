//! `PZ` sets problems, and judges each move that is tried in one.

use super::advice::refuse_move;
use super::argument;
use crate::dialogue::protocol::{Effect, ListedProblem, ProblemList, ProblemRequest};
use crate::dialogue::state::State;
use crate::dialogue::study::SetProblem;
use crate::game::Allowed::InGameOrSetUp;
use crate::game::Name::Letters;
use crate::game::{Command, Ending, Game, MoveOf, Obeyed, Outcome, Reply, Rules, Turn};
use crate::record::problem::{self, Aim};
use crate::search::AdviceBudget;

/// A draw that has been held for this many moves is beyond doubt.
const MOVES_TO_HOLD_A_DRAW: usize = 3;

pub fn rows<G: Game>() -> [Command<State<G>>; 1] {
    [Command::new(&[Letters("PZ")], "SET A PROBLEM", InGameOrSetUp, request).taking_verbatim("[FILE N]").explained(
        "Sets the next unsolved problem. PZ 12 sets the twelfth, and PZ FILE or PZ FILE 12 one of a collection. Each move \
         gets GOOD or NO, and BE gives the answer.",
    )]
}

fn request<G: Game>(state: &mut State<G>, text: &str) -> Obeyed {
    let (file, number) = match argument::whole_number(text, 10) {
        None if !text.is_empty() => argument::file_name_and_number(text)
            .map(|(name, number)| (Some(name.to_owned()), number))?,
        number => (None, number),
    };
    state
        .out
        .push(Effect::ListProblems(ProblemRequest { file, number }));
    Ok(())
}

/// The problems that are part of the program.
pub fn built_in<G: Game>() -> ProblemList<G::Position> {
    let listed = |problem::Problem { position, aim }: problem::Problem<G::Position>| {
        let result = if aim == Aim::Win {
            Outcome::Win(position.seat_to_move())
        } else {
            Outcome::Draw
        };
        Ok(ListedProblem {
            position,
            result: Some(result),
            title: String::new(),
        })
    };
    problem::read_list(G::PROBLEMS)
        .into_iter()
        .map(listed)
        .collect()
}

/// Sets the problem that was asked for, or else the next of the list that is unsolved.
pub fn choose<G: Game>(
    state: &mut State<G>,
    ProblemRequest { file, number }: ProblemRequest,
    list: &[Result<ListedProblem<G::Position>, String>],
) -> Obeyed {
    let study = &state.study;
    let last = study
        .last_problem
        .as_ref()
        .filter(|(last_file, _)| *last_file == file)
        .map_or(0, |(_, number)| *number);
    let is_open = |number: &usize| {
        list[number - 1]
            .as_ref()
            .is_ok_and(|listed| !study.solved.contains(&listed.position))
    };
    let next = || {
        (last + 1..=list.len())
            .chain(1..=last.min(list.len()))
            .find(is_open)
    };
    let Some(number) = number.or_else(next) else {
        let cause = list
            .iter()
            .find(|listed| listed.is_ok())
            .or(list.first())
            .and_then(|listed| listed.clone().err());
        return Err(Reply::What.because(
            cause.unwrap_or_else(|| "every problem is solved; a number sets one again".to_owned()),
        ));
    };
    let listed = number.checked_sub(1).and_then(|index| list.get(index));
    let listed = listed
        .ok_or_else(|| Reply::What.because(format!("the problems are 1 to {}", list.len())))?;
    let ListedProblem {
        position,
        result,
        title,
    } = listed.clone().map_err(|cause| Reply::What.because(cause))?;
    let solved = list
        .iter()
        .flatten()
        .filter(|listed| study.solved.contains(&listed.position))
        .count();
    let tally = format!("{solved} of {} solved. BE gives the answer", list.len());
    let remark = if title.is_empty() {
        tally
    } else {
        format!("{title}. {tally}")
    };
    let set = move |state: &mut State<G>, result| {
        set(state, number, position, result);
        state.study.last_problem = Some((file, number));
        if state.settings.at_terminal {
            state.out.remark(remark);
        }
    };
    match result {
        Some(result) => set(state, result),
        None => state.think(
            move |engine, probe| {
                let score = engine.weigh(
                    engine
                        .advise(&[position], 1, AdviceBudget::Standard, probe)?
                        .value(),
                );
                let mover = position.seat_to_move();
                let winner = [(mover, score), (!mover, -score)]
                    .into_iter()
                    .find(|(_, score)| Aim::Win.is_met(*score));
                Some(winner.map_or(Outcome::Draw, |(winner, _)| Outcome::Win(winner)))
            },
            set,
        ),
    }
    Ok(())
}

/// If the side to move is the one that loses, the computer begins.
fn set<G: Game>(state: &mut State<G>, number: usize, start: G::Position, result: Outcome) {
    let mover = start.seat_to_move();
    let name = |seat| G::INFO.side_name(seat);
    let (solver, aim) = if let Outcome::Win(winner) = result {
        (winner, Aim::Win)
    } else {
        (mover, Aim::Draw)
    };
    let task = if solver == mover {
        format!(" AND {aim}")
    } else {
        format!(", {} TO WIN", name(solver))
    };
    let heading = format!("PROBLEM {number}: {} TO PLAY{task}", name(mover));
    state.games.begin_problem(start, solver);
    state.opponent.is_waiting = false;
    state.follow_cursor();
    state.study.of_game.problem = Some(SetProblem {
        start,
        solver,
        aim,
        heading: heading.clone(),
        is_solved: false,
    });
    state.show_exercise(heading);
}

/// Judges the solver's move, and plays it only if it keeps the aim.
pub fn attempt<G: Game>(state: &mut State<G>, aim: Aim, tried: MoveOf<G>) {
    let game = state.games.cursor().positions().to_vec();
    state.think(
        move |engine, probe| problem::judge(engine, &game, tried, aim, probe),
        move |state, (is_good, reply)| {
            if !is_good {
                return refuse_move(state, &reply);
            }
            state.out.type_line("GOOD");
            state.play(Turn::Move(tried));
        },
    );
}

/// A problem is solved once the rest is mere technique, or once the game has ended as it should.
pub fn check_solved<G: Game>(state: &mut State<G>) {
    let (cursor, Some(problem)) = (state.games.cursor(), state.study.open_problem()) else {
        return;
    };
    let start = problem.start;
    let solver_has_moved = state.seat_to_move() != problem.solver && cursor.turns_played() > 0;
    let is_solved = match (problem.aim, cursor.outcome()) {
        (Aim::Win, Some(outcome)) => outcome == Outcome::Win(problem.solver),
        (Aim::Draw, Some(outcome)) => outcome != Outcome::Win(!problem.solver),
        (Aim::Win, None) => solver_has_moved && G::is_mere_technique(cursor.positions()),
        (Aim::Draw, None) => {
            solver_has_moved && cursor.turns_played().div_ceil(2) >= MOVES_TO_HOLD_A_DRAW
        }
    };
    // Stepping through moves that are already there solves nothing.
    if !is_solved || state.opponent.is_waiting {
        return;
    }
    if !cursor.is_over() {
        // The computer gives up.
        state.games.end(if problem.aim == Aim::Win {
            Ending::Resignation
        } else {
            Ending::Agreement
        });
    }
    for problem in state.study.of_game.problem.iter_mut() {
        problem.is_solved = true;
    }
    state.out.type_line("SOLVED");
    if !state.study.solved.contains(&start) {
        state.study.solved.push(start);
        state.out.push(Effect::RememberSolved(start));
    }
}
