//! `TU` chooses a lesson.

use super::{Row, argument};
use crate::dialogue::effects::{Effect, Recall};
use crate::dialogue::state::State;
use crate::game::Allowed::During;
use crate::game::Name::StartOf;
use crate::game::{ANY_ACTIVITY, Game, Group, Obeyed, Reply};
use crate::record::history::History;

pub fn rows<G: Game>() -> Vec<Row<G>> {
    vec![
        Row::new(&[StartOf("TUTOR")], "A LESSON", During(ANY_ACTIVITY), request)
            .taking("[N]")
            .in_group(Group::FirstStudy)
            .choosing(lesson_on_paper)
            .explained(
                "Gives the next lesson: a few words, and moves to find. TU 5 gives the fifth, and TU LIST their names. \
                 WH gives the move, and OL brings your game back.",
            ),
    ]
}

fn request<G: Game>(state: &mut State<G>, text: &str) -> Obeyed {
    if text.is_empty() {
        state.out.push(Effect::ReadHistory(Recall::NextLesson));
        return Ok(());
    }
    if text.eq_ignore_ascii_case("LIST") {
        state.out.push(Effect::ReadHistory(Recall::ListOfLessons));
        return Ok(());
    }
    let mut lessons = G::lessons();
    let count = lessons.len();
    match argument::whole_number(text, 10) {
        Some(number) if (1..=count).contains(&number) => {
            state.begin_lesson(number, lessons.swap_remove(number - 1));
            Ok(())
        }
        _ => Err(Reply::What.because(format!("TU takes a number from 1 to {count}, or LIST"))),
    }
}

fn lesson_on_paper(_: &str, reply: &[String]) -> Option<String> {
    let (number, _) = reply.first()?.strip_prefix("LESSON ")?.split_once(':')?;
    Some(number.to_owned())
}

/// The first unfinished lesson after the one that was begun last, going round the list.
pub fn begin_next<G: Game>(state: &mut State<G>, history: &History<G::Position>) -> Obeyed {
    let mut lessons = G::lessons();
    let last = state.study.last_lesson;
    let mut numbers = (last + 1..=lessons.len()).chain(1..=last);
    let Some(number) = numbers.find(|number| !history.lessons.contains(number)) else {
        return Err(Reply::What.because("every lesson is finished; a number gives one again"));
    };
    state.begin_lesson(number, lessons.swap_remove(number - 1));
    Ok(())
}

pub fn list<G: Game>(state: &mut State<G>, history: &History<G::Position>) {
    for (number, lesson) in (1..).zip(G::lessons()) {
        let mut line = format!("{number:2}. {}", lesson.name.to_uppercase());
        if history.lessons.contains(&number) {
            line += " (FINISHED)";
        }
        state.out.type_line(line);
    }
}
