//! `PZ` chooses a problem and sets it.

use super::{Row, argument};
use crate::dialogue::effects::{
    Effect, ListedProblem, ProblemList, ProblemRequest, ProblemsListed,
};
use crate::dialogue::exercise::{Goal, Series};
use crate::dialogue::state::State;
use crate::dialogue::thinking::Purpose;
use crate::game::Allowed::During;
use crate::game::Name::StartOf;
use crate::game::{
    ANY_ACTIVITY, Explain, Game, Obeyed, Outcome, Refusal, Reply, Rules, Seat, Theme,
};
use crate::record::history::History;
use crate::record::judge::Judge;
use crate::record::problem::{self, Aim, Expected};

/// Stands before an aim that is only the judge's guess.
const PERHAPS: &str = "PERHAPS ";

pub fn rows<G: Game>() -> Vec<Row<G>> {
    vec![
        Row::new(&[StartOf("PZ")], "SET A PROBLEM", During(ANY_ACTIVITY), request)
            .taking_verbatim("[FILE N]")
            .choosing(problem_on_paper::<G>)
            .explained(
                "Sets the next problem that you do not know. PZ 12 sets the twelfth, PZ FORK the next of that theme, and PZ FILE \
                 or PZ FILE 12 one of a collection. Each move gets GOOD or NO, and BE gives the answer.",
            ),
    ]
}

fn request<G: Game>(state: &mut State<G>, text: &str) -> Obeyed {
    state
        .out
        .push(Effect::ListProblems(read_request::<G>(text)?));
    Ok(())
}

fn read_request<G: Game>(text: &str) -> Result<ProblemRequest, Refusal> {
    let mut request = ProblemRequest {
        file: None,
        number: argument::whole_number(text, 10),
        theme: Theme::named(text, G::Position::THEMES),
    };
    if request.number.is_none() && request.theme.is_none() && !text.is_empty() {
        let (name, number) = argument::file_name_and_number(text)?;
        request.file = Some(name);
        request.number = number;
    }
    Ok(request)
}

/// The number and the task in a heading on a paper.
fn read_heading(reply: &[String]) -> Option<(&str, &str)> {
    reply
        .iter()
        .find_map(|line| line.strip_prefix("PROBLEM ")?.split_once(':'))
}

fn problem_on_paper<G: Game>(text: &str, reply: &[String]) -> Option<String> {
    let (number, _) = read_heading(reply)?;
    let request = read_request::<G>(text).ok()?;
    match (request.file, request.number) {
        (None, _) => Some(number.to_owned()),
        (Some(_), None) => Some(format!("{text} {number}")),
        (Some(_), Some(_)) => None,
    }
}

/// The result that a heading's task asks for.
pub fn read_task(task: &str, mover: Seat) -> Option<Expected> {
    let outcome = match task {
        _ if task.contains("TO WIN") => Outcome::Win(!mover),
        _ if task.contains("WIN") => Outcome::Win(mover),
        _ if task.contains("DRAW") => Outcome::Draw,
        _ => return None,
    };
    let is_proved = !task.contains(PERHAPS);
    Some(Expected { outcome, is_proved })
}

/// The problems that are part of the program.
fn built_in<G: Game>() -> ProblemList<G::Position> {
    let mut list = Vec::new();
    for problem::Problem {
        position,
        aim,
        theme,
    } in problem::read_list::<G::Position>(G::PROBLEMS, G::Position::THEMES)
    {
        let result = match aim {
            Aim::Win => Outcome::Win(position.seat_to_move()),
            Aim::Draw => Outcome::Draw,
        };
        list.push(Ok(ListedProblem {
            position,
            result: Some(result),
            title: String::new(),
            theme,
        }));
    }
    list
}

/// Sets the problem that was asked for, or else the next of the list that is not known.
pub fn choose<G: Game>(state: &mut State<G>, listed: ProblemsListed<G::Position>) -> Obeyed {
    let ProblemsListed {
        request,
        from_file,
        history,
    } = listed;
    let history = history.or_empty(&mut state.out);
    let list = match from_file {
        Some(read) => read.map_err(|cause| refuse_file::<G>(&request, cause))?,
        None => built_in::<G>(),
    };
    let number = match request.number {
        Some(number) => number,
        None => next_unknown(state, &request, &list, &history)?,
    };
    let Some(chosen) = number.checked_sub(1).and_then(|index| list.get(index)) else {
        return Err(Reply::What.because(format!("the problems are 1 to {}", list.len())));
    };
    let ListedProblem {
        position,
        result,
        title,
        ..
    } = chosen.clone().map_err(|cause| Reply::What.because(cause))?;

    let known = list
        .iter()
        .flatten()
        .filter(|listed| history.knows_problem(&listed.position));
    let mut remark = format!(
        "{} of {} known. BE gives the answer",
        known.count(),
        list.len()
    );
    if !title.is_empty() {
        remark = format!("{title}. {remark}");
    }
    state.study.last_problem = Some((request.file, number));
    let name = format!("PROBLEM {number}");
    let name_on_paper = name.clone();
    let set = move |state: &mut State<G>, expected| {
        set_problem(state, &name, position, expected, Series::Problems);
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
            let expected = read_task(task, mover);
            set_problem(state, &name_on_paper, position, expected, Series::Problems);
        }
    });
    Ok(())
}

/// A bare word was probably meant for a theme.
fn refuse_file<G: Game>(request: &ProblemRequest, cause: String) -> Refusal {
    if request
        .file
        .iter()
        .any(|name| name.contains(['.', '/', '\\']))
    {
        return Reply::What.because(cause);
    }
    Reply::What.because(format!("{cause}; {}", name_themes::<G>()))
}

fn name_themes<G: Game>() -> String {
    let list = built_in::<G>();
    let mut names = Vec::new();
    for &theme in G::Position::THEMES {
        if list
            .iter()
            .flatten()
            .any(|listed| listed.theme == Some(theme))
        {
            names.push(theme.name());
        }
    }
    format!("the themes are {}", names.join(", "))
}

/// The first wanted problem that is not known, after the one that was set last and going round the list.
fn next_unknown<G: Game>(
    state: &State<G>,
    request: &ProblemRequest,
    list: &ProblemList<G::Position>,
    history: &History<G::Position>,
) -> Result<usize, Refusal> {
    let last = match &state.study.last_problem {
        Some((file, number)) if *file == request.file => list.len().min(*number),
        _ => 0,
    };
    let mut wanted = Vec::new();
    for number in (last + 1..=list.len()).chain(1..=last) {
        if let Ok(listed) = &list[number - 1]
            && (request.theme.is_none() || listed.theme == request.theme)
        {
            wanted.push((number, listed.position));
        }
    }
    let unknown = wanted.iter().find(|(_, at)| !history.knows_problem(at));
    match (unknown, wanted.first(), list.first()) {
        (Some((number, _)), ..) => Ok(*number),
        // A theme's problems have no numbers that the person could know, so they come round again.
        (None, Some((number, _)), _) if request.theme.is_some() => Ok(*number),
        (None, Some(_), _) => {
            Err(Reply::What.because("every problem is known; a number sets one again"))
        }
        (None, None, Some(Err(cause))) => Err(Reply::What.because(cause)),
        (None, None, _) => {
            Err(Reply::What.because(format!("no problem has that theme; {}", name_themes::<G>())))
        }
    }
}

/// If the side to move is the one that loses, the computer begins. With no result to expect, the person is to win.
pub fn set_problem<G: Game>(
    state: &mut State<G>,
    name: &str,
    start: G::Position,
    expected: Option<Expected>,
    series: Series,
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
    let heading = format!("{name}: {} TO PLAY{task}", G::INFO.side_name(mover));
    let goal = Goal::Achieve(expected.unwrap_or(Expected {
        outcome: Outcome::Win(mover),
        is_proved: false,
    }));
    state.out.type_line(&heading);
    state.begin_exercise(start, solver, heading, goal, series);
}
