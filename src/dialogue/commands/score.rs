//! `SC` tells what the history adds up to, and `LE` alone chooses a level by it.

use super::Row;
use crate::dialogue::effects::{Effect, Recall};
use crate::dialogue::state::State;
use crate::dialogue::wording::{self, counted};
use crate::game::Allowed::During;
use crate::game::Name::StartOf;
use crate::game::{ANY_ACTIVITY, Explain, Game, Lesson, Obeyed, Theme};
use crate::record::history::{History, score};
use crate::record::problem;
use crate::search::Effort;

const THEMES_NAMED: usize = 3;

pub fn rows<G: Game>() -> Vec<Row<G>> {
    vec![
        Row::new(&[StartOf("SCORE")], "YOUR SCORE", During(ANY_ACTIVITY), request).explained(
            "Your games won, drawn and lost at each strength, the problems that you know, the themes that you most \
             often miss, and what to do next.",
        ),
    ]
}

fn request<G: Game>(state: &mut State<G>, _: &str) -> Obeyed {
    state.out.push(Effect::ReadHistory(Recall::Score));
    Ok(())
}

pub fn type_score<G: Game>(state: &mut State<G>, history: &History<G::Position>) {
    let rows = score::by_strength(&history.games);
    if rows.is_empty() {
        state.out.type_line("NO GAMES AGAINST THE COMPUTER YET");
    }
    for (strength, [won, drawn, lost]) in rows {
        let strength = wording::strength(strength);
        state
            .out
            .type_line(format!("{strength}: {won} WON, {drawn} DRAWN, {lost} LOST"));
    }
    let lessons = G::lessons();
    let finished = (1..=lessons.len()).filter(|number| history.lessons.contains(number));
    state.out.type_line(format!(
        "{} KNOWN, {} OF {} LESSONS FINISHED",
        counted(history.problems_known(), "PROBLEM"),
        finished.count(),
        lessons.len()
    ));
    let missed = score::commonest(&history.overlooked);
    let mut named = Vec::new();
    for (theme, count) in missed.iter().take(THEMES_NAMED) {
        named.push(format!("{} ({count})", theme.name().to_uppercase()));
    }
    if !named.is_empty() {
        state
            .out
            .type_line(format!("MOST OFTEN MISSED: {}", named.join(", ")));
    }
    let weakest = missed.first().map(|(theme, _)| *theme);
    let next = what_next::<G>(history, &lessons, weakest);
    state.out.type_line(format!("NEXT: {next}"));
}

/// What is due comes first, then the theme most often missed, then the lessons in order.
fn what_next<G: Game>(
    history: &History<G::Position>,
    lessons: &[Lesson<G::Position>],
    weakest: Option<Theme>,
) -> String {
    let due = history.due().count();
    if due > 0 {
        return format!("TR, FOR THE {} DUE", counted(due, "EXERCISE"));
    }
    if history.unreviewed.is_some() {
        return "TR, TO LOOK FOR MISTAKES IN YOUR GAMES".to_owned();
    }
    let numbered = (1..).zip(lessons);
    let open: Vec<_> = numbered
        .filter(|(number, _)| !history.lessons.contains(number))
        .collect();
    let tutor = |(number, lesson): &(usize, &Lesson<_>)| {
        format!("TU {number}, {}", lesson.name.to_uppercase())
    };
    if let Some(theme) = weakest {
        if let Some(lesson) = open.iter().find(|(_, lesson)| lesson.theme == Some(theme)) {
            return tutor(lesson);
        }
        let problems = problem::read_list::<G::Position>(G::PROBLEMS, G::Position::THEMES);
        let has_problem = problems
            .iter()
            .any(|listed| listed.theme == Some(theme) && !history.knows_problem(&listed.position));
        if has_problem {
            return format!("PZ {}", theme.name().to_uppercase());
        }
    }
    match open.first() {
        Some(lesson) => tutor(lesson),
        None if G::INFO.levels > 0 => "LE, AND A GAME AT THE LEVEL THAT IT CHOOSES".to_owned(),
        None => "NE, FOR ANOTHER GAME".to_owned(),
    }
}

pub fn choose_level<G: Game>(state: &mut State<G>, history: &History<G::Position>) {
    let levels = G::INFO.levels;
    let level = score::fitting_level(&history.games, levels, |strength| match strength {
        Effort::Level(level) => level,
        Effort::Depth(depth) => G::level_like_depth(depth),
        Effort::Time(_) => levels,
    });
    state.opponent.limits.effort = Effort::Level(level);
    state.out.type_line(format!("LEVEL {level}"));
}
