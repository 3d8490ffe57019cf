//! `PZ` chooses a problem and sets it.

use super::{Row, argument};
use crate::dialogue::effects::{
    Effect, ListedProblem, ProblemList, ProblemRequest, ProblemsListed,
};
use crate::dialogue::exercise::Goal;
use crate::dialogue::games::Worth;
use crate::dialogue::state::State;
use crate::dialogue::thinking::Purpose;
use crate::game::Allowed::During;
use crate::game::Name::StartOf;
use crate::game::{ANY_ACTIVITY, Game, Obeyed, Outcome, Refusal, Reply, Rules};
use crate::record::OpenGame;
use crate::record::judge::Judge;
use crate::record::problem::{self, Aim, Expected};

/// Stands before an aim that is only the judge's guess.
const PERHAPS: &str = "PERHAPS ";

pub fn rows<G: Game>() -> Vec<Row<G>> {
    vec![
        Row::new(&[StartOf("PZ")], "SET A PROBLEM", During(ANY_ACTIVITY), request)
            .taking_verbatim("[FILE N]")
            .choosing(problem_on_paper)
            .explained(
                "Sets the next unsolved problem. PZ 12 sets the twelfth, and PZ FILE or PZ FILE 12 one of a collection. \
                 Each move gets GOOD or NO, and BE gives the answer.",
            ),
    ]
}

fn request<G: Game>(state: &mut State<G>, text: &str) -> Obeyed {
    state.out.push(Effect::ListProblems(read_request(text)?));
    Ok(())
}

fn read_request(text: &str) -> Result<ProblemRequest, Refusal> {
    let number = argument::whole_number(text, 10);
    if number.is_some() || text.is_empty() {
        return Ok(ProblemRequest { file: None, number });
    }
    let (name, number) = argument::file_name_and_number(text)?;
    Ok(ProblemRequest {
        file: Some(name),
        number,
    })
}

/// The number and the task in a heading on a paper.
fn read_heading(reply: &[String]) -> Option<(&str, &str)> {
    reply
        .iter()
        .find_map(|line| line.strip_prefix("PROBLEM ")?.split_once(':'))
}

fn problem_on_paper(text: &str, reply: &[String]) -> Option<String> {
    let (number, _) = read_heading(reply)?;
    let has_no_number = read_request(text).ok()?.number.is_none();
    has_no_number.then(|| format!("{text} {number}"))
}

/// The problems that are part of the program.
fn built_in<G: Game>() -> ProblemList<G::Position> {
    let mut list = Vec::new();
    for problem::Problem { position, aim, .. } in
        problem::read_list::<G::Position>(G::PROBLEMS, &[])
    {
        let result = match aim {
            Aim::Win => Outcome::Win(position.seat_to_move()),
            Aim::Draw => Outcome::Draw,
        };
        list.push(Ok(ListedProblem {
            position,
            result: Some(result),
            title: String::new(),
        }));
    }
    list
}

/// Sets the problem that was asked for, or else the next of the list that is unsolved.
pub fn choose<G: Game>(state: &mut State<G>, listed: ProblemsListed<G::Position>) -> Obeyed {
    let ProblemsListed {
        request,
        from_file,
        solved,
    } = listed;
    state
        .study
        .solved
        .retain(|position| !solved.contains(position));
    state.study.solved.extend(solved);
    let list = match from_file {
        Some(read) => read.map_err(|cause| Reply::What.because(cause))?,
        None => built_in::<G>(),
    };
    let number = match request.number {
        Some(number) => number,
        None => next_unsolved(state, &request.file, &list)?,
    };
    let Some(chosen) = number.checked_sub(1).and_then(|index| list.get(index)) else {
        return Err(Reply::What.because(format!("the problems are 1 to {}", list.len())));
    };
    let ListedProblem {
        position,
        result,
        title,
    } = chosen.clone().map_err(|cause| Reply::What.because(cause))?;

    let solved = list
        .iter()
        .flatten()
        .filter(|listed| state.study.solved.contains(&listed.position));
    let mut remark = format!(
        "{} of {} solved. BE gives the answer",
        solved.count(),
        list.len()
    );
    if !title.is_empty() {
        remark = format!("{title}. {remark}");
    }
    state.study.last_problem = Some((request.file, number));
    let set = move |state: &mut State<G>, expected| {
        set_problem(state, number, position, expected);
        if state.settings.at_terminal {
            state.out.remark(&remark);
        }
    };
    if let Some(outcome) = result {
        let is_proved = true;
        set(state, Some(Expected { outcome, is_proved }));
        return Ok(());
    }
    let mover = position.seat_to_move();
    state.think(
        Purpose::Study,
        move |engine, probe| {
            let advice = Judge::new(engine, probe).advice(&[position])?;
            Some(problem::expected_result(&position, &advice))
        },
        set,
    );
    state.on_paper(move |state, shown| {
        if let Some((_, task)) = read_heading(shown.lines) {
            let outcome = match task {
                _ if task.contains("TO WIN") => Some(Outcome::Win(!mover)),
                _ if task.contains("WIN") => Some(Outcome::Win(mover)),
                _ if task.contains("DRAW") => Some(Outcome::Draw),
                _ => None,
            };
            let is_proved = !task.contains(PERHAPS);
            let expected = outcome.map(|outcome| Expected { outcome, is_proved });
            set_problem(state, number, position, expected);
        }
    });
    Ok(())
}

/// The first unsolved problem after the one that was set last, going round the list.
fn next_unsolved<G: Game>(
    state: &State<G>,
    file: &Option<String>,
    list: &ProblemList<G::Position>,
) -> Result<usize, Refusal> {
    let last = match &state.study.last_problem {
        Some((last_file, number)) if last_file == file => list.len().min(*number),
        _ => 0,
    };
    for number in (last + 1..=list.len()).chain(1..=last) {
        if let Ok(listed) = &list[number - 1]
            && !state.study.solved.contains(&listed.position)
        {
            return Ok(number);
        }
    }
    Err(match list.first() {
        Some(Err(cause)) if list.iter().all(Result::is_err) => Reply::What.because(cause),
        _ => Reply::What.because("every problem is solved; a number sets one again"),
    })
}

/// If the side to move is the one that loses, the computer begins. With no result to expect, the person is to win.
fn set_problem<G: Game>(
    state: &mut State<G>,
    number: usize,
    start: G::Position,
    expected: Option<Expected>,
) {
    let mover = start.seat_to_move();
    let (solver, aim) = match expected.map(|expected| expected.outcome) {
        Some(Outcome::Win(winner)) => (winner, Aim::Win),
        Some(Outcome::Draw) => (mover, Aim::Draw),
        None => (mover, Aim::Win),
    };
    let is_proved = expected.is_some_and(|expected| expected.is_proved);
    let doubt = if is_proved { "" } else { PERHAPS };
    let task = if expected.is_none() {
        ". THE RESULT IS NOT KNOWN".to_owned()
    } else if solver == mover {
        format!(" AND {doubt}{aim}")
    } else {
        format!(", {} {doubt}TO WIN", G::INFO.side_name(solver))
    };
    let heading = format!(
        "PROBLEM {number}: {} TO PLAY{task}",
        G::INFO.side_name(mover)
    );
    state.begin(OpenGame::starting_at(start), Some(solver), Worth::Exercise);
    state.set_exercise(heading, solver, Goal::Achieve(aim));
}
