//! `TR` sets what is due, or drills a repertoire. Neither can be had again from a paper's commands, so its heading
//! says all that is needed to set the same exercise.

use super::{Row, argument, problems};
use crate::dialogue::effects::{Effect, Recall, Recalled, RepertoireRequest};
use crate::dialogue::exercise::{Goal, Series};
use crate::dialogue::state::State;
use crate::dialogue::thinking::{Purpose, Shown};
use crate::dialogue::wording::{self, counted};
use crate::game::Allowed::During;
use crate::game::Name::{StartOf, Words};
use crate::game::{ANY_ACTIVITY, Game, Obeyed, Reply, Rules, Seat, Sides};
use crate::record::history::{History, PlayedGame, Practice};
use crate::record::judge::{Judge, Review};
use crate::record::repertoire::{Drill, Repertoire};

const TRAINING: &str = "TRAINING";
const MEND: &str = "TO PLAY A GOOD MOVE";

pub fn rows<G: Game>() -> Vec<Row<G>> {
    vec![
        Row::new(&[StartOf("TRAIN"), Words("DRILL")], "TRAIN ON WHAT IS DUE", During(ANY_ACTIVITY), request)
            .taking_verbatim("[FILE]")
            .explained(
                "Brings back your own mistakes, the problems that you missed and your repertoire's lines, each when it \
                 is due. TR FILE drills the lines of a file, and a side's name after it says which side is yours.",
            ),
    ]
}

fn request<G: Game>(state: &mut State<G>, text: &str) -> Obeyed {
    if text.is_empty() {
        state.out.push(Effect::ReadHistory(Recall::Training));
        return Ok(());
    }
    let mut name = text;
    let mut solver = None;
    if let Some((before, last)) = text.rsplit_once(char::is_whitespace)
        && let Some(seat) = read_side::<G>(last)
    {
        name = before.trim_end();
        solver = Some(seat);
    }
    let name = argument::file_name(name)?;
    let request = RepertoireRequest { name, solver };
    state.out.push(Effect::ReadRepertoire(request));
    Ok(())
}

/// By its name at the prompt, that name's first letter, or its name in PDN.
fn read_side<G: Game>(word: &str) -> Option<Seat> {
    let seats = [(Seat::First, "BLACK"), (Seat::Second, "WHITE")];
    let (seat, _) = seats.into_iter().find(|&(seat, in_pdn)| {
        let name = G::INFO.side_name(seat);
        [name, &name[..1], in_pdn].contains(&word.to_uppercase().as_str())
    })?;
    Some(seat)
}

/// Sets what is due. With nothing due, it first looks for mistakes in the games that have had no post-mortem.
pub fn train<G: Game>(state: &mut State<G>, history: &History<G::Position>) {
    let due: Vec<_> = history.due().collect();
    // One that was left unanswered is still due, and the person has asked for another.
    let last = state.study.last_task.as_ref();
    let passed = due.iter().position(|&task| Some(task) == last);
    let next = passed.and_then(|index| due.get(index + 1)).or(due.first());
    match (next, &history.unreviewed) {
        (Some(&task), _) => set_task(state, task.clone()),
        (None, Some(game)) => review(state, game),
        (None, None) => type_what_is_left(state, history),
    }
}

fn review<G: Game>(state: &mut State<G>, game: &PlayedGame<G::Position>) {
    let record = game.to_record();
    let students = Sides::Only(game.person);
    let positions = game.turns.len() + 1;
    state.think(
        Purpose::Study,
        move |engine, probe| {
            Review::of(record.clone(), &Judge::new(engine, probe), |done| {
                probe
                    .note(|| format!("Reviewing a game of yours: {done} of {positions} positions"));
            })
        },
        move |state, review| {
            state.remember_mistakes(&review, students);
            state.out.push(Effect::ReadHistory(Recall::Training));
        },
    );
}

pub fn type_what_is_left<G: Game>(state: &mut State<G>, history: &History<G::Position>) {
    let due = history.due().count();
    let line = if due > 0 {
        format!("{due} MORE DUE. TR GOES ON.")
    } else if history.unreviewed.is_some() {
        "TR LOOKS FOR MISTAKES IN ANOTHER GAME OF YOURS.".to_owned()
    } else if let Some((day, count)) = history.next_due() {
        let when = match (day - history.today).whole_days() {
            1 => "TOMORROW".to_owned(),
            days => format!("IN {days} DAYS"),
        };
        format!(
            "NOTHING IS DUE. {} WILL BE {when}.",
            counted(count, "EXERCISE")
        )
    } else {
        "NOTHING IS DUE, OR WILL BE UNTIL YOU MISS A MOVE IN A GAME OR A PROBLEM.".to_owned()
    };
    state.out.type_line(line);
}

fn set_task<G: Game>(state: &mut State<G>, task: Practice<G::Position>) {
    state.study.last_task = Some(task.clone());
    match task {
        Practice::Mistake(position) => set_mistake(state, position),
        Practice::Problem(position, expected) => {
            problems::set_problem(state, TRAINING, position, Some(expected), Series::Training);
        }
        Practice::Line(line) => state.begin_line(Drill::of_line(line), Series::Training),
    }
}

fn set_mistake<G: Game>(state: &mut State<G>, position: G::Position) {
    let solver = position.seat_to_move();
    let heading = format!("{TRAINING}: {} {MEND}", G::INFO.side_name(solver));
    state.out.type_line(&heading);
    state.begin_exercise(position, solver, heading, Goal::Mend, Series::Training);
}

pub fn drill<G: Game>(
    state: &mut State<G>,
    request: RepertoireRequest,
    read: Result<(Repertoire<G::Position>, Seat), String>,
    recalled: Recalled<G::Position>,
) -> Obeyed {
    if matches!(recalled, Recalled::Paper) {
        state.read_from_paper(set_as_shown, move |state| {
            state.out.push(Effect::ReadRepertoire(request.clone()));
        });
        return Ok(());
    }
    let (repertoire, solver) = read.map_err(|cause| Reply::What.because(cause))?;
    let history = recalled.or_empty(&mut state.out);
    let Some(drill) = Drill::of_repertoire(repertoire, solver, |line| history.urgency(line)) else {
        let side = G::INFO.side_name(solver);
        return Err(Reply::What.because(format!("{} has no move for {side}", request.name)));
    };
    state.begin_line(drill, Series::Repertoire);
    Ok(())
}

pub fn train_on_paper<G: Game>(state: &mut State<G>) {
    state.read_from_paper(set_as_shown, |state| {
        state.out.push(Effect::ReadHistory(Recall::Training));
    });
}

fn set_as_shown<G: Game>(state: &mut State<G>, shown: &Shown) {
    let start = wording::read_position(shown.lines);
    let mut lines = shown.lines.iter();
    match lines.find_map(|line| line.strip_prefix(TRAINING)) {
        Some(task) if task.ends_with(MEND) => set_mistake(state, start),
        Some(task) => {
            let expected = problems::read_task(task, start.seat_to_move());
            problems::set_problem(state, TRAINING, start, expected, Series::Training);
        }
        None => state.begin_line_as_shown(shown),
    }
}
