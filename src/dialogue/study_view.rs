//! Gathers what the console shows of study: advice, the game with its side lines, and the course of the game.

use super::commands::advice::value_of_advice;
use super::demonstration::Demonstration;
use super::state::{Mode, State};
use super::view::{AdviceLine, CoursePoint, Link, StudyView, TurnView};
use super::wording;
use crate::game::{Game, MoveOf, Outcome, Rules, Seat};
use crate::record::judge::{Advice, Severity};
use crate::record::{NodeId, Origin, tags};
use crate::teletype::visible;

/// No pane shows more of a side line than this, or more of a game on each side of the cursor.
const TURNS_OF_SIDE_LINE: usize = 12;
const TURNS_IN_SIGHT: usize = 200;

pub fn study_view<G: Game>(state: &State<G>) -> StudyView {
    let cursor = state.cursor();
    let study = &state.study;
    if state.activity.set_up().is_some() || state.panel.is_frozen() {
        return StudyView::default();
    }
    let seat = state.seat_to_move();
    let here = cursor.turns_played();
    let ranked = &study.of_position.advice;
    let advice_line = |advice: &Advice<MoveOf<G>>| AdviceLine {
        moves: advice
            .shown()
            .iter()
            .map(|&chosen| (chosen.to_string(), G::spots(chosen)))
            .collect(),
        value: value_of_advice(state, advice),
        winner: advice.value.and_then(|value| value.winner(seat)),
        mover: seat,
    };
    let was_loaded = state.game().origin() != Origin::Played;
    // The game's later turns and side lines would give an exercise away.
    let is_reading = (was_loaded || study.review().is_some() || state.game().has_side_lines())
        && state.activity.open_exercise().is_none();
    let sighted =
        here.saturating_sub(TURNS_IN_SIGHT)..cursor.turns_in_line().min(here + TURNS_IN_SIGHT);
    let is_estimate =
        |advice: &&Advice<_>| advice.value.is_some_and(|value| value.proved.is_none());
    let is_kibitzing = study.of_position.kibitzer.is_some();
    let step = |allowed: bool, command: String| {
        (allowed && is_reading && matches!(state.mode, Mode::Prompting)).then_some(command)
    };
    StudyView {
        side_names: G::INFO.side_names,
        opening: G::opening_name(cursor.positions()),
        exercise: state
            .activity
            .exercise()
            .map(|exercise| exercise.heading.clone()),
        kibitzer_is_on: study.kibitzer_is_on,
        advice: ranked.iter().map(advice_line).collect(),
        advice_depth: ranked
            .first()
            .filter(is_estimate)
            .map_or(0, |advice| advice.depth),
        demonstration: study
            .of_position
            .demonstration
            .as_ref()
            .map(Demonstration::view),
        threat: G::threat(cursor.position()).filter(|_| is_kibitzing),
        heading: if is_reading && was_loaded {
            heading(state)
        } else {
            Vec::new()
        },
        turns: sighted
            .filter(|_| is_reading)
            .map(|turns_before| turn_view(state, turns_before))
            .collect(),
        comment: if is_reading {
            visible(&wording::comment(&state.game().tree()[cursor.node()]))
        } else {
            String::new()
        },
        side_lines: if is_reading {
            side_lines(state, here)
        } else {
            Vec::new()
        },
        course: course(state),
        step_on: step(cursor.can_step_on(), "NX".to_owned()),
        step_back: step(here > 0, go(here.saturating_sub(1))),
        to_start: step(here > 0, go(0)),
        to_end: step(here < cursor.turns_in_line(), go(cursor.turns_in_line())),
        leave_side_line: step(state.game().branching_point().is_some(), "ML".to_owned()),
    }
}

/// The command that goes to the position after so many turns.
fn go(turns: usize) -> String {
    format!("GO {:o}", turns + 1)
}

/// The players, the event and the result, as far as a loaded game's tags give them.
fn heading<G: Game>(state: &State<G>) -> Vec<String> {
    let record = state.game().record();
    let tag = |name| {
        record
            .tags
            .get(name)
            .filter(|value| !value.trim_matches(['?', '.', '*', ' ']).is_empty())
            .map(visible)
    };
    let player =
        |name, seat| tag(name).map(|player| format!("{}: {player}", G::INFO.side_name(seat)));
    let result = record.stated_outcome().map(|outcome| match outcome {
        Outcome::Win(seat) => format!("{} WON", G::INFO.side_name(seat)),
        Outcome::Draw => "DRAWN".to_owned(),
    });
    [
        player(tags::BLACK, Seat::First),
        player(tags::WHITE, Seat::Second),
        tag(tags::EVENT),
        result,
    ]
    .into_iter()
    .flatten()
    .collect()
}

fn turn_view<G: Game>(state: &State<G>, turns_before: usize) -> TurnView {
    let cursor = state.cursor();
    let tree = state.game().tree();
    let id = cursor.line()[turns_before + 1];
    let text = wording::marked_turn(&tree[id]);
    let mover = tree[cursor.line()[turns_before]].position().seat_to_move();
    // A post-mortem names a position by its turn, and a second name beside that would mislead.
    let number = match mover {
        _ if state.study.post_mortem.is_some() => format!("{:o}:", turns_before + 1),
        Seat::First => format!("{}.", tree.book_number(turns_before)),
        Seat::Second => format!("{}...", tree.book_number(turns_before)),
    };
    TurnView {
        number,
        mover,
        link: Link {
            text,
            types: vec![go(turns_before + 1)],
        },
        is_current: turns_before + 1 == cursor.turns_played(),
        starts_side_line: tree[cursor.line()[turns_before]].next() != Some(id),
        has_comment: tree[id].comments().next().is_some(),
        side_lines: side_lines(state, turns_before),
    }
}

fn side_lines<G: Game>(state: &State<G>, turns: usize) -> Vec<Link> {
    let cursor = state.cursor();
    let tree = state.game().tree();
    let link = |(number, first): (usize, NodeId)| Link {
        text: wording::moves(
            tree.line_from(first)
                .take(TURNS_OF_SIDE_LINE)
                .map(|node| wording::marked_turn(&tree[node])),
        ),
        types: (turns != cursor.turns_played())
            .then(|| go(turns))
            .into_iter()
            .chain([format!("VA {number}")])
            .collect(),
    };
    // What `VA` would list after `GO` there.
    let node = &tree[cursor.line()[turns]];
    let onward = if state.activity.is_visit() {
        node.next()
    } else {
        cursor.line().get(turns + 1).copied()
    };
    let listed = node.children().filter(|&child| Some(child) != onward);
    // While a side line is read, `VA` still numbers it among its parent's.
    let is_other = |(_, first): &(usize, NodeId)| cursor.line().get(turns + 1) != Some(first);
    (1..).zip(listed).filter(is_other).map(link).collect()
}

fn course<G: Game>(state: &State<G>) -> Vec<CoursePoint> {
    let cursor = state.cursor();
    let Some(review) = state.study.review() else {
        return Vec::new();
    };

    let points = review
        .judgements()
        .iter()
        .zip(1..)
        .map(|(judgement, turns)| {
            let is_on_line = cursor.line().get(turns) == Some(&review.node(turns));
            let commands = |leaving| {
                std::iter::repeat_n("ML".to_owned(), leaving)
                    .chain([go(turns)])
                    .collect()
            };
            CoursePoint {
                score: review.value_after(turns).map(|value| value.score),
                mark: judgement.severity().map(Severity::mark),
                is_current: is_on_line && turns == cursor.turns_played(),
                types: state
                    .game()
                    .side_lines_to_leave(review.node(turns), turns)
                    .map(commands)
                    .unwrap_or_default(),
            }
        });
    points.collect()
}
